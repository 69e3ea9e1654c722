# Wrong on purpose.
train:
  interpolation: bilnear
eval:
  interpolation: bicubic
