"""Saves a value as a config file, or refuses if something would be lost."""
