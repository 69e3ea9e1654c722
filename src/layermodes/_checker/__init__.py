"""The checker. A config flows one way: bytes, documents, findings, report."""
