scale: kCHANNEL
pooling: Max
padding: same
resample: 3
