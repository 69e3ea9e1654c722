"""Holding the two sides of a model to the same mode."""
