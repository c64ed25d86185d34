"""Reads years of two digits in the era that the rest of the document counts in."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from extraction.statements.line import Cell, Line
from extraction.values.dates import ORDERS, Parts, PrintedDate
from extraction.values.eras import Era, buddhist_year, named_years

_SHORT_DATE = re.compile(r"(\d{1,2})[-/. ]+(\d{1,2})[-/. ]+(\d{1,2})")
# Thai script, the baht's sign among it, or a date with a Buddhist year in full.
_THAI = re.compile(r"[\u0e01-\u0e5b]|THB\b|/\d\d/25[5-9]\d\b")


def with_era_years(lines: list[Line]) -> list[Line]:
    """The lines, with 25/05/67 in a Thai statement, and 06.05.25 under 令和6年, read as days of 2024."""
    if not any(cell.date and _SHORT_DATE.fullmatch(cell.text) for line in lines for cell in line.cells):
        return lines
    text = "\n".join([line.text for line in lines])
    named = [] if text.isascii() else sorted(set(named_years(text)))
    thai = bool(_THAI.search(text))
    if not named and not thai:
        return lines
    return [replace(line, cells=tuple(_in_era(cell, named, thai=thai) for cell in line.cells)) for line in lines]


def _in_era(cell: Cell, named: Sequence[tuple[Era, int]], *, thai: bool) -> Cell:
    """The cell with its date in an era, if its year is a Buddhist one, or within one of a year that is `named`."""
    if not (short := _SHORT_DATE.fullmatch(cell.text)):
        return cell
    first, month, last = map(int, short.groups())
    days = [(first + era.offset, last) for era, year in named if abs(first + era.offset - year) <= 1]
    if thai and (buddhist := buddhist_year(last)):
        days.append((buddhist, first))
    for year, day in days:
        with suppress(ValueError):
            datetime.date(year, month, day)
            return cell.as_date(PrintedDate((Parts(year, month, day),) * len(ORDERS)))
    return cell
