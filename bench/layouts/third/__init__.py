"""The third set of layouts."""
