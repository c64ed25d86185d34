"""Settles what printed dates leave open: the order of day and month, and the year."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extraction.options import DateOrder
from extraction.statements.lines import Cell, Line, words_of
from extraction.statements.vocabulary import DETAILS, WORDS, tokens
from extraction.values.dates import ORDERS, PrintedDate, month_number, parse_date

# A purchase may be made some days before the period in which it is posted.
_EARLY, _LATE = datetime.timedelta(days=10), datetime.timedelta(days=4)
_YEAR = re.compile(r"\b20[0-9]{2}\b")
_MONTH_AND_YEAR = re.compile(r"([^\W\d]{3,})[ ,./-]+(?:de )?(20[0-9]{2})\b")
_DAYS = (
    r"(?P<first>[0-9]{1,2})(?:st|nd|rd|th|er|\.)? ?(?P<until>[-–—]|[a-z]{1,7}) ?(?P<last>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
)
_DAY_RANGES = (
    re.compile(rf"\b(?P<month>[^\W\d]{{3,}})\.? {_DAYS},? (?P<year>20[0-9]{{2}})\b"),
    re.compile(rf"(?<![0-9/.-]){_DAYS} (?:de )?(?P<month>[^\W\d]{{3,}})\.?,? (?:de )?(?P<year>20[0-9]{{2}})\b"),
)


@dataclass(frozen=True, slots=True)
class Dated:
    value: datetime.date
    cell: Cell


@dataclass(frozen=True, slots=True)
class Calendar:
    order: DateOrder
    start: Dated | None = None
    end: Dated | None = None
    # A date without a year is taken to be the one closest to this.
    near: datetime.date | None = None
    year_guessed: bool = False
    ambiguous: bool = False

    def resolve(self, date: PrintedDate | None) -> datetime.date | None:
        if date and date.lone_day and self.start and self.end:
            span = range(min((self.end.value - self.start.value).days + 1, 70))
            days = (self.start.value + datetime.timedelta(days=offset) for offset in span)
            fitting = [day for day in days if day.day == date.lone_day]
            return fitting[0] if len(fitting) == 1 else None
        return date.resolve(self.order, self.near) if date else None

    def fits(self, date: datetime.date) -> bool:
        if self.start and date < self.start.value - _EARLY:
            return False
        return not self.end or date <= self.end.value + _LATE


def read_calendar(
    dates: Sequence[PrintedDate], prose: Sequence[Line], asked: DateOrder | None, *, month_first: bool
) -> Calendar:
    """`dates` are the rows', and `prose` the lines that belong to no row. `month_first` only breaks a tie."""
    ranges, issued = _ranges(prose), _issue_date(prose)
    framing = [cell.date for cell in (*(cell for pair in ranges for cell in pair), issued) if cell and cell.date]
    distinct = [date for at, date in enumerate(dates) if not at or date != dates[at - 1]]
    calendars = [_calendar(order, ranges, issued, prose, distinct) for order in ([asked] if asked else ORDERS)]
    resolved = {calendar: [calendar.resolve(date) for date in distinct] for calendar in calendars}
    elsewhere = [cell.date for line in prose for cell in line.cells if cell.date and cell.date.has_year]

    def faults(calendar: Calendar) -> tuple[int, ...]:
        invalid = sum(calendar.order not in date.orders for date in (*distinct, *framing))
        outside = sum(not calendar.fits(date) for date in resolved[calendar] if date)
        backwards = bool(ranges) and calendar.start is None
        # 24/03/05 is the rarer way to write a date, and has to be shown by the period.
        return (
            invalid,
            outside + backwards,
            calendar.order == "ymd",
            sum(calendar.order not in d.orders for d in elsewhere),
        )

    def oddness(calendar: Calendar) -> tuple[int, bool]:
        days = [date for date in resolved[calendar] if date]
        travelled = sum(abs((later - earlier).days) for earlier, later in pairwise(days))
        return travelled, (calendar.order == "mdy") != month_first

    fewest = min(map(faults, calendars))
    best, *rivals = sorted((calendar for calendar in calendars if faults(calendar) == fewest), key=oddness)
    return replace(best, ambiguous=any(resolved[rival] != resolved[best] for rival in rivals))


def _calendar(
    order: DateOrder,
    ranges: Sequence[tuple[Cell, Cell]],
    issued: Cell | None,
    prose: Sequence[Line],
    dates: Sequence[PrintedDate],
) -> Calendar:
    periods = [period for first, last in ranges if (period := _period(first, last, order))]
    if periods:
        start = min((start for start, _ in periods), key=lambda dated: dated.value)
        end = max((end for _, end in periods), key=lambda dated: dated.value)
        return Calendar(order, start, end, start.value + (end.value - start.value) / 2)
    # Rows come before the day a statement is made, so most of the year around `near` lies before that day.
    lead = datetime.timedelta(days=150)
    if issued and issued.date and (day := issued.date.resolve(order)):
        return Calendar(order, near=day - lead)
    parts = [parts for date in dates if (parts := date.readings[ORDERS.index(order)])]
    full = [day for line in prose for cell in line.cells if cell.date and (day := cell.date.resolve(order))]
    full = [day for date in dates if (day := date.resolve(order))][-1:] + full
    months = {part.month for part in parts}
    if close := [day for day in full if {day.month, (day.month - 2) % 12 + 1} & months]:
        return Calendar(order, near=close[0] - lead, year_guessed=max(close) - min(close) > 2 * lead)
    titles = (match for line in prose[:30] for match in _MONTH_AND_YEAR.finditer(line.text))
    if title := next((match for match in titles if month_number(match[1]) in months), None):
        near = datetime.date(int(title[2]), month_number(title[1]) or 1, 15)
        return Calendar(order, near=near, year_guessed=len(months) > 2)
    years = Counter(year for line in prose for year in _YEAR.findall(line.text))
    if not years:
        return Calendar(order)
    crosses_new_year = {1, 12} <= months and 6 not in months
    year = max(map(int, years)) if crosses_new_year else int(years.most_common(1)[0][0])
    return Calendar(order, near=datetime.date(year, 1 if crosses_new_year else 7, 2), year_guessed=True)


def _period(first: Cell, last: Cell, order: DateOrder) -> tuple[Dated, Dated] | None:
    if not first.date or not last.date or not (end := last.date.resolve(order)):
        return None
    start = first.date.resolve(order, end - datetime.timedelta(days=180))
    return (Dated(start, first), Dated(end, last)) if start and start <= end else None


def _ranges(prose: Sequence[Line]) -> list[tuple[Cell, Cell]]:
    """The statement's period, and its like on other pages of a file that holds several months."""
    found = [
        (line, first, last)
        for line in prose
        for first, between, last in zip(line.cells, line.cells[1:], line.cells[2:], strict=False)
        if first.date and last.date and last.date.has_year and _joins_dates(between.text)
    ]
    if not found:
        return _days_of_a_month(prose)
    early = [entry for entry in found if entry[0].page == found[0][0].page]
    model, opening, _ = next((entry for entry in early if "period" in DETAILS.meanings(entry[0].text)), found[0])
    return [
        (first, last)
        for line, first, last in found
        if first is opening
        or (line is not model and _label(line) == _label(model) and abs(line.left - model.left) < 40)
    ]


def _days_of_a_month(prose: Sequence[Line]) -> list[tuple[Cell, Cell]]:
    """A period that names its month once: "March 1-31, 2025" or "1 to 31 March 2025"."""
    for line in prose[:40]:
        for match in filter(None, (form.search(line.text) for form in _DAY_RANGES)):
            first, last = (parse_date(f"{match[day]} {match['month']} {match['year']}") for day in ("first", "last"))
            if first and last and _joins_dates(match["until"]):
                words = words_of(line.cells)
                start = line.text.count(" ", 0, match.start())
                cell = Cell.of(words[start : start + match[0].count(" ") + 1])
                return [(replace(cell, date=first), replace(cell, date=last))]
    return []


def is_period(line: Line) -> bool:
    """Whether `line` is a range of dates and nothing else."""
    cells = line.cells
    return len(cells) == 3 and bool(cells[0].date and cells[2].date) and _joins_dates(cells[1].text)


def _label(line: Line) -> tuple[str, ...]:
    return tokens(" ".join(cell.text for cell in line.cells if not cell.date)[:12])


def _joins_dates(text: str) -> bool:
    dashes = ("-", "–", "—", "~", "−", "--")
    # A label or a time zone may stand on one side of the dash.
    return (len(words := text.split()) <= 3 and (words[0] in dashes or words[-1] in dashes)) or bool(
        WORDS["until"].whole(text)
    )


def _issue_date(prose: Sequence[Line]) -> Cell | None:
    for line, below in zip(prose, [*prose[1:], None], strict=False):
        for at, label in enumerate(line.cells):
            if "issued" in DETAILS.meanings(label.text) and len(label.words) < 8:
                under = [cell for cell in below.cells if cell.overlap(label.left, label.right) > 0] if below else []
                dates = (cell for cell in (*line.cells[at + 1 : at + 2], *under) if cell.date and cell.date.has_year)
                if date := next(dates, None):
                    return date
    return None
