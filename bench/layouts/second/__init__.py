"""The second set of layouts."""
