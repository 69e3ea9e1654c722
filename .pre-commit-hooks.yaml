- id: layermodes
  name: layermodes
  description: Check the pooling, scale, padding and interpolation modes in model configs.
  entry: layermodes check
  language: python
  files: (?i)\.(json|ya?ml|toml)$
  require_serial: true

- id: layermodes-all
  name: layermodes
  description: As the layermodes hook, and also for Python configs and ONNX models.
  entry: layermodes check
  language: python
  additional_dependencies: [onnx]
  files: (?i)\.(json|ya?ml|toml|py|onnx)$
  require_serial: true
