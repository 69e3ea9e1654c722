# Wrong on purpose.
train:
  interpolation: bilnear
eval:
  interpolation: InterpolationMode.BICUBIC
