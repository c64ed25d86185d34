"""Worker processes, which do all that is slow or may crash on a bad file."""
