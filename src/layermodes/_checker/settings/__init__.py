"""Reads the options of a run, and the table `[tool.layermodes]`."""
