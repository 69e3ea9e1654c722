"""Reads and writes the JSON of the types, and makes their JSON Schemas."""
