"""Looks for dates that are unread, unsettled or unlikely. The sums say nothing of them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from extraction.result import Problem
from extraction.statements.metadata.calendar import Calendar
from extraction.statements.metadata.instalments import is_recent, lacks_count, may_be_a_year_older, purchase_day
from extraction.statements.months import Month
from extraction.statements.rows.dates import misdated_lines
from extraction.statements.rows.row import Row, repeat_dates
from extraction.statements.stages import StatementStages

# Where more than this share of the rows print their date, and repeat it within a day, every row should.
_MOSTLY_DATED = 0.8
# What seems to be the statement's date may be that of its opening balance, but not by so much.
_LONG_AFTER = timedelta(days=200)


def calendar_problems(statement: StatementStages) -> Iterator[Problem]:
    calendar, geometry = statement.calendar, statement.geometry
    if calendar.refused:
        message = f"The statement's dates contradict date_order={calendar.refused}, and were read as {calendar.order}."
        yield Problem(code="date_order_contradicted", message=message)
    if calendar.ambiguous:
        message = f"Day, month and year could be in another order, and were read as {calendar.order}. Set date_order."
        yield Problem(code="date_order_ambiguous", message=message)
    for line in misdated_lines(geometry.lines, geometry.rows):
        yield Problem(code="date_missing", message=f"A date on page {line.page} has a letter in place of a digit.")


def date_problems(month: Month) -> Iterator[Problem]:
    calendar, rows = month.statement.calendar, list(month.books.hypothesis.flows)
    if not _years_are_settled(month, rows):
        yield Problem(
            code="year_guessed", message="No period or statement date settles the rows' year.", path=month.path
        )
    own = [row for row in rows if not row.borrowed_date]
    all_dated = _MOSTLY_DATED * len(rows) < len(own) < len(rows) and repeat_dates(own)
    scanned = {page.number for page in month.statement.geometry.pages if page.may_be_misread}
    misplaced = {row for run in _runs(rows) for row in _out_of_order(run)} if scanned else set()
    for row, path in month.row_paths():
        where, days = f"{path}/date", (row.day, row.second_day)
        if row.borrowed_date and all_dated and row.day and row.number.value and not row.has_unread_date:
            message = "Other rows print their own date, and this one was given that of the row above."
            yield Problem(code="date_assumed", message=message, path=where)
        if row in misplaced and row.line.page in scanned:
            message = f"{row.day} breaks the order of the rows, and may have been misread in the scan."
            yield Problem(code="date_out_of_order", message=message, path=where)
        if not row.day or row.has_unread_date or (row.borrowed_date and _hides_date(row, month.statement)):
            yield Problem(code="date_missing", message="The row's date, or its year, could not be read.", path=where)
        elif not any(map(calendar.fits, filter(None, days))) and not purchase_day(row.line, row.date, calendar):
            yield Problem(code="date_outside_period", message=f"{row.day} is outside the period.", path=where)
        elif not calendar.end and calendar.is_after_end(row.day - _LONG_AFTER):
            message = f"{row.day} is long after the statement's own date."
            yield Problem(code="date_outside_period", message=message, path=where)


def _hides_date(row: Row, statement: StatementStages) -> bool:
    """Whether something that cannot be seen stands where the row's own date would. In a spreadsheet, anything else."""
    column, line = row.layout.dates[0], row.lines[0]
    if sheet := statement.geometry.page(line.page).sheet:
        own = sheet.column_of(next(iter(column.cells.values())).words[0])
        return any(sheet.column_of(cell.words[0]) == own for cell in row.line.cells)
    level = (
        word
        for word in statement.geometry.page(line.page).hidden
        if line.top < (word.top + word.bottom) / 2 < line.bottom
    )
    return any(word.left < column.right and column.left < word.right for word in level)


def _years_are_settled(month: Month, rows: Sequence[Row]) -> bool:
    calendar = month.statement.calendar
    yearless = [row for row in rows if row.date and row.date.date and not row.date.date.has_year]
    if yearless and calendar.year_guessed:
        return False
    if any(may_be_a_year_older(row.line, row.date, row.day, calendar) for row in yearless):
        return False
    if month.books.card and _may_hide_old_purchase(yearless, calendar):
        return False
    days = [row.day for row in yearless if row.day and not purchase_day(row.line, row.date, calendar)]
    return all(map(calendar.settles_year, days, [None, *days]))


def _may_hide_old_purchase(rows: Sequence[Row], calendar: Calendar) -> bool:
    """Whether an instalment has no count, on a card whose instalments keep the day of their purchase."""
    uncounted = [row for row in rows if lacks_count(row.line, row.date, calendar)]
    counted = (row for row in rows if uncounted and purchase_day(row.line, row.date, calendar))
    return any(row.day and not is_recent(row.day, calendar) for row in (*uncounted, *counted))


def _runs(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows, cut where another table begins on the same page, since each section has an order of its own."""
    runs = [list(rows[:1])]
    for above, row in pairwise(rows):
        if row.table is not above.table and row.line.page == above.line.page:
            runs.append([])
        runs[-1].append(row)
    return runs


def _out_of_order(rows: Sequence[Row]) -> Iterator[Row]:
    """Those whose dates do not lie between their neighbours', though the dates around them run one way."""
    days = [row.day.toordinal() if row.day else 0 for row in rows]
    for at in range(1, len(days) - 1):
        around = days[max(0, at - 2) : at] + days[at + 1 : at + 3]
        low, high = sorted((days[at - 1], days[at + 1]))
        if sorted(around) in (around, around[::-1]) and not low <= days[at] <= high:
            yield rows[at]
