"""Looks for evidence that an account's first and last rows are its ends, and not only those of a page."""

from collections.abc import Iterator
from dataclasses import replace

from extraction.result import Problem
from extraction.statements.months import Month
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.verify.pages import MANY_ROWS, ends_early, is_unpaged, reaches_period_end, rows_expected
from extraction.statements.verify.paging import Paging
from extraction.statements.vocabulary import says

# A share of the page's height: the least that a letterhead takes.
_LETTERHEAD = 0.3
# In line heights: two pages break at the same height within the first, and a letterhead takes more than the second.
_SAME_BREAK, _LETTERHEAD_LINES = 3, 5
# In a spreadsheet, the headings and a title.
_LETTERHEAD_ROWS = 2
# Even a first page, with its letterhead, holds more rows than this.
_FEW_ROWS = 4


def anchor_problems(month: Month, paging: Paging, *, continued: bool, totalled: bool) -> Iterator[Problem]:
    """`continued` says that the next month opens as this one closes, and `totalled` that both totals hold."""
    found, ledger = month.books.audit, month.books.ledger
    opened = found.opening and (month.continues or _opens_statement(_as_shown(found.opening, month), month, paging))
    closed = found.closing and (continued or _closes_statement(_as_shown(found.closing, month), month, paging))
    closed = closed and (continued or totalled or not _is_carried_into_the_period(month, paging))
    if opened and closed:
        return
    # Beside a balance that is only carried from page to page, the totals under the rows may be a page's too.
    carried = (found.opening and not opened) or (found.closing and not closed)
    labelled = [figure for figure in ledger.figures("debits", "credits") if not (carried and figure.among_rows)]
    labelled = [figure for figure in labelled if not figure.hinted]
    page = ledger.entries[-1].line.page
    # Totals that are printed once, for the rows of several pages, are not those of a page.
    pages = {figure.line.page for figure in ledger.figures("total", "debits", "credits") if not figure.hinted}
    if found.totals_held == {-1, 1} and ledger.rows and pages == {page} != {ledger.rows[0].line.page}:
        return
    if found.totals_held != {-1, 1} or not (labelled or (paging.is_whole_before(page) and paging.is_whole_after(page))):
        message = "Without both an opening and a closing balance, or totals, rows could be missing at either end."
        yield Problem(code="not_anchored", message=message, path=month.path)


def _as_shown(end: Figure, month: Month) -> Figure:
    """An end, as far as the page shows it. One that a hint names may be only a page's, unless it is in a summary."""
    found, rows = month.books.audit, month.books.ledger.rows
    sides = {other.line.index < rows[0].line.index for other in (found.opening, found.closing) if other and rows}
    return replace(end, kind="carried") if end.hinted and (end.among_rows or len(sides) > 1) else end


def _is_carried_into_the_period(month: Month, paging: Paging) -> bool:
    """Whether the rows stop well before the period does, at a balance carried forward that may not be the last.

    Rows that add up to nothing may then be lost, even though a summary's closing balance agrees.
    """
    books, last = month.books, month.books.ledger.entries[-1]
    # Where each day ends with such a balance, it says nothing of pages.
    daily = len(books.ledger.figures("carried")) > 2 * len({row.line.page for row in books.ledger.rows})
    if not isinstance(last, Figure) or last.kind != "carried" or daily or books.hypothesis.newest_first:
        return False
    early = month.statement.calendar.end and not reaches_period_end(books, month.statement)
    return bool(early) and not _closes_statement(last, month, paging)


def _opens_statement(figure: Figure, month: Month, paging: Paging) -> bool:
    """Whether `figure` is labelled as the opening balance, or is one brought forward that no page can precede."""
    if figure.kind != "carried":
        return figure.kind == "opening"
    numbered = paging.is_whole_before(figure.line.page)
    start, days = month.statement.calendar.start, month.books.ledger.days
    if numbered or _follows_account(figure, month) or (start and figure.day and figure.day < start.value):
        return True
    if numbered is False or paging.is_blank(figure.line.page - 1):
        return False
    if not start or not days:
        # A page that ends on a month's first day would leave rows of that day, or a later date, to the next.
        first_day = figure.day and figure.day.day == 1 and figure.day < min(days, default=figure.day)
        return bool(first_day) or _is_under_letterhead(figure, month)
    if rows_expected(start.value, min(days), min(days), max(days), len(days)) < _FEW_ROWS:
        return True
    end = month.statement.calendar.end
    quiet = rows_expected(start.value, min(days), min(days), end.value if end else max(days), len(days)) < MANY_ROWS
    return _is_under_letterhead(figure, month) and (quiet or month.books.ledger.rows[-1].line.page > figure.line.page)


def _closes_statement(figure: Figure, month: Month, paging: Paging) -> bool:
    """Whether `figure` is labelled as the closing balance, or is one carried forward that no page can follow."""
    line, statement, ledger = figure.line, month.statement, month.books.ledger
    numbered = paging.is_whole_after(line.page)
    end = statement.calendar.end
    # A page that breaks within the last day has rows of that day.
    dated_last = end and figure.day == end.value and figure.day not in ledger.days
    if figure.kind not in ("carried", "total") or numbered or dated_last:
        return True
    below = [other for other in statement.geometry.prose if other.page == line.page and other.index >= line.index]
    if any(says("continued", other.text) for other in below):
        return False
    later = statement.accounts[statement.accounts.index(month.books) + 1 :]
    if any(books.ledger.entries[0].line.page == line.page and books.ledger.number for books in later):
        return True
    # A table that goes on overleaf breaks at the same height on every page.
    breaks = {other.line.page: other.line.top for other in ledger.figures(figure.kind) if other.line.page < line.page}
    if numbered is False or any(top < line.top + _SAME_BREAK * line.height for top in breaks.values()):
        return False
    has_room = ends_early(line, month.books, statement) or (end is not None and is_unpaged(month.books, statement))
    return has_room and (not end or not ledger.days or reaches_period_end(month.books, statement))


def _follows_account(figure: Figure, month: Month) -> bool:
    """Whether another account ends above `figure` on its page."""
    earlier = month.statement.accounts[: month.statement.accounts.index(month.books)]
    pages = [row.line.page for books in earlier for row in books.ledger.rows[-1:]]
    closed = any(
        end.among_rows and end.line.page == figure.line.page
        for books in earlier[-1:]
        for end in books.ledger.figures("closing")
    )
    return (closed or bool(month.books.ledger.number)) and figure.line.page in pages


def _is_under_letterhead(figure: Figure, month: Month) -> bool:
    """Whether the table begins far down its page, and lower than on the pages that continue it."""
    line = figure.line
    if month.statement.geometry.page(line.page).sheet:
        return is_unpaged(month.books, month.statement) and line.top > _LETTERHEAD_ROWS * line.height
    overleaf = next((row.line for row in month.books.ledger.rows if row.line.page > line.page), None)
    if overleaf:
        return line.top > overleaf.top + _LETTERHEAD_LINES * line.height
    return line.top > _LETTERHEAD * month.statement.geometry.page(line.page).height
