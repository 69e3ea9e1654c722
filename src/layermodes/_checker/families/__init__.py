"""Families: checking well-known kinds of config with no rules.

A *notation* is how a config names a class, and finds the *calls* in a file. A *table* says what
each class of a library accepts. `judge` holds the first to the second.
"""
