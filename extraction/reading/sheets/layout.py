"""Sheets as pages: a line for each row, with every cell whole and under the others of its column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from extraction.reading.document import Document, Line, Page, SheetMap, Word
from extraction.reading.sheets.grid import Grid, GridRow, too_large
from extraction.reading.sheets.notation import ambiguities, decimal_mark, written
from extraction.reading.text import COLUMN_WIDTH, FONT_SIZE, LINE_HEIGHT, MAX_WORDS
from extraction.values.numbers import DecimalMark

# In characters, between two columns.
_GUTTER = 4
# An apostrophe before a figure only tells Excel to keep it as text.
_WORD = re.compile(r"(?:^'(?=[-+0-9]))?([^\s\x00\x1a\ufeff]+)")


def lay_out(grids: Sequence[Grid], csv_text: str | None = None) -> Document:
    """A page for each sheet that has cells. Without `csv_text`, the document's text is their tab-separated rows."""
    grids = [grid for grid in grids if grid.rows]
    mark = decimal_mark(grids)
    lefts = _column_lefts(grids, mark)
    pages: list[Page] = []
    typed: list[str] = []
    length = 0
    for number, grid in enumerate(grids, 1):
        lines: list[Line] = []
        rows: list[int] = []
        width = max(max(row.cells) for row in grid.rows) + 1
        for row in grid.rows:
            if rows and row.number > rows[-1] + 1:
                # Any number of empty rows leaves one empty line.
                rows.append(row.number - 1)
            cells = {column: _words(written(value, mark)) for column, value in row.cells.items()}
            if csv_text is None:
                typed.append("\t".join([" ".join(cells.get(column, ())) for column in range(width)]) + "\n")
                offsets = _offsets(cells, typed[-1], (0, len(typed[-1])), length)
                length += len(typed[-1])
            else:
                offsets = _offsets(cells, csv_text, row.span or (0, 0))
            if line := tuple(_line(cells, offsets, lefts, len(rows) * LINE_HEIGHT, number)):
                lines.append(line)
            rows.append(row.number)
        right = max((line[-1].right for line in lines), default=COLUMN_WIDTH)
        sheet = SheetMap(grid.name, rows, LINE_HEIGHT, lefts, mark, is_csv=csv_text is not None)
        doubt = grid.doubt or next(ambiguities(grid, mark), None)
        pages.append(Page(number, right, len(rows) * LINE_HEIGHT, tuple(lines), unread=doubt, sheet=sheet))
    return Document(tuple(pages), "".join(typed) if csv_text is None else csv_text)


def _words(text: str) -> list[str]:
    return _WORD.findall(text)


def _column_lefts(grids: Sequence[Grid], mark: DecimalMark | None) -> list[float]:
    """Where each column starts. All sheets share them, so that a table can go on in the next."""
    widths: Counter[int] = Counter()
    count = 0
    for row in (row for grid in grids for row in grid.rows):
        for column, value in row.cells.items():
            words = _words(written(value, mark))
            count += len(words)
            widths[column] = max(widths[column], 0 if _is_title(row) else sum(map(len, words)) + len(words))
        if count > MAX_WORDS:
            raise too_large(f"over {MAX_WORDS:,} words")
    steps = (widths[column] and widths[column] + _GUTTER for column in range(max(widths, default=0)))
    return [start * COLUMN_WIDTH for start in accumulate((step or 1 for step in steps), initial=0)]


def _is_title(row: GridRow) -> bool:
    """Whether it has only a first cell, which may run on over the others as it does in Excel."""
    return row.cells.keys() == {0}


def _offsets(cells: dict[int, list[str]], text: str, span: tuple[int, int], base: int = 0) -> Iterator[int]:
    """The offset of each word, whose row is `span` of `text`. A word with a quote is looked for up to that quote."""
    at, end = span
    for word in (word for words in cells.values() for word in words):
        head = word.partition('"')[0] or '"'
        at = max(text.find(head, at, end), at)
        yield base + at
        at += len(head)


def _line(
    cells: dict[int, list[str]], offsets: Iterator[int], lefts: Sequence[float], top: float, page: int
) -> Iterator[Word]:
    bottom = top + FONT_SIZE
    for column, words in cells.items():
        left = lefts[column]
        for text in words:
            right = left + len(text) * COLUMN_WIDTH
            yield Word(text, left, top, right, bottom, page, next(offsets))
            left = right + COLUMN_WIDTH
