"""Why a value or a document is wrong, and the hint."""
