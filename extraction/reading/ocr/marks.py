"""The marks in a column of amounts. In small print a comma loses its tail and $ its stroke, which changes no value."""

import re
from collections.abc import Sequence
from dataclasses import replace

from extraction.reading.ocr.sighting import Sighting

# A comma is read as a point more often than the other way round, so its vote counts this many times.
COMMA_VOTES = 2.5
# A column has at least this many amounts, whose right or left ends are this many font sizes apart at most.
MIN_AMOUNTS, MAX_OFFSET = 4, 0.8

_AMOUNT = re.compile(r"([^\d.,]{0,4})(\d{1,3}(?:(?:[.,]\d{2})*(?:[.,]\d{3})+|\d*))([.,])(\d\d[^\d.,%]{0,4})")
_DOLLAR = re.compile(r"[-+(]?S(-?[\d,.]+\d\d[-)]?)?")


def with_even_marks(words: Sequence[Sighting]) -> list[Sighting]:
    """The words, with each amount that has cents marked as most of its column are: 12.40 among 8,50 and 1.210,00."""
    amounts = {word: found for word in words if (found := _AMOUNT.fullmatch(word.text))}
    evened = {}
    for word, found in amounts.items():
        column = [its[3] for other, its in amounts.items() if _is_aligned(word, other)]
        # Alone, 1.234.56 is as wrong as it is in a column.
        if len(column) < MIN_AMOUNTS and found[3] in found[2]:
            column = [its[3] for its in amounts.values()]
        if len(column) >= MIN_AMOUNTS:
            decimal, grouping = (",", ".") if COMMA_VOTES * column.count(",") > column.count(".") else (".", ",")
            evened[word] = replace(word, text=found[1] + re.sub("[.,]", grouping, found[2]) + decimal + found[4])
    return _with_dollars([evened.get(word, word) for word in words])


def _with_dollars(words: list[Sighting]) -> list[Sighting]:
    """S for $, where the column has that sign."""
    signs = [word for word in words if "$" in word.text]
    return [
        replace(word, text=word.text.replace("S", "$"))
        if _DOLLAR.fullmatch(word.text) and any(_is_aligned(word, sign) for sign in signs)
        else word
        for word in words
    ]


def _is_aligned(word: Sighting, other: Sighting) -> bool:
    return min(abs(word.right - other.right), abs(word.left - other.left)) <= MAX_OFFSET * word.size
