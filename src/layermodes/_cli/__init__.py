"""The command line. A config flows one way: bytes, documents, findings, report."""
