"""The steps from a picture that has print to a page of words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from extraction.reading.document import Page, Word
from extraction.reading.figures import is_amount
from extraction.reading.lines import group_lines
from extraction.reading.ocr.clippings import as_word, clip_figures
from extraction.reading.ocr.layer import check_layer
from extraction.reading.ocr.leftovers import whole, with_leftovers
from extraction.reading.ocr.missed_rows import read_missed_rows
from extraction.reading.ocr.places import font_scale, in_lines, joined
from extraction.reading.ocr.reasons import ILLEGIBLE, ROW_ILLEGIBLE
from extraction.reading.ocr.recognition import cut_out, read_cutting
from extraction.reading.ocr.rereading import reread_figures
from extraction.reading.ocr.scripts import with_other_script
from extraction.reading.ocr.sheet import Sheet, find_sheet, find_upright_sheet, is_mirrored
from extraction.reading.ocr.sighting import OcrError, Phrase, Sighting, group_phrases, mean_confidence, text_of
from extraction.reading.placement import Placement, Size

# Of the page: more ink than a logo should have yielded some text, and so should more pale ink than a crease.
LOGO_INK, FADED_INK = 0.01, 0.002
# The mean confidence is over 95 for clean print. A run of print that reads worse than the last is dirt.
CLEAR_CONFIDENCE, LEGIBLE_CONFIDENCE, DIRT_CONFIDENCE = 80, 60, 35
# On a clean page about 0.85 of the print is words that read well, and the rest is the spaces between them.
LEGIBLE_SHARE, PALE_LEGIBLE_SHARE = 0.35, 0.6
# Print with less than this share of the usual contrast may be a watermark, or on the sheet's back, and must read well.
PALE_SHARE = 0.35
# Pixels to the point at which the detector sees a strip of a page.
STRIP_SCALE = 1.8

# A tick or an icon is read as a letter or two, but seldom as capitals such as CR.
_MEANINGFUL = re.compile(r"\d|[^\W\d]{3}|[A-Z]{2}")
# What rules, frames and dust are read as.
_SPECKS = "|_.,:;'`‘’“”\"°~·"


class FirstReading(NamedTuple):
    words: list[Sighting]
    # Why the page's script could not be read.
    doubt: str | None
    # The share of the print, by width, that reads well.
    legible: float


def read_page(image: Image.Image, number: int, size: Size, layer: Sequence[Word], *, ink: float, is_pale: bool) -> Page:
    """`ink` is the share of the picture that is inked. With `is_pale`, that is so only since it was darkened."""
    if (sheet := find_sheet(np.asarray(image))) is None:
        return Page(
            number, *size, (), "ocr", ILLEGIBLE if layer or ink >= (FADED_INK if is_pale else LOGO_INK) else None
        )
    # What shines through from the back of a blank sheet is pale too.
    if is_pale and is_mirrored(sheet):
        return Page(number, *size, ())
    placement = _in_points(sheet.placement, size)
    words, doubt, legible = read_words(sheet)
    if legible < (PALE_LEGIBLE_SHARE if is_pale else LEGIBLE_SHARE) and not doubt:
        is_logo = len(sheet.places) < 3 and ink < LOGO_INK and not layer and not is_pale
        return _page(words, sheet, placement, number, None if is_logo else ILLEGIBLE)
    words, illegible = read_missed_rows(sheet, words)
    own = reread_figures(sheet.picture, words)
    words, disputed, confirmed = check_layer(sheet, own, layer, placement) if layer else (own, None, False)
    if any(all(word in own for word in words if row.holds(word)) for row in illegible):
        doubt = doubt or ROW_ILLEGIBLE
    page = _page(words, sheet, placement, number, disputed or (None if confirmed and not illegible else doubt))
    clippings = () if confirmed else clip_figures(sheet.picture, words, _word_of(words, sheet, placement, number))
    return replace(page, confirmed=confirmed, clippings=clippings)


def read_strip(image: Image.Image, number: int, size: Size) -> Page:
    if (sheet := find_upright_sheet(np.asarray(image), STRIP_SCALE * size[0] / image.width)) is None:
        return Page(number, *size, (), "ocr")
    phrases = group_phrases(reread_figures(sheet.picture, read_words(sheet).words))
    words = [word for phrase in phrases if _reads_well(phrase) for word in phrase]
    return _page(words, sheet, _in_points(sheet.placement, size), number, None)


def read_words(sheet: Sheet) -> FirstReading:
    cuttings = [cut_out(sheet.picture, place) for place in joined([whole(sheet, place) for place in sheet.places])]
    read = [(cutting, read_cutting(cutting)) for cutting in cuttings]
    dark = PALE_SHARE * sheet.contrast
    read = [pair for pair in read if pair[0].contrast >= dark or mean_confidence(pair[1]) >= CLEAR_CONFIDENCE]
    places, phrases = [cutting.place for cutting, _ in read], [phrase for _, phrase in read]
    try:
        phrases, advice = with_other_script(sheet.picture, places, phrases)
    except OcrError as error:
        advice = str(error)
    kept = [phrase for phrase in phrases if mean_confidence(phrase) >= DIRT_CONFIDENCE or is_amount(text_of(phrase))]
    words = in_lines(word for phrase in kept for word in phrase if word.text.strip(_SPECKS) or word.confidence > 90)
    sure = sum(word.right - word.left for word in words if word.confidence >= LEGIBLE_CONFIDENCE)
    legible = sure / max(1, sum(place.right - place.left for place in places))
    return FirstReading(in_lines(with_leftovers(sheet, words)), advice, legible)


def _reads_well(phrase: Phrase) -> bool:
    """Whether the phrase is print. An amount always counts, since arithmetic will check it."""
    text = text_of(phrase)
    return is_amount(text) or (mean_confidence(phrase) >= CLEAR_CONFIDENCE and bool(_MEANINGFUL.search(text)))


def _in_points(placement: Placement, size: Size) -> Placement:
    (width, height), points = placement.level_size, size[0] / placement.shown_size[0]
    return replace(placement, level_size=(width * points, height * points), shown_size=size)


def _word_of(words: list[Sighting], sheet: Sheet, placement: Placement, number: int) -> Callable[[Sighting], Word]:
    points = placement.level_size[0] / sheet.picture.shape[1]
    return partial(as_word, points=points, font_scale=font_scale(words), page=number)


def _page(words: list[Sighting], sheet: Sheet, placement: Placement, number: int, unread: str | None) -> Page:
    lines = group_lines(map(_word_of(words, sheet, placement, number), words))
    return Page(number, *placement.level_size, lines, "ocr", unread, placement if placement.moves else None)
