"""A row: one amount in a table, with its date, its balance and the lines of its narration."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from extraction.statements.kinds import Role
from extraction.statements.line import Cell, Line
from extraction.statements.tables.column_roles import Layout
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.tables.sections import Table
from extraction.values.numbers import Number

# A table prints a day's date on each of its rows if more than this share of them repeat the date above.
_MIN_REPEATED_DATES = 0.1
# A line of this many amounts and nothing else is a summary.
_SUMMARY_CELLS = 4


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """A line that may be a transaction. A hypothesis says whether it is one, and in which direction."""

    table: Table
    layout: Layout
    # The line with the amount, and all the row's lines.
    line: Line
    lines: tuple[Line, ...]
    amount: Cell
    number: Number
    # The role of the amount's column.
    side: Role
    balance: Cell | None = None
    # Whether it may be something else, such as a total, so that it counts only if the sums need it.
    doubtful: bool = False

    date: Cell | None = None
    second_date: Cell | None = None
    # Whether the date is printed on an earlier row, or as the heading of a group.
    borrowed_date: bool = False
    # Whether something that is no date stands where its date would, so that the date it was given is another's.
    has_unread_date: bool = False

    # What the two dates mean, once the calendar is known.
    day: datetime.date | None = None
    second_day: datetime.date | None = None

    @property
    def value_day(self) -> datetime.date | None:
        """The second day, unless that is the other of a transaction date and a posting date."""
        posted = len(self.layout.dates) > 1 and self.layout.dates[1].role in ("date", "transaction_date")
        return None if posted else self.second_day


Entry = Row | Figure


def date_on(line: Line, layout: Layout, rank: int = 0) -> Cell | None:
    """The line's cell in the first column of dates, or in that of another `rank`."""
    cell = layout.dates[rank].cells.get(line.index) if rank < len(layout.dates) else None
    return cell if cell in line.cells else None


def repeat_dates(rows: Iterable[Row]) -> bool:
    """Whether a day's date is printed again on each of its rows."""
    own = [row.date.date for row in rows if row.date and not row.borrowed_date]
    return sum(earlier == later for earlier, later in pairwise(own)) > max(1, _MIN_REPEATED_DATES * len(own))


def rows_on(table: Table, layout: Layout, line: Line, *, doubtful: bool) -> list[Row]:
    """The rows of one line: usually one, but a fee in a column of its own is a second."""
    amounts = [
        (cell, cell.number, column.role or "amount")
        for column in layout.movements
        if (cell := column.cells.get(line.index)) and cell.number
    ]
    amounts = [(cell, number, side) for cell, number, side in amounts if number.value] or amounts[:1]
    # Undated, amounts on both sides are totals.
    summing = sum(side != "fee" or not line.texts for _, _, side in amounts) > 1 or (
        len(line.cells) >= _SUMMARY_CELLS
        and all(cell.money and cell.number and cell.number.value for cell in line.cells)
    )
    # Nor is a form's empty line a row, with the zeros that its formulas print.
    empty = not line.texts and not any(number.value for _, number, _ in amounts)
    if (summing or empty) and not any(line.index in column.cells for column in layout.dates):
        return []
    balance = layout.balance.cells.get(line.index) if layout.balance else None
    return [
        Row(table, layout, line, (line,), cell, number, side, balance if at == len(amounts) else None, doubtful)
        for at, (cell, number, side) in enumerate(amounts, 1)
    ]
