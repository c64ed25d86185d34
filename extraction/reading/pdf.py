"""Opening, unlocking and drawing PDFs."""

import io
import math
import mmap
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from extraction.errors import ExtractionError
from extraction.reading.annotations import merge_annotations, prepare_fields
from extraction.reading.document import Page
from extraction.reading.page_runs import PageRun, processor_time, take_run
from extraction.reading.pdf_page import read_page
from extraction.reading.pictures import PictureReader
from extraction.reading.raster import DrawnPage
from extraction.reading.rendering import draw

DAMAGED = "The PDF is damaged or incomplete. Download or export it again."


@dataclass(frozen=True)
class PdfReader:
    """The `PageReader` of a PDF."""

    path: Path
    password: str | None = field(repr=False)
    max_pages: int
    pictures: PictureReader

    def read(self, numbers: range | None = None, *, seconds: float = math.inf, scans: bool = True) -> PageRun:
        started = processor_time()
        with _open(self.path, self.password) as pdf:
            prepare_fields(pdf)
            if (count := len(pdf)) > self.max_pages:
                raise ExtractionError("too_many_pages", f"The PDF has {count} pages; the limit is {self.max_pages}.")
            wanted = range(1, count + 1) if numbers is None else numbers
            pages = (_read_or_excuse(pdf, number, self.pictures, scans=scans) for number in wanted)
            return take_run(pages, count, started, seconds)


def render_pdf_page(path: Path, number: int, password: str | None, scale: float) -> DrawnPage:
    with _open(path, password) as pdf:
        prepare_fields(pdf)
        if not 1 <= number <= len(pdf):
            raise IndexError(f"The PDF has no page {number}.")
        with closing(pdf[number - 1]) as page:
            merge_annotations(pdf, page, number)
            return DrawnPage(draw(page, scale, grey=False), page.get_size(), len(pdf))


def unlock(path: Path, password: str | None) -> bytes:
    """A copy of the PDF that opens without a password."""
    copy = io.BytesIO()
    with _open(path, password) as pdf:
        pdf.save(copy, flags=raw.FPDF_REMOVE_SECURITY)
    return copy.getvalue()


@contextmanager
def _open(path: Path, password: str | None) -> Iterator[pdfium.PdfDocument]:
    if _is_truncated(path):
        raise ExtractionError("unreadable_document", DAMAGED)
    try:
        with closing(_load(path, password)) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        raise ExtractionError("unreadable_document", DAMAGED) from error


def _is_truncated(path: Path) -> bool:
    """PDFium would salvage what there is, and the pages that are lost would pass for blank ones."""
    if not path.stat().st_size:
        return True
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = max(content.rfind(b"startxref"), content.rfind(b"%%EOF"))
        return end < 0 or content.find(b" 0 obj", end) >= 0


def _load(path: Path, password: str | None) -> pdfium.PdfDocument:
    # PDFium opens a file by its name, and an email's attachment has none.
    source = path if path.resolve().exists() else path.read_bytes()
    # One password may be given for a batch of files, of which some need none.
    for attempt in (password, None) if password else (None,):
        try:
            return pdfium.PdfDocument(source, password=attempt)
        except UnicodeEncodeError:
            continue
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                message = "The PDF is locked by a certificate or a rights manager. Save an unprotected copy."
                raise ExtractionError("unreadable_document", message) from error
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise
    if password:
        raise ExtractionError("wrong_password", "The password does not open this PDF.")
    raise ExtractionError("password_required", "The PDF is locked. Give its password.")


def _read_or_excuse(pdf: pdfium.PdfDocument, number: int, pictures: PictureReader, *, scans: bool) -> Page | None:
    try:
        with closing(pdf[number - 1]) as page:
            return read_page(page, number, merge_annotations(pdf, page, number), pictures, scans=scans)
    except pdfium.PdfiumError:
        return Page(number, 0, 0, (), unread="The page is damaged.")
