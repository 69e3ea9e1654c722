- id: layermodes
  name: layermodes
  description: Check the pooling, scale, padding and interpolation modes in model configs.
  entry: layermodes check
  language: python
  files: (?i)\.(json|ya?ml|toml)$
  require_serial: true
