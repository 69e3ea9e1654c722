"""Decides which files a run reads, and with which rules."""
