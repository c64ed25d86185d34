"""Replicas and their slots: the books, dispatch, supervision and the places where replicas run."""
