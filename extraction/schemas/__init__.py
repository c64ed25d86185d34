"""Extraction into a JSON Schema that the user brings."""
