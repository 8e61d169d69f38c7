# Rain on a lake at sundown: ripples on a square that repeats, their normals, and what they mirror.
#
#   heddle run examples/water/water.heddle.yaml --frames 30 --out picture=out/water.png
#
# For a GPU, add --set grid=2048,2048 --set drops=512 --set size=3840,2160.
#
# yaml-language-server: $schema=../../heddle-pipeline/src/main/resources/dev/heddle/pipeline/pipeline.schema.json
heddle: 1
params:
  size: [960, 540]
  grid: [512, 512]
  drops: 22
  damping: {value: 0.996, min: 0.9, max: 1}
  seed: {value: 3, min: 0, max: 1000}
resources:
  drops: {buffer: $drops}
  height: {texture: $grid, format: r32f}
  before: {texture: height, format: r32f}
  normals: {texture: height, format: rgba16f, sampler: linear repeat, transient: true, unzeroed: true}
  shore: {texture: 1536x384, format: rgba16f}
  light: {texture: $size, format: rgba16f, transient: true, unzeroed: true}
  picture: {texture: light, format: rgba8}
passes:
  - {name: shore, shader: shore.comp, bind: {shore: shore}, threads: shore, once: true}
  - name: rain
    shader: rain.comp
    bind: {drops: drops}
    set: {count: $drops, frame: $frame, seed: $seed}
    threads: drops
  - name: waves
    use: ripples
    bind: {current: height, previous: before, drops: drops}
    set: {steps: 4, damping: $damping, edges: repeat}
  - name: slopes
    use: normal-map
    bind: {height: height, normals: normals}
    set: {edges: repeat, scale: 3.2}
  - name: lake
    shader: lake.comp
    bind: {normals: normals, shore: shore, light: light}
    threads: light
  - {name: develop, use: tone-map, bind: {input: light, output: picture}}
outputs: [picture]
