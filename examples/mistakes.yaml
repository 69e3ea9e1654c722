# Wrong on purpose.
upsample:
  _target_: torch.nn.Upsample
  mode: bilnear
rotate:
  _target_: albumentations.Rotate
  interpolation: 3
