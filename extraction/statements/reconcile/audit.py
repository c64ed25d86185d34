"""Adds up a ledger's rows under one hypothesis, and compares the sums with every figure that is printed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from extraction.statements.accounts.ledger import Ledger
from extraction.statements.accounts.opening_closing import closing_if_it_agrees, possible_ends
from extraction.statements.reconcile.hypothesis import TOTAL_SIGNS, Hypothesis, worth
from extraction.statements.rows.row import Row
from extraction.statements.tables.labelled_figures import Figure
from extraction.values.numbers import Number

# A closing balance that holds counts as this many running ones.
_CLOSING_WEIGHT = 2


@dataclass(frozen=True, slots=True)
class Break:
    """A printed balance that does not follow from the one before."""

    # The row that prints the balance, or the last before it.
    row: Row | None
    printed: Decimal
    computed: Decimal


@dataclass(slots=True)
class Audit:
    """Balances are from the holder's side: negative when overdrawn or owed."""

    held: int = 0
    breaks: list[Break] = field(default_factory=list)
    # Balances that hold on a line of their own, by the row that they follow.
    balances_after: dict[Row, Figure] = field(default_factory=dict)
    opening: Figure | None = None
    closing: Figure | None = None
    # What the rows lead to, and whether the closing balance is that.
    computed: Decimal | None = None
    closes: bool | None = None
    # The directions whose printed total agrees with all the rows, and the totals that agree with nothing.
    totals_held: set[int] = field(default_factory=set)
    totals_broken: list[Figure] = field(default_factory=list)
    # Every figure that was compared with the rows, and whether it holds.
    checked: dict[Figure, bool] = field(default_factory=dict)

    @property
    def faults(self) -> int:
        return len(self.breaks) + (self.closes is False) + len(self.totals_broken)

    @property
    def agreements(self) -> int:
        return self.held + _CLOSING_WEIGHT * bool(self.closes) + len(self.totals_held)

    @property
    def reconciles(self) -> bool:
        """Whether some printed figure agrees with the rows, and none contradicts them."""
        return bool(self.agreements) and not self.faults


def audit(ledger: Ledger, hypothesis: Hypothesis) -> Audit:
    """How the ledger's figures agree with its rows, from whichever opening balance fits best."""
    chain = ledger.chain(newest_first=hypothesis.newest_first)
    entries = [entry for entry in chain if isinstance(entry, Figure) or entry in hypothesis.flows]
    openings, closings = possible_ends(ledger, entries)
    starts: Sequence[Figure | None] = openings
    audits = [_follow(entries, hypothesis, opening, closings, ledger) for opening in starts or [None]]
    best = max(audits, key=lambda found: found.agreements - found.faults)
    _check_totals(ledger, hypothesis, best)
    return best


def _follow(
    entries: Sequence[Row | Figure],
    hypothesis: Hypothesis,
    opening: Figure | None,
    closings: Sequence[Figure],
    ledger: Ledger,
) -> Audit:
    """The audit of the balances alone, going through `entries` from `opening`."""
    found = Audit(opening=opening, checked={opening: True} if opening else {})
    running = total = worth(opening.number, owed=hypothesis.owed) if opening else None
    # After a misprinted balance the next one follows from the sum; after a misprinted amount, from the balance.
    fallback: Decimal | None = None
    row: Row | None = None
    # The first balance, which the sums start from and so cannot check.
    origin: Row | Figure | None = opening
    for entry in entries:
        number: Number | None
        if isinstance(entry, Row):
            row, number = entry, entry.balance.number if entry.balance else None
            moved = entry.number.size * hypothesis.flows[entry].sign
            running, total, fallback = (None if sum_ is None else sum_ + moved for sum_ in (running, total, fallback))
        else:
            number = None if entry is opening else entry.number
        if number is None:
            continue
        printed = worth(number, owed=hypothesis.owed)
        holds = running is None or printed in (running, fallback)
        if isinstance(entry, Figure):
            # A number that only stands in the column of balances may be anything. The verdict asks what.
            if not holds and entry.kind == "unlabelled" and not entry.line.dates:
                continue
            found.checked[entry] = holds
        if running is None:
            total, origin = printed, entry
        elif holds:
            found.held += isinstance(entry, Row) or row is not None
            if isinstance(entry, Figure) and row:
                found.balances_after.setdefault(row, entry)
        else:
            found.breaks.append(Break(row, printed, running))
            running, fallback = printed, running
            continue
        running, fallback = printed, None
    found.computed = total
    candidates = [*closings, *closing_if_it_agrees(ledger, opening, owed=hypothesis.owed)]
    agreeing = [figure for figure in candidates if worth(figure.number, owed=hypothesis.owed) in (total, running)]
    found.closing = next(iter(agreeing), closings[-1] if closings else None)
    if found.closing and total is not None and found.closing is not origin:
        found.closes = found.checked[found.closing] = bool(agreeing)
    return found


def _check_totals(ledger: Ledger, hypothesis: Hypothesis, found: Audit) -> None:
    """Notes which totals hold: for all the rows in their direction, or for a section, a page or the rows above."""
    if not ledger.figures("debits", "credits", "total"):
        return
    sums: dict[tuple[int, object], Decimal] = defaultdict(Decimal)
    partial: set[tuple[int, Decimal]] = set()
    totals: list[tuple[int, Figure]] = []
    stretch = 0
    for entry in ledger.entries:
        if isinstance(entry, Figure):
            stretch += entry.kind in ("debits", "credits")
            if sign := _total_sign(entry, ledger):
                totals.append((sign, entry))
                partial |= {(sign, sums.get((sign, None), Decimal(0)))} if sums else set()
        elif flow := hypothesis.flows.get(entry):
            for group in (None, entry.table.section, ("page", entry.line.page), stretch):
                sums[flow.sign, group] += entry.number.size
    partial |= {(sign, size) for (sign, _), size in sums.items()}
    for sign, figure in totals:
        size = figure.number.size
        if size == sums[sign, None]:
            found.totals_held.add(sign)
        if (sign, size) in partial or size == sums[sign, None]:
            found.checked[figure] = True
        elif (size or stretch <= len(TOTAL_SIGNS)) and figure.kind != "total":
            found.totals_broken.append(figure)
            found.checked[figure] = False


def _total_sign(figure: Figure, ledger: Ledger) -> int:
    """The direction of the rows that `figure` is the total of, by its label or its column; or 0."""
    if figure.kind == "total" and figure.among_rows and ledger.rows:
        columns = ledger.rows[-1].layout.movements
        sides = [column.role for column in columns if figure.cell.overlap(column.left, column.right) > 0]
        return -1 if sides == ["debit"] else 1 if sides == ["credit"] else 0
    return TOTAL_SIGNS.get(figure.kind, 0)
