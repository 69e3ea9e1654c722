# A Hydra config.
resize:
  _target_: torchvision.transforms.Resize
  size: 224
  interpolation: 3
decoder:
  _target_: torch.nn.Upsample
  scale_factor: 2
  mode: bilinear
