# An island in the sky. Each frame turns its density field into a mesh, and draws that.
#
#   heddle run examples/voxels/voxels.heddle.yaml --out picture=out/voxels.png \
#     --out vertices,indices,draw=out/island.glb
#
# For a GPU, add --set cells=512,320,512 --set vertex-room=1500000 --set index-room=9000000.
heddle: 1
params:
  cells: [168, 105, 168]
  vertex-room: 120000
  index-room: 720000
  size: [960, 540]
  samples: [1920, 1080]
  erosion: {value: 0, min: -0.01, max: 0.03}
resources:
  density: {texture: $cells, format: r16f}
  materials: {texture: $cells, format: r8ui}
  vertices: {buffer: $vertex-room}
  indices: {buffer: $index-room}
  draw: {buffer: 5}
  lights: {buffer: vertices, transient: true, unzeroed: true}
  island: {texture: $samples, format: rgba16f, transient: true, unzeroed: true}
  picture: {texture: $size, format: rgba8}
passes:
  - name: sculpt
    shader: sculpt.comp
    bind: {density: density, materials: materials}
    threads: density
    once: true
  - name: mesh
    use: voxel-mesh
    bind: {density: density, materials: materials, vertices: vertices, indices: indices, draw: draw}
    set: {level: $erosion}
  - name: light
    shader: light.comp
    bind: {density: density, vertices: vertices, draw: draw, lights: lights}
    set: {level: $erosion, cells: $cells}
    threads: vertices
  - name: draw
    draw: island.glsl
    bind: {vertices: vertices, indices: indices, lights: lights}
    set: {cells: $cells, size: $size, time: $time}
    targets: {colour: {resource: island, clear: [0, 0, 0, 0]}}
    depth-test: less
    cull: front     # The mesh is anticlockwise, as glTF wants it.
    indirect: draw
  - name: compose
    shader: compose.comp
    bind: {island: island, picture: picture}
    set: {time: $time}
    threads: picture
outputs: [picture]
