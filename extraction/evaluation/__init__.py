"""Compares results with the answers that a user knows to be right."""
