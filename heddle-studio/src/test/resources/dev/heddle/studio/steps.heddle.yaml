heddle: 1
params:
  level: {value: 0.2, min: 0, max: 1}
  seed: 100
resources:
  items: {buffer: 1000}
  scratch: {buffer: 1000, transient: true}
  later: {buffer: 1000, transient: true}
  unread: {buffer: 1000}
  picture: {texture: 16x8, format: rgba32f, history: 1}
passes:
  - {name: start, shader: Steps.compute, kernel: Start, once: true, bind: {Items: items}, set: {Seed: $seed}, threads: items}
  - {name: count, shader: Steps.compute, kernel: Count, bind: {Items: items, Out: scratch}, threads: items}
  - {name: double, shader: Steps.compute, kernel: Scale, bind: {Out: scratch}, set: {Factor: 2}, threads: items}
  - {name: keep, shader: Steps.compute, kernel: Keep, bind: {In: scratch, Items: items}, threads: items}
  - {name: again, shader: Steps.compute, kernel: Count, bind: {Items: items, Out: later}, threads: items}
  - {name: idle, shader: Steps.compute, kernel: Scale, bind: {Out: unread}, set: {Factor: 2}, threads: items}
  - name: paint
    shader: paint.comp
    bind: {picture: picture, numbers: later}
    set: {level: $level, frame: $frame, mouse: $mouse, drag: $drag}
    threads: picture
outputs: [picture]
