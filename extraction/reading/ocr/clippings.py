"""The pictures of a page's figures, which are kept so that they can be read again if the sums fail."""

import io
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from extraction.reading.document import Clipping, Line, Word
from extraction.reading.glyphs import ASCENT
from extraction.reading.ocr import tesseract
from extraction.reading.ocr.recognition import View, cut_out, read_place
from extraction.reading.ocr.rereading import find_figures, isolated
from extraction.reading.ocr.sighting import Phrase, Sighting, least_confidence, text_of
from extraction.reading.rendering import Pixels

# Larger than the views that the figure has been seen in, and with other margins.
VIEWS = (View(1, 0.6), View(1.25, 1.3), View(1.6), View(1.7, 2))
# In font sizes: the bare space that a character has on each side of its ink.
BEARING = 0.03


def as_word(sighting: Sighting, points: float, font_scale: float, page: int) -> Word:
    """The word on a page with so many `points` to the pixel, in a box such as typed text has."""
    size = font_scale * sighting.size
    top = sighting.baseline - ASCENT * size
    box = sighting.left - BEARING * size, top, sighting.right + BEARING * size, top + size
    left, top, right, bottom = (round(edge * points, 2) for edge in box)
    return Word(sighting.text, left, top, right, bottom, page)


def clip_figures(
    picture: Pixels, sightings: Sequence[Sighting], word_of: Callable[[Sighting], Word]
) -> tuple[Clipping, ...]:
    clippings = []
    for figure in find_figures(sightings):
        area, place, _ = isolated(picture, figure, sightings)
        Image.fromarray(area).save(jpeg := io.BytesIO(), "JPEG", quality=88)
        words = tuple(map(word_of, figure))
        at = place.left, place.right, place.baseline, place.size
        clippings.append(Clipping(words, least_confidence(figure), jpeg.getvalue(), at))
    return tuple(clippings)


def read_again(clippings: Sequence[Clipping]) -> list[Counter[Line]]:
    """For each clipping, its readings and how often each came: in each of `VIEWS`, and by Tesseract if it is there."""
    areas = [(np.asarray(Image.open(io.BytesIO(each.jpeg))), Sighting("", *each.place)) for each in clippings]
    seconds = tesseract.read_figures([cut_out(*area) for area in areas])
    found = []
    for clipping, (area, place), second in zip(clippings, areas, seconds, strict=True):
        readings = [reading for reading in [*(read_place(area, place, view) for view in VIEWS), second] if reading]
        lines = {text_of(reading): _put_back(reading, place, clipping) for reading in readings}
        lines[" ".join(word.text for word in clipping.words)] = clipping.words
        found.append(Counter(lines[text_of(reading)] for reading in readings))
    return found


def _put_back(reading: Phrase, place: Sighting, clipping: Clipping) -> Line:
    first = clipping.words[0]
    points = (clipping.words[-1].right - first.left) / max(1, place.right - place.left)
    moved = (replace(word, left=word.left - place.left, right=word.right - place.left) for word in reading)
    return tuple(
        first._replace(text=word.text, left=first.left + word.left * points, right=first.left + word.right * points)
        for word in moved
    )
