"""The user's rules. One kind checks the values at a path, and the other a model."""
