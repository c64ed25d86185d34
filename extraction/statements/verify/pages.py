"""Looks for evidence that no page of rows is lost, where the sums would hold without it."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import date, timedelta

from extraction.result import Problem
from extraction.statements.line import Line
from extraction.statements.metadata.account_numbers import account_numbers, same_account
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.wrapped_lines import is_page_foot
from extraction.statements.stages import Stages, StatementStages
from extraction.statements.verify.paging import Paging
from extraction.statements.verify.surroundings import Surroundings
from extraction.statements.vocabulary import says, tokens

# A share of the page's height: more blank paper than a full page leaves.
_ROOM = 0.25
# Days that would have had this many rows, at the pace of the others, are unlikely to have had none.
MANY_ROWS = 5
# Headings with more blank space than this under them have no table.
_EMPTY_GAP = 4
_DAY = timedelta(days=1)


def page_problems(stages: Stages, statements: list[Surroundings], paging: Paging) -> Iterator[Problem]:
    for page in stages.document.pages:
        if page.unread:
            what = f"Sheet {page.number} is in doubt" if page.sheet else f"Page {page.number} was not read in full"
            yield Problem(code="page_unread", message=f"{what}: {page.unread}")
    messages = list(paging.gaps())
    for around in [] if messages else statements:
        messages += _announced(around.statement)
        for books in around.statement.accounts:
            if books.hypothesis.flows:
                messages += _doubts(around, books, paging)
    yield from (Problem(code="page_missing", message=message) for message in messages)


def ends_early(last: Line, books: Books, statement: StatementStages) -> bool:
    """Whether the table ends at `last` with room to spare, which it did not have on any page that it went on from."""
    feet = {row.line.page: row.lines[-1] for row in books.ledger.rows if row.line.page < last.page}
    return _has_room_below(last, statement) and not any(_has_room_below(line, statement) for line in feet.values())


def is_unpaged(books: Books, statement: StatementStages) -> bool:
    """Whether the rows are on one sheet of a spreadsheet, and no balance is carried among them as at a page break."""
    rows = books.ledger.rows
    if not rows or rows[0].line.page != rows[-1].line.page or not statement.geometry.page(rows[0].line.page).sheet:
        return False
    return not any(
        rows[0].line.index < each.line.index < rows[-1].line.index for each in books.ledger.figures("carried")
    )


def reaches_period_end(books: Books, statement: StatementStages) -> bool:
    """Whether the rows go on so late into the period that, at their pace, few could have come after."""
    start, end, days = statement.calendar.start, statement.calendar.end, books.ledger.days
    return bool(
        start and end and days and rows_expected(max(days), end.value, start.value, max(days), len(days)) < MANY_ROWS
    )


def rows_expected(start: date, end: date, first: date, last: date, rows: int) -> float:
    """How many rows the days from `start` to `end` would have, if those from `first` to `last` have `rows`."""
    return rows * ((end - start).days + 1) / (abs((last - first).days) + 1)


def _has_room_below(line: Line, statement: StatementStages) -> bool:
    page = statement.geometry.page(line.page)
    below = [(words[0].top, words[0].bottom) for words in page.lines if words[0].top > line.top]
    bottoms, tops = [line.bottom, *(bottom for _, bottom in below)], [*(top for top, _ in below), page.height]
    return any(top - bottom > _ROOM * page.height for top, bottom in zip(tops, bottoms, strict=True))


def _doubts(around: Surroundings, books: Books, paging: Paging) -> Iterator[str]:
    """A message for each page that stands where rows of this account could be, and shows none."""
    statement, rows = around.statement, list(books.hypothesis.flows)
    last, closing, totalled = rows[-1].line, books.audit.closing, around.totals_hold(books)
    closed_below = closing and closing.kind != "carried" and closing.line.index > last.index
    if not paging.is_whole_after(last.page) and _is_continued(statement, last):
        later = [line for line in statement.geometry.lines if line.page > last.page]
        if not later or not (closed_below or totalled or any(line.amounts for line in later)):
            yield f"Page {last.page} says that it is continued, and no page of figures follows it."
    if totalled:
        return
    ended = closed_below or ends_early(last, books, statement) or reaches_period_end(books, statement)
    with_figures = {entry.line.page for entry in statement.geometry.entries}
    for page in statement.geometry.pages:
        number = page.number
        if rows[0].line.page < number <= last.page + (not ended) and number not in with_figures:
            headed = number < last.page and any(line.page == number for line in statement.geometry.header_ends)
            empty = (paging.stands_in(number) or paging.is_blank(number)) and not _follow_closely(number, books)
            if not paging.skips(number) and (headed or empty):
                yield f"Page {number} has no rows where some could be, and nothing shows that it had none."


def _follow_closely(page: int, books: Books) -> bool:
    """Whether the rows before and after `page` leave too few days between them for another page of rows."""
    rows, days = [row for row in books.hypothesis.flows if row.day], books.ledger.days
    at = bisect_left(rows, page, key=lambda row: row.line.page)
    beside = [row.day for row in rows[max(0, at - 1) : at + 1] if row.day]
    return (
        len(beside) == 2
        and rows_expected(min(beside) + _DAY, max(beside) - _DAY, min(days), max(days), len(days)) < MANY_ROWS
    )


def _announced(statement: StatementStages) -> Iterator[str]:
    """A message if the statement ends with another account's number and the headings of its table."""
    geometry = statement.geometry
    end = max((entry.line.index for entry in geometry.entries), default=0)
    own = [books.ledger.number for books in statement.accounts if books.ledger.number]
    named = account_numbers([line for line in geometry.prose if line.index > end])
    others = [index for index, number in named.items() if not any(same_account(number, each) for each in own)]
    for header in geometry.header_ends[-1:] if others else ():
        below = geometry.lines[header.index + 1 : header.index + 2]
        if header.index > others[0] and all(header.gap_to(line) > _EMPTY_GAP for line in below):
            yield f"Page {header.page} begins the table of another account, and no rows follow."


def _is_continued(statement: StatementStages, last: Line) -> bool:
    """Whether a line under the `last` row says "Continued overleaf", or the like."""
    below = (line for line in statement.geometry.prose if line.page == last.page and line.index > last.index)
    texts = (cell.text for line in below for cell in line.texts)
    return any(says("continued", text) and is_page_foot(tokens(text)) for text in texts)
