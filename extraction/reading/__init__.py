"""Files to positioned words."""
