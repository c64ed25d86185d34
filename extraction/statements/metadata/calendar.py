"""Settles what printed dates leave open: the order of day and month, and the year."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extraction.hints import DateOrder
from extraction.statements.line import Cell, Line
from extraction.statements.metadata.periods import MONTH_AND_YEAR, find_periods, is_own_label, labelled_date
from extraction.statements.vocabulary import DATE_FORMS, says
from extraction.values.dates import ORDERS, PrintedDate, month_number

# A purchase may be made some days before the period in which it is posted.
_EARLY, _LATE = datetime.timedelta(days=10), datetime.timedelta(days=4)
# A row may be dated up to this long after its statement.
_LONG_AFTER = datetime.timedelta(days=10)
# Rows come before the day a statement is made, so most of the year around `near` lies before that day.
_LEAD = datetime.timedelta(days=150)
_MONTH, _HALF_YEAR, _YEAR = (datetime.timedelta(days=days) for days in (31, 180, 365))
# A day with no month is looked for among this many days of the period, and a month's name in this many lines.
_MAX_DAYS, _TITLE_LINES = 70, 30
# A date with more words than the first after it is in a sentence. Its label ends within the second of it.
_MAX_WORDS_AFTER, _LABEL_REACH = 3, 15
# Days that are taken for years scatter the rows: they then travel at least this many days further.
_SCATTER = 300
_DOLLAR_LINES = 200
_PRINTED_YEAR = re.compile(r"\b20[0-9]{2}\b")


@dataclass(frozen=True, slots=True)
class Dated:
    value: datetime.date
    cell: Cell


@dataclass(frozen=True, slots=True)
class Calendar:
    """How one statement's dates are read."""

    order: DateOrder
    start: Dated | None = None
    end: Dated | None = None
    # A date without a year is taken to be the one closest to this.
    near: datetime.date | None = None
    # The statement's own date, where it has no period.
    issued: datetime.date | None = None
    year_guessed: bool = False
    # Whether another order fits the document as well, and gives other dates.
    ambiguous: bool = False
    # The order that was asked for, if the document contradicts it.
    refused: DateOrder | None = None

    def resolve(self, date: PrintedDate | None) -> datetime.date | None:
        """The day that `date` stands for, or None if it is none in this calendar."""
        if date and date.lone_day and self.start and self.end:
            span = range(min((self.end.value - self.start.value).days + 1, _MAX_DAYS))
            days = (self.start.value + datetime.timedelta(days=offset) for offset in span)
            fitting = [day for day in days if day.day == date.lone_day]
            return fitting[0] if len(fitting) == 1 else None
        return date.resolve(self.order, self.near) if date else None

    def fits(self, date: datetime.date) -> bool:
        """Whether `date` lies in the period, or a few days beside it. Without a period, every date does."""
        if self.start and date < self.start.value - _EARLY:
            return False
        return not self.end or date <= self.end.value + _LATE

    def is_after_end(self, date: datetime.date) -> bool:
        """Whether `date` is later than the period's last day, or than the statement's own date."""
        last = self.end.value if self.end else None if self.year_guessed else self.issued
        return bool(last and date > last)

    def is_long_after_end(self, date: datetime.date) -> bool:
        """Whether `date` is later than any row of the statement could be."""
        return self.is_after_end(date - _LONG_AFTER)

    def settles_year(self, day: datetime.date, before: datetime.date | None) -> bool:
        """Whether `day`, printed without its year, can be in no other. `before` is the day of the row above."""
        if self.year_guessed or (self.issued and day > self.issued + _LATE):
            return False
        rivals = [rival for rival in (day - _YEAR, day + _YEAR) if self.fits(rival)]
        if self.start and self.end and any(self.start.value < rival < self.end.value for rival in rivals):
            return False
        return not before or all(abs(day - before) < abs(rival - before) for rival in rivals)


def lies_between(day: datetime.date, start: datetime.date, end: datetime.date) -> bool:
    """Whether a row's `day` belongs to a period with these ends."""
    return day + _EARLY >= start and day - _LATE <= end


def read_calendar(
    dates: Sequence[PrintedDate],
    others: Sequence[PrintedDate],
    prose: Sequence[Line],
    asked: DateOrder | None,
    *,
    month_first: bool,
) -> Calendar:
    """The calendar that the statement's dates fit best, or the one `asked` for unless they contradict it.

    `dates` are the rows', `others` their value dates and those of balances, and `prose` the lines that belong to no
    row. `month_first` only breaks a tie.
    """
    ranges, issued = find_periods(prose), labelled_date(prose, "issued")
    framing = [cell.date for cell in (*(cell for pair in ranges for cell in pair), issued) if cell and cell.date]
    dates = [date for at, date in enumerate(dates) if not at or date != dates[at - 1]]
    own = {*dates, *others, *framing}
    calendars = {order: _calendar(order, ranges, issued, prose, dates) for order in ORDERS}
    days = {order: [calendars[order].resolve(date) for date in dates] for order in ORDERS}
    travel = {order: _travel(calendars[order], days[order]) for order in ORDERS}
    months = _titled_months(prose)
    stated = {order for line in prose[: 2 * _TITLE_LINES] for order in DATE_FORMS.meanings(line.text)}
    elsewhere = [cell.date for line in prose for cell in line.cells if cell.date and cell.date.has_year]
    years = {int(year) for line in prose[:_TITLE_LINES] for year in _PRINTED_YEAR.findall(line.text)}

    def contradictions(order: DateOrder) -> tuple[int, ...]:
        """Dates that are none in this order, rows outside the period or the titled month, and a stated form."""
        calendar = calendars[order]
        return (
            sum(order not in date.orders for date in own),
            sum(not calendar.fits(day) for day in days[order] if day) + (bool(ranges) and not calendar.start),
            sum(calendar.is_after_end(day) for day in days[order] if day),
            not ranges and not any(_within(month, days[order]) for month in months),
            order not in stated,
        )

    def doubts(order: DateOrder) -> tuple[int, ...]:
        """What only suggests that the order is wrong: days scattered over years, and the years and dates elsewhere."""
        return (
            order == "ymd" and travel[order] > min(travel.values()) + _SCATTER,
            not all(day.year in years or day.year + 1 in years for day in days[order] if day),
            sum(order not in date.orders for date in elsewhere),
        )

    def differ(order: DateOrder, other: DateOrder) -> bool:
        return any(date.readings[ORDERS.index(order)] != date.readings[ORDERS.index(other)] for date in own)

    fewest = min(map(contradictions, ORDERS))
    possible = [order for order in ORDERS if contradictions(order) == fewest]
    if asked in possible:
        return calendars[asked]
    # 25/03/14 and 25/03/15 are two days of one week sooner than two years' 25th of March, but nothing proves it.
    year_first = all(days["ymd"]) and all(travel[o] > travel["ymd"] + _SCATTER for o in ("dmy", "mdy") if o in possible)
    if year_first and "ymd" in possible and len(possible) > 1:
        return replace(calendars["ymd"], ambiguous=doubts("ymd") >= min(doubts(o) for o in possible[:-1]))
    best, *rivals = sorted(
        (order for order in possible if doubts(order) == min(map(doubts, possible))),
        key=lambda order: (order == "ymd", travel[order], (order == "mdy") != month_first),
    )
    ambiguous = any(days[rival] != days[best] for rival in rivals)
    ambiguous = ambiguous or _on_one_day_of_the_year(calendars[best], days[best])
    ambiguous = ambiguous or (year_first and not ranges and days[best] != days["ymd"])
    return replace(calendars[best], ambiguous=ambiguous, refused=asked if asked and differ(asked, best) else None)


def is_in_dollars(lines: Sequence[Line]) -> bool:
    """Whether an amount among the first lines has a dollar's sign or code."""
    numbers = (cell.number for line in lines[:_DOLLAR_LINES] for cell in line.cells)
    return any(number and number.currency in ("$", "USD") for number in numbers)


def _on_one_day_of_the_year(calendar: Calendar, days: Sequence[datetime.date | None]) -> bool:
    """Whether the rows and the period differ only in their years, as 25-Mar-01 and 25-Mar-14 seem to."""
    every = {*filter(None, days), *(end.value for end in (calendar.start, calendar.end) if end)}
    return len(every) > 1 and len({(day.month, day.day) for day in every}) == 1


def _travel(calendar: Calendar, days: Sequence[datetime.date | None]) -> int:
    """The days from each row to the next, added up, and those of the period."""
    period = (calendar.end.value - calendar.start.value).days if calendar.start and calendar.end else 0
    return period + sum(abs((later - earlier).days) for earlier, later in pairwise(filter(None, days)))


def _calendar(
    order: DateOrder,
    ranges: Sequence[tuple[Cell, Cell]],
    issued: Cell | None,
    prose: Sequence[Line],
    dates: Sequence[PrintedDate],
) -> Calendar:
    """The calendar in one order. The year comes from the period, the statement's date, a title, or else is a guess."""
    periods = [period for first, last in ranges if (period := _period(first, last, order))]
    if periods:
        start = min((start for start, _ in periods), key=lambda dated: dated.value)
        end = max((end for _, end in periods), key=lambda dated: dated.value)
        return Calendar(order, start, end, start.value + (end.value - start.value) / 2)
    if issued and issued.date and (day := issued.date.resolve(order)):
        own_date = any(_is_own_date(issued, line) for line in prose if issued in line.cells)
        # "As of" may also label the opening balance.
        others = (cell.date.resolve(order) for line in prose for cell in line.cells if cell.date)
        last = max(other for other in (day, *others) if other and other <= day + _MONTH)
        return Calendar(order, near=day - _LEAD, issued=last, year_guessed=not own_date)
    months = {parts.month for date in dates if (parts := date.readings[ORDERS.index(order)])}

    def close_to_rows(printed: Sequence[PrintedDate | None]) -> list[datetime.date]:
        """The full dates in a month of the rows, or in the one after."""
        days = (day for date in printed if date and (day := date.resolve(order)))
        return [day for day in days if {day.month, (day.month - 2) % 12 + 1} & months]

    own = [cell.date for line in prose for cell in line.cells if cell.date and _is_own_date(cell, line)]
    if close := close_to_rows(dates)[-1:] + close_to_rows(own):
        return Calendar(order, near=close[0] - _LEAD, year_guessed=max(close) - min(close) > 2 * _LEAD)
    if near := next((month for month in _titled_months(prose) if month.month in months), None):
        return Calendar(order, near=near, year_guessed=len(months) > 2)
    if close := close_to_rows([cell.date for line in prose for cell in line.cells]):
        return Calendar(order, near=close[0] - _LEAD, year_guessed=True)
    years = Counter(year for line in prose for year in _PRINTED_YEAR.findall(line.text))
    if not years:
        return Calendar(order)
    crosses_new_year = {1, 12} <= months and 6 not in months
    year = max(map(int, years)) if crosses_new_year else int(years.most_common(1)[0][0])
    return Calendar(order, near=datetime.date(year, 1 if crosses_new_year else 7, 2), year_guessed=True)


def _is_own_date(cell: Cell, line: Line) -> bool:
    """Whether a date stands by itself, or after a label that makes it the statement's, as "Printed on" does not."""
    at = line.cells.index(cell)
    before = line.cells[at - 1] if at else None
    if says("printed", line.text) or (cell.joined_right and len(line.cells[at + 1].words) > _MAX_WORDS_AFTER):
        return False
    return (
        not before
        or not before.is_text
        or cell.left - before.right > _LABEL_REACH * line.height
        or is_own_label(before.text)
    )


def _titled_months(prose: Sequence[Line]) -> list[datetime.date]:
    """The middle of each month that the head of the statement names, with its year, as its own."""
    cells = (cell for line in prose[:_TITLE_LINES] for cell in line.texts)
    titles = (match for cell in cells for match in MONTH_AND_YEAR.finditer(cell.text))
    own = (title for title in titles if is_own_label(title.string[: title.start()]) or says("statement", title.string))
    return [datetime.date(int(title[2]), month, 15) for title in own if (month := month_number(title[1]))]


def _within(month: datetime.date, days: Sequence[datetime.date | None]) -> bool:
    return all(day and day.replace(day=15) == month for day in days)


def _period(first: Cell, last: Cell, order: DateOrder) -> tuple[Dated, Dated] | None:
    if not first.date or not last.date or not (end := last.date.resolve(order)):
        return None
    start = first.date.resolve(order, end - _HALF_YEAR)
    return (Dated(start, first), Dated(end, last)) if start and start <= end else None
