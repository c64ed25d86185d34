"""Hints on trial: which of them the figures support, what they leave unproven, and those that describe a reading."""
