"""Checks that two sides of a model, such as training and inference, have the same mode."""
