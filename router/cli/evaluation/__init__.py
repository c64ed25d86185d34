"""`slotwise eval`: which documents are scored, the run, and its report."""
