"""Describes a user's type, and walks through a value of it beside its document."""
