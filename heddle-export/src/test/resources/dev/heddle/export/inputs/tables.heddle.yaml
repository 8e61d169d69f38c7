heddle: 1
resources:
  found: {buffer: 7}
passes:
  - shader: Tables.compute
    defines: [DOUBLED]
    bind: {found: found}
    set: {n: 13, far: 2147483648}
    threads: 1
outputs: [found]
