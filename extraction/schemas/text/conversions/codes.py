"""What a pattern may want of a printed code: the digits within it, or all of it without its separators."""

import re
from collections.abc import Iterator

# Not those of a number with decimals or groups, which is only ever taken whole.
_DIGITS = re.compile(r"(?<!\d)(?<!\d[.,'’])\d+(?!\d|[.,'’]\d)")
_GROUPS = re.compile(
    r"(?<![\w.,])\+?\(?[A-Z]{0,4}[ -]?\d[A-Z\d]*(?:\)?[ /-]\(?(?:[A-Z]{1,4} )?[A-Z]*\d[A-Z\d]*)+(?![\w]|[.,]\d)"
)
# In characters. Shorter groups side by side are more often two numbers.
_SHORTEST_JOINED = 7


def respelt_codes(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """The extent and spelling of each run of digits in `text[start:end]`, and of each code in groups, joined up.

    INV20931         20931
    (555) 010-4477   5550104477
    """
    yield from ((*found.span(), found[0]) for found in _DIGITS.finditer(text, start, end))
    for found in _GROUPS.finditer(text, start, end):
        # Capitals before the first group may be the code's own or its label, as in "VAT 123 456 789".
        for first in {found.end() - len(found[0].lstrip(" -")), found.end() - len(re.sub("^[A-Z]+[ -]", "", found[0]))}:
            if len(joined := re.sub(r"[ ()/-]", "", text[first : found.end()])) >= _SHORTEST_JOINED:
                yield first, found.end(), joined
