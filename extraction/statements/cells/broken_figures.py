"""Joins the dates and amounts that a narrow cell has broken over two lines."""

import re
from collections.abc import Sequence

from extraction.reading.document import Word
from extraction.statements.line import FLUSH

_DATE_HEAD = r"[0-9]{2}[-/.][0-9]{2}[-/.]20[0-9]"
_HEAD = re.compile(rf"[-+]?[0-9][0-9,]*[0-9]\.[0-9]?|[0-9]{{1,3}}(?:,[0-9]{{2,3}})*,[0-9]{{0,2}}|{_DATE_HEAD}")
_TAIL = re.compile(r"[0-9]{0,3}\.?[0-9]{1,2}")
_WHOLE = re.compile(rf"[-+]?(?:[0-9]+|[0-9]{{1,3}}(?:,[0-9]{{2,3}})*,[0-9]{{3}})\.[0-9]{{2}}|{_DATE_HEAD}[0-9]")
# The most blank space between the two lines, and how many lines down the second may be where cells are centred.
_MAX_GAP, _MAX_LINES = 0.5, 2


def with_unbroken_figures(lines: Sequence[Sequence[Word]]) -> list[Sequence[Word]]:
    """A page's lines, with the end of each such figure moved up to its beginning. Plain text stays as it is.

    04-01-202   Grocer   12,84,310.
    4                            25
    """
    mended: list[Sequence[Word]] = list(lines)
    for at, line in enumerate(lines[:-1]):
        for head in (word for word in line if word.offset is None and _HEAD.fullmatch(word.text)):
            places = range(at + 1, min(at + 1 + _MAX_LINES, len(lines)))
            found = next(((down, word) for down in places for word in mended[down] if _goes_on(head, word)), None)
            if found:
                down, tail = found
                # Where cells are centred, the row's amount is on the line between the two.
                middle, level = down - 1, lines[down - 1][0] if down - 1 > at else head
                whole = head._replace(text=head.text + tail.text, top=level.top, bottom=level.bottom)
                for place in (at, down):
                    mended[place] = [word for word in mended[place] if word not in (head, tail)]
                mended[middle] = sorted([*mended[middle], whole], key=lambda word: word.left)
    return [line for line in mended if line]


def _goes_on(head: Word, tail: Word) -> bool:
    """Whether `tail` stands right under `head`, flush or centred, and makes a whole figure of it."""
    height = head.bottom - head.top
    left, right = tail.left - head.left, tail.right - head.right
    in_line = min(abs(left), abs(right), abs(left + right)) < 2 * FLUSH * height
    close = head.top + height / 2 < tail.top < head.bottom + _MAX_GAP * height
    return in_line and close and bool(_TAIL.fullmatch(tail.text) and _WHOLE.fullmatch(head.text + tail.text))
