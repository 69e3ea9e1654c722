# Training settings, in PyTorch's words.
name: leaf-classifier

stem: &conv
  kernel: 3
  padding: same

head:
  <<: *conv
  kernel: 1

train:
  learning_rate: 1e-3
  resize: { size: 224, interpolation: random }

eval:
  resize: { size: 224, interpolation: bicubic }
