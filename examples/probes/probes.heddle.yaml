# A vaulted hall. All light but the sun's own comes from a grid of probes, which gains a bounce in
# each frame.
#
#   heddle run examples/probes/probes.heddle.yaml --frames 30 --out picture=out/probes.png
#
# For a GPU, add --set size=1920,1080 --set rays=2048.
# With --set bounce=0, light bounces only once.
heddle: 1
params:
  size: [256, 144]
  rays: {value: 32, min: 16, max: 4096}
  bounce: {value: 1, min: 0, max: 1}
  sun: {value: [-1, 0.5, -0.3], min: -1, max: 1}
  sunlight: {value: [9.5, 8, 5.8], min: 0, max: 50}
  sky: {value: [0.5, 1, 2.1], min: 0, max: 10}
  ground: {value: [0.3, 0.45, 0.6], min: 0, max: 10}
  origin: [-2.6, 0.3, -15.6]
  spacing: [0.867, 0.95, 0.92]
resources:
  mesh: {buffer: 19200}
  surfaces: {buffer: mesh}
  nodes: {buffer: mesh}
  leaves: {buffer: mesh}
  probes: {texture: 7x7x147, format: rgba16f}    # 7 x 7 x 21 probes, in seven slabs
  light: {texture: $size}
  points: {buffer: light, transient: true, unzeroed: true}
  pixels: {buffer: light, transient: true, unzeroed: true}
  ambient: {buffer: light, transient: true, unzeroed: true}
  picture: {texture: light, format: rgba8}
passes:
  - name: model
    shader: hall.comp
    bind: {mesh: mesh, surfaces: surfaces}
    threads: mesh
    once: true
  - name: build
    use: bvh-build
    bind: {vertices: mesh, nodes: nodes, leaves: leaves}
    set: {stride: 8}
    once: true
  - name: bake
    use: probe-bake
    bind: {nodes: nodes, leaves: leaves, surfaces: surfaces, probes: probes}
    set:
      origin: $origin
      spacing: $spacing
      ray-count: $rays
      seed: $frame
      keep: 0.6
      bounce: $bounce
      sun: $sun
      sun-light: $sunlight
      sky-light: $sky
      ground-light: $ground
  - name: view
    shader: view.comp
    bind:
      heddle_nodes: nodes
      heddle_leaves: leaves
      mesh: mesh
      surfaces: surfaces
      points: points
      pixels: pixels
    set: {size: $size, frame: $frame, sun: $sun, sunlight: $sunlight, sky: $sky, ground: $ground}
    threads: light
  - name: look up
    use: probe-lookup
    bind: {probes: probes, points: points, light: ambient}
    set: {origin: $origin, spacing: $spacing}
  - name: develop
    shader: develop.comp
    bind: {pixels: pixels, ambient: ambient, light: light, picture: picture}
    set: {frame: $frame}
    threads: light
outputs: [picture]
