"""The fifth set of layouts."""
