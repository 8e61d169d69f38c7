# A spiral galaxy of 300,000 bodies, moved by a kernel and drawn from the buffers that it writes.
#
#   heddle run examples/galaxy/galaxy.heddle.yaml --out picture=out/galaxy.png
heddle: 1
params:
  tilt: {value: 0.95, min: 0, max: 1.5}
  exposure: {value: 1.3, min: 0.1, max: 10}
resources:
  glow: {buffer: 30000}
  dust: {buffer: 50000}
  stars: {buffer: 220000}
  light: {texture: 1280x720, format: rgba32f, transient: true}
  picture: {texture: light, format: rgba8}
passes:
  - name: move glow
    shader: stars.glsl
    bind: {bodies: glow}
    set: {kind: 0, time: $time}
    threads: glow
  - name: draw glow
    draw: stars.glsl
    bind: {bodies: glow}
    set: {tilt: $tilt, aspect: 1.7778, drag: $drag}
    targets: {colour: light}
    blend: additive
    primitive: triangle-strip
    vertices: 4
    instances: glow
  - name: move dust
    shader: stars.glsl
    bind: {bodies: dust}
    set: {kind: 1, time: $time}
    threads: dust
  - name: draw dust
    draw: stars.glsl
    bind: {bodies: dust}
    set: {tilt: $tilt, aspect: 1.7778, drag: $drag}
    targets: {colour: light}
    blend: alpha
    primitive: triangle-strip
    vertices: 4
    instances: dust
  - name: move stars
    shader: stars.glsl
    bind: {bodies: stars}
    set: {kind: 2, time: $time}
    threads: stars
  - name: draw stars
    draw: stars.glsl
    bind: {bodies: stars}
    set: {tilt: $tilt, aspect: 1.7778, drag: $drag}
    targets: {colour: light}
    blend: additive
    primitive: triangle-strip
    vertices: 4
    instances: stars
  - name: develop
    shader: develop.comp
    bind: {light: light, picture: picture}
    set: {exposure: $exposure}
    threads: picture
outputs: [picture]
