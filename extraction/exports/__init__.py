"""A statement in the forms that other programs take."""
