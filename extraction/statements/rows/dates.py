"""Gives each row its date: its own, or the last one printed above it."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from extraction.statements.kinds import BALANCES
from extraction.statements.line import FLUSH, Cell, Line
from extraction.statements.metadata.calendar import Calendar
from extraction.statements.metadata.instalments import purchase_day
from extraction.statements.rows.row import Entry, Row, date_on
from extraction.statements.rows.wrapped_lines import Between
from extraction.values.dates import PrintedDate, month_number, parse_date

_PUNCTUATED = re.compile(r"\w{1,2}[-/.]\w{1,3}(?:[-/.]\w{0,4})?|\w{4}[-/.]\w{2}[-/.]\w{2}")
# OCR takes a 1 for any upright stroke.
_DAY = re.compile(r"(?:\w?[0-9]\w{0,2}|[lI|]{1,2}(?:st|nd|rd|th)?)[.,]?")
_THREE_PARTS = re.compile(r"[0-9]{1,2}([-/.]) ?[0-9]{1,2}\1 ?[0-9]{2}")
_LOOK_ALIKES = str.maketrans("lI|Oo", "11100")
_MISREAD = re.compile(r"(?<![^\W\d])(?:[0-9./-]*[lI|Oo])+(?=[0-9./-]|st\b|nd\b|rd\b|th\b|$)")
# The longest date, in words and as one word, and how many lines above the first row one may stand.
_MAX_DATE_WORDS, _MAX_DATE_LETTERS, _LINES_ABOVE = 4, 18, 3


def misdated_lines(lines: Sequence[Line], rows: Sequence[Row]) -> list[Line]:
    """Lines among the rows that would open with a date, if letters that look like digits were digits."""
    span = lines[max(0, rows[0].line.index - _LINES_ABOVE) : rows[-1].line.index + 2] if rows else ()
    return [line for line in span if not line.cells[0].date and _opens_with_misread_date(line)]


def _opens_with_misread_date(line: Line) -> bool:
    printed = line.text.split()[:_MAX_DATE_WORDS]
    mended = [_MISREAD.sub(lambda run: run[0].translate(_LOOK_ALIKES), word) for word in printed]
    if printed != mended and _THREE_PARTS.match(" ".join(mended)) and not _THREE_PARTS.match(line.text):
        return True
    # A label or a weekday may come first.
    return printed != mended and any(
        parse_date(" ".join(mended[start:end])) and not parse_date(" ".join(printed[start:end]))
        for start in (0, 1)
        for end in range(start + 1, len(printed) + 1)
        if any(map(str.isdigit, "".join(printed[start:end]))) or line.cells[0].words[0].text.endswith(",")
    )


def row_dates(entries: Sequence[Entry]) -> list[PrintedDate]:
    """The dates of the rows that are surely rows."""
    rows = (entry for entry in entries if isinstance(entry, Row) and not entry.doubtful)
    return [row.date.date for row in rows if row.date and row.date.date]


def other_dates(entries: Sequence[Entry]) -> list[PrintedDate]:
    """The rows' second dates, and the dates of balances."""
    cells = [entry.second_date for entry in entries if isinstance(entry, Row) and not entry.doubtful]
    of_figures = [entry.date for entry in entries if not isinstance(entry, Row) and entry.kind in BALANCES]
    return [date for date in (*(cell and cell.date for cell in cells), *of_figures) if date]


def with_days(entries: Sequence[Entry], calendar: Calendar) -> list[Entry]:
    """The entries, each with the days that its printed dates stand for."""

    def day(cell: Cell | None) -> datetime.date | None:
        return calendar.resolve(cell.date) if cell else None

    return [
        replace(
            entry,
            day=purchase_day(entry.line, entry.date, calendar) or day(entry.date),
            second_day=day(entry.second_date),
        )
        if isinstance(entry, Row)
        else replace(entry, day=calendar.resolve(entry.date))
        for entry in entries
    ]


def dated_rows(stretches: Sequence[Between]) -> Iterator[Row]:
    """The row at the foot of each stretch, with its own date or else the last one printed above it."""
    current: Cell | None = None
    passed: list[Line] = []
    for above, lines, row in stretches:
        passed += [line for line in lines if not above or line not in above.lines]
        if not row:
            continue
        for line in passed:
            if line not in row.lines and (date := date_on(line, row.layout)) and date is line.cells[0]:
                current = date
        unread = _has_unread_date(row, passed)
        passed = []
        own = [cell for rank in (0, 1) for line in row.lines if (cell := date_on(line, row.layout, rank))]
        # Under a day's heading or first row, the second date may still be printed on every row.
        grouped = row.layout.dates_groups and not any(date_on(line, row.layout) for line in row.lines)
        borrowed = not own or (current is not None and grouped)
        current = current if borrowed else own.pop(0)
        second = own[0] if own else None
        yield replace(row, date=current, second_date=second, borrowed_date=borrowed, has_unread_date=unread)


def _has_unread_date(row: Row, passed: Sequence[Line]) -> bool:
    """Whether a spoilt date, as OCR leaves them, comes before the row's own or after the one that it borrows."""
    if not date_on(row.line, row.layout) and _is_spoilt_date(row.line, row, beside_amount=False):
        return True
    for line in row.lines:
        if date_on(line, row.layout):
            return False
        if _is_spoilt_date(line, row, beside_amount=line is row.line):
            return True
    for line in reversed(passed):
        if date_on(line, row.layout):
            return False
        if line.page == row.line.page and not line.amounts and _is_spoilt_date(line, row, beside_amount=False):
            return True
    return False


def _is_spoilt_date(line: Line, row: Row, *, beside_amount: bool) -> bool:
    """Whether the words of `line` in the column of dates look like a date that could not be read."""
    column, shift = row.layout.dates[0], row.layout.shifts.get(line.page, 0)
    margin = FLUSH * line.height
    texts = [
        word.text
        for cell in line.cells
        if not cell.money and not cell.points
        for word in cell.words
        if ":" not in word.text
        and word.left < column.right + shift - margin
        and word.right > column.left + shift + margin
    ]
    numbered = any(letter.isdigit() for text in texts for letter in text)
    named = any(month_number(part) for text in texts for part in re.findall(r"[^\W\d]{3,}", text))
    if beside_amount and column.role:
        return numbered or named
    # A title or a narration may reach into the column too, so here it has to look like a date.
    punctuated = numbered and any(map(_PUNCTUATED.fullmatch, texts))
    day = any(map(_DAY.fullmatch, texts)) or (numbered and len(texts) == 1)
    short = len(texts) <= _MAX_DATE_WORDS and all(len(text) <= _MAX_DATE_LETTERS for text in texts)
    return short and (punctuated or (named and day))
