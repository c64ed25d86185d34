"""The taxes, discounts and charges that a bill prints, which may lie between two of its sums."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from extraction.schemas.sums.check import CENT
from extraction.schemas.text.billing import LineKind, label_of
from extraction.schemas.text.numbers_and_dates import Conventions, numbers_and_dates_of
from extraction.schemas.text.printout import Printout

# A gap is explained by at most so many figures, out of so many: with more, any gap would be.
_MOST_COMBINED, _MOST_FIGURES = 3, 14
# In a table of taxes: the highest percentage, and the most figures in a row.
_HIGHEST_RATE, _MOST_IN_ROW = Decimal(30), 7
# Each tax is rounded by itself.
TOLERANCE = 2 * CENT


class Figure(NamedTuple):
    """A number outside the items."""

    number: Decimal
    kind: LineKind | None
    is_percent: bool


def figures_in(printout: Printout, conventions: Conventions, rows: Iterable[int]) -> Iterator[Figure]:
    """The numbers in `rows`, each of the kind that the words before it, or else above it, say."""
    text = printout.text
    for index in rows:
        found = [each for each in numbers_and_dates_of(printout, index, conventions) if each.kind == "number"]
        numbers = [(Decimal(each.value or 0), each) for each in found]
        percents = [
            each for _, each in numbers if re.search(r"%$|%\)?$", text[each.start : each.end + 2].strip("\t\n"))
        ]
        start, kind = printout.rows[index].start, None
        for number, each in numbers:
            words = text[start : each.start]
            if re.search(r"[^\W\d]{3}", words) and not (kind and any(other in percents for other in found[:1])):
                kind = label.kind if (label := label_of(words)) else kind if kind == "tax" else None
            own = kind or _kind_above(printout, index, each.start)
            # In a table of taxes, one figure is a percentage of another.
            shares = (
                rate * base / 100 for rate, _ in numbers for base, _ in numbers if 0 < rate < min(base, _HIGHEST_RATE)
            )
            if len(numbers) <= _MOST_IN_ROW and number and any(abs(share - number) <= CENT for share in shares):
                own = own if own == "discount" else "tax"
            yield Figure(
                number, own or ("tax" if percents else None), each in percents or "%" in text[each.start : each.end + 1]
            )
            start = each.end


def _kind_above(printout: Printout, index: int, offset: int) -> LineKind | None:
    own = next(cell for cell in printout.cells(index) if cell.end > offset)
    above = (
        [cell for cell in printout.cells(index - 1) if cell.left < own.right and own.left < cell.right] if index else []
    )
    label = label_of(printout.text[above[0].start : above[0].end]) if above else None
    return label.kind if label and label.is_whole else None


class Adjustments:
    """What `figures` may add to `base`. Once `base` itself is printed, so may figures whose labels are not known."""

    def __init__(self, figures: Sequence[Figure], base: Decimal) -> None:
        after = next((at + 1 for at, figure in enumerate(figures) if figure.number == base), len(figures))
        amounts: list[tuple[Decimal, LineKind | None]] = []
        for at, (number, kind, is_percent) in enumerate(figures):
            if is_percent or not number or kind in ("total", "carried") or abs(number) == abs(base):
                continue
            if kind or (at >= after and number.as_tuple().exponent):
                amounts.append((-abs(number) if kind in ("discount", "paid") and base > 0 else number, kind))
                amounts += [(-number, kind)] if kind == "rounding" else []
        # Several of a kind count as one, too.
        for kind in ("tax", "discount", "charge"):
            amounts.insert(0, (sum((number for number, other in amounts if other == kind), Decimal(0)), kind))
        rates = {figure.number for figure in figures if figure.is_percent and figure.kind == "tax"}
        amounts += [(base * rate / 100, "tax") for rate in sorted(rates)]
        distinct = [each for each in dict.fromkeys(amounts) if each[0]]
        self._amounts = sorted(distinct, key=lambda each: each[1] is None)[:_MOST_FIGURES]

    def explain(self, gap: Decimal) -> set[LineKind | None] | None:
        """The kinds of the fewest figures that add up to `gap`, or None if none do."""
        for size in range(_MOST_COMBINED + 1):
            for some in combinations(self._amounts, size):
                if abs(sum(number for number, _ in some) - gap) <= TOLERANCE:
                    return {kind for _, kind in some}
        return None
