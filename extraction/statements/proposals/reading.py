"""A reading: the stages' output under some hints, its verdict, and how well the printed figures support it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from extraction.hints import Hints
from extraction.reading.document import Word
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import Row
from extraction.statements.stages import Stages
from extraction.statements.verify.verdict import Verdict


class Support(NamedTuple):
    """Greater is better. A reading gains nothing by hiding a figure that fails, since that agrees with nothing."""

    verified: bool
    agreements: int
    fewer_faults: int


@dataclass(frozen=True, eq=False)
class Reading:
    hints: Hints
    stages: Stages
    verdict: Verdict

    @cached_property
    def accounts(self) -> Sequence[Books]:
        return [books for _, books in self.stages.accounts()]

    @cached_property
    def transactions(self) -> dict[Word, tuple[Row, Books]]:
        """By the last word of the amount, which is the same in every reading of the document."""
        return {row.amount.words[-1]: (row, books) for books in self.accounts for row in books.hypothesis.flows}

    @cached_property
    def support(self) -> Support:
        audits = [books.audit for books in self.accounts]
        agreements = sum(found.agreements for found in audits) if audits else -1
        return Support(self.verdict.status == "verified", agreements, -sum(found.faults for found in audits))

    @property
    def adds_up(self) -> bool:
        """Whether each account's rows lead from an opening to a closing balance, and no figure contradicts them."""
        audits = [books.audit for books in self.accounts]
        ends = all(found.opening and found.closing and found.closing.kind in ("closing", "owed") for found in audits)
        return bool(audits and self.transactions) and ends and all(found.reconciles for found in audits)

    @property
    def goes_both_ways(self) -> bool:
        """Whether it has both money in and money out."""
        return {-1, 1} <= {flow.sign for books in self.accounts for flow in books.hypothesis.flows.values()}

    @cached_property
    def outcome(self) -> object:
        """Each account's ends, and the date, amount, direction and balance of its rows."""
        return [
            (
                books.card,
                books.audit.opening and books.first_balance,
                books.audit.closing and books.last_balance,
                [
                    (row.day, row.number.size, flow.sign, row.balance and row.balance.number)
                    for row, flow in books.hypothesis.flows.items()
                ],
            )
            for books in self.accounts
        ]

    def is_like(self, other: "Reading") -> bool:
        """Whether the two have the same figures, narrations, value dates and status."""

        def details(reading: Reading) -> list[object]:
            return [(books.narration(row), row.value_day) for row, books in reading.transactions.values()]

        same = self.outcome == other.outcome and self.verdict.status == other.verdict.status
        return self is other or (same and details(self) == details(other))

    def has(self, *codes: str) -> bool:
        """Whether it has a problem with one of these codes."""
        return any(problem.code in codes for problem in self.verdict.problems)


Reader = Callable[[Hints], Reading]
