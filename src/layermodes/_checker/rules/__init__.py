"""Applies the user's rules. A path rule checks single values, and a model rule whole documents."""
