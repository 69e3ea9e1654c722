"""Loads and saves a user's model as a config file."""
