"""The sums and balances that an account's transactions give, for comparing with whatever is printed."""

import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, product
from typing import NamedTuple

from extraction.statements.line import Line
from extraction.statements.reconcile.books import Books
from extraction.statements.reconcile.hypothesis import worth
from extraction.values.numbers import Number

# The net of all rows, the money in, and the money out.
_SIGNS = (0, 1, -1)
# Among more different sums than this, one would fit by chance.
_MAX_SUMS = 20_000


def can_cancel(moves: Sequence[Decimal], sizes: Sequence[Decimal] = ()) -> bool:
    """Whether some of these add up to nothing, or are too many to tell. Each of `sizes` may go either way."""
    if not sizes and (min(moves, default=1) > 0 or max(moves) < 0):
        return False
    sums: set[Decimal] = set()
    for steps in (*((move,) for move in moves), *((size, -size) for size in sizes)):
        sums |= {total + step for total in (Decimal(0), *sums) for step in steps}
        if 0 in sums or len(sums) > _MAX_SUMS:
            return True
    return False


class _Running(NamedTuple):
    """Rows by the index of their line; the sum before each, and after the last; and the places of each sum."""

    lines: list[int]
    sums: list[Decimal]
    places: dict[Decimal, list[int]]

    @classmethod
    def of(cls, moves: Sequence[tuple[int, Decimal]]) -> "_Running":
        sums = list(accumulate((move for _, move in moves), initial=Decimal(0)))
        places = defaultdict(list)
        for at, total in enumerate(sums):
            places[total].append(at)
        return cls([index for index, _ in moves], sums, dict(places))


class Sums:
    """Where a method takes a `sign`, 1 asks for money in, -1 for money out, and 0 for either. A net always fits."""

    def __init__(self, books: Books) -> None:
        self.books = books
        self._moves = {row: row.number.size * flow.sign for row, flow in books.hypothesis.flows.items()}

    def total(self, sign: int) -> Decimal:
        return abs(self._runs[sign].sums[-1])

    def is_of_run(self, size: Decimal, line: Line, sign: int = 0, *, min_rows: int = 1) -> bool:
        """Whether `size` is the sum of a run of rows that ends or begins at `line`."""
        for run in (self._runs[each] for each in ([sign, 0] if sign else _SIGNS)):
            at = bisect_left(run.lines, line.index)
            others = (run.places.get(run.sums[at] + step, ()) for step in (size, -size))
            if any(abs(other - at) >= min_rows for places in others for other in places):
                return True
        return False

    def is_of_group(self, size: Decimal, sign: int = 0) -> bool:
        """Whether `size` is the sum of a section's rows, or of the whole account's."""
        return any((each, size) in self._groups for each in ([sign] if sign else _SIGNS))

    def is_balance(self, size: Decimal) -> bool:
        """Whether the account's balance is `size` before or after any row."""
        return size in self._balance_sizes

    def is_balance_at(self, size: Decimal, line: Line) -> bool:
        """Whether the account's balance is `size` between the rows above `line` and those below it."""
        return bool(self._balances) and abs(self._balances[bisect_left(self._runs[0].lines, line.index)]) == size

    def is_balance_on(self, number: Number, day: datetime.date, *, or_before: bool = False) -> bool:
        """Whether `number` is the balance at the end of `day` or, if allowed or on the first day, at its start."""
        days, balances = self._by_day
        places = {bisect_right(days, day), bisect_left(days, day) if or_before or day in days[:1] else None}
        return any(at is not None and balances[at] == worth(number, owed=self.books.hypothesis.owed) for at in places)

    @cached_property
    def _runs(self) -> dict[int, _Running]:
        moves = sorted((row.line.index, move) for row, move in self._moves.items())
        return {sign: _Running.of([(at, move) for at, move in moves if move * sign >= 0]) for sign in _SIGNS}

    @cached_property
    def _groups(self) -> set[tuple[int, Decimal]]:
        sums: dict[tuple[object, int], Decimal] = defaultdict(Decimal)
        for row, move in self._moves.items():
            for key in product((None, row.table.section), (0, 1 if move > 0 else -1)):
                sums[key] += move
        return {(sign, abs(total)) for (_, sign), total in sums.items()}

    @cached_property
    def _balances(self) -> list[Decimal]:
        """The balance above each row, and below the last."""
        first, step = self.books.first_balance, -1 if self.books.hypothesis.newest_first else 1
        return [] if first is None else list(accumulate([*self._moves.values()][::step], initial=first))[::step]

    @cached_property
    def _balance_sizes(self) -> set[Decimal]:
        return set(map(abs, self._balances))

    @cached_property
    def _by_day(self) -> tuple[list[datetime.date], list[Decimal]]:
        """The days with rows; and the balance before each, and after the last."""
        moved: dict[datetime.date, Decimal] = defaultdict(Decimal)
        for row, move in self._moves.items():
            moved[row.day or datetime.date.min] += move
        days = sorted(moved)
        return days, list(accumulate((moved[day] for day in days), initial=self.books.first_balance or Decimal(0)))
