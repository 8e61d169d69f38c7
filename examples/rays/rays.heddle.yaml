# A knot of five twisted strands, path traced. Each frame adds a path to every pixel.
#
#   heddle run examples/rays/rays.heddle.yaml --frames 30 --out picture=out/rays.png
#
# For a GPU, add --set size=1920,1080 --set triangles=1000000 and many more frames.
heddle: 1
params:
  size: [256, 144]
  triangles: {value: 60000, min: 1000, max: 20000000}
resources:
  mesh: {buffer: $triangles}
  nodes: {buffer: mesh}
  leaves: {buffer: mesh}
  light: {texture: $size}
  rays: {buffer: light, transient: true, unzeroed: true}
  hits: {buffer: light, transient: true, unzeroed: true}
  picture: {texture: light, format: rgba8}
passes:
  - name: tie
    shader: knot.comp
    bind: {mesh: mesh}
    set: {count: $triangles}
    threads: mesh
    once: true
  - name: build
    use: bvh-build
    bind: {vertices: mesh, nodes: nodes, leaves: leaves}
    set: {stride: 8}
    once: true
  - name: aim
    shader: aim.comp
    bind: {rays: rays}
    set: {size: $size, frame: $frame}
    threads: light
  - name: trace
    use: closest-hit
    bind: {nodes: nodes, leaves: leaves, rays: rays, hits: hits}
  - name: shade
    shader: shade.comp
    bind:
      heddle_nodes: nodes
      heddle_leaves: leaves
      mesh: mesh
      rays: rays
      hits: hits
      light: light
      picture: picture
    set: {frame: $frame}
    threads: light
outputs: [picture]
