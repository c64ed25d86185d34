"""Extractions that are stored, and run when the pool has room."""
