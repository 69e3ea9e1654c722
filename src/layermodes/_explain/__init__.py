"""Explains why a value or a document is wrong, and makes the hint."""
