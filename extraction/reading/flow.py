"""Setting paragraphs and tables as plain text, in which a table's cells stand in columns."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple
from unicodedata import east_asian_width

from extraction.errors import ExtractionError

# With the spaces that line up the columns.
MAX_CHARACTERS = 30_000_000
MAX_COLUMNS = 1000
# In characters: wider than any gap between the words of a cell.
_GUTTER = 4
# A soft hyphen, spaces without width and direction marks are no text. Other spaces and hyphens are plain ones.
_PLAIN = str.maketrans("\xa0\u2007\u202f\f\u2011", "    -", "\xad\u034f\u200b\u200e\u200f\u2060\ufeff")


class Cell(NamedTuple):
    lines: list[str]
    # How many columns and rows it spans.
    across: int = 1
    down: int = 1


class Flow:
    """Takes text, line ends and table rows in their order. Rows that follow one another are one table."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._line: list[str] = []
        self._rows: list[Sequence[Cell]] = []
        self._marker = ""

    @property
    def last_character(self) -> str:
        """That of the open line, or nothing at its start."""
        return self._line[-1][-1] if self._line else ""

    def write(self, text: str) -> None:
        if text:
            self.end_table()
            self._line.append(self._marker + text)
            self._marker = ""

    def start_item(self, marker: str) -> None:
        """Has the next text begin with a list's `marker`."""
        self._marker = marker

    def break_line(self) -> None:
        self.end_table()
        self._lines.append("".join(self._line).translate(_PLAIN).rstrip())
        self._line = []

    def end_line(self) -> None:
        """Breaks the line unless it is empty."""
        if self._line:
            self.break_line()

    def end_paragraph(self) -> None:
        self.end_line()
        self.break_line()

    def add_row(self, cells: Sequence[Cell]) -> None:
        self.end_line()
        self._rows.append(cells)

    def end_table(self) -> None:
        if self._rows:
            self._lines += _table(self._rows)
            self._rows = []

    def finish(self) -> list[str]:
        """The lines, with no empty one at either end or after another."""
        self.end_paragraph()
        return [line for line, above in zip(self._lines, ["", *self._lines], strict=False) if line or above][:-1]


class RowFlow(Flow):
    """Keeps the cells of a table apart, as a spreadsheet does. Each line outside the tables is a row of one cell."""

    def __init__(self) -> None:
        super().__init__()
        # The text of each row's cells, by column.
        self.rows: list[dict[int, str]] = []

    def break_line(self) -> None:
        super().break_line()
        if line := self._lines.pop().strip():
            self.rows.append({0: line})

    def end_table(self) -> None:
        for row in _placed(self._rows):
            self.rows.append({column: " ".join(" ".join(cell.lines).split()) for column, cell in row})
        self._rows = []


def _table(rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    placed = list(_placed(rows))
    starts = _column_starts(placed)
    characters = 0
    for row in placed:
        # A row with one cell may frame a whole letter. Beside others, an empty line would look like the row's end.
        cells = [(starts[at], cell.lines if len(row) == 1 else list(filter(None, cell.lines))) for at, cell in row]
        lines = [""] * max((len(texts) for _, texts in cells), default=0)
        widths = [0] * len(lines)
        for start, texts in cells:
            for index, text in enumerate(texts):
                if (characters := characters + start - widths[index] + len(text)) > MAX_CHARACTERS:
                    raise ExtractionError("document_too_large", "A table is too large to be set as text. Split it.")
                lines[index] += " " * (start - widths[index]) + text
                widths[index] = start + _width(text)
        yield from (line.rstrip() for line in lines)


def _placed(rows: Sequence[Sequence[Cell]]) -> Iterator[list[tuple[int, Cell]]]:
    """For each row, the cells that hold text, each with its first column."""
    taken_until = [0] * MAX_COLUMNS
    for index, row in enumerate(rows):
        column, cells = 0, []
        for cell in row:
            while column < MAX_COLUMNS and taken_until[column] > index:
                column += 1
            if column >= MAX_COLUMNS:
                raise ExtractionError("document_too_large", f"A table has more than {MAX_COLUMNS:,} columns.")
            across = min(cell.across, MAX_COLUMNS - column)
            taken_until[column : column + across] = [index + cell.down] * across
            if cell.lines:
                cells.append((column, cell._replace(across=across)))
            column += across
        yield cells


def _column_starts(rows: Sequence[Sequence[tuple[int, Cell]]]) -> list[int]:
    """Where each column starts, in characters. A cell that is wider than the columns it spans widens the last."""
    needed: dict[tuple[int, int], int] = {}
    for row in rows:
        for column, cell in row:
            span = column + cell.across, column
            needed[span] = max(needed.get(span, 0), max(map(_width, cell.lines)) + _GUTTER)
    widths = [0] * max((end for end, _ in needed), default=0)
    for (end, first), width in sorted(needed.items()):
        widths[end - 1] = max(widths[end - 1], width - sum(widths[first : end - 1]))
    return list(accumulate(widths, initial=0))


def _width(text: str) -> int:
    """East Asian characters take two columns."""
    return len(text) + (0 if text.isascii() else sum(east_asian_width(letter) in ("W", "F") for letter in text))
