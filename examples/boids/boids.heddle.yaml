# A school of fish that mills around a goal and keeps clear of a lamp.
#
#   heddle run examples/boids/boids.heddle.yaml --frames 30 --out picture=out/boids.png
#
# For a GPU, add --set count=750000 --set radius=0.25. Fish are as large as their radius allows.
heddle: 1
params:
  count: {value: 12000, min: 1, max: 8000000}
  radius: {value: 0.9, min: 0.05, max: 3}
  lamp: {value: [2.6, 0.2, 5.6], min: -20, max: 20}
  size: {value: [960, 540], min: 16, max: 8192}
  samples: {value: [1920, 1080], min: 16, max: 8192}   # twice the size, for smooth edges
resources:
  positions: {buffer: $count}
  velocities: {buffer: $count}
  fish: {texture: $samples, format: rgba16f, transient: true}
  picture: {texture: $size, format: rgba8}
passes:
  - name: hatch
    shader: hatch.comp
    once: true
    bind: {positions: positions, velocities: velocities}
    set: {count: $count}
    threads: positions
  - name: settle
    use: boids
    once: true
    repeat: 40
    bind: &school {positions: positions, velocities: velocities}
    set: &rules
      dt: 0.04
      radius: $radius
      spacing: 0.55
      separation: 9
      alignment: 5
      cohesion: 5
      speed: [2.6, 3.4]
      attraction: 1.45
      threat: $lamp
      threat-radius: 3.1
      fear: 19
      low: [-11, -6, -11]
      high: [11, 6, 11]
  - {name: swim, use: boids, bind: *school, set: {<<: *rules, dt: $dt}}
  - name: draw
    draw: fish.glsl
    bind: *school
    set: {lamp: $lamp, time: $time, radius: $radius, size: $size}
    targets: {colour: fish}
    depth-test: less
    primitive: triangle-strip
    vertices: 10
    instances: positions
  - name: develop
    shader: develop.comp
    bind: {fish: fish, picture: picture}
    set: {lamp: $lamp, time: $time}
    threads: picture
outputs: [picture]
