# A neon hall through four filters: edges, grey, tone mapping with a glow, and a wide blur.
#
#   heddle run examples/post/post.heddle.yaml --frames 30 --out picture=out/post.png
#
# For a GPU, add --set size=3840,2160 --set glow-radius=96 --set blur-radius=32.
#
# yaml-language-server: $schema=../../heddle-pipeline/src/main/resources/dev/heddle/pipeline/pipeline.schema.json
heddle: 1
params:
  size: [960, 540]
  exposure: {value: -0.5, min: -6, max: 6}
  glow: {value: 0.2, min: 0, max: 1}
  glow-radius: {value: 24, min: 0, max: 512}
  blur-radius: {value: 8, min: 0, max: 512}
resources:
  light: {texture: $size, format: rgba16f}
  halo: {texture: light, format: rgba16f}
  film: {texture: light, format: rgba16f, transient: true, unzeroed: true}
  edges: {texture: light, format: rgba8, transient: true, unzeroed: true}
  grey: {texture: light, format: rgba8, transient: true, unzeroed: true}
  soft: {texture: light, format: rgba8, transient: true, unzeroed: true}
  picture: {texture: light, format: rgba8}
passes:
  - {name: hall, shader: hall.comp, bind: {light: light}, threads: light, once: true}
  - name: spread
    use: gaussian-blur
    bind: {input: light, output: halo}
    set: {radius: $glow-radius}
    once: true                                    # as the hall stands still
  - name: develop
    use: tone-map
    bind: {input: light, glow: halo, output: film}
    set: {exposure: $exposure, glow-amount: $glow}
  - {name: trace, use: sobel, bind: {input: film, output: edges}, set: {strength: 5}}
  - {name: fade, use: grey, bind: {input: film, output: grey}}
  - name: soften
    use: gaussian-blur
    bind: {input: film, output: soft}
    set: {radius: $blur-radius}
  - name: panels
    shader: panels.comp
    bind: {film: film, edges: edges, grey: grey, soft: soft, picture: picture}
    set: {time: $time}
    threads: picture
outputs: [picture]
