# Blurs a picture, or as a CompositorEffect in Godot, the screen.
#
#   heddle run examples/soften.heddle.yaml --out picture=out/soften.png
#   heddle export godot examples/soften.heddle.yaml --to out/soften --effect screen=picture --demo
heddle: 1
params:
  sigma: {value: 4, min: 0, max: 4}
resources:
  screen: {from: ../docs/images/rays.jpg, format: rgba16f}
  picture: {texture: screen, format: rgba16f}
passes:
  - name: soften
    use: gaussian-blur
    bind: {input: screen, output: picture}
    set: {radius: 8, sigma: $sigma}
outputs: [picture]
