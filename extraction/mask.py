"""Replaces a document's letters and digits, so that its layout can be shown to anyone."""

import re
import unicodedata

# What a problem's message takes from the document is only ever a figure or a date. Pages and rows are our own counts.
_FIGURE = re.compile(r"([Pp]age [0-9]+|[0-9]+ (?:of the )?rows)|\d")


def mask(text: str) -> str:
    """`text` with X or x for each letter of any script, and 9 for each digit. Punctuation and signs stay."""
    return "".join(map(_masked, text))


def mask_figures(message: str) -> str:
    """One of our own messages, with 9 for each digit of the amounts and dates in it."""
    return _FIGURE.sub(lambda match: match[1] or "9", message)


def printable(text: str) -> str:
    """`text` without the characters that would steer a terminal."""
    return "".join("\ufffd" if unicodedata.category(letter)[0] == "C" else letter for letter in text)


def _masked(letter: str) -> str:
    kind = unicodedata.category(letter)
    if kind[0] == "N":
        return "9"
    # Symbols such as Ⓐ spell words too.
    if kind[0] in "PZ" or kind in ("Sc", "Sm"):
        return letter
    return "X" if letter.isupper() else "x"
