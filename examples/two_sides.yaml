# A PaddleClas config. Each value is valid, but the exported model resizes another way.
Eval:
  - ResizeImage: { size: 224, interpolation: bicubic }
Infer:
  - ResizeImage: { size: 224 }
