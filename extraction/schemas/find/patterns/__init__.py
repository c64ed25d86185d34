"""Reads a list of repeated lines or records: the model is asked about a few, and code reads the rest."""
