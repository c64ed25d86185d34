"""Tells accounts apart by their currencies, where one number holds an account in each of several."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from extraction.statements.accounts.ledger import Ledger
from extraction.statements.line import Line
from extraction.values.currencies import CODES, currency_code

# A title stands at most this many lines above its account's first entry. A line with more words is a sentence.
_LINES_ABOVE, _MAX_WORDS = 4, 6


def differ_in_currency(before: Ledger, piece: Ledger, prose: Sequence[Line]) -> bool:
    """Whether both have an opening balance, and those or their titles name two currencies."""
    if not (before.figures("opening") and piece.figures("opening")):
        return False
    first, second = (
        currency_code(each.figures("opening")[0].number.currency or "") or _titled(each, prose)
        for each in (before, piece)
    )
    return bool(first and second and first != second)


def _titled(ledger: Ledger, prose: Sequence[Line]) -> str | None:
    """The one currency that a short line just above the ledger names.

    Currency: USD
    Date    Details           Balance
    1 Mar   Opening balance      0.00
    """
    start = ledger.entries[0].line.index
    first, end = (bisect_left(prose, index, key=attrgetter("index")) for index in (start - _LINES_ABOVE, start))
    for line in reversed(prose[first:end]):
        words = [word.strip("():,") for word in line.text.split()]
        if len(named := CODES.intersection(words)) == 1 and len(words) <= _MAX_WORDS and not line.amounts:
            return min(named)
    return None
