"""What a run is to do, from its options and from `[tool.layermodes]`."""
