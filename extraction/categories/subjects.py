"""What the model is shown of a transaction. Rows that look alike here get one question, and so one category."""

import re
import string
import unicodedata

from extraction.result import Direction, Transaction
from extraction.values.dates import month_number

# What comes later in a narration is references and addresses.
_MOST_CHARACTERS = 160
_DIRECTIONS: dict[Direction | None, str] = {"debit": "to", "credit": "from", None: "to or from"}
_BESIDE_A_NUMBER = re.compile(r"(?<=\d[ /-])[^\W\d_]+|\b[^\W\d_]+(?=\.?[ /-]\d)")
_RUN = re.compile(r"[a-z\d]+")
# Short names such as O2 and 3M, words without a digit, and a word with a number stuck to it.
_WORD = re.compile(r"([a-z]\d[a-z]?|\d[a-z]|[a-z]+)|([a-z]{4,})\d+")
_SEPARATORS = re.compile(r'[\s/*#:;,|_="-]+')


def subject_of(row: Transaction) -> str | None:
    """Such as `to "Corner Bakery"`, from the counterparty or else the description. None if neither has a word."""
    words = _form(row.counterparty or "") or _form(row.description or "")
    return f'{_DIRECTIONS[row.direction]} "{words}"' if words else None


def _form(text: str) -> str:
    """`text` on one line, in one case, and without numbers, dates and ids.

    POS 4411 CORNER BAKERY 2 MAR 24     Pos Corner Bakery
    pos/9A7F21/Corner Bakery            Pos Corner Bakery
    """
    plain = unicodedata.normalize("NFKC", text).lower()
    plain = _BESIDE_A_NUMBER.sub(lambda word: "" if month_number(word[0]) else word[0], plain)
    plain = _RUN.sub(_word_in, plain)
    words = (word.strip(string.punctuation) for word in _SEPARATORS.split(plain))
    return " ".join(word.capitalize() for word in words if any(map(str.isalpha, word)))[:_MOST_CHARACTERS]


def _word_in(run: re.Match[str]) -> str:
    found = _WORD.fullmatch(run[0])
    return found[1] or f"{found[2]} " if found else " "
