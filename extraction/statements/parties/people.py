"""Knows a person's name by its given name."""

from functools import cache
from importlib.resources import files

from extraction.statements.parties.pieces import Piece, Run

_MAX_WORDS = 4


@cache
def _given_names() -> frozenset[str]:
    lines = files(__package__).joinpath("given_names.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(name for line in lines[1:] for name in line.split())


def is_given_name(piece: Piece) -> bool:
    return piece.kind == "word" and piece.words[0] in _given_names()


def is_person(run: Run) -> bool:
    """Whether it is a given name and a few more words, none of which remarks are made of."""
    if not (1 < len(run) <= _MAX_WORDS and is_given_name(run[0])):
        return False
    return all(piece.kind == "word" and not piece.among("purpose", "month") for piece in run[1:])
