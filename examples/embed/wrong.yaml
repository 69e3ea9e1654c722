scale: kCHANNEL
pooling: Max
padding: SAME # wrong on purpose
resample: 3
