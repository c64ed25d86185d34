"""Gives dates the year that stands over them on a line of its own."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from extraction.statements.line import Line
from extraction.values.dates import ORDERS, Parts, PrintedDate

_YEAR = re.compile(r"(?:19|20)[0-9]{2}")
# Neighbouring rows whose months are further apart than this are on both sides of a new year.
_MAX_MONTHS_APART = 9


def with_headed_years(lines: list[Line], *, may_wrap: bool) -> list[Line]:
    """The lines, with each heading's year in the dates under it, unless those cross a new year unannounced.

    `may_wrap` says that years are so many that they could be the ends of dates. A heading then has to come first.

    2023
    28 Dec    Wages     80.00
    2024
    3 Jan     Rent     -30.00
    """
    starts = [at for at, (line, below) in enumerate(pairwise(lines)) if _heads(line, below)]
    if not starts or (may_wrap and any(map(_yearless, lines[: starts[0]]))):
        return lines
    headed = list(lines)
    for start, end in pairwise([*starts, len(lines)]):
        dates = {at: date for at in range(start, end) if (date := _yearless(lines[at]))}
        if not _cross_new_year([*dates.values()]):
            for at, date in dates.items():
                headed[at] = _in_year(lines[at], date, int(lines[start].text))
    return headed


def _heads(line: Line, below: Line) -> bool:
    """Whether `line` is only a year, and stands over a date that has none."""
    if len(line.cells) > 1 or not _YEAR.fullmatch(line.text) or not _yearless(below):
        return False
    return line.cells[0].overlap(below.cells[0].left, below.cells[0].right) > 0


def _yearless(line: Line) -> PrintedDate | None:
    """The day and month that `line` opens with, if they have no year."""
    date = line.cells[0].date
    return date if date and not date.has_year and not date.lone_day else None


def _cross_new_year(dates: Sequence[PrintedDate]) -> bool:
    """Whether they do so in any order of day and month that fits them all."""
    readings = (each for each in zip(*(date.readings for date in dates), strict=True) if all(each))
    return any(a and b and abs(a.month - b.month) > _MAX_MONTHS_APART for each in readings for a, b in pairwise(each))


def _in_year(line: Line, first: PrintedDate, year: int) -> Line:
    """The line with its `first` date in `year`, and any other in the year that brings it closest to that."""
    nears = [parts and datetime.date(year, parts.month, 1) for parts in first.readings]
    for cell in line.dates:
        if cell.date and not cell.date.has_year:
            days = [cell.date.resolve(order, near) for order, near in zip(ORDERS, nears, strict=True)]
            readings = tuple(Parts(day.year, day.month, day.day) if day else None for day in days)
            line = line.swapped(cell, replace(cell, date=PrintedDate(readings))) if any(readings) else line
    return line
