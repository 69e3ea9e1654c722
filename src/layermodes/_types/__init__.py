"""Defines the four types and their spellings. It is all that a model needs to embed them."""
