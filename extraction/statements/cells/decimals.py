"""Decides how many decimals money has, and finds the amounts that are printed with another number of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from extraction.hints import ColumnHint
from extraction.reading.spans import Span
from extraction.statements.headings import Heading, find_headers
from extraction.statements.kinds import MONEY
from extraction.statements.line import Cell, Line
from extraction.values.dates import PrintedDate
from extraction.values.numbers import Number

# The weight of a number's vote on the decimals: if it shows its form by a separator, and if it is on a dated line.
_PUNCTUATED_VOTES, _DATED_VOTES = 3, 4
# Most currencies have two decimals, so each vote for two counts double.
_ODDS_OF_PLACES = {2: 2, 3: 1, 0: 1}
_CENTS = 2
# A row's date is among its first few values.
_DATE_WITHIN = 3
# Decimals vary if this share of the dated lines end with a number that has one.
_MIN_SHORTENED = 0.15
# Below more blank space than this, a date and a number are more likely a page's foot than a row.
_MAX_ROW_GAP = 2.5


@dataclass(frozen=True, slots=True)
class Decimals:
    """How a page writes its money."""

    places: int
    # Whether zeros at the end are dropped, as by a spreadsheet: 20, 20.5 and 20.55.
    vary: bool = False


def decimals_by_page(lines: Sequence[Sequence[Span]]) -> Mapping[int, Decimals]:
    """The document's usual decimals for each page. Among pages of whole amounts, one may have rows with cents."""
    usual = _usual(lines)
    found = {}
    for page, group in groupby(lines, lambda spans: spans[0].words[0].page):
        spanned = list(group)
        own = usual if usual.places else _usual(spanned)
        found[page] = own if own.places == _CENTS and any(map(_ends_with_cents, spanned)) else usual
    return found


def with_headed_amounts(lines: list[Line], hints: Sequence[ColumnHint]) -> list[Line]:
    """The lines, with a dated line's number taken for money under a heading of money, whatever its decimals.

    Date     Ref     Paid out    Balance
    2 Mar    1041          20       80.5
    """
    if not any(cell.number and _is_bare(cell) and line.dates for line in lines for cell in line.cells):
        return lines
    headers = {header.last: header.headings for header in find_headers(lines, hints)}
    headings: Sequence[Heading] = ()
    for at, line in enumerate(lines):
        headings = headers.get(at, headings)
        for cell in filter(_is_bare, line.cells):
            if line.dates and lines[at - 1].gap_to(line) < _MAX_ROW_GAP and _is_under_money(cell, line, headings):
                lines[at] = lines[at].swapped(cell, replace(cell, money=True))
    return lines


def _is_bare(cell: Cell) -> bool:
    number = cell.number
    return bool(number and not cell.money and number.places <= _CENTS and not (cell.joined_left or cell.joined_right))


def _is_under_money(cell: Cell, line: Line, headings: Sequence[Heading]) -> bool:
    """Whether `cell` is the only number of its line under a heading of money, and is under no other heading."""
    over = [heading for heading in headings if cell.overlap(heading.left, heading.right) > 0]
    if len(over) != 1 or over[0].role not in MONEY:
        return False
    return not any(other.money and other.overlap(over[0].left, over[0].right) > 0 for other in line.cells)


def _usual(lines: Iterable[Sequence[Span]]) -> Decimals:
    """The decimals that these lines' money has, going mostly by the dated ones."""
    votes: Counter[int] = Counter()
    endings: Counter[int] = Counter()
    for spans in lines:
        dated = _is_dated(spans)
        for span in spans[1:]:
            if not isinstance(number := span.value, Number):
                continue
            ends_row = dated and span is spans[-1]
            endings[number.places] += ends_row
            if number.places or number.grouped or ends_row:
                weight = _PUNCTUATED_VOTES if number.places or number.grouped else 1
                votes[number.places] += weight * (_DATED_VOTES if dated else 1)
    places = max(_ODDS_OF_PLACES, key=lambda places: votes[places] * _ODDS_OF_PLACES[places])
    if endings[1] > _MIN_SHORTENED * endings.total():
        return Decimals(max(places, _CENTS), vary=True)
    return Decimals(places)


def _ends_with_cents(spans: Sequence[Span]) -> bool:
    """Whether a dated line ends with a number of two decimals."""
    last = spans[-1].value
    return _is_dated(spans) and isinstance(last, Number) and last.places == _CENTS


def _is_dated(spans: Sequence[Span]) -> bool:
    return any(isinstance(span.value, PrintedDate) for span in spans[:_DATE_WITHIN])
