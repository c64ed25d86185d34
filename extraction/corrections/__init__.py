"""Checks a statement's result again, without its document, after a person or a script may have changed it."""
