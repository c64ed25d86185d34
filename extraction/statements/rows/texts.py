"""Finds the runs of text on a row's lines: what is left without its dates, its amounts and what goes with them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from extraction.statements.headings import Heading
from extraction.statements.kinds import DATES, MONEY, Role
from extraction.statements.line import Cell, Line
from extraction.statements.rows.row import Row
from extraction.statements.vocabulary import is_word
from extraction.values.currencies import CODES, SYMBOLS
from extraction.values.dates import is_weekday
from extraction.values.numbers import parse_number

_YEAR_OR_TIME = re.compile(r"20[0-9]{2}|[0-9].*:.*")
TIME = re.compile(
    r"(?:(?:at|um|à|a las|às|[-|·•,]) )?[0-2]?[0-9](?::[0-5][0-9]){1,2}"
    r"(?: ?[AaPp]\.?[Mm]\.?| Uhr| [A-Z]{2}T| UTC)?(?= |$)"
)
# A cell of more words than this is narration, wherever it stands.
_MAX_FILLER_WORDS = 2
_MAX_AMOUNT_WORDS = 5
# The furthest that a time of day lies from the column of dates, and how closely a word begins where a column does.
_TIME_REACH, _AT_EDGE = 3.3, 0.055
# No space is wider.
_MAX_SPACE = 1.5


@dataclass(slots=True, eq=False)
class Text:
    """Words of one line with only spaces between them, and what later steps find out about their place."""

    line: Line
    cell: Cell
    # Its edges on a page that is not shifted.
    left: float
    right: float
    # Its stretch of the table's width, and the heading that it stands under.
    lane: int = 0
    heading: Heading | None = None
    role: Role | None = None


def texts_of(row: Row, edges: Sequence[float]) -> list[Text]:
    """The row's texts, line by line. One that runs up to any of the columns' left `edges` ends there."""
    texts = []
    for line in row.lines:
        shift = row.layout.shifts.get(line.page, 0)
        for cell in _joined(_loose_cells(line, row)):
            for part in _split(cell, line, edges, shift) if edges else (cell,):
                texts.append(Text(line, part, part.left - shift, part.right - shift))
    return texts


def _joined(cells: Sequence[Cell]) -> list[Cell]:
    """The cells, with a date or an amount made one with the wording around it."""
    runs = list(cells[:1])
    for before, cell in pairwise(cells):
        if (cell.joined_left or before.joined_right) and cell.left - before.right < _MAX_SPACE * cell.height:
            runs[-1] = Cell(runs[-1].words + cell.words, runs[-1].left, cell.right)
        else:
            runs.append(cell)
    return runs


def _split(cell: Cell, line: Line, edges: Sequence[float], shift: float) -> Iterator[Cell]:
    """The cell, split where a column begins that the text before it runs up to."""
    start, reach = 0, _AT_EDGE * cell.height
    inside = [edge + shift for edge in edges if cell.left + reach < edge + shift < cell.right]
    for at, word in enumerate(cell.words if inside else ()):
        aligned = at and any(abs(word.left - edge) <= reach for edge in inside)
        if aligned and (
            at in (1, len(cell.words) - 1, *cell.wide_gaps) or any(word is other.words[0] for other in line.cells)
        ):
            yield Cell.of(cell.words[start:at])
            start = at
    yield Cell.of(cell.words[start:]) if start else cell


def _loose_cells(line: Line, row: Row) -> list[Cell]:
    """The cells of one of a row's lines that are in none of its columns of dates and money."""
    dates = [column.cells.get(line.index) for column in row.layout.dates]
    amounts = [column.cells.get(line.index) for column in row.layout.money]
    texts: list[Cell] = []
    for before, cell, after in zip((None, *line.cells), line.cells, (*line.cells[1:], None), strict=False):
        if cell in dates or cell in amounts:
            continue
        # The dash of "Rent 1 Mar - 31 Mar" stands for no blank.
        within = texts and texts[-1] is before and before.joined_right and after and after.date and after.joined_left
        if not within and _is_filler(cell, row):
            continue
        if not before or before not in dates or not (skipped := _time_of_day(cell, before)):
            texts.append(cell)
        elif skipped < len(cell.words):
            texts.append(Cell.of(cell.words[skipped:]))
    return texts


def _time_of_day(cell: Cell, date: Cell) -> int:
    """How many words at the head of `cell` go with the date before it, as a weekday or a time does."""
    if match := TIME.match(cell.text):
        return len(match[0].split())
    first = cell.words[0].text
    return is_weekday(first.strip("()")) and (first[0] == "(" or (len(cell.words) == 1 and date.joined_right))


def is_amount(cell: Cell) -> bool:
    """Whether `cell` is money, even if it is foreign and written in another country's way."""
    if cell.money or len(cell.words) > _MAX_AMOUNT_WORDS:
        return cell.money
    return not cell.date and bool((number := parse_number(cell.text)) and number.places == 2)


def _is_filler(cell: Cell, row: Row) -> bool:
    """Whether `cell` is a dash for nothing, a row's time, or something among the amounts."""
    if len(cell.words) > _MAX_FILLER_WORDS:
        return False
    text = cell.text
    if is_word("blank", text) and not any(map(str.isdigit, text)):
        return True
    if not (bare := text.strip("-–—*() ")) or ((text in CODES or _is_symbol(bare)) and not cell.joined_left):
        return True
    if cell.money and any(h.role in MONEY and cell.overlap(h.left, h.right) > 0 for h in row.layout.headings):
        return not cell.joined_left
    if cell.number and cell.left > row.layout.movements[0].left + row.layout.shifts.get(row.line.page, 0):
        return cell.money and not cell.joined_left
    if cell.date and any(h.role in DATES and cell.overlap(h.left, h.right) > 0 for h in row.layout.headings):
        return not cell.joined_left
    under_date = any(
        cell.overlap(column.left, column.right + _TIME_REACH * cell.height) > 0 for column in row.layout.dates
    )
    in_dates = any(cell.overlap(column.left, column.right) > 0 for column in row.layout.dates)
    return bool(under_date and TIME.fullmatch(text)) or bool(in_dates and _YEAR_OR_TIME.fullmatch(text))


def _is_symbol(text: str) -> bool:
    return text in SYMBOLS and not text.isalpha()
