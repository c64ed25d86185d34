"""Dates that only their place in a table gives away: wrapped, shaped like an amount, or a day alone."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace

from extraction.statements.cells.named_fields import opens_with_named_date, without_field_names
from extraction.statements.cells.year_headings import with_headed_years
from extraction.statements.headings import Heading, find_headers
from extraction.statements.kinds import (
    DATES,
)
from extraction.statements.line import Cell, Line, words_of
from extraction.values.dates import PrintedDate, is_weekday, month_number, parse_date

_DATE_OPENING = re.compile(r"[0-9]{1,4}(?:[-/. ]+\w{1,9})?[-/.,]?|\w{3,9}\.? [0-9]{1,2},?|[0-9/.-]{6,9}")
_DAY_AND_MONTH = re.compile(r"[0-3][0-9][. ][01][0-9]")
_YEAR = re.compile(r"'?(?:19|20)?[0-9]{2}\b")
_DATES_PER_YEAR = 3
_LONE_DAY = re.compile(r"([0-3]?[0-9])(?:st|nd|rd|th)?")
_BARE_DATE = re.compile(r"([0-9]{1,2})[. ]([0-9]{1,2})|([0-9]{2}) ?([0-9]{2}) ?([0-9]{2}|20[0-9]{2})?")
# Where more than this share of the lines with amounts have a date, no other form of date is looked for.
_MOSTLY_DATED = 0.8
_MAX_PADDING = 3.5
_MIN_LONE_DAYS, _LAST_DAY = 3, 31
# A wrapped date begins in one of a line's first cells, with a few words, and has its other pieces close below.
_DATE_WITHIN, _MAX_PIECE_WORDS, _MAX_PIECES, _PIECE_LINES, _PIECE_GAP = 4, 3, 2, 4, 0.9


def with_loose_dates(lines: list[Line], sheets: Container[int]) -> list[Line]:
    """The lines, with the dates marked that cannot be told from one word alone. None wraps on `sheets`."""
    # A year may head the rows of that year. Where it is part of their dates, most of them have one under them.
    yearless = sum(bool(cell.date and not cell.date.has_year) for line in lines for cell in line.cells[:1])
    years = sum(bool(_YEAR.match(cell.text)) and not cell.date for line in lines for cell in line.cells[:1])
    years_wrap = _DATES_PER_YEAR * years >= yearless
    lines = with_headed_years(lines, may_wrap=years_wrap)
    for index in range(len(lines) - 1):
        if lines[index].page not in sheets:
            _join_wrapped_dates(lines, index, years_wrap=years_wrap)
    lines = without_field_names([line for line in lines if line.cells])
    return _with_lone_days(_with_headed_dates(_with_day_titles(lines)))


def with_leading_date(cells: list[Cell]) -> list[Cell]:
    """The cells, with 02.10 at the head of a row taken for a date even where the decimal mark is a point."""
    if len(cells) > 2 and (padded := _padded_date(cells[0], cells[1])):
        return [padded, *cells[2:]]
    if len(cells) < 3 or not cells[-1].money:
        return cells
    for index in (0, 1):
        text = cells[index].text
        if not _DAY_AND_MONTH.fullmatch(text) or not (date := parse_date(text.replace(" ", "."))):
            break
        cells[index] = cells[index].as_date(date)
    return cells


def _padded_date(month: Cell, day: Cell) -> Cell | None:
    """A month's name and a day that is set flush right in a column of its own, as one date."""
    close = day.left - month.right < _MAX_PADDING * month.height
    if not close or not day.number or day.money or len(month.words) > 1 or not month_number(month.text):
        return None
    date = parse_date(f"{month.text} {day.text}")
    return replace(Cell.of(month.words + day.words), date=date) if date else None


def _with_headed_dates(lines: list[Line]) -> list[Line]:
    """The lines, with 3.02, 03 02 and 030224 taken for dates where they stand under a heading for dates."""
    moving = [line for line in lines if line.amounts]
    if sum(bool(line.dates) for line in moving) > _MOSTLY_DATED * len(moving):
        return lines
    headers = {header.last: header.headings for header in find_headers(lines)}
    columns: list[Heading] = []
    for at, line in enumerate(lines):
        if at in headers:
            columns = [heading for heading in headers[at] if heading.role in DATES]
        elif columns and len(line.cells) > 2 and line.amounts:
            lines[at] = replace(line, cells=tuple(_as_date(cell, columns) for cell in line.cells))
    return lines


def _as_date(cell: Cell, columns: Sequence[Heading]) -> Cell:
    match = _BARE_DATE.fullmatch(cell.text)
    if not match or not any(cell.overlap(column.left, column.right) > 0 for column in columns):
        return cell
    date = parse_date("/".join(filter(None, match.groups())))
    return cell.as_date(date) if date else cell


def _with_day_titles(lines: list[Line]) -> list[Line]:
    """The lines, with each "Booking date: 3 May" that recurs down a page cut to the date of the rows below it."""
    titles = [at for at, line in enumerate(lines) if len(line.cells) == 2 and opens_with_named_date(line)]
    days = {(lines[at].page, lines[at].cells[1].date) for at in titles}
    if len(days) > len({page for page, _ in days}) + 1:
        for at in titles:
            label, date = lines[at].cells
            whole = replace(date, left=label.left, right=label.left + date.right - date.left, joined_left=False)
            lines[at] = replace(lines[at], cells=(whole,))
    return lines


def _with_lone_days(lines: list[Line]) -> list[Line]:
    """The lines, with the small number that opens each row taken for its day, if few lines have a date.

    02   Grocer   -20.00
    14   Wages     80.00
    """
    days = {
        line: day
        for line in lines
        if len(line.cells) > 2 and (day := _lone_day(line.cells[0])) is not None and line.amounts
    }
    serial = list(days.values()) == list(range(1, len(days) + 1))
    if (
        len(days) < _MIN_LONE_DAYS
        or serial
        or sum(bool(line.dates) for line in lines) >= len(days)
        or max(days.values()) > _LAST_DAY
    ):
        return lines
    # The month may have a column of its own, before or after the day's.
    paired = all(_with_paired_dates(line.cells)[0].date for line in days)
    for at, line in enumerate(lines):
        if paired and line in days:
            lines[at] = replace(line, cells=_with_paired_dates(line.cells))
        elif day := days.get(line):
            lines[at] = line.swapped(line.cells[0], line.cells[0].as_date(PrintedDate.of_day(day)))
    return lines


def _lone_day(cell: Cell) -> int | None:
    """The day of the month in 2, 2nd or Sat 02."""
    texts = [word.text for word in cell.words[:3] if not is_weekday(word.text)]
    match = _LONE_DAY.fullmatch(texts[0]) if len(texts) == 1 else None
    return int(match[1]) if match else None


def _with_paired_dates(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """The cells, with each day and month that have neighbouring cells joined into one date."""
    joined: list[Cell] = []
    for cell in cells:
        if joined and (date := parse_date(f"{joined[-1].text}/{cell.text}")) and not date.has_year and not cell.money:
            joined[-1] = replace(Cell.of(joined[-1].words + cell.words), date=date)
        else:
            joined.append(cell)
    return tuple(joined)


def _join_wrapped_dates(lines: list[Line], index: int, *, years_wrap: bool) -> None:
    """Gathers a date that wraps in a narrow cell onto its first line."""
    for cell in lines[index].cells[:_DATE_WITHIN]:
        if (
            len(cell.words) > _MAX_PIECE_WORDS
            or (cell.date and (cell.date.has_year or not years_wrap))
            or (cell.money and len(cell.text) > 2)
        ):
            continue
        if not _DATE_OPENING.fullmatch(cell.text) and not (len(cell.words) == 1 and month_number(cell.text)):
            continue
        pieces = _pieces_below(lines, index, cell)
        while pieces:
            texts = [cell.text, *(piece.text for _, piece in pieces)]
            if date := parse_date(" ".join(texts)) or (None if cell.date else _unbroken_date(texts)):
                whole = Cell(cell.words + words_of(piece for _, piece in pieces), cell.left, cell.right, date)
                lines[index] = lines[index].swapped(cell, whole)
                for at, piece in pieces:
                    lines[at] = lines[at].without(piece)
                break
            pieces.pop()


def _unbroken_date(texts: Sequence[str]) -> PrintedDate | None:
    return parse_date("".join(texts)) if re.search(r"[-/.]", texts[0]) else None


def _pieces_below(lines: Sequence[Line], index: int, cell: Cell) -> list[tuple[int, Cell]]:
    """The cells under `cell` that could be the rest of its date, each with the position of its line."""
    pieces: list[tuple[int, Cell]] = []
    above = lines[index]
    for at in range(index + 1, min(index + 1 + _PIECE_LINES, len(lines))):
        piece = next((c for c in lines[at].cells if c.overlap(cell.left, cell.right) > 0), None)
        if (
            above.gap_to(lines[at]) > _PIECE_GAP
            or len(pieces) == _MAX_PIECES
            or (piece and (piece.date or len(piece.words) > _MAX_PIECE_WORDS))
        ):
            break
        # An amount under an amount is the next row's, and so is the day beside it.
        if (
            any(
                a.overlap(b.left, b.right) > 0 for a in lines[at].amounts for b in lines[index].amounts if b is not cell
            )
            and pieces
        ):
            break
        if piece:
            pieces.append((at, piece))
            above = lines[at]
    return pieces
