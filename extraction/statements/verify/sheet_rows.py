"""Checks what only a spreadsheet shows: a row with a date of its own is a record, and should have an amount."""

from collections.abc import Iterator
from itertools import islice

from extraction.result import Problem
from extraction.statements.line import Line
from extraction.statements.months import Month
from extraction.statements.rows.row import Row, date_on

_MAX_PROBLEMS = 20


def sheet_row_problems(month: Month) -> Iterator[Problem]:
    """One for each dated row that has lost a cell or, unless running balances show that nothing moved, its amount."""
    for line, reason in islice(_doubts(month), _MAX_PROBLEMS):
        if sheet := month.statement.geometry.page(line.page).sheet:
            message = f"Row {sheet.row_at(line.top)} of sheet {line.page} has a date, {reason}."
            yield Problem(code="line_unread", message=message, path=month.path)


def _doubts(month: Month) -> Iterator[tuple[Line, str]]:
    rows = [row for row in month.books.hypothesis.flows if row.line.in_sheet]
    if not rows:
        return
    entries = month.statement.geometry.entries
    read = {entry.line.index for entry in entries}
    dates = {cell for row in entries if isinstance(row, Row) for cell in (row.date, row.second_date)}
    for table, layout in dict.fromkeys((row.table, row.layout) for row in rows):
        for line in table.lines:
            if line.index in read or line.hint or not (date := date_on(line, layout)):
                continue
            if any(not cell.joined_left and not cell.joined_right for cell in line.amounts):
                yield line, "and an amount in no column of money"
            elif line.texts and not (date in dates or date.joined_right or month.books.audit.held):
                yield line, "but no amount. If nothing moved, give it an amount of 0 or delete it"
