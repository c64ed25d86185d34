"""Reading a file of any supported type, which is told by its content and never by its name."""

import io
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

from extraction.errors import ExtractionError
from extraction.reading.document import Document
from extraction.reading.ocr.reasons import HOW_TO_INSTALL, NOT_INSTALLED
from extraction.reading.page_runs import PageReader
from extraction.reading.pdf import PdfReader, render_pdf_page
from extraction.reading.photo import PhotoReader, render_photo
from extraction.reading.picture_files import picture_format
from extraction.reading.pictures import PictureReader
from extraction.reading.sheets.reader import read_export, read_spreadsheet
from extraction.reading.sheets.workbook import holds_workbook
from extraction.reading.text import UNSUPPORTED, read_text

FileType = Literal["pdf", "picture", "workbook", "text"]

HEAD_BYTES = 4096
# The part by which a ZIP is known to be a document.
_MAIN_PARTS: dict[str, FileType] = {"xl/workbook.xml": "workbook"}


def file_type(path: Path) -> FileType:
    """Whatever has no known signature is taken for text, until decoding shows otherwise."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if picture_format(head):
        return "picture"
    if head.startswith(b"PK\x03\x04"):
        return _zip_type(path)
    if head.startswith(b"\xd0\xcf\x11\xe0") and holds_workbook(path):
        return "workbook"
    if head.startswith((b"{\\rtf", b"%!PS")):
        raise ExtractionError("unsupported_file_type", UNSUPPORTED)
    # Viewers allow a kilobyte of anything before the header, and download scripts do put things there.
    if head.lstrip().startswith(b"%PDF") or (b"%PDF-" in head[:1024] and b" obj" in head):
        return "pdf"
    return "text"


def _zip_type(path: Path) -> FileType:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name in _MAIN_PARTS:
                return _MAIN_PARTS[name]
    if not zipfile.is_zipfile(path) and holds_workbook(path):
        return "workbook"
    raise ExtractionError("unsupported_file_type", UNSUPPORTED)


def read_document(path: Path, *, password: str | None = None, max_pages: int = 1000, thorough: bool = True) -> Document:
    """The file's pages. PDFium is not thread-safe: call this from one thread of a process.

    Unless `thorough`, no OCR is spent on checking: a scan's text layer is trusted, and small pictures are passed over.
    CSV then stays plain text, as a schema needs it.
    """
    match file_type(path):
        case "pdf" | "picture":
            document = Document(page_reader(path, password, max_pages, thorough=thorough).read().pages)
        case "workbook":
            document = read_spreadsheet(path, max_pages)
        case "text":
            content = path.read_bytes()
            document = (thorough and read_export(content)) or read_text(content, max_pages)
    require_content(document)
    return document


def page_reader(path: Path, password: str | None, max_pages: int, *, thorough: bool) -> PageReader:
    """The reader of a PDF or a picture."""
    if file_type(path) == "pdf":
        return PdfReader(path, password, max_pages, PictureReader(thorough))
    return PhotoReader(path, max_pages)


def render_page(path: Path, number: int, password: str | None = None, scale: float = 2) -> bytes:
    """A PNG of a page as shown, at `scale` pixels a point. Raises `IndexError` if there is no such page."""
    match file_type(path):
        case "pdf":
            image = render_pdf_page(path, number, password, scale)
        case "picture":
            image = render_photo(path, number, scale)
        case _:
            raise ExtractionError("unsupported_file_type", "Only the pages of a PDF or a picture can be shown.")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def require_content(document: Document) -> None:
    """Raises `ExtractionError`, with the reason, if no page has any text."""
    if any(page.lines and page.unread != NOT_INSTALLED for page in document.pages):
        return
    reasons = [page.unread for page in document.pages if page.unread]
    if NOT_INSTALLED in reasons:
        raise ExtractionError("ocr_unavailable", f"This document can only be read by OCR. {HOW_TO_INSTALL}")
    if reasons:
        raise ExtractionError("unreadable_document", f"No page could be read. {reasons[0]}")
    raise ExtractionError("empty_document", "The document is empty.")
