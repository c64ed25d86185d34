"""Print that the detector passed over, found by its ink: a lone digit, the end of an amount, a minus sign.

The detector also loses short words that stand close above each other, as a date does that is wrapped in its cell.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from extraction.reading.figures import is_amount
from extraction.reading.ocr.erasing import kernel
from extraction.reading.ocr.places import measured
from extraction.reading.ocr.recognition import View, read_place
from extraction.reading.ocr.sheet import INK_SHARE, Sheet
from extraction.reading.ocr.sighting import CAP_HEIGHT, Sighting, least_confidence, text_of
from extraction.reading.raster import find_runs

# The distances below are in font sizes.
# Marks this near to each other are read together, and a dash this near to a word is part of it.
JOINING_GAP, TOUCHING_GAP = 0.45, 0.26
# The least and the greatest height of a run of characters. One that is narrower than the last is left of a rule.
MIN_HEIGHT, MAX_HEIGHT, MIN_WIDTH = 0.5, 1.25, 0.2
# The least and the greatest length of a dash, its greatest thickness, and how low and how high it may lie.
MIN_DASH, MAX_DASH, DASH_THICKNESS, DASH_HEIGHTS = 0.2, 1.1, 0.2, (0.14, 0.5)
# How much longer a place may get at each end.
MAX_GROWTH = 10
# A dash further from an amount is not its sign, and may be a speck.
SIGN_REACH = 6
MIN_CONFIDENCE = 85
# A page with more is covered in a pattern.
MAX_RUNS = 120

# Icons are read as symbols, or as Chinese.
_TEXT = re.compile(r"[ -ɏ€]*[0-9A-Za-z$€£¥+][ -ɏ€]*")


class _Mark(NamedTuple):
    """A box around ink, in pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def is_text(self, size: float) -> bool:
        return MIN_HEIGHT <= (self.bottom - self.top) / size <= MAX_HEIGHT and self.right - self.left > MIN_WIDTH * size

    def is_dash(self, size: float) -> bool:
        width, height = (self.right - self.left) / size, (self.bottom - self.top) / size
        return height <= DASH_THICKNESS and max(MIN_DASH, 1.7 * height) <= width <= MAX_DASH


def whole(sheet: Sheet, place: Sighting) -> Sighting:
    """The place, as long as the run of ink that it lies on. The ink is measured by its own, since a row may be grey."""
    left, right, reach = max(0, round(place.left)), round(place.right), round(MAX_GROWTH * place.size)
    top, start = round(place.baseline - CAP_HEIGHT * place.size), max(0, left - reach)
    band = sheet.darkness[max(0, top) : max(0, round(place.baseline)), start : max(0, right + reach)]
    darkness = band.max(axis=0, initial=0)
    is_inked = darkness > INK_SHARE * darkness[left - start : right - start].max(initial=0)
    is_inked[left - start : right - start] = True
    _, lefts, rights = find_runs(is_inked[None])
    for before, after in zip(rights[:-1].tolist(), lefts[1:].tolist(), strict=True):
        is_inked[before:after] = after - before <= JOINING_GAP * place.size
    _, lefts, rights = find_runs(is_inked[None])
    own = [(a, b) for a, b in zip((start + lefts).tolist(), (start + rights).tolist(), strict=True) if a <= left < b]
    return replace(place, left=own[0][0], right=own[0][1]) if own else place


def with_leftovers(sheet: Sheet, words: list[Sighting]) -> list[Sighting]:
    """`words`, and what else reads well or is the sign of an amount."""
    words, size = list(words), sheet.size
    marks = list(_marks(sheet, words))
    for mark in [mark for mark in marks if mark.is_text(size)][:MAX_RUNS]:
        place = measured(sheet.picture, (mark.left + mark.right) / 2, mark.middle, mark.right - mark.left, size)
        read = read_place(sheet.picture, replace(place, size=size), View(0.9))
        if _TEXT.fullmatch(text_of(read)) and least_confidence(read) >= MIN_CONFIDENCE:
            words += [word for word in read if not any(_is_near(word, other, 0) for other in words)]
    for mark in (mark for mark in marks if mark.is_dash(size)):
        _add_dash(words, mark, size)
    return words


def _marks(sheet: Sheet, words: Sequence[Sighting]) -> Iterator[_Mark]:
    """The ink that belongs to none of the words."""
    ink, size = sheet.ink.astype(np.uint8), sheet.size
    for word in words:
        baseline = word.baseline + word.sag
        top, bottom = round(baseline - (CAP_HEIGHT + 0.15) * word.size), round(baseline + 0.25 * word.size)
        ink[max(0, top) : max(0, bottom), max(0, round(word.left) - 2) : max(0, round(word.right) + 2)] = 0
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, kernel(0, JOINING_GAP * size))
    for outline in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        # Two specks side by side are no dash.
        if height > DASH_THICKNESS * size or ink[top : top + height, left : left + width].any(axis=0).all():
            yield _Mark(left, top, left + width, top + height)


def _add_dash(words: list[Sighting], mark: _Mark, size: float) -> None:
    line = [word for word in words if DASH_HEIGHTS[0] < (word.baseline - mark.middle) / size < DASH_HEIGHTS[1]]
    if not line:
        return
    dash = Sighting("-", mark.left, mark.right, line[0].baseline, size, MIN_CONFIDENCE)
    if not any(is_amount(word.text) and _is_near(word, dash, SIGN_REACH) for word in line):
        return
    word = next((word for word in line if _is_near(word, dash, TOUCHING_GAP)), None)
    if word is None:
        words.append(dash)
    elif dash.left < word.left:
        words[words.index(word)] = replace(word, text="-" + word.text.lstrip("-–—−"), left=dash.left)
    else:
        words[words.index(word)] = replace(word, text=word.text.rstrip("-–—−") + "-", right=dash.right)


def _is_near(word: Sighting, other: Sighting, sizes: float) -> bool:
    gap = max(word.left - other.right, other.left - word.right)
    return gap < sizes * other.size and abs(word.baseline - other.baseline) < 0.85 * word.size
