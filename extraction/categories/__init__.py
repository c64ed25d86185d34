"""Gives each transaction one of the user's categories."""
