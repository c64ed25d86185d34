"""Reading one page of a PDF: from its text where that tells the whole story, otherwise from its picture."""

import re
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from extraction.reading.document import Page, Word
from extraction.reading.glyphs import read_glyphs
from extraction.reading.lines import group_lines
from extraction.reading.ocr import NOT_INSTALLED, read_scan
from extraction.reading.placement import Placement
from extraction.reading.raster import PAPER_LEVEL, bounded_scale
from extraction.reading.words import group_words

UNDECODABLE = "The page's fonts can neither be decoded nor drawn."
PICTURE_UNREAD = "A picture on the page may hold a table, and Tesseract is not installed."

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
# Of the page's height: the least room that a pasted table takes between two lines of real text.
MIN_PASTED_SHARE, MIN_PASTED_LINES = 0.1, 3

_AMOUNT = re.compile(r"[0-9][.,][0-9]{2}(?![0-9%./])")
_GARBLED = re.compile(r"[\x00-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]{2}|\(cid:\d+\)")


def read_page(page: pdfium.PdfPage, number: int) -> Page:
    glyphs = read_glyphs(page)
    words = group_words(glyphs, number)
    placement = Placement(glyphs.degrees, glyphs.page_size, page.get_size()) if glyphs.degrees else None
    if not _needs_ocr(page, words):
        typed = Page(number, *glyphs.page_size, group_lines(words), placement=placement)
        return typed if placement else _with_pasted_table(page, typed)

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


def _with_pasted_table(page: pdfium.PdfPage, typed: Page) -> Page:
    """Adds a table that is pasted as a picture between the page's text. Other pictures are passed over."""
    edges = [(0.0, 0.0), *((line[0].top, line[0].bottom) for line in typed.lines), (typed.height, typed.height)]
    top, bottom = max(((above[1], below[0]) for above, below in pairwise(edges)), key=lambda gap: gap[1] - gap[0])
    if bottom - top < MIN_PASTED_SHARE * typed.height or _picture_share(page) < MIN_PASTED_SHARE / 2:
        return typed
    image = draw(page, 1, grey=True)
    scale = image.height / typed.height
    if not _looks_like_print(image.crop((0, round(top * scale), image.width, round(bottom * scale)))):
        return typed
    scan = read_scan(draw(page, OCR_SCALE, grey=True), typed.number, page.get_size())
    seen = [line for line in scan.lines if top < (line[0].top + line[0].bottom) / 2 < bottom]
    if sum(any(_AMOUNT.search(word.text) for word in line) for line in seen) >= MIN_PASTED_LINES:
        return replace(typed, lines=group_lines(chain(*typed.lines, *seen)), origin="ocr")
    return replace(typed, unread=PICTURE_UNREAD) if scan.unread == NOT_INSTALLED else typed


def _looks_like_print(image: Image.Image) -> bool:
    """Whether several lines of ink lie on paper, as they do not in a logo or a photograph."""
    ink = np.asarray(image) < PAPER_LEVEL
    # A table's upright rules leave a little ink between its lines.
    inked = ink.mean(axis=1) > 0.04
    return bool(ink.mean() < 0.4 and np.count_nonzero(inked[1:] & ~inked[:-1]) >= MIN_PASTED_LINES)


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
