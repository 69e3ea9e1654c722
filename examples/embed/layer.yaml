# The head of the classifier.
scale: kCHANNEL
pooling: Max
padding: same
resample: 3  # must match the camera's firmware
owner: vision-team
