# A ring of fire over wet stone: sparks that bounce, motes in eddies, and smoke sorted by depth.
#
#   heddle run examples/particles/particles.heddle.yaml --frames 30 --out picture=out/particles.png
#
# For a GPU, add --set count=2000000 --set size=1920,1080.
heddle: 1
params:
  count: {value: 24000, min: 1000, max: 8000000}   # of sparks, and of motes, in a second
  size: {value: [960, 540], min: 16, max: 8192}     # at 16:9
  exposure: {value: 1, min: 0.1, max: 10}
resources:
  # They live for less than a second on average, so a second's worth is pool enough.
  spark-places: {buffer: $count}
  spark-motions: {buffer: $count}
  spark-list: {buffer: $count}
  spark-count: {buffer: 8}
  mote-places: {buffer: $count}
  mote-motions: {buffer: $count}
  mote-list: {buffer: $count}
  mote-count: {buffer: 8}
  puff-places: {buffer: 600}
  puff-motions: {buffer: 600}
  puff-list: {buffer: 600}
  puff-count: {buffer: 8}
  cloud: {texture: 64x64, format: rgba8}
  smoke: {texture: 480x270, format: rgba32f, transient: true}
  light: {texture: $size, format: rgba32f, mips: all, transient: true}
  mirrored: {texture: smoke, format: rgba32f, mips: all, transient: true}
  glow: {texture: 240x135, format: rgba16f, transient: true}
  picture: {texture: $size, format: rgba8}
passes:
  # Each system first runs for a while, so that the first frame is already full.
  - name: light sparks
    use: particles
    once: true
    repeat: 60
    bind: &sparks
      {positions: spark-places, velocities: spark-motions, list: spark-list, count: spark-count}
    set: &spark-rules
      dt: 0.0333
      rate: $count
      lifetime: [0.05, 1.7]
      shape: ring
      origin: [0, 2.1, 0]
      direction: [0, 0, 1]
      extent: [1.6, 1.6, 1.6]
      swirl: 4.7
      spread: 180
      speed: [0, 1.5]
      gravity: [0, -6, 0]
      drag: 0.6
      ground: 0
      bounce: 0.4
  - {name: sparks, use: particles, bind: *sparks, set: {<<: *spark-rules, dt: $dt, seed: 1}}

  - name: light motes
    use: particles
    once: true
    repeat: 60
    bind: &motes
      {positions: mote-places, velocities: mote-motions, list: mote-list, count: mote-count}
    set: &mote-rules
      dt: 0.0333
      rate: $count
      lifetime: [0.5, 1.3]
      shape: ring
      origin: [0, 2.1, 0]
      direction: [0, 0, 1]
      extent: [1.52, 1.52, 1.52]
      swirl: 1.6
      outward: -3.9
      speed: [0, 0]
      gravity: [0, 0, 0]
      drag: 2.2
      turbulence: 2.4
      eddy-size: 0.22
  - name: motes
    use: particles
    bind: *motes
    set: {<<: *mote-rules, dt: $dt, eddy-phase: $time, seed: 2}

  - name: light smoke
    use: particles
    once: true
    repeat: 60
    bind: &puffs
      {positions: puff-places, velocities: puff-motions, list: puff-list, count: puff-count}
    set: &puff-rules
      dt: 0.1
      rate: 70
      lifetime: [2, 5]
      shape: ring
      origin: [0, 2.1, -0.6]
      direction: [0, 0, 1]
      extent: [1.9, 1.9, 1.9]
      outward: 2.6
      swirl: 1
      speed: [0, 0.2]
      gravity: [0, 0.25, 0]
      wind: [0, 0, -0.2]
      drag: 1
      turbulence: 0.7
      ground: 0.4
  - {name: smoke, use: particles, bind: *puffs, set: {<<: *puff-rules, dt: $dt, seed: 3}}

  - {name: paint cloud, shader: cloud.comp, once: true, bind: {cloud: cloud}, threads: cloud}
  - name: sort smoke
    use: particle-sort
    bind: {positions: puff-places, list: puff-list, count: puff-count}
    set: &camera {eye: &eye [3.4, 1.1, 10], look-at: &look-at [0, 1.45, 0]}
  - name: draw smoke
    use: particle-draw
    bind: {<<: *puffs, target: smoke, sprite: cloud}
    set:
      <<: *camera
      fov: &fov 36
      blend: alpha
      sizes: [0.6, 1.6, 2.2, 2.6]
      size-jitter: 0.5
      colours: [[1.2, 0.3, 0.06, 0], [0.2, 0.06, 0.04, 0.6], [0.05, 0.06, 0.12, 0.6], [0, 0, 0, 0]]

  - name: draw sparks
    use: particle-draw
    bind: {<<: *sparks, target: light}
    set: &spark-look
      <<: *camera
      fov: *fov
      stretch: 0.07
      sizes: [0.034, 0.018, 0.016, 0.012]
      size-jitter: 0.85
      colours: [[60, 22, 5, 1], [36, 8, 0.9, 1], [34, 5.5, 0.5, 1], [30, 2, 0.1, 0]]
  - name: draw motes
    use: particle-draw
    bind: {<<: *motes, target: light}
    set: &mote-look
      <<: *camera
      fov: *fov
      stretch: 0.11
      sizes: [0.02, 0.02, 0.02, 0.02]
      size-jitter: 0.3
      colours: [[0.1, 0.05, 1, 0], [0.02, 0.3, 2.4, 1], [0.05, 1.3, 3, 1], [1, 4, 4, 0]]

  # What the ground reflects is what a camera below it sees, upside down.
  - name: mirror sparks
    use: particle-draw
    bind: {<<: *sparks, target: mirrored}
    set:
      <<: [&below {eye: [3.4, -1.1, 10], look-at: [0, -1.45, 0]}, *spark-look]
  - name: mirror motes
    use: particle-draw
    bind: {<<: *motes, target: mirrored}
    set: {<<: [*below, *mote-look]}

  - {mips: light}
  - {mips: mirrored}
  - name: glow
    shader: glow.comp
    bind: {light: light, glow: glow}
    set: {count: $count}
    threads: glow
  - name: develop
    shader: develop.comp
    bind: {light: light, mirrored: mirrored, smoke: smoke, glow: glow, picture: picture}
    set: {eye: *eye, lookAt: *look-at, fov: *fov, count: $count, exposure: $exposure}
    threads: picture
outputs: [picture]
