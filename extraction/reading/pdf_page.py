"""Reading what one page of a PDF shows: from its text where that tells the whole story, otherwise from its picture."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import pypdfium2 as pdfium
from PIL import ImageOps

from extraction.reading.annotations import Uncertain
from extraction.reading.document import Page, Word
from extraction.reading.doubts import CROSSWISE, find_doubt
from extraction.reading.figures import is_amount
from extraction.reading.imprints import Imprint, find_imprints
from extraction.reading.lines import group_lines, moved
from extraction.reading.merging import merge
from extraction.reading.objects import Objects, count_pixels, left_out, read_objects
from extraction.reading.ocr.page import read_scan
from extraction.reading.ocr.reasons import HOW_TO_INSTALL, ILLEGIBLE, NOT_INSTALLED
from extraction.reading.pictures import PICTURE_UNREAD, PictureReader
from extraction.reading.placement import Placement
from extraction.reading.rendering import MAX_SMOOTH_ZOOM, OCR_SCALE, draw
from extraction.reading.typed_text import TypedText, count_garbled, is_garbled, read_typed_text, without_copies

UNDECODABLE = "The page's fonts can neither be decoded nor drawn."
LAYER_UNCHECKED = f"The scan's text layer can only be checked against its picture by OCR. {HOW_TO_INSTALL}"

# A page that is left blank may still bear a bar code for the mailing machine. One row of a table is larger.
MAX_MARK_SHARE = 0.003
# Out of 255. At a pixel to the point, pale print is hardly darker than this.
MARK_LEVEL = 245
# Scanners, fax servers and signing services stamp a few lines of real text on a picture.
MAX_STAMPED_WORDS = 60
MIN_PICTURE_SHARE = 0.3
# Bar codes and bullets have no characters either, but they are few.
MIN_GARBLED_WORDS = 8
# Typed text that leans more than this against a scan runs across its lines.
MAX_SKEW_DEGREES = 15


def read_page(
    page: pdfium.PdfPage, number: int, uncertain: Sequence[Uncertain], pictures: PictureReader, *, scans: bool
) -> Page | None:
    """What the page shows, once its annotations have been merged into it.

    Without `scans`, None for a page that needs OCR as a whole.
    """
    objects = read_objects(page)
    typed = read_typed_text(page, objects, number, math.inf if pictures.thorough else MAX_STAMPED_WORDS)
    imprints = find_imprints(typed.backdrop) if typed.backdrop else []
    is_undecodable = _is_undecodable(typed.shown)
    is_print = not is_undecodable and _is_mostly_print(typed, imprints)
    if is_print and not pictures.thorough and typed.has_layer and len(typed.hidden) > MAX_STAMPED_WORDS:
        read = _with_layer(page, typed, number)
    elif is_undecodable or is_print or _may_be_scan(page, objects, typed):
        if not scans:
            return None
        read = _read_as_scan(page, objects, typed, number, with_text=not is_print)
    else:
        read = _read_as_typed(page, typed, imprints, number, pictures)
    return replace(read, unread=read.unread or find_doubt(page, objects, typed, read, uncertain))


def _is_undecodable(words: list[Word]) -> bool:
    return bool(words) and count_garbled(words) >= min(MIN_GARBLED_WORDS, len(words) / 2)


def _is_mostly_print(typed: TypedText, imprints: list[Imprint]) -> bool:
    """Whether pictures and outlines show more print than the page has visible text."""
    printed = sum(imprint.width for imprint in imprints if imprint.is_word)
    return printed > 0 and printed > sum(word.right - word.left for word in typed.shown)


def _may_be_scan(page: pdfium.PdfPage, objects: Objects, typed: TypedText) -> bool:
    """Whether the page has too little text for what else is on it, which may be blurred or lie sideways."""
    if not typed.shown:
        return _marked_share(page) > MAX_MARK_SHARE
    # Pictures are added up, since some scanners store a page in strips.
    left, bottom, right, top = objects.box[:, objects.is_picture]
    is_pictured = ((right - left) * (top - bottom)).sum() >= MIN_PICTURE_SHARE * math.prod(typed.size)
    if not is_pictured or not typed.backdrop:
        return False
    if len(typed.shown) <= MAX_STAMPED_WORDS and not any(is_amount(word.text) for word in typed.shown):
        return True
    return _is_mostly_print(typed, find_imprints(replace(typed.backdrop, pixels=typed.backdrop.pixels.T)))


def _marked_share(page: pdfium.PdfPage) -> float:
    """The share of the page that a box around everything on it would take."""
    image = draw(page, 1, grey=True)
    left, top, right, bottom = image.point(lambda level: level < MARK_LEVEL).getbbox() or (0, 0, 0, 0)
    return (right - left) * (bottom - top) / (image.width * image.height)


def _read_as_typed(
    page: pdfium.PdfPage, typed: TypedText, imprints: list[Imprint], number: int, pictures: PictureReader
) -> Page:
    """The page's visible text, with the print in its pictures."""
    seen, unread = pictures.read(page, typed, imprints, number)
    merged = merge(typed.shown, seen)
    read = _typed_page(page, typed, merged.words, number)
    rests_on_ocr = merged.has_ocr or typed.is_trusted_layer
    hidden = tuple(without_copies(typed.hidden, merged.words) if seen else typed.hidden)
    return replace(read, origin="ocr" if rests_on_ocr else "text", unread=unread or merged.doubt, hidden=hidden)


def _read_as_scan(page: pdfium.PdfPage, objects: Objects, typed: TypedText, number: int, *, with_text: bool) -> Page:
    """The page by OCR, with its hidden text as a second reading. Its visible text is better than any recognition."""
    placement = _placement(page, typed)
    layer = [word for word in typed.hidden if not is_garbled(word)] if typed.has_layer else []
    if placement:
        layer = [Word(word.text, *placement.shown(word[1:5]), number) for word in layer]
    with left_out(typed.readable[:0] if with_text else typed.readable):
        image = draw(page, OCR_SCALE if typed.shown else _scan_scale(objects), grey=True)
    # A pale picture would pass for blank paper, and its layer be lost with it.
    scan = read_scan(ImageOps.autocontrast(image) if layer else image, number, page.get_size(), layer)
    if layer and scan.unread and (not scan.lines or scan.unread == ILLEGIBLE):
        reason = LAYER_UNCHECKED if scan.unread == NOT_INSTALLED else scan.unread
        return replace(_with_layer(page, typed, number), unread=reason)

    sound = [word for word in typed.shown if not is_garbled(word)]
    if not scan.lines:
        unread = scan.unread or (UNDECODABLE if len(sound) < len(typed.shown) else None)
        if unread == NOT_INSTALLED and not with_text and any(is_amount(word.text) for word in sound):
            unread = PICTURE_UNREAD
        return replace(_typed_page(page, typed, sound, number), unread=unread, hidden=tuple(typed.hidden))
    return _with_typed_text(scan, typed, is_of_text=with_text)


def _scan_scale(objects: Objects) -> float:
    """Pixels to the point for OCR: fewer where the page is nothing but a coarse picture."""
    left, bottom, right, top = objects.box[:, objects.is_picture]
    area = ((right - left) * (top - bottom)).sum()
    if not area or not (objects.is_picture | objects.is_text).all():
        return OCR_SCALE
    own = math.sqrt(sum(map(count_pixels, objects.address[objects.is_picture].tolist())) / area)
    return min(OCR_SCALE, MAX_SMOOTH_ZOOM * max(own, 1))


def _with_typed_text(scan: Page, typed: TypedText, *, is_of_text: bool) -> Page:
    """The scan with the page's visible text in its place. With `is_of_text`, OCR has seen that text too."""
    sound = [word for word in typed.shown if not is_garbled(word)]
    turn = (scan.placement.degrees if scan.placement else 0) - typed.degrees
    if abs((turn + 180) % 360 - 180) > MAX_SKEW_DEGREES:
        return replace(scan, unread=scan.unread or (CROSSWISE if any(is_amount(at.text) for at in sound) else None))
    onto_scan = Placement(-turn, typed.size, (scan.width, scan.height)) if turn else None
    level = [word for line in group_lines(sound) for word in moved(line, onto_scan)]
    merged = merge(level, scan.lines, is_of_text=is_of_text)
    hidden = () if typed.has_layer else tuple(without_copies(typed.hidden, merged.words))
    scan = replace(scan, unread=scan.unread or merged.doubt, hidden=hidden)
    return replace(scan, lines=group_lines(merged.words), origin="ocr" if merged.has_ocr else "text")


def _with_layer(page: pdfium.PdfPage, typed: TypedText, number: int) -> Page:
    """The page with its hidden text taken for what the picture shows."""
    return replace(_typed_page(page, typed, list(chain(typed.shown, typed.hidden)), number), origin="ocr")


def _typed_page(page: pdfium.PdfPage, typed: TypedText, words: list[Word], number: int) -> Page:
    return Page(number, *typed.size, group_lines(words), placement=_placement(page, typed))


def _placement(page: pdfium.PdfPage, typed: TypedText) -> Placement | None:
    return Placement(typed.degrees, typed.size, page.get_size()) if typed.degrees else None
