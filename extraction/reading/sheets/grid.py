"""A sheet's rows of cells, whatever kind of file held them, and the limits on their number."""

import datetime
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extraction.errors import ExtractionError

MAX_CELLS, MAX_COLUMNS = 1_500_000, 1000

Value = str | float | datetime.date


class GridRow(NamedTuple):
    # From 1, with empty rows counted.
    number: int
    # The cells that are not blank, by column from 0.
    cells: dict[int, Value]
    # Where it starts and ends in the text of a CSV file.
    span: tuple[int, int] | None = None


class Grid(NamedTuple):
    # None where the file has no names for its sheets.
    name: str | None
    rows: list[GridRow]
    # Why its cells may not be what was exported.
    doubt: str | None = None


def filled(values: Iterable[Value]) -> dict[int, Value]:
    """The values that are not blank, by their position."""
    return {at: value for at, value in enumerate(values) if not isinstance(value, str) or value.strip()}


class CellBudget:
    """Counts the cells of all of a file's sheets as they are read."""

    def __init__(self) -> None:
        self._cells = 0

    def within(self, rows: Iterable[GridRow]) -> Iterator[GridRow]:
        """The rows that are not empty. Raises `ExtractionError` at the first that is over a limit."""
        for row in rows:
            self._cells += len(row.cells)
            if self._cells > MAX_CELLS:
                raise too_large(f"over {MAX_CELLS:,} cells")
            if max(row.cells, default=0) >= MAX_COLUMNS:
                raise too_large(f"over {MAX_COLUMNS:,} columns in row {row.number}")
            if row.cells:
                yield row


def too_large(what: str) -> ExtractionError:
    return ExtractionError("document_too_large", f"The spreadsheet has {what}. Split it.")
