scale: kCHANNEL
pooling: 99
padding: same
sizes:
  3:
  - 224
  - 1.0e-06
names:
  0: cat
  1: 'no'
texts:
  "0": "1e3"
  é:
  - 'on'
  - 1
tags:
- a
- b
note: null
by_pooling:
  1: "10_000"
  99:
  - 0.5
day: "2020-01-02"
folder: runs/a
clip: 1.0e+20
