"""Reads a config file as an instance of a user's model, or finds its problems."""
