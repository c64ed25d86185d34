"""Model files: finding them, and sizing replicas for them."""
