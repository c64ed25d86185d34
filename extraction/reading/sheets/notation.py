"""How a spreadsheet writes its numbers and dates, and what that leaves in doubt."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extraction.reading.sheets.grid import Grid, Value
from extraction.values.dates import PrintedDate, parse_date
from extraction.values.numbers import DecimalMark, parse_number

_MARKS: tuple[DecimalMark, ...] = (".", ",")
_LONGEST_NUMBER = 30
# Excel shows no more digits than the first. Beyond the second, decimals are the error of adding binary fractions.
_DIGITS, _DECIMALS = 15, 8
# 02.10 may be a day and a month, so other numbers count for more.
_DAY_AND_MONTH, _SURE_VOTES = re.compile(r"[0-3][0-9]\.[01][0-9]"), 4
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+(]?[1-9][0-9]{0,2}\.[0-9]{3}[-+)]?")
# What Excel leaves where it could not compute a number.
_ERRORS = ("#REF!", "#VALUE!", "#DIV/0!", "#NUM!")
_MONTHS = 12
# Excel counts days from this one. These, from 2015 to 2036, cannot be a day and a month without their separators.
_DAY_ZERO, _SERIAL = datetime.date(1899, 12, 30), re.compile(r"4[2-9][0-9]{3}")
_RUN_TOGETHER = re.compile(r"([0-9]{1,2})([0-9]{2})(20[0-9]{2})")


def decimal_mark(grids: Sequence[Grid]) -> DecimalMark | None:
    """The mark that the cells with nothing but a number call for. Real numbers can be written with either."""
    votes: Counter[DecimalMark] = Counter()
    has_fractions = False
    for value in (value for grid in grids for row in grid.rows for value in row.cells.values()):
        if isinstance(value, float):
            has_fractions = has_fractions or not value.is_integer()
        elif isinstance(value, str) and len(value) <= _LONGEST_NUMBER and ("." in value or "," in value):
            marks = [mark for mark in _MARKS if parse_number(value.strip(), mark)]
            if len(marks) == 1:
                votes[marks[0]] += 1 if _DAY_AND_MONTH.fullmatch(value) else _SURE_VOTES
    return max(_MARKS, key=votes.__getitem__) if votes or has_fractions else None


def written(value: Value, mark: DecimalMark | None) -> str:
    """A cell's text. A real date is written year first, and a real number without zeros at its end."""
    if isinstance(value, str):
        return value
    if isinstance(value, datetime.date):
        return str(value).removesuffix(" 00:00:00").partition(".")[0]
    decimals = max(0, min(_DECIMALS, _DIGITS - len(f"{abs(value):.0f}")))
    whole, _, fraction = f"{round(value, decimals) + 0:.{decimals}f}".partition(".")
    return f"{whole}{mark or '.'}{fraction.rstrip('0')}" if fraction.strip("0") else whole


def bare_date(text: str) -> PrintedDate | None:
    """The date that digits mean under a heading for dates: 13032025, or 45729 where Excel has lost a cell's format."""
    if _SERIAL.fullmatch(text):
        return parse_date(str(_DAY_ZERO + datetime.timedelta(days=int(text))))
    return parse_date("/".join(parts.groups())) if (parts := _RUN_TOGETHER.fullmatch(text)) else None


def ambiguities(grid: Grid, mark: DecimalMark | None) -> Iterator[str]:
    """The doubts that no sum can settle."""
    if grid.name and _is_unsplit(grid):
        yield "Each row is in one cell, as when Excel opens CSV with another separator. Send the CSV file itself."
    real: dict[int, list[datetime.date]] = defaultdict(list)
    as_text: dict[int, int] = {}
    for row in grid.rows:
        for column, value in row.cells.items():
            if isinstance(value, datetime.date):
                real[column].append(value)
            elif not isinstance(value, str) or len(value) > _LONGEST_NUMBER:
                continue
            elif value in _ERRORS:
                yield f"Row {row.number}, column {column + 1} has the error {value} in place of its value."
            elif mark is None and _THOUSANDS_OR_DECIMALS.fullmatch(value.strip()):
                yield (
                    f"No number shows whether the point in row {row.number}, column {column + 1} parts thousands or "
                    "decimals. Export it as a workbook, or with decimals."
                )
            elif value[0].isdigit() and (date := parse_date(value.split()[0])) and len(date.orders) < len("dmy"):
                as_text.setdefault(column, row.number)
    for column, days in real.items():
        # Excel in another locale turns 03/04 into the wrong day, and leaves 03/25 as text.
        if column in as_text and all(day.day <= _MONTHS for day in days) and any(day.day != day.month for day in days):
            yield (
                f"Column {column + 1} has real dates, but text in row {as_text[column]}. Excel may have swapped day "
                "and month when it opened the export. Send the export itself."
            )


def _is_unsplit(grid: Grid) -> bool:
    """Whether it has one column, in which most cells have several of one separator."""
    if any(len(row.cells) > 1 for row in grid.rows):
        return False
    texts = [str(value) for row in grid.rows for value in row.cells.values()]
    return any(2 * sum(text.count(separator) > 1 for text in texts) > len(texts) for separator in ",;\t")
