"""Small PDFs and pictures for the reading tests."""

import io
from collections.abc import Callable, Sequence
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


def table(canvas: Canvas, rows: Sequence[str] = ROWS, first: int = 0, step: float = 16) -> None:
    for index, row in enumerate(rows, first):
        date, *description, amount = row.split()
        canvas.drawString(20, 150 - step * index, date)
        canvas.drawString(100, 150 - step * index, " ".join(description))
        canvas.drawRightString(280, 150 - step * index, amount)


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


def layers(*drawings: Drawing) -> Drawing:
    """One after the other, each in a fresh graphics state."""

    def draw_all(canvas: Canvas) -> None:
        for draw in drawings:
            canvas.saveState()
            draw(canvas)
            canvas.restoreState()

    return draw_all


def operators(content: str) -> Drawing:
    """PDF operators as they are. /F1 is Helvetica."""
    return lambda canvas: canvas.addLiteral(content)


def pasted(draw: Drawing, box: tuple[int, int, int, int] = (0, 0, WIDTH, HEIGHT)) -> Drawing:
    """The part of a drawing between left, bottom, right and top, as an opaque picture in the same place."""
    left, bottom, right, top = box
    part = picture(draw).crop((3 * left, 3 * (HEIGHT - top), 3 * right, 3 * (HEIGHT - bottom)))
    return lambda canvas: canvas.drawImage(ImageReader(part), left, bottom, right - left, top - bottom)


def hidden(document: Document, page: int = 1) -> str:
    return " ".join(word.text for word in document.pages[page - 1].hidden)


def stream(content: str, entries: str = "") -> str:
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"


def handwritten(content: str = "", annotation: str = "", form: str = "", catalog: str = "") -> bytes:
    """An A4 page with the table and `content`, which inherits its size and resources.

    Object 5 is the annotation, 6 the form /X, and 7 the optional content /Off, which is switched off.
    """
    rows = "".join(
        f"BT /F1 10 Tf 20 {820 - 16 * index} Td ({row.rpartition(' ')[0]}) Tj 220 0 Td ({row.split()[-1]}) Tj ET "
        for index, row in enumerate(ROWS)
    )
    fonts = "/Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [7 0 R] /D << /OFF [7 0 R] >> >> {catalog} >>",
        "<< /Type /Pages /Count 1 /Kids [3 0 R] /MediaBox [0 0 595 842] "
        f"/Resources << {fonts} /XObject << /X 6 0 R >> /Properties << /Off 7 0 R >> >> >>",
        f"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Annots [{'5 0 R' if annotation else ''}] >>",
        stream(rows + content),
        f"<< /Type /Annot {annotation} >>",
        form.replace("<<", f"<< /Subtype /Form /Resources << {fonts} >>", 1) or "null",
        "<< /Type /OCG /Name (Draft) >>",
    ]
    file, offsets = "%PDF-1.7\n", ""
    for number, body in enumerate(objects, 1):
        offsets += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    ending = f"trailer << /Size {size} /Root 1 0 R >>\nstartxref\n{len(file)}\n%%EOF"
    return f"{file}xref\n0 {size}\n0000000000 65535 f \n{offsets}{ending}".encode()
