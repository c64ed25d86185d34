"""The sixth set of layouts."""
