# Rain on a tiled pool: a wave equation over three height textures that take turns.
#
#   heddle run examples/ripples/ripples.heddle.yaml --frames 300 --out picture=out/ripples.png
#
# yaml-language-server: $schema=../../heddle-pipeline/src/main/resources/dev/heddle/pipeline/pipeline.schema.json
heddle: 1
params:
  damping: {value: 0.996, min: 0.9, max: 1}
  depth: {value: 26, min: 0, max: 100}
  sun: {value: [-0.35, -0.45, 1], min: -1, max: 1}
resources:
  height: {texture: 800x450, history: 2}          # height@1 and height@2: earlier frames
  surface: {texture: height, transient: true}     # formats come from the kernels
  picture: {texture: height, format: rgba8}
  drops: {from: drops.csv}
passes:
  - name: ripple
    shader: ripple.glsl
    bind: {next: height, current: height@1, previous: height@2, drops: drops}
    set: {damping: $damping, frame: $frame, mouse: $mouse}
    threads: height
  - name: measure
    shader: Water.compute
    kernel: Measure
    bind: {Height: height, SurfaceOut: surface}
    threads: surface
  - name: shade
    shader: Water.compute
    kernel: Shade
    bind: {Surface: surface, Result: picture}
    set: {Depth: $depth, Sun: $sun}
    threads: picture
outputs: [picture]
