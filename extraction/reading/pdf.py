"""Opening a PDF and reading its pages."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from extraction.errors import ExtractionError
from extraction.reading.document import Document, Page
from extraction.reading.glyphs import read_glyphs
from extraction.reading.lines import group_lines
from extraction.reading.placement import Placement
from extraction.reading.words import group_words


@contextmanager
def open_pdf(path: Path, password: str | None) -> Iterator[pdfium.PdfDocument]:
    try:
        pdf = pdfium.PdfDocument(path, password=password or None)
    except pdfium.PdfiumError as error:
        if error.err_code != raw.FPDF_ERR_PASSWORD:
            raise ExtractionError("unreadable_document", "The PDF is damaged or incomplete.") from error
        if password:
            raise ExtractionError("wrong_password", "The password does not open this PDF.") from error
        raise ExtractionError("password_required", "The PDF is locked. Give its password.") from error
    with closing(pdf):
        yield pdf


def read_pdf(path: Path, password: str | None, max_pages: int) -> Document:
    with open_pdf(path, password) as pdf:
        if len(pdf) > max_pages:
            raise ExtractionError("too_many_pages", f"The PDF has {len(pdf)} pages; the limit is {max_pages}.")
        return Document(tuple(_read_page(pdf, number) for number in range(1, len(pdf) + 1)))


def _read_page(pdf: pdfium.PdfDocument, number: int) -> Page:
    with closing(pdf[number - 1]) as page:
        glyphs = read_glyphs(page)
        placement = Placement(glyphs.degrees, glyphs.page_size, page.get_size()) if glyphs.degrees else None
        return Page(number, *glyphs.page_size, group_lines(group_words(glyphs, number)), placement=placement)
