"""Explains why a value or a key is wrong, and makes the hint."""
