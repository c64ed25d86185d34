"""Checks what only a spreadsheet shows: a row with a date and an amount of its own is no part of another."""

from collections.abc import Iterator

from extraction.result import Problem
from extraction.statements.months import Month


def sheet_row_problems(month: Month) -> Iterator[Problem]:
    """One for each such row that was taken for more of a description, as when it has lost a cell."""
    for row, path in month.row_paths():
        sheet = month.statement.geometry.page(row.line.page).sheet
        for line in row.lines if sheet and row.line.dates else ():
            has_amount = any(not cell.joined_left and not cell.joined_right for cell in line.amounts)
            if sheet and line.index != row.line.index and line.page == row.line.page and line.dates and has_amount:
                place = f"Row {sheet.row_at(line.top)} of sheet {line.page}"
                message = f"{place} has a date, and an amount in no column of money."
                yield Problem(code="line_unread", message=message, path=path)
