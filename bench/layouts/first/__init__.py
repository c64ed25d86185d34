"""The first set of layouts."""
