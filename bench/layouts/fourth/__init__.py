"""The fourth set of layouts."""
