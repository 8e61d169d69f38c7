# Every kind of pass and of view.
heddle: 1
params:
  rounds: 3
  width: 5
  gains: [1, 2, 3, 4, 5, 6]
  shift: [0.5, 2]
  lit: true
resources:
  seeds: {from: odd.json, type: float}
  kept: {buffer: 8}
  firsts: {buffer: 8}
  copied: {buffer: 8}
  launch: {buffer: 4, type: uint}
  ping: {buffer: 8, type: float}
  pong: {buffer: 8, type: float}
  sums: {buffer: 8, type: float, history: 2}
  scratch: {buffer: 8, type: float, transient: true}
  picture: {texture: 8x4, format: rgba16f, mips: all}
  layers: {texture: 4x2x3, format: rgba16f, shape: 2d-array}
  volume: {texture: 4x4x4, format: r32f, mips: all}
  marks: {texture: 3x2, format: rg16ui}
  samples: {buffer: 4}
passes:
  - {name: start, shader: passes.compute, kernel: Add, once: true, bind: {From: seeds, Other: seeds, To: sums}, threads: 8}
  - {counter: kept, value: 0}
  - {name: keep, shader: passes.compute, kernel: Keep, bind: {From: seeds, Kept: kept}, set: {Gains: $gains, Lit: $lit}, threads: $width}
  - {name: first, shader: passes.compute, kernel: Keep, bind: {From: seeds, Kept: firsts}, set: {Gains: $gains, Lit: $lit}, threads: 1}
  - {copy: firsts, to: copied}
  - {name: ones, shader: passes.compute, kernel: Ones, bind: {Launch: launch}, threads: 1}
  - {counter: kept, to: launch}
  - {name: count, shader: passes.compute, kernel: Count, bind: {Launch: launch}, indirect: launch}
  - {name: grow, shader: passes.compute, kernel: Add, bind: {From: sums@1, Other: sums@2, To: sums}, threads: 8}
  - {name: gather, shader: passes.compute, kernel: Add, bind: {From: ping, Other: sums, To: scratch}, threads: 4}
  - name: bounce
    shader: passes.compute
    kernel: Add
    bind: {From: ping, Other: scratch, To: pong}
    threads: 8
    repeat: $rounds
    swap: [From, To]
  - {name: paint, shader: passes.compute, kernel: Paint, bind: {Target: {resource: picture, level: 0}}, set: {Shift: [$shift, $time]}, threads: picture}
  - {mips: picture}
  - {copy: {resource: picture, level: 1}, to: {resource: layers, layer: 2}}
  - {clear: {resource: layers, layer: 1}, value: [1, 2, 3, 4]}
  - {clear: volume, value: 0.75}
  - {mips: volume}
  - {clear: marks, value: [7, 60000]}
  - name: sample
    shader: passes.compute
    kernel: Sample
    bind: {Picture: {resource: picture, sampler: nearest repeat}, Volume: volume, Samples: samples}
    threads: 1
outputs: [kept, copied, launch, ping, pong, sums, layers, marks, samples]
