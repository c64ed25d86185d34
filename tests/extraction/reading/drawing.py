"""Small PDFs and pictures for the reading tests."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from extraction.reading.document import Document

Drawing = Callable[[Canvas], object]
WIDTH, HEIGHT = 300, 200
ROWS = ["14/03/2024 Corner bakery -12.40", "15/03/2024 Salary March 2,310.75", "18/03/2024 Water rates -86.09"]


def pdf_bytes(*pages: Drawing, **options: Any) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, (WIDTH, HEIGHT), **options)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def saved(folder: Path, content: bytes) -> Path:
    """Under a name that says nothing of the type."""
    path = folder / "upload"
    path.write_bytes(content)
    return path


def table(canvas: Canvas) -> None:
    for index, row in enumerate(ROWS):
        date, *description, amount = row.split()
        canvas.drawString(20, 150 - 16 * index, date)
        canvas.drawString(100, 150 - 16 * index, " ".join(description))
        canvas.drawRightString(280, 150 - 16 * index, amount)


def picture(draw: Drawing = table) -> Image.Image:
    with pdfium.PdfDocument(pdf_bytes(draw)) as pdf:
        return pdf[0].render(scale=3).to_pil().convert("L")


def scan(canvas: Canvas) -> None:
    canvas.drawImage(ImageReader(picture()), 0, 0, WIDTH, HEIGHT)


def encoded(image: Image.Image, kind: str = "PNG", **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def texts(document: Document, page: int = 1) -> list[str]:
    return [" ".join(word.text for word in line) for line in document.pages[page - 1].lines]


def ink_box(png: bytes, scale: float) -> list[float]:
    """The box in points around everything dark in a rendered page."""
    ink = Image.open(io.BytesIO(png)).convert("L").point(lambda level: 255 * (level < 128))
    return [edge / scale for edge in ink.getbbox()]
