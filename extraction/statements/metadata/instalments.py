"""Dates the instalments of a card, which keep the day of a purchase that was made months before the statement."""

import datetime
import re

from extraction.statements.line import Cell, Line
from extraction.statements.metadata.calendar import Calendar
from extraction.statements.vocabulary import is_word, says

# Which instalment of how many: 05/12, or 5 of 12.
_COUNT = re.compile(r"([0-9](?<![0-9/.,].)[0-9]?)(?:/| ([^\W\d]{2,3}) )([0-9]{1,2})(?![0-9/]|[.,][0-9])")
_MONTH = datetime.timedelta(days=30.44)
# The nth instalment is billed n months after its purchase, give or take this.
_LEEWAY = datetime.timedelta(days=45)
_MONTHS_IN_YEAR = 12


def purchase_day(line: Line, date: Cell | None, calendar: Calendar) -> datetime.date | None:
    """The day of the purchase, if `line` is an instalment whose count agrees with its `date`.

    19/06   Furniture 05/06   61.48

    A narration's own date looks the same, so a row of the statement's month also needs a word for instalments.
    """
    if not date or not (purchases := _purchases(line, date, calendar)):
        return None
    day = calendar.resolve(date.date)
    return None if day and is_recent(day, calendar) and not says("instalment", line.text) else purchases[0][1]


def may_be_a_year_older(line: Line, date: Cell | None, day: datetime.date | None, calendar: Calendar) -> bool:
    """Whether a count that can be no date, such as 13/18, suggests another year than that of `day`."""
    purchases = _purchases(line, date, calendar) if date else []
    return any(number > _MONTHS_IN_YEAR and bought != day for number, bought in purchases)


def lacks_count(line: Line, date: Cell | None, calendar: Calendar) -> bool:
    """Whether `line` is called an instalment, and has no count that says when its purchase was made."""
    if not date or not says("instalment", line.text):
        return False
    first = any(int(number) == 1 for number, _, _ in _COUNT.findall(_narration(line, date)))
    return not first and not _purchases(line, date, calendar)


def _narration(line: Line, date: Cell) -> str:
    return " ".join([word.text for cell in line.cells if cell is not date and not cell.money for word in cell.words])


def _last_day(calendar: Calendar) -> datetime.date | None:
    return calendar.end.value if calendar.end else None if calendar.year_guessed else calendar.issued


def is_recent(day: datetime.date, calendar: Calendar) -> bool:
    """Whether `day` is of the statement's own month."""
    if calendar.start:
        return calendar.fits(day) and not calendar.is_after_end(day)
    last = _last_day(calendar)
    return not last or last - _LEEWAY <= day <= last


def _purchases(line: Line, date: Cell, calendar: Calendar) -> list[tuple[int, datetime.date]]:
    """For each count on the line that agrees with `date`: the instalment's number, and the day of the purchase."""
    last = _last_day(calendar)
    if not last or not date.date:
        return []
    found = []
    for number, word, total in _COUNT.findall(_narration(line, date)):
        if 1 < int(number) <= int(total) and (not word or is_word("page_of", word)):
            expected = last - _MONTH * (int(number) - 0.5)
            bought = date.date.resolve(calendar.order, expected)
            if bought and abs(bought - expected) <= _LEEWAY:
                found.append((int(number), bought))
    return found
