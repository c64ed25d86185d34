"""Reading a file of any supported type, which is told by its content and never by its name."""

import re
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from extraction.errors import ExtractionError
from extraction.reading.archives import is_archive
from extraction.reading.attachments import open_email, with_attachments_changed
from extraction.reading.document import Document, Page
from extraction.reading.emptiness import require_content
from extraction.reading.mail import MAX_HEADER_BYTES, is_email, open_mail
from extraction.reading.page_runs import PageReader
from extraction.reading.pdf import PdfReader, render_pdf_page, unlock
from extraction.reading.photo import PhotoReader, render_photo
from extraction.reading.picture_files import picture_format
from extraction.reading.pictures import PictureReader
from extraction.reading.raster import DrawnPage
from extraction.reading.sheets.reader import read_export, read_spreadsheet
from extraction.reading.sheets.workbook import holds_workbook
from extraction.reading.text import UNSUPPORTED, read_converted, read_text

FileType = Literal["pdf", "picture", "workbook", "word", "html", "email", "text"]
# The types whose pages several processes can share.
PAGED = ("pdf", "picture", "email")

HEAD_BYTES = 4096
# The part by which a ZIP is known to be a document.
_MAIN_PARTS: dict[str, FileType] = {
    "xl/workbook.xml": "workbook",
    "word/document.xml": "word",
    "word/document2.xml": "word",
}
_HTML = re.compile(
    rb"(?>\s|<\?xml[^>]*>|<!--.*?-->)*+<(!doctype\s+html|html|head|body|meta|title|style|script|table|div|p|h[1-6]"
    rb"|span|font|center|br|pre|ul|ol|b|strong|section|main|article|header)(\s[^>]*)?/?>",
    re.IGNORECASE | re.DOTALL,
)


def file_type(path: Path) -> FileType:
    """Whatever has no known signature is taken for text, until decoding shows otherwise."""
    with path.open("rb") as file:
        start = file.read(MAX_HEADER_BYTES)
    head = start[:HEAD_BYTES]
    if picture_format(head):
        return "picture"
    if head.startswith(b"PK\x03\x04"):
        return _zip_type(path, start)
    if head.startswith(b"\xd0\xcf\x11\xe0") and holds_workbook(path):
        return "workbook"
    if head.startswith((b"{\\rtf", b"%!PS")):
        raise ExtractionError("unsupported_file_type", UNSUPPORTED)
    # Viewers allow a kilobyte of anything before the header, and download scripts do put things there.
    if head.lstrip().startswith(b"%PDF") or (b"%PDF-" in head[:1024] and b" obj" in head):
        return "pdf"
    if is_email(start):
        return "email"
    # Without these bytes, the markup of any Unicode encoding reads as ASCII.
    return "html" if _HTML.match(start.translate(None, b"\0\xef\xbb\xbf\xfe\xff")) else "text"


def _zip_type(path: Path, start: bytes) -> FileType:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name in _MAIN_PARTS:
                return _MAIN_PARTS[name]
    # The list of parts is at the end, and a file that was cut short has lost it.
    if b"word/" in start and not zipfile.is_zipfile(path):
        return "word"
    if not zipfile.is_zipfile(path) and holds_workbook(path):
        return "workbook"
    if is_archive(path):
        raise ExtractionError("unsupported_file_type", "A ZIP is not opened here. Send it by itself, to be extracted.")
    if not zipfile.is_zipfile(path):
        raise ExtractionError("unreadable_document", "The Office file is damaged or cut short. Save it again.")
    raise ExtractionError("unsupported_file_type", UNSUPPORTED)


def read_document(path: Path, *, password: str | None = None, max_pages: int = 1000, thorough: bool = True) -> Document:
    """The file's pages. PDFium is not thread-safe: call this from one thread of a process.

    Unless `thorough`, no OCR is spent on checking: a scan's text layer is trusted, and small pictures are passed over.
    CSV then stays plain text, as a schema needs it.
    """
    match kind := file_type(path):
        case "pdf" | "picture" | "email":
            reader, assemble = open_pages(path, password, max_pages, thorough=thorough)
            document = assemble(reader.read().pages)
        case "workbook":
            document = read_spreadsheet(path, max_pages)
        case "word" | "html":
            # A bank's table in HTML is a spreadsheet, whatever its name.
            table = read_export(path.read_bytes()) if thorough and kind == "html" else None
            document = table or read_converted(converted_text(path, kind), max_pages)
        case "text":
            content = path.read_bytes()
            document = (thorough and read_export(content)) or read_text(content, max_pages)
    require_content(document)
    return document


def open_pages(
    path: Path, password: str | None, max_pages: int, *, thorough: bool
) -> tuple[PageReader, Callable[[Sequence[Page]], Document]]:
    """The reader of a file of a `PAGED` type, and what makes a document of all its pages. Both can be pickled."""
    match file_type(path):
        case "email":
            reader, email = open_email(path, _Attached(password, max_pages, thorough), max_pages)
            return reader, email.with_pages
        case "pdf":
            return PdfReader(path, password, max_pages, PictureReader(thorough)), _of_pages
        case _:
            return PhotoReader(path, max_pages), _of_pages


def _of_pages(pages: Sequence[Page]) -> Document:
    return Document(tuple(pages))


@dataclass(frozen=True)
class _Attached:
    """The `Opener` of an email's attachments."""

    password: str | None = field(repr=False)
    max_pages: int
    thorough: bool

    def __call__(self, path: Path) -> Document | PageReader:
        if file_type(path) in PAGED:
            return open_pages(path, self.password, self.max_pages, thorough=self.thorough)[0]
        return read_document(path, max_pages=self.max_pages, thorough=self.thorough)


def converted_text(path: Path, kind: FileType) -> str:
    """The text of a Word file, of an email without its attachments, or of HTML. Their libraries load only here."""
    if kind == "email":
        return open_mail(path.read_bytes()).text
    if kind == "word":
        from extraction.reading.word import word_text

        return word_text(path)
    from extraction.reading.html import html_text

    return html_text(path.read_bytes())


def unlock_file(path: Path, password: str) -> bytes | None:
    """A copy of a PDF, or of an email with PDFs, that opens without the password. None for any other file."""

    def unlock_attachment(attached: Path) -> bytes | None:
        try:
            return unlock_file(attached, password)
        except ExtractionError as error:
            if error.code == "wrong_password":
                raise
            return None  # It is named when the email is read.

    if (kind := file_type(path)) == "email":
        return with_attachments_changed(path, unlock_attachment)
    return unlock(path, password) if kind == "pdf" else None


def render_page(path: Path, number: int, password: str | None = None, scale: float = 2) -> bytes:
    """A PNG of a page as shown, at `scale` pixels a point. Raises `IndexError` if there is no such page."""
    return draw_page(path, number, password, scale).png()


def draw_page(path: Path, number: int, password: str | None = None, scale: float = 2) -> DrawnPage:
    """That page before it is encoded. A large sheet gets fewer pixels a point."""
    match file_type(path):
        case "pdf":
            return render_pdf_page(path, number, password, scale)
        case "picture":
            return render_photo(path, number, scale)
    raise ExtractionError("unsupported_file_type", "Only the pages of a PDF or a picture can be shown.")
