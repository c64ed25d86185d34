"""Reading one page of a PDF: from its text where that tells the whole story, otherwise from its picture."""

import re
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from extraction.reading.document import Page, Word
from extraction.reading.glyphs import read_glyphs
from extraction.reading.lines import group_lines
from extraction.reading.ocr import read_scan
from extraction.reading.placement import Placement
from extraction.reading.raster import PAPER_LEVEL, bounded_scale
from extraction.reading.words import group_words

UNDECODABLE = "The page's fonts can neither be decoded nor drawn."

OCR_SCALE = 300 / 72
# A page that is left blank may still bear a bar code for the mailing machine. One row of a table is larger.
MAX_MARK_SHARE = 0.003
# Scanners, fax servers and signing services stamp a few lines of real text on a picture.
MAX_STAMPED_WORDS = 60
MIN_PICTURE_SHARE = 0.3
# Text that was converted to outlines leaves a curve for each letter or word.
MIN_OUTLINES, MIN_OUTLINE_SEGMENTS = 40, 12
# Bar codes and bullets have no characters either, but they are few.
MIN_GARBLED_WORDS = 8

_GARBLED = re.compile(r"[\x00-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]{2}|\(cid:\d+\)")


def read_page(page: pdfium.PdfPage, number: int) -> Page:
    glyphs = read_glyphs(page)
    words = group_words(glyphs, number)
    placement = Placement(glyphs.degrees, glyphs.page_size, page.get_size()) if glyphs.degrees else None
    if not _needs_ocr(page, words):
        return Page(number, *glyphs.page_size, group_lines(words), placement=placement)

    sound = [word for word in words if not _GARBLED.search(word.text)]
    scan = read_scan(draw(page, OCR_SCALE, grey=True), number, page.get_size())
    if not scan.lines:
        unread = scan.unread or (UNDECODABLE if len(sound) < len(words) else None)
        return Page(number, *glyphs.page_size, group_lines(sound), unread=unread, placement=placement)
    if (scan.placement.degrees if scan.placement else 0) != glyphs.degrees:
        return scan
    # Where the page's own text can be trusted, it is better than any recognition of it.
    seen = [word for line in scan.lines for word in line if not any(_covers(other, word) for other in sound)]
    return replace(scan, lines=group_lines(sound + seen), origin="ocr" if seen else "text")


def draw(page: pdfium.PdfPage, scale: float, *, grey: bool) -> Image.Image:
    image: Image.Image = page.render(scale=bounded_scale(page.get_size(), scale), grayscale=grey).to_pil()
    # The conversion copies the pixels out of PDFium's buffer.
    return image.convert("L" if grey else "RGB")


def _needs_ocr(page: pdfium.PdfPage, words: list[Word]) -> bool:
    if not words:
        return _marked_share(page) > MAX_MARK_SHARE
    garbled = sum(1 for word in words if _GARBLED.search(word.text))
    if garbled >= min(MIN_GARBLED_WORDS, len(words) / 2):
        return True
    return len(words) <= MAX_STAMPED_WORDS and (_picture_share(page) >= MIN_PICTURE_SHARE or _has_outlines(page))


def _marked_share(page: pdfium.PdfPage) -> float:
    """The share of the page that a box around everything on it would take."""
    image = draw(page, 1, grey=True)
    left, top, right, bottom = image.point(lambda level: level < PAPER_LEVEL).getbbox() or (0, 0, 0, 0)
    return (right - left) * (bottom - top) / (image.width * image.height)


def _picture_share(page: pdfium.PdfPage) -> float:
    """Adds pictures up, since some scanners store a page in strips."""
    area = 0.0
    for picture in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        # A picture is a unit square, stretched by its own matrix and by those of the forms around it.
        stretch, holder = 1.0, picture
        while holder is not None:
            matrix = holder.get_matrix()
            stretch *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
            holder = holder.container
        area += stretch
    return float(area / (page.get_width() * page.get_height()))


def _has_outlines(page: pdfium.PdfPage) -> bool:
    paths = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH])
    return sum(1 for path in paths if raw.FPDFPath_CountSegments(path) >= MIN_OUTLINE_SEGMENTS) >= MIN_OUTLINES


def _covers(word: Word, other: Word) -> bool:
    return (
        word.left < other.right and other.left < word.right and word.top < (other.top + other.bottom) / 2 < word.bottom
    )
