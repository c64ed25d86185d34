"""The ways into this folder: a workbook, or a text that may be a table."""

from pathlib import Path

from extraction.reading.document import Document
from extraction.reading.sheets.delimited import read_delimited
from extraction.reading.sheets.grid import Grid
from extraction.reading.sheets.layout import lay_out
from extraction.reading.sheets.markup import read_markup
from extraction.reading.sheets.workbook import read_workbook
from extraction.reading.text import decode_export


def read_spreadsheet(path: Path, max_pages: int) -> Document:
    """An XLSX or XLS file, with a page for each sheet."""
    return lay_out(read_workbook(path, max_pages))


def read_export(content: bytes) -> Document | None:
    """A statement in CSV or in a table of markup. None for any other text."""
    grids, text = export_grids(decode_export(content))
    return lay_out(grids, text) if grids else None


def export_grids(text: str) -> tuple[list[Grid], str | None]:
    """The sheets of such a text, if it has any; and the text again if they are CSV, whose sources point into it."""
    if grids := read_markup(text):
        return grids, None
    grid = None if "\f" in text.rstrip() else read_delimited(text)
    return [grid] if grid else [], text
