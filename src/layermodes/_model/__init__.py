"""Turns a document into an instance of a user's model, or into problems. It does no I/O."""
