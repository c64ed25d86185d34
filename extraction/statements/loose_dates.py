"""Dates that only their place in a table gives away: wrapped, shaped like an amount, or a day alone."""

import re
from collections.abc import Sequence
from dataclasses import replace

from extraction.statements.lines import Cell, Line, words_of
from extraction.statements.vocabulary import HEADINGS
from extraction.values.dates import PrintedDate, month_number, parse_date

_DATE_OPENING = re.compile(r"[0-9]{1,4}(?:[-/. ]+\w{1,9})?[-/.,]?|\w{3,9}\.? [0-9]{1,2},?|[0-9/.-]{6,9}")
_DAY_AND_MONTH = re.compile(r"[0-3][0-9][. ][01][0-9]")


def with_loose_dates(lines: list[Line]) -> list[Line]:
    for index in range(len(lines) - 1):
        _join_wrapped_dates(lines, index)
    return _with_lone_days(_with_day_titles([line for line in lines if line.cells]))


def with_leading_date(cells: list[Cell]) -> list[Cell]:
    """At the head of a row, 02.10 is a date even where the decimal mark is a point."""
    if len(cells) < 3 or not cells[-1].money:
        return cells
    for index in (0, 1):
        text = cells[index].text
        if not _DAY_AND_MONTH.fullmatch(text) or not (date := parse_date(text.replace(" ", "."))):
            break
        cells[index] = replace(cells[index], date=date, number=None, money=False)
    return cells


def _with_day_titles(lines: list[Line]) -> list[Line]:
    """Lines such as "Booking date: 3 May" that recur down a page date the rows below them."""
    titles = [
        at
        for at, line in enumerate(lines)
        if len(line.cells) == 2 and line.cells[1].date and HEADINGS.whole(line.cells[0].text) == "date"
    ]
    days = {(lines[at].page, lines[at].cells[1].date) for at in titles}
    if len(days) > len({page for page, _ in days}) + 1:
        for at in titles:
            label, date = lines[at].cells
            whole = replace(date, left=label.left, right=label.left + date.right - date.left, joined_left=False)
            lines[at] = replace(lines[at], cells=(whole,))
    return lines


def _with_lone_days(lines: list[Line]) -> list[Line]:
    """Where no line opens with a date, the small number that opens a row is its day of the month."""
    days = {
        line: int(text)
        for line in lines
        if re.fullmatch(r"[0-3]?[0-9]", text := line.cells[0].text) and len(line.cells) > 2 and line.amounts
    }
    serial = list(days.values()) == list(range(1, len(days) + 1))
    if len(days) < 3 or serial or sum(bool(line.dates) for line in lines) >= len(days) or max(days.values()) > 31:
        return lines
    for at, line in enumerate(lines):
        if day := days.get(line):
            first = replace(line.cells[0], date=PrintedDate.of_day(day), number=None, money=False)
            lines[at] = replace(line, cells=(first, *line.cells[1:]))
    return lines


def _join_wrapped_dates(lines: list[Line], index: int) -> None:
    """Gathers a date that wraps in a narrow cell onto its first line."""
    for cell in lines[index].cells[:4]:
        if len(cell.words) > 3 or (cell.date and cell.date.has_year) or (cell.money and len(cell.text) > 2):
            continue
        if not _DATE_OPENING.fullmatch(cell.text) and not (len(cell.words) == 1 and month_number(cell.text)):
            continue
        pieces = _pieces_below(lines, index, cell)
        while pieces:
            texts = [cell.text, *(piece.text for _, piece in pieces)]
            if date := parse_date(" ".join(texts)) or (None if cell.date else _unbroken_date(texts)):
                whole = Cell(cell.words + words_of(piece for _, piece in pieces), cell.left, cell.right, date)
                lines[index] = replace(lines[index], cells=tuple(whole if c is cell else c for c in lines[index].cells))
                for at, piece in pieces:
                    lines[at] = replace(lines[at], cells=tuple(c for c in lines[at].cells if c is not piece))
                break
            pieces.pop()


def _unbroken_date(texts: Sequence[str]) -> PrintedDate | None:
    return parse_date("".join(texts)) if re.search(r"[-/.]", texts[0]) else None


def _pieces_below(lines: Sequence[Line], index: int, cell: Cell) -> list[tuple[int, Cell]]:
    pieces: list[tuple[int, Cell]] = []
    above = lines[index]
    for at in range(index + 1, min(index + 5, len(lines))):
        piece = next((c for c in lines[at].cells if c.overlap(cell.left, cell.right) > 0), None)
        if above.gap_to(lines[at]) > 0.9 or len(pieces) == 2 or (piece and (piece.date or len(piece.words) > 3)):
            break
        if piece:
            pieces.append((at, piece))
            above = lines[at]
    return pieces
