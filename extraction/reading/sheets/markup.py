"""Tables in HTML and in Excel's XML of 2003, both of which banks save with the ending .xls."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser

from extraction.errors import ExtractionError
from extraction.reading.sheets.grid import MAX_COLUMNS, CellBudget, Grid, GridRow, Value

_OPENING = re.compile(r"\s*<[!?a-z]", re.IGNORECASE)
_ROW = re.compile(r"<(?:tr|(?:ss:)?row)[\s>]", re.IGNORECASE)
_ROWS, _CELLS = ("tr", "row"), ("td", "th", "cell")
_BLOCKS = frozenset({"br", "p", "div", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"})
_UNSHOWN = frozenset({"script", "style", "title", "xml", "comment", "documentproperties", "worksheetoptions"})
_MIDNIGHT = re.compile(r"(?<=^[0-9]{4}-[0-9]{2}-[0-9]{2})T00:00:00(?:\.0+)?$")
_CHUNK = 2**16


def read_markup(text: str) -> list[Grid] | None:
    """The sheets, or None unless `text` is markup with a table. Text outside the tables gets rows of its own."""
    if not _OPENING.match(text) or not _ROW.search(text):
        return None
    grids, budget = [Grid(None, [])], CellBudget()
    for name, row in _Tables().rows(text):
        if name != grids[-1].name:
            grids.append(Grid(name, []))
        grids[-1].rows.extend(budget.within([row]))
    return grids


class _Tables(HTMLParser):
    """Closing tags may be missing. A table within a cell goes on below that cell's row."""

    def __init__(self) -> None:
        super().__init__()
        self._done: list[tuple[str | None, GridRow]] = []
        self._sheet: str | None = None
        self._cells: dict[int, Value] = {}
        self._text: list[str] = []
        self._number = self._column = self._next_column = self._open_tables = 0
        self._in_row = self._is_number = False
        self._unshown: str | None = None
        # For each column, the last row that a cell from above reaches down to.
        self._spanned: dict[int, int] = {}

    def rows(self, text: str) -> Iterator[tuple[str | None, GridRow]]:
        """Each row with its sheet's name, as soon as it is read."""
        for start in range(0, len(text), _CHUNK):
            self.feed(text[start : start + _CHUNK])
            yield from self._done
            self._done.clear()
        self.close()
        if self._open_tables > 0 and self._in_row:
            raise ExtractionError("unreadable_document", f"The table is cut short in row {self._number + 1}.")
        self._end_row()
        yield from self._done

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, given = tag.removeprefix("ss:"), {name.removeprefix("ss:"): value or "" for name, value in attrs}
        if tag in _CELLS:
            self._start_cell(given)
        elif tag in _ROWS:
            self._end_row()
            self._in_row, self._number = True, max(self._number, _count(given, "index") - 1)
        elif tag == "table":
            self._end_row()
            self._open_tables += 1
        elif tag == "worksheet":
            self._end_row()
            self._sheet, self._number, self._spanned = given.get("name"), 0, {}
        elif tag == "data":
            self._is_number = given.get("type") == "Number"
        elif tag in _UNSHOWN:
            self._unshown = self._unshown or tag
        else:
            self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        tag = tag.removeprefix("ss:")
        if tag in (self._unshown, "head"):
            self._unshown = None
        elif tag in _ROWS:
            self._end_row()
        elif tag in ("table", "body", "html"):
            self._end_row()
            self._open_tables, self._spanned = self._open_tables - 1, {}
        else:
            self._break(tag)

    def handle_data(self, data: str) -> None:
        if not self._unshown:
            self._text.append(data)

    def _break(self, tag: str) -> None:
        if tag in _BLOCKS and self._in_row:
            self._text.append(" ")
        elif tag in _BLOCKS:
            self._end_row()

    def _start_cell(self, given: dict[str, str]) -> None:
        self._end_cell()
        self._in_row, self._column = True, max(self._next_column, _count(given, "index") - 1)
        while self._spanned.get(self._column, -1) >= self._number:
            self._column += 1
        across = min(max(_count(given, "colspan"), _count(given, "mergeacross") + 1), MAX_COLUMNS)
        self._next_column = self._column + across
        if (down := max(_count(given, "rowspan") - 1, _count(given, "mergedown"))) and self._column < MAX_COLUMNS:
            self._spanned |= dict.fromkeys(range(self._column, self._next_column), self._number + down)

    def _end_cell(self) -> None:
        if text := " ".join("".join(self._text).split()):
            self._cells[self._column] = _MIDNIGHT.sub("", text)
            if self._is_number:
                with suppress(ValueError):
                    self._cells[self._column] = float(text)
        self._text, self._is_number = [], False

    def _end_row(self) -> None:
        self._end_cell()
        if self._cells or self._in_row:
            self._number += 1
            self._done.append((self._sheet, GridRow(self._number, self._cells)))
        self._cells, self._in_row, self._column, self._next_column = {}, False, 0, 0


def _count(given: dict[str, str], name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,7})", given.get(name, ""))
    return int(digits[1]) if digits else 0
