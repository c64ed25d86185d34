"""The rules that say what an amount is, if no transaction and no check has used it.

In a table of transactions, and on any line that looks like a row, an amount is unexplained until a rule here gives a
printed reason why it is no transaction. So what no rule recognises stops the proof.
"""

import datetime
import re
from collections.abc import Mapping, Set
from decimal import Decimal
from functools import cached_property

from extraction.result import Reason
from extraction.statements.kinds import FigureKind
from extraction.statements.line import Cell, Line
from extraction.statements.reconcile.books import Books
from extraction.statements.reconcile.hypothesis import worth
from extraction.statements.rows.row import date_on
from extraction.statements.rows.texts import is_amount
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.verify.amounts import DOUBTS, Checked, Ruling
from extraction.statements.verify.surroundings import Surroundings
from extraction.statements.verify.table_areas import Area, looks_like_amount
from extraction.statements.vocabulary import LABELS, says
from extraction.values.currencies import CODES, currency_code
from extraction.values.dates import month_number
from extraction.values.numbers import Number

# For "opening" and "closing": the sizes of every account's balance of that kind in the file, and of their sums.
Ends = Mapping[FigureKind, Set[Decimal]]

# A rate of exchange has this many decimals or more.
_RATE_PLACES = 4
# Where no period is printed, a date this far from every row's is outside it.
_FAR_FROM_ROWS = datetime.timedelta(days=45)
_NO_ROW: tuple[None, Reason] = (None, "unexplained")
_YEAR = re.compile(r"(?:(\w+),? )?(?<![\w-])20[0-9]{2}\b")


class Rules:
    def __init__(self, around: Surroundings, ends: Ends) -> None:
        self.around, self.ends = around, ends

    def rule(self, line: Line, cell: Cell) -> Ruling | None:
        """What `cell` is. None if it is no amount, or part of a narration."""
        around = self.around
        area, figure = around.area_of.get(cell), around.figure_of.get(cell)
        if cell.points:
            return "points"
        if not cell.money and cell not in around.left_out and not figure:
            if area.is_spoilt_amount(cell, line) if area else _is_spoilt_figure(cell, line):
                return "unreadable"
            if cell.date or cell.joined_left or line.index in around.row_of or not is_amount(cell):
                return None
        if line.hint == "leave":
            return "hinted"
        if figure and figure.kind != "unlabelled" and (ruling := self._on_figure(figure, area)):
            return ruling
        if area and _is_rate(cell, line):
            return "other_currency"
        if cell.number and not cell.number.value:
            return None if line.index in around.row_lines else "zero"
        zone = area.zone(cell.left, cell.right) if area and not (cell.joined_left and cell.joined_right) else None
        if cell in around.left_out or (zone and line.index not in around.row_lines):
            return self._in_column(line, cell, area)
        if (row := around.row_of.get(line.index)) and (books := around.books_at(row.line)):
            narration = books.narration(row)
            if cell.words[0] in (*narration.description, *narration.reference, *narration.counterparty):
                return None
            return "unexplained" if zone == "balance" and not row.balance else "other_column"
        return self._outside(line, cell, area)

    def _on_figure(self, figure: Figure, area: Area | None) -> Ruling | None:
        """A labelled figure that the audit had no use for. None if its label may as well be a row's narration."""
        line, size, books = figure.line, figure.number.size, self.around.books_at(figure.line)
        if figure.kind in ("opening", "closing"):
            return Checked(figure.kind, self._is_end(figure, books))
        if not books:
            return "other_figure"
        sums = self.around.sums[books]
        if figure.kind != "aside" and any(size in sizes for sizes in self.ends.values()) and not figure.day:
            return Checked(figure.kind, holds=True)
        if figure.kind == "carried":
            return Checked("carried", sums.is_balance(size))
        if figure.kind == "balance" and figure.day and self._is_in_period(figure.day):
            days = (each.is_balance_on(figure.number, figure.day, or_before=True) for each in self.around.sums.values())
            return Checked("balance", any(days) or any(size in sizes for sizes in self.ends.values()))
        if figure.kind in ("aside", "owed", "balance"):
            # "Overdraft limit fee" has the label of a limit, and stands where a row would.
            as_row = area and area.zone(figure.cell.left, figure.cell.right) == "movement" and area.has_among_rows(line)
            return None if as_row else "other_figure"
        return self._on_total(figure, books, area)

    def _on_total(self, figure: Figure, books: Books, area: Area | None) -> Ruling | None:
        size, sums, cell = figure.number.size, self.around.sums[books], figure.cell
        sign = area.sign_of(cell) if area else 0
        if (
            sums.is_of_group(size, sign)
            or sums.is_of_run(size, figure.line, sign)
            or sums.is_balance_at(size, figure.line)
        ):
            return Checked("total", holds=True)
        if _is_yearly(figure.line.wording):
            return "other_figure"
        if cell in self.around.left_out or not size:
            return None
        if size == sum(row.number.size for row in books.hypothesis.left_out if row.side == "fee"):
            return "other_column"
        return Checked("total", holds=False) if area and area.zone(cell.left, cell.right) else "other_figure"

    def _is_end(self, figure: Figure, books: Books | None) -> bool:
        """Whether a second opening or closing balance is an account's, a page's, or that of a month within it."""
        number, size = figure.number, figure.number.size
        if not books:
            return size in self.ends[figure.kind]
        own = books.first_balance if figure.kind == "opening" else books.last_balance
        if own and abs(own) == size and not books.card and (number.mark or number.sign):
            return worth(number, owed=books.hypothesis.owed) == own
        within = figure.among_rows and self.around.sums[books].is_balance_at(size, figure.line)
        return size in self.ends[figure.kind] or within or size in books.carried_sizes

    def _in_column(self, line: Line, cell: Cell, area: Area | None) -> Ruling:
        """An amount that stands where a transaction's would, and is none."""
        row, reason = self.around.left_out.get(cell, _NO_ROW)
        books, number = self.around.books_at(line), cell.number
        if reason not in DOUBTS:
            return reason
        if not books or not number:
            return "unreadable"
        if not area:
            return (
                "outside_tables" if _lists_rates(line) else (row and self._on_dated(number, row.day, books)) or reason
            )
        if date_on(line, area.layout):
            return self._as_balance(line, cell, number, books, area) or reason
        above = self.around.row_of.get(line.index)
        # A rate may stand under the foreign amount, which has ended the row.
        converted = above or line.index - 1 in self._foreign_lines
        if (converted and number.places >= _RATE_PLACES) or (above and _is_foreign(number, above.number)):
            return "other_currency"
        sums, sign = self.around.sums[books], area.sign_of(cell)
        # A line with words that only repeats the row above may be that row's refund.
        summed = sums.is_of_run(number.size, line, sign, min_rows=2 if line.texts else 1)
        if summed or (area.has_at_edge(line) and len(line.amounts) > 1 and sums.is_of_group(number.size, sign)):
            return Checked("total", holds=True)
        rows = books.ledger.rows
        beside = (
            area.zone(cell.left, cell.right) == "balance" and not rows[0].line.index < line.index < rows[-1].line.index
        )
        return self._as_balance(line, cell, number, books, area) or ("outside_tables" if beside else reason)

    def _as_balance(self, line: Line, cell: Cell, number: Number, books: Books, area: Area) -> Checked | None:
        """The balance at this place, in its column or carried forward at a table's edge under an unknown label."""
        placed = area.zone(cell.left, cell.right) == "balance" or area.has_at_edge(line)
        return (
            Checked("unlabelled", holds=True)
            if placed and self.around.sums[books].is_balance_at(number.size, line)
            else None
        )

    def _outside(self, line: Line, cell: Cell, area: Area | None) -> Ruling:
        """An amount in none of a table's columns of money. It matters if its line looks like a row."""
        around = self.around
        section, books = around.section_of.get(line.index), around.books_at(line)
        if section and section.kind == "ignored":
            return "hinted" if section.hinted else "not_booked"
        if line.index in around.unread_tables and cell not in around.figure_of:
            return "unreadable"
        if area:
            # On a dated line of the table, an amount at the end of a sentence is a notice's.
            date = date_on(line, area.layout)
            day = date and around.statement.calendar.resolve(date.date)
            if day and around.statement.calendar.is_after_end(day):
                return "outside_period"
            return "unexplained" if date and not cell.joined_left and not _lists_rates(line) else "outside_tables"
        date = next((other for other in line.dates if other in line.cells[:2]), None)
        if (
            not date
            or not cell.number
            or _lists_rates(line)
            or cell not in line.amounts
            or not around.figure_of.keys().isdisjoint(line.cells)
        ):
            return "outside_tables"
        return (
            books and self._on_dated(cell.number, around.statement.calendar.resolve(date.date), books)
        ) or "unexplained"

    def _on_dated(self, number: Number, day: datetime.date | None, books: Books) -> Reason | None:
        """A dated amount outside the tables is no transaction if it is of another time, or says again what they do."""
        sums = self.around.sums[books]
        calendar = self.around.statement.calendar
        if day and (
            calendar.is_long_after_end(day) or not (calendar.fits(day) and self._span[0] <= day <= self._span[1])
        ):
            return "outside_period"
        if (day, number.size) in self._dated_sizes:
            return "repeats_rows"
        return "other_figure" if sums.is_balance(number.size) or sums.is_of_group(number.size) else None

    def _is_in_period(self, day: datetime.date) -> bool:
        start, end = self.around.statement.calendar.start, self.around.statement.calendar.end
        return bool(start and end and start.value <= day <= end.value)

    @cached_property
    def _span(self) -> tuple[datetime.date, datetime.date]:
        """The first and last day on which a row of this statement could be, if it prints no period."""
        days = [row.day for row in self.around.transactions if row.day]
        if self.around.statement.calendar.start or not days:
            return datetime.date.min, datetime.date.max
        return min(days) - _FAR_FROM_ROWS, max(days) + _FAR_FROM_ROWS

    @cached_property
    def _foreign_lines(self) -> set[int]:
        return {row.line.index for row, reason in self.around.left_out.values() if reason == "other_currency"}

    @cached_property
    def _dated_sizes(self) -> set[tuple[datetime.date | None, Decimal]]:
        return {(day, row.number.size) for row in self.around.transactions for day in (row.day, row.second_day) if day}


def _is_spoilt_figure(cell: Cell, line: Line) -> bool:
    """Whether `cell` looks like an amount and follows the label of a balance or a total, as "9,9O9.11" may."""
    if cell.date or cell.number or cell is line.cells[0] or not looks_like_amount(cell.text):
        return False
    return LABELS.whole(line.cells[line.cells.index(cell) - 1].text) in ("opening", "closing", "debits", "credits")


def _is_rate(cell: Cell, line: Line) -> bool:
    """Whether two currencies follow `cell`, as in "21.31 CZK/USD"."""
    after = next((other.words[0].text for other in line.cells if other.left > cell.left), "").split("/")
    return cell.joined_right and len(after) == 2 and all(code in CODES for code in after)


def _lists_rates(line: Line) -> bool:
    """Whether `line` has a percentage, and no narration beside it."""
    return "%" in line.text and not any(len(cell.words) > 1 for cell in line.texts)


def _is_yearly(label: str) -> bool:
    """Whether a total is a year's, as "Total fees in 2025" is and "Total for March 2025" is not."""
    return says("year", label) or any(not month_number(match[1] or "") for match in _YEAR.finditer(label))


def _is_foreign(number: Number, own: Number) -> bool:
    """Whether `number` names another currency than the row's own amount."""
    named = [each.currency and (currency_code(each.currency) or each.currency) for each in (number, own)]
    return bool(named[0]) and named[0] != named[1] and bool(named[1] or number.currency in CODES)
