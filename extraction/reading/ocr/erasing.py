"""Painting out what runs up a level page, and would be read into its rows: rules, and small print in the margins."""

from collections.abc import Sequence

import cv2
import numpy as np

from extraction.reading.ocr.places import measured
from extraction.reading.ocr.recognition import cut_out, read_cutting
from extraction.reading.ocr.sighting import Sighting, mean_confidence, text_of
from extraction.reading.raster import find_runs
from extraction.reading.rendering import Pixels

# The distances below are in font sizes.
# An unbroken stroke of this length is a rule.
RULE_LENGTH = 2.6
# A note's marks are no further apart than the first. Its least length, its greatest width, and how much of it is read.
NOTE_GAP, NOTE_LENGTH, NOTE_WIDTH, SAMPLE_LENGTH = 0.55, 3, 1.2, 12
# Marks nearer than this from left to right belong to one word.
LETTER_GAP = 0.2
# Rows are at least the first apart. In a note, wider gaps and the lines that cross it take less than the shares.
ROW_GAP, MAX_GAP_SHARE, MAX_CROSSED_SHARE = 0.26, 0.2, 0.3
NOTE_CONFIDENCE = 60
MAX_NOTES = 12


def erase_upright_rules(level: Pixels, size: float) -> None:
    paper = cv2.morphologyEx(level, cv2.MORPH_CLOSE, kernel(0.3 * size, 0.3 * size))
    # Widened first, since a rule on a photo wanders by a pixel or two.
    thin = cv2.dilate(cv2.subtract(paper, level), kernel(0, 3))
    rules = cv2.morphologyEx(thin, cv2.MORPH_OPEN, kernel(RULE_LENGTH * size, 0))
    level[:] = cv2.min(cv2.add(level, rules), paper)


def erase_notes(level: Pixels, ink: Pixels, places: Sequence[Sighting], size: float) -> bool:
    """Paints out the lines of print that run up or down the page. Whether there were any."""
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, kernel(NOTE_GAP * size, LETTER_GAP * size))
    boxes = map(cv2.boundingRect, cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])
    tall = [box for box in boxes if box[3] > NOTE_LENGTH * size and LETTER_GAP * size < box[2] < NOTE_WIDTH * size]
    tall = [box for box in tall if not _is_of_rows(box, ink, places, size)]
    is_erased = False
    for left, top, width, height in sorted(tall, key=lambda box: -box[3])[:MAX_NOTES]:
        columns = slice(max(0, left - 3), left + width + 3)
        area = level[max(0, top - 3) : top + height + 3, columns]
        if _reads_from_the_side(area[: round(SAMPLE_LENGTH * size)]):
            area[:], is_erased = np.percentile(area, 75), True
    return is_erased


def kernel(height: float, width: float) -> Pixels:
    """A box for OpenCV's filters, with a pixel in its middle."""
    return np.ones((round(height) | 1, round(width) | 1), np.uint8)


def _is_of_rows(box: Sequence[int], ink: Pixels, places: Sequence[Sighting], size: float) -> bool:
    """Whether the box holds a character from each of several close rows, which the network reads from the side too."""
    left, top, width, height = box
    _, starts, ends = find_runs(np.asarray(~ink[top : top + height, left : left + width].any(axis=1))[None])
    gaps = ends - starts
    crossing = [
        place.size
        for place in places
        if place.right - place.left > 2 * size and place.left < left + width / 2 < place.right
        if top < place.baseline < top + height + size / 2
    ]
    return bool(
        gaps[gaps > ROW_GAP * size].sum() > MAX_GAP_SHARE * height or sum(crossing) > MAX_CROSSED_SHARE * height
    )


def _reads_from_the_side(area: Pixels) -> bool:
    for turns in (-1, 1):
        strip = np.pad(np.rot90(area, turns), area.shape[1] // 2, constant_values=int(np.percentile(area, 75)))
        height, width = strip.shape
        words = read_cutting(cut_out(strip, measured(strip, width / 2, height / 2, width, height / 2)))
        if mean_confidence(words) >= NOTE_CONFIDENCE and len(text_of(words)) > 3:
            return True
    return False
