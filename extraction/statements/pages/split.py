"""Splits a file's pages into the statements that were joined in it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from extraction.reading.document import Page
from extraction.statements.cells.classify import read_number_style
from extraction.statements.header.holder import same_name, stated_holder
from extraction.statements.header.sheet import Sheet
from extraction.statements.line import Detail, Line
from extraction.statements.metadata.account_numbers import account_numbers, same_account
from extraction.statements.metadata.periods import find_periods, label_of, labelled_date, whole_months
from extraction.statements.pages.numbering import PageNumber
from extraction.statements.rows.row import Row
from extraction.statements.vocabulary import LABELS
from extraction.values.dates import ORDERS, PrintedDate
from extraction.values.numbers import DecimalMark

# A letterhead and a summary are among this many of a page's first lines.
_HEAD_LINES = 40


@dataclass(frozen=True, slots=True)
class Letterhead:
    """What a page says of its statement above its first row."""

    # The period's two ends, or the statement's date; and their label.
    dates: tuple[PrintedDate, ...] = ()
    label: tuple[str, ...] = ()
    # Each reads one page's holder, which is slow and seldom needed.
    holders: tuple[Callable[[], Detail | None], ...] = ()
    accounts: tuple[Detail, ...] = ()
    # Whether it has the label of an opening balance.
    opens: bool = False
    # The decimal mark of a page that has.
    decimal: DecimalMark | None = None

    def filled_from(self, later: "Letterhead") -> "Letterhead":
        """This letterhead, with what it lacks taken from that of a later page."""
        dated = self if self.dates else later
        holders, accounts = self.holders + later.holders, later.accounts or self.accounts
        return Letterhead(dated.dates, dated.label, holders, accounts, decimal=self.decimal or later.decimal)

    @property
    def holder(self) -> str | None:
        return next((found.value for read in self.holders if (found := read())), None)


def split_statements(
    pages: Sequence[Page], numbers: Mapping[int, PageNumber], prose: Sequence[Line], rows: Sequence[Row]
) -> list[list[Page]]:
    """The pages of each statement. `prose` and `rows` come from reading the file as if it held only one."""
    if len(pages) == 1:
        return [list(pages)]
    heads = _heads(prose, rows)
    # The rows of a statement in another number style were not read, but their dates were.
    opened = Counter(line.page for line in prose if line.cells[0].date)
    dated = {row.line.page for row in rows} | {page for page, count in opened.items() if count > 1}
    statements: list[list[Page]] = [[]]
    current, last, has_rows = Letterhead(), None, False
    for page in pages:
        head, printed = _letterhead(page, heads[page.number]), numbers.get(page.number)
        step = printed.number - last if printed and last else None
        restarts = bool(printed and printed.number == 1)
        # Each photo of a statement's pages is a file of its own.
        is_apart = has_rows and page.opens_file and step != 1 and {page.origin, statements[-1][-1].origin} != {"ocr"}
        if is_apart or _begins_another(head, current, restarts=restarts, in_turn=step == 1, after_rows=has_rows):
            statements.append([])
            current, has_rows = Letterhead(), False
        statements[-1].append(page)
        # A covering letter has a date and an address too.
        if current.dates or head.opens or page.number in dated or printed:
            current = current.filled_from(head)
        last, has_rows = printed.number if printed else last, has_rows or page.number in dated
    return statements


def _heads(prose: Sequence[Line], rows: Sequence[Row]) -> dict[int, list[Line]]:
    """Each page's first lines, down to its first row."""
    first_rows = {row.line.page: row.line.index for row in reversed(rows)}
    heads: dict[int, list[Line]] = defaultdict(list)
    for line in prose:
        if len(heads[line.page]) < _HEAD_LINES and line.index <= first_rows.get(line.page, line.index):
            heads[line.page].append(line)
    return heads


def _letterhead(page: Page, head: Sequence[Line]) -> Letterhead:
    opens = any("opening" in LABELS.meanings(line.text) for line in head)
    cells = next(iter(find_periods(head) or whole_months(head, "statement", bare=opens)), None) or (
        labelled_date(head, "issued"),
    )
    line = next((line for line in head if cells[0] in line.cells), None)
    return Letterhead(
        dates=tuple(cell.date for cell in cells if cell and cell.date),
        label=label_of(line) if line else (),
        holders=(cache(lambda: stated_holder(Sheet(head))),),
        accounts=tuple(account_numbers(head).values()),
        opens=opens,
        decimal=read_number_style([page]).decimal if opens else None,
    )


def _begins_another(head: Letterhead, current: Letterhead, *, restarts: bool, in_turn: bool, after_rows: bool) -> bool:
    """Whether a page with this letterhead is the first of another statement than the `current` one.

    `restarts` says that its printed number is 1, and `in_turn` that it is the next.
    """

    def other_holder() -> bool:
        return bool(head.holder and current.holder and not same_name(head.holder, current.holder))

    same = (same_account(own, other) for own in head.accounts for other in current.accounts)
    other_account = bool(head.accounts and current.accounts) and not any(same)
    if head.dates and current.dates and not _lies_within(head.dates, current.dates):
        alike = len(head.dates) == len(current.dates)
        if restarts or (alike and (head.opens or head.label == current.label or other_account or other_holder())):
            return True
    if after_rows and len({head.decimal, current.decimal} - {None}) > 1:
        return True
    if in_turn or not after_rows:
        return False
    if restarts:
        return head.opens or bool(head.dates)
    return head.opens and ((other_account and bool(head.dates or not current.dates)) or other_holder())


def _lies_within(dates: Sequence[PrintedDate], period: Sequence[PrintedDate]) -> bool:
    """Whether the dates are the period's own, or lie in it under every order of day and month that they allow."""
    if tuple(dates) == tuple(period):
        return True
    readings = []
    for order in ORDERS:
        end = period[-1].resolve(order)
        start, *days = (date.resolve(order, end) for date in (period[0], *dates))
        if start and end and all(days):
            readings.append(all(day and start <= day <= end for day in days))
    return bool(readings) and all(readings)
