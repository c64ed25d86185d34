"""Excel workbooks, XLSX and XLS, with the dates and numbers that their cells hold."""

import datetime
import mmap
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from extraction.errors import ExtractionError
from extraction.reading.sheets.grid import MAX_CELLS, CellBudget, Grid, GridRow, Value, filled, too_large

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_UNPACKED_MB = 256
# The library holds the whole rectangle around a sheet's cells, at 32 bytes a place.
MAX_AREA = 10_000_000

_CHUNK = 2**20
# The opening tag of a cell that has content, and the row and column that it names.
_CELL = re.compile(rb"""<(?:\w{1,20}:)?c\s[^<>]{0,200}?\br=["']([A-Z]{1,7})([0-9]{1,10})["'][^<>]{0,200}(?<!/)>""")
# The names of the parts of an XLSX, of the stream of an XLS and of that of a Word document.
_PARTS = (
    b"xl/workbook",
    b"xl/worksheets/",
    b"xl/_rels/",
    *(f"{name}\0".encode("utf-16-le") for name in ("Workbook", "Book")),
)
_WORD_STREAM = "WordDocument".encode("utf-16-le")
# The record that opens an XLS's stream, which a file that was cut short still has.
_XLS_START = b"\x09\x08\x10\x00\x00\x06\x05\x00"
# The stream of an encrypted XLSX or DOCX, and the record that then follows the opening one of an XLS.
_ENCRYPTED = re.compile("EncryptedPackage".encode("utf-16-le"))
_FILE_PASS = re.compile(re.escape(_XLS_START) + rb".{12}(?:\x86\0\0\0)?\x2f\0", re.DOTALL)
_LOCKED = "The file is encrypted. Save it again without a password."
_DAMAGED = "The workbook is damaged or cut short. Export it again."


def holds_workbook(path: Path) -> bool:
    """Whether a ZIP or an old Office file has the parts of a workbook, even if it is damaged.

    Raises `ExtractionError` for an encrypted Office file, of which nothing more can be told.
    """
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if _ENCRYPTED.search(content) or _FILE_PASS.search(content):
            raise ExtractionError("unreadable_document", _LOCKED)
        return content.find(_WORD_STREAM) < 0 and any(content.find(part) >= 0 for part in (*_PARTS, _XLS_START))


def read_workbook(path: Path, max_pages: int) -> list[Grid]:
    """The workbook's sheets in their order, hidden ones too. A formula has the value that was saved with it."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

    budget = CellBudget()
    try:
        if zipfile.is_zipfile(path):
            _check_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            if len(names) > max_pages:
                message = f"The workbook has {len(names)} sheets; the limit is {max_pages}."
                raise ExtractionError("too_many_pages", message)
            sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
            return [Grid(sheet.name, list(budget.within(_rows(sheet)))) for sheet in sheets]
    except PasswordError:
        raise ExtractionError("unreadable_document", _LOCKED) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        raise ExtractionError("unreadable_document", _DAMAGED) from None
    except BaseException as error:
        # A panic in the library has a class that cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise ExtractionError("unreadable_document", _DAMAGED) from None


def _check_size(path: Path) -> None:
    """Refuses an XLSX that would take too much memory, before any of it is held."""
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_MB << 20:
            raise too_large(f"over {MAX_UNPACKED_MB} MB when unpacked")
        for part in parts:
            with archive.open(part) as content:
                _check_cells(content)


def _check_cells(content: IO[bytes]) -> None:
    count = rows = columns = 0
    rest = b""
    while chunk := content.read(_CHUNK):
        whole, mark, tail = (rest + chunk).rpartition(b"<")
        rest = (mark + tail)[:_CHUNK]
        if cells := _CELL.findall(whole):
            letters, numbers = zip(*cells, strict=True)
            count, rows = count + len(cells), max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        if count > MAX_CELLS:
            raise too_large(f"over {MAX_CELLS:,} cells")
        _check_area(rows, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**power) for power, letter in enumerate(reversed(letters)))


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > MAX_AREA:
        raise too_large(f"cells as far as row {rows:,} and column {columns:,}, which is over {MAX_AREA:,} places")


def _rows(sheet: "CalamineSheet") -> Iterator[GridRow]:
    if sheet.end:
        _check_area(sheet.end[0] + 1, sheet.end[1] + 1)
        rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for number, cells in enumerate(rows, 1):
            yield GridRow(number, filled(map(_value, cells)))


def _value(cell: object) -> Value:
    if isinstance(cell, str | float | datetime.date):
        return cell
    # An error, such as #REF!, has its text as `value`.
    return float(cell) if type(cell) is int else str(getattr(cell, "value", cell))
