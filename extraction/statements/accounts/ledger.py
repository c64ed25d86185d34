"""A ledger: the rows and figures of one account, in the order of printing."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from extraction.statements.kinds import FigureKind
from extraction.statements.line import Detail
from extraction.statements.rows.row import Entry, Row
from extraction.statements.tables.labelled_figures import Figure

# This many rows show which way the dates run.
_SAMPLE = 200
# An invoice too may have a date and an amount on a line or two.
_MIN_DATED_ROWS = 3


@dataclass(slots=True, eq=False)
class Ledger:
    """It grows while `split` builds it. Later stages make a changed copy."""

    number: Detail | None = None
    entries: list[Entry] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    labelled: list[Figure] = field(default_factory=list)
    # The cells that tell it from the other accounts of a spreadsheet's table: its number, name or currency.
    names: tuple[Detail, ...] = ()

    @classmethod
    def of(cls, number: Detail | None, entries: Iterable[Entry]) -> "Ledger":
        ledger = cls(number)
        for entry in entries:
            ledger.add(entry)
        return ledger

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        if isinstance(entry, Row):
            self.rows.append(entry)
        else:
            self.labelled.append(entry)

    def changed(self, changes: Mapping[Entry, Entry]) -> "Ledger":
        """A copy in which each key of `changes` has given way to its value."""
        return self.with_entries(changes.get(entry, entry) for entry in self.entries) if changes else self

    def with_entries(self, entries: Iterable[Entry]) -> "Ledger":
        return replace(Ledger.of(self.number, entries), names=self.names)

    @property
    def has_rows(self) -> bool:
        return any(not row.doubtful for row in self.rows)

    @property
    def is_empty(self) -> bool:
        return not self.rows and not (self.figures("opening") and self.figures("closing"))

    @property
    def is_account(self) -> bool:
        """Whether it has a balance, or enough dated rows, to be an account's."""
        dated = len({row.date for row in self.rows if row.date})
        columns = any(row.balance or row.side in ("debit", "credit") for row in self.rows)
        return (
            bool(self.figures("opening", "closing"))
            or dated >= _MIN_DATED_ROWS
            or bool(dated and columns)
            or (dated > 1 and self.rows[0].table.headed)
        )

    @property
    def days(self) -> list[datetime.date]:
        return [row.day for row in self.rows if row.day]

    @property
    def dates_fall(self) -> bool:
        """Whether most dates are earlier than the one above."""
        days = [row.day for row in self.rows[:_SAMPLE] if row.day]
        return sum((later < earlier) - (later > earlier) for earlier, later in pairwise(days)) > 0

    def figures(self, *kinds: FigureKind) -> list[Figure]:
        return [figure for figure in self.labelled if figure.kind in kinds]

    def sizes(self, *kinds: FigureKind) -> set[Decimal]:
        """The amounts of the figures of these kinds, without their signs."""
        return {figure.number.size for figure in self.figures(*kinds)}

    def chain(self, *, newest_first: bool) -> list[Entry]:
        """The rows and the balances between them, oldest first."""
        entries = [
            entry
            for entry in self.entries
            if isinstance(entry, Row) or (entry.among_rows and entry.kind in ("carried", "unlabelled"))
        ]
        return entries[::-1] if newest_first else entries
