# Mountains in morning mist: ridged noise over a coarse map, lit by its own horizons and drawn.
#
#   heddle run examples/terrain/terrain.heddle.yaml --frames 30 --out picture=out/terrain.png
#
# For a GPU, add --set map=2049,2049 --set spacing=2 --set cells=1024 --set canvas=2880,1620.
#
# yaml-language-server: $schema=../../heddle-pipeline/src/main/resources/dev/heddle/pipeline/pipeline.schema.json
heddle: 1
params:
  size: [960, 540]
  canvas: [960, 540]                              # what is drawn, and then scaled to `size`
  map: [1025, 1025]
  spacing: {value: 4, min: 0.25, max: 16}         # the land is 4,096 units wide
  cells: {value: 320, min: 16, max: 4096}
  seed: {value: 12, min: 0, max: 1000}
  eye: [2048, 780, 4200]
  look-at: [2150, 470, 2400]
  sun: {value: [-0.9, 0.15, -0.3], min: -1, max: 1}
resources:
  ranges: {texture: 65x65, format: r32f}
  height: {texture: $map, format: r32f}
  normals: {texture: height, format: rgba16f}
  shadows: {texture: height, format: rg8}
  scene: {texture: $canvas, format: rgba16f, transient: true, unzeroed: true}
  film: {texture: scene, format: rgba8, transient: true, unzeroed: true}
  picture: {texture: $size, format: rgba8}
passes:                                           # the land and its shadows are made once
  - name: ranges
    use: height-map
    bind: {height: ranges}
    set: {seed: $seed, spacing: 64, wavelength: 1700, octaves: 2, amplitude: 420}
    once: true
  - name: peaks
    use: height-map
    bind: {coarse: ranges, height: height, normals: normals}
    set:
      noise: ridged
      seed: $seed
      spacing: $spacing
      coarse-spacing: 64
      wavelength: 1000
      amplitude: 500
      octaves: 8
      gain: 0.47
    once: true
  - name: shadows
    use: terrain-light
    bind: {height: height, light: shadows}
    set: {spacing: $spacing, sun: $sun}
    once: true
  - name: view
    use: terrain-draw
    bind: {height: height, normals: normals, light: shadows, target: scene}
    set:
      spacing: $spacing
      cells: $cells
      eye: $eye
      look-at: $look-at
      sun: $sun
      fov: 34.38
      haze: 0.00006
      mist: 0.01
      mist-level: 290
      mist-depth: 26
      tree-line: 330
      snow-line: 410
  - {name: develop, use: tone-map, bind: {input: scene, output: film}, set: {exposure: -0.3}}
  - {name: scale, shader: scale.comp, bind: {film: film, picture: picture}, threads: picture}
outputs: [picture]
