"""Compares the rows with the printed totals and balances that are in `verification.figures` and not in `data`.

A figure has a kind and a text, but does not say which rows it is of. So it holds if any group of rows gives it.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property

from extraction.corrections.chain import Chain
from extraction.corrections.edits import Edits
from extraction.corrections.sums import DIRECTIONS, Sums
from extraction.result import AuditProblem, CellSource, CheckedFigure, Findings, PageSource

# For a figure of each kind that disagrees: its name, the code that accuses the rows, and the one that only doubts.
_KINDS = {
    "total": ("total", "total_mismatch", "total_unexplained"),
    "daily_balance": ("daily balance", "daily_balance_mismatch", "daily_balance_mismatch"),
    "balance": ("balance", "balance_mismatch", "balances_conflict"),
}
# The parts of a summary lie within this many totals of each other.
_SUMMARY_REACH = 6
# How the reader's message about a figure that disagrees ends.
_NAMED_SIZE = re.compile(r", ([0-9]+(?:\.[0-9]+)?)\.$")


class Figures:
    def __init__(self, chains: Sequence[Chain], as_read: Findings, edits: Edits) -> None:
        self._as_read, self._edits = as_read, edits
        self._sums = {chain.path: Sums(chain) for chain in chains}
        self._sizes = [edits.printed_size(figure.source.text) for figure in as_read.figures]
        # The pointer of each figure that is a balance in `data`, where the chain checks it.
        self._paths = [edits.path_of(figure.source.model_dump()) for figure in as_read.figures]
        self._totals = {
            at: size for at, size in enumerate(self._sizes) if size is not None and as_read.figures[at].kind == "total"
        }

    @cached_property
    def checked(self) -> list[CheckedFigure]:
        """The reader's figures, each with whether it holds now."""
        figures = enumerate(self._as_read.figures)
        return [figure.model_copy(update={"holds": self._holds(at, figure)}) for at, figure in figures]

    def has_totals(self, chain: Chain) -> bool:
        """Whether printed totals account for all of the money out and all of the money in."""
        return self._uncovered(chain) is None

    def total_problem(self, chain: Chain) -> AuditProblem | None:
        """For an account that only totals can prove: the first direction whose rows they do not account for."""
        if not self._totals or not (uncovered := self._uncovered(chain)):
            return None
        way, reached = uncovered
        spare = [size for size in self._totals.values() if size not in self._whole] or self._totals.values()
        stated = min(spare, key=lambda size: abs(size - reached))
        message = f"The {way}s add up to {reached:f}, but the nearest printed total is {stated:f}"
        return _problem("total_mismatch", message, chain.path, stated - reached)

    def problems(self) -> Iterator[AuditProblem]:
        """One for the first figure of each kind that does not hold."""
        codes = {problem.code: problem.path for problem in reversed(self._as_read.problems)}
        kinds = dict(_KINDS)
        for at, figure in enumerate(self.checked):
            if figure.holds or self._paths[at] or figure.kind not in kinds:
                continue
            name, accusing, doubting = kinds.pop(figure.kind)
            code, size = accusing if accusing in codes else doubting, self._sizes[at]
            path = codes.get(code, next(iter(self._sums)) if len(self._sums) == 1 else "")
            page = f" on page {figure.source.page}" if isinstance(figure.source, PageSource) else ""
            row = f" in row {figure.source.row}" if isinstance(figure.source, CellSource) else ""
            message = f"The rows do not give the {name}{page}{row}, {' '.join(figure.source.text.split())}"
            if size is not None and (reached := self._nearest(figure.kind, size)) is not None:
                yield _problem(code, f"{message}. The nearest is {reached:f}", path, size - reached)
            else:
                yield AuditProblem(code=code, message=f"{message}.", path=path)

    def _holds(self, at: int, figure: CheckedFigure) -> bool:
        size = self._sizes[at]
        if path := self._paths[at]:
            row = path.removesuffix("/balance")
            return (path if row == path else self._edits.row_now(row)) not in self._broken
        if size is None or figure.kind not in _KINDS or (self._sums_are_as_read and at not in self._retyped):
            return figure.holds
        if figure.kind == "daily_balance":
            return any(size in sums.daily_balances for sums in self._sums.values())
        if size in self._whole:
            return True
        if figure.kind == "total" and size in self._contradicted:
            return False
        if any(size in sums.balances for sums in self._sums.values()):
            return True
        return figure.kind == "total" and (
            any(sums.is_of_run(size) for sums in self._sums.values()) or self._is_part_of_total(at)
        )

    @cached_property
    def _sums_are_as_read(self) -> bool:
        """Whether the rows have the amounts that were read, and the same ends prove their directions now as then.

        The reader's word on each figure then stands, since it saw what the figure is of.
        """
        chains = [sums.chain for sums in self._sums.values()]
        check = "closing_balance" if any(chain.has_ends for chain in chains) else "totals"
        proven = all(not chain.breaks and (chain.has_ends or self.has_totals(chain)) for chain in chains)
        return proven and check in self._as_read.checks and self._edits.as_printed("/amount")

    @cached_property
    def _retyped(self) -> set[int]:
        """The failed figures whose text was corrected: the reader's problems name another amount in their place."""
        doubts = {code for _, _, code in _KINDS.values()}
        matches = (_NAMED_SIZE.search(each.message) for each in self._as_read.problems if each.code in doubts)
        named = {Decimal(match[1]) for match in matches if match}
        failed = {at: self._sizes[at] for at, figure in enumerate(self._as_read.figures) if not figure.holds}
        return {at for at, size in failed.items() if size not in named} if named - set(failed.values()) else set()

    @cached_property
    def _broken(self) -> set[str]:
        return {problem.path for sums in self._sums.values() for problem in sums.chain.breaks}

    @cached_property
    def _whole(self) -> set[Decimal]:
        """Each account's money out and money in, and the sums over all accounts of those and of their ends."""
        accounts = [sums.chain.account for sums in self._sums.values()]
        totals = [[sums.totals[way] for sums in self._sums.values()] for way in DIRECTIONS]
        ends = [[Decimal(getattr(a, end) or 0) for a in accounts] for end in ("opening_balance", "closing_balance")]
        return {*totals[0], *totals[1], *(abs(sum(each, Decimal(0))) for each in (*totals, *ends))}

    @cached_property
    def _contradicted(self) -> set[Decimal]:
        """Pairs of totals that lead from an account's opening to its closing balance, while its rows give others.

        Such a pair is of all the rows, so that no part of them can stand in for it.
        """
        sizes, pairs = set(self._totals.values()), set()
        for chain in (sums.chain for sums in self._sums.values() if sums.chain.has_ends):
            net = Decimal(chain.account.closing_balance or 0) - Decimal(chain.account.opening_balance or 0)
            if net and not self.has_totals(chain):
                pairs |= {
                    each for size in sizes if size and size + abs(net) in sizes for each in (size, size + abs(net))
                }
        return pairs

    def _is_part_of_total(self, at: int) -> bool:
        """Whether a total and some of those around it add up to an account's money out or in, as a summary's do."""
        reached = {self._totals[at]}
        for other in range(at - _SUMMARY_REACH, at + _SUMMARY_REACH + 1):
            if other != at and other in self._totals:
                reached |= {part + self._totals[other] for part in reached}
        return not reached.isdisjoint(self._whole)

    def _uncovered(self, chain: Chain) -> tuple[str, Decimal] | None:
        sums, sizes = self._sums[chain.path], set(self._totals.values())
        return next(((way, sums.totals[way]) for way in DIRECTIONS if not sums.is_covered(way, sizes)), None)

    def _nearest(self, kind: str, size: Decimal) -> Decimal | None:
        """The value of the rows that a figure most likely stands for: the nearest that no other figure claims."""
        values = {
            value
            for sums in self._sums.values()
            for value in (sums.totals.values() if kind == "total" else sums.balances)
        }
        return min(sorted(values - set(self._sizes)), key=lambda value: abs(value - size), default=None)


def _problem(code: str, message: str, path: str, difference: Decimal) -> AuditProblem:
    message = f"{message}: a difference of {difference:f}."
    return AuditProblem(code=code, message=message, path=path, difference=f"{difference:f}")
