"""Defines the findings that `load` and `check` report, and makes them safe to show."""

# Pickles of 0.5 and earlier look for these classes here.
from .finding import ConfigError, Finding, UsageError

__all__ = ["ConfigError", "Finding", "UsageError"]
