"""The sums and balances of an account's rows, for comparing with printed figures that `data` does not hold."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import accumulate

from extraction.corrections.chain import Chain, move
from extraction.result import Direction

DIRECTIONS: tuple[Direction, ...] = ("debit", "credit")


class Sums:
    """Balances are given without their signs, since a figure's text does not say which way round it is meant."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        rows = chain.rows
        self._moves = [move(chain.account, row) or Decimal(0) for row in rows]
        self._amounts = {way: [Decimal(row.amount) for row in rows if row.direction == way] for way in DIRECTIONS}
        self.totals = {way: sum(amounts, Decimal(0)) for way, amounts in self._amounts.items()}
        # Runs are compared as whole numbers of the smallest unit, which is many times faster.
        self._places = max((len(row.amount.partition(".")[2]) for row in rows), default=0)

    def is_of_run(self, size: Decimal) -> bool:
        """Whether `size` is the money out, the money in or the net of neighbouring rows, as a page's total is."""
        step = self._units(size)
        return step is not None and any(not sums.isdisjoint(map(step.__add__, sums)) for sums in self._runs.values())

    def is_covered(self, way: Direction, sizes: Collection[Decimal]) -> bool:
        """Whether the rows in one direction are one run, or several, whose sums are all among `sizes`."""
        if self.totals[way] in sizes:
            return True
        steps, reached, ends = set(filter(None, map(self._units, sizes))), set[int](), {0}
        while ends:
            ends = ({end + step for end in ends for step in steps} & self._runs[way]) - reached
            reached |= ends
        return self._units(self.totals[way]) in reached

    @cached_property
    def balances(self) -> set[Decimal]:
        """Before and after every row, and every day."""
        return self._balances(self._moves) | self.daily_balances

    @cached_property
    def daily_balances(self) -> set[Decimal]:
        moved: defaultdict[datetime.date, Decimal] = defaultdict(Decimal)
        for row, step in zip(self.chain.rows, self._moves, strict=True):
            moved[row.date or datetime.date.min] += step
        return self._balances([moved[day] for day in sorted(moved)])

    def _balances(self, moves: Sequence[Decimal]) -> set[Decimal]:
        return set(map(abs, accumulate(moves, initial=self.chain.first_balance or Decimal(0))))

    @cached_property
    def _runs(self) -> dict[str, set[int]]:
        """The running sums in each direction, and of both."""
        series = {"net": self._moves, "debit": self._amounts["debit"], "credit": self._amounts["credit"]}
        return {
            name: set(accumulate((int(value.scaleb(self._places)) for value in values), initial=0))
            for name, values in series.items()
        }

    def _units(self, size: Decimal) -> int | None:
        units = size.scaleb(self._places)
        return int(units) if units == int(units) else None
