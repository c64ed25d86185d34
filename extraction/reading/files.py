"""Reading a file of any supported type."""

from pathlib import Path

from extraction.reading.document import Document
from extraction.reading.pdf import read_pdf


def read_document(path: Path, *, password: str | None = None, max_pages: int = 1000) -> Document:
    return read_pdf(path, password, max_pages)
