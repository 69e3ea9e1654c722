scale: kCHANNEL
pooling: 99
padding: same
sizes:
  "3":
  - 224
  - 1.0e-06
names:
  "0": cat
  "1": 'no'
texts:
  "0": "1e3"
  é:
  - 'on'
  - 1
tags:
- a
- b
note: null
