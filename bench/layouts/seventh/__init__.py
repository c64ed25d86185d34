"""The seventh set of layouts."""
