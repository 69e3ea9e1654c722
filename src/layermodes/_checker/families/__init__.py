"""Checks the configs of well-known frameworks, with no rules from the user.

A *notation* is how a config names a class, and finds the *calls* in a file. A *table* says what
each class of a library accepts. `judge` checks each call against its table.
"""
