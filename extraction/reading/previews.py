"""What a result's sources point into: the picture of a page, a text, or the cells of a spreadsheet."""

from pathlib import Path
from typing import NamedTuple

import pydantic_core

from extraction.errors import ExtractionError
from extraction.reading.attachments import as_file
from extraction.reading.files import FileType, converted_text, draw_page, file_type, read_document
from extraction.reading.mail import open_mail
from extraction.reading.placement import Size
from extraction.reading.sheets.notation import written
from extraction.reading.sheets.reader import export_grids
from extraction.reading.sheets.workbook import read_workbook
from extraction.reading.text import decode_export

# Far beyond any `max_pages`, which does not hold for a preview.
_MAX_SHEETS = 10_000


class Preview(NamedTuple):
    body: bytes
    media_type: str
    # Of a picture: its page's size in points, which its pixels do not tell, and the number of the file's pages.
    size: Size | None = None
    pages: int | None = None


def preview(path: Path, number: int, password: str | None, attachment: str | None, cells: bool = False) -> Preview:
    """A PNG of the page, or the whole text of a file that has no pictures of pages, or else its `cells`.

    Raises `IndexError` if there is no such page or attachment.
    """
    kind = file_type(path)
    if attachment is not None:
        for each in open_mail(path.read_bytes()).attachments if kind == "email" else ():
            if each.name == attachment:
                with as_file(each) as file:
                    return preview(file, number, password, None, cells)
        raise IndexError("The file has no attachment of that name.")
    if cells or kind == "workbook":
        return Preview(_cells(path, kind), "application/json")
    if kind in ("pdf", "picture"):
        drawn = draw_page(path, number, password)
        return Preview(drawn.png(), "image/png", drawn.size, drawn.pages)
    text = converted_text(path, kind) if kind in ("html", "word", "email") else read_document(path).text or ""
    return Preview(text.encode(), "text/plain; charset=utf-8")


def _cells(path: Path, kind: FileType) -> bytes:
    """JSON with each sheet's filled cells, by row and column as a source counts them."""
    if kind == "workbook":
        grids = read_workbook(path, _MAX_SHEETS)
    else:
        grids = export_grids(decode_export(path.read_bytes()))[0] if kind in ("html", "text") else []
    if not grids:
        raise ExtractionError("unsupported_file_type", "Only a spreadsheet has cells.")
    sheets = [
        {
            "name": grid.name,
            "rows": {row.number: {at + 1: written(each, ".") for at, each in row.cells.items()} for row in grid.rows},
        }
        for grid in grids
    ]
    return pydantic_core.to_json({"sheets": sheets})
