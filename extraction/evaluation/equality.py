"""When two values count as the same."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
# Punctuation that belongs to a figure: a minus sign, or a mark between digits.
_OF_FIGURE = re.compile(r"(?<![^\W_])-(?=\d)|(?<=\d)[^\w\s](?=\d)")


def is_absent(value: Any) -> bool:
    return value is None or value in ([], {}) or (isinstance(value, str) and not value.strip())


def comparable(value: Any) -> str:
    """A text that is equal for equal numbers, and for texts that differ only in case, spaces and punctuation."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    text = f"{Decimal(str(value)):f}" if is_number else unicodedata.normalize("NFKC", str(value)).casefold().strip()
    if _NUMBER.fullmatch(text):
        trimmed = text.rstrip("0").rstrip(".") if "." in text else text
        return "0" if trimmed == "-0" else trimmed
    kept = {mark.start() for mark in _OF_FIGURE.finditer(text)}
    letters = (letter for at, letter in enumerate(text) if at in kept or unicodedata.category(letter)[0] in "LMNS")
    return "".join(letters) or text
