"""From a picture to a level sheet with the places that hold print, whichever way up the page lay."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np

from extraction.reading.figures import is_figure
from extraction.reading.ocr import detection, levelling, networks, places
from extraction.reading.ocr.detection import Box
from extraction.reading.ocr.erasing import RULE_LENGTH, erase_notes, erase_upright_rules, kernel
from extraction.reading.ocr.recognition import Cutting, cut_out, read_cutting
from extraction.reading.ocr.sighting import Sighting
from extraction.reading.placement import Placement
from extraction.reading.raster import INK_LEVEL, Mask, bounded_scale
from extraction.reading.rendering import Pixels

# The detector's time goes by pixels. It sees a page at the first number, and small print again at up to the second.
USUAL_PIXELS, MOST_PIXELS = 1_300_000, 3_200_000
# Font sizes in pixels. The detector joins lines below the first, does best at the second, and cuts up larger print.
SMALL_SIZE, DETECTED_SIZE, LARGE_SIZE = 10.5, 15, 24
SHEET_SIZE = 28
# A small picture is as likely a part of a page as a coarse one.
MAX_ENLARGEMENT = 1.4
# The detector finds print that leans more than this, but is less sure of where it ends.
MAX_DETECTED_DEGREES = 20
# So many places, this many font sizes of each, are read to tell whether a sheet is legible.
SAMPLES, SAMPLE_LENGTH = 6, 5
# Print of which a smaller share reads for sure may lie sideways.
LEGIBLE_SHARE = 0.3
# Below these odds of being upside down, the classifier alone is believed.
UPRIGHT_ODDS = 0.28
# Of the usual size: a smaller box is a speck or a part of a letter.
MIN_SIZE = 0.4
# Of the usual contrast. Thin strokes are paler than others.
INK_SHARE = 0.4


class _Legibility(NamedTuple):
    # How many characters were read for sure, and their share of those that were read.
    sure: float
    share: float


@dataclass(frozen=True)
class Sheet:
    # Level, and without upright rules, which would be read as ones.
    picture: Pixels
    # In the pixels of the original picture.
    placement: Placement
    places: list[Sighting]
    # The usual font size.
    size: float

    @cached_property
    def contrast(self) -> float:
        """How much darker than its paper the usual print is, out of 255."""
        longest = sorted(self.places, key=lambda place: place.left - place.right)[: 3 * SAMPLES]
        return float(np.quantile([cut_out(self.picture, place).contrast for place in longest], 0.7))

    @cached_property
    def ink(self) -> Mask:
        """Where there is print about as dark as the usual."""
        return self.darkness > INK_SHARE * self.contrast

    @cached_property
    def darkness(self) -> Pixels:
        """How much darker than the paper around it each pixel is, but for rules."""
        dark = cv2.morphologyEx(self.picture, cv2.MORPH_BLACKHAT, kernel(0.7 * self.size, 0.7 * self.size))
        rules = cv2.morphologyEx(dark, cv2.MORPH_OPEN, kernel(0, RULE_LENGTH * self.size))
        return np.asarray(cv2.subtract(dark, rules))


def find_sheet(picture: Pixels) -> Sheet | None:
    """None if the picture has no print."""
    scale = bounded_scale(picture.shape[:2], min(MAX_ENLARGEMENT, math.sqrt(USUAL_PIXELS / picture.size)))
    if not (boxes := detection.find_boxes(picture, scale)):
        return None
    lean, size = levelling.usual_lean(boxes), detection.usual_size(boxes)
    if abs(lean) > MAX_DETECTED_DEGREES or not SMALL_SIZE <= size * scale <= LARGE_SIZE:
        boxes = _find_turned(picture, lean, size)
    sheet, legibility = _right_way_up(picture, boxes, lean)
    # Columns of figures can pass for lines, but they do not read.
    if legibility.share < LEGIBLE_SHARE:
        across = lean - 90 if lean > 45 else lean + 90
        other, its = _right_way_up(picture, _find_turned(picture, across, size), across)
        sheet = other if its.share >= LEGIBLE_SHARE and its.sure > legibility.sure else sheet
    return sheet


def find_upright_sheet(picture: Pixels, scale: float) -> Sheet | None:
    """For a picture that is upright, and whose print suits the detector once it is enlarged by `scale`."""
    boxes = detection.find_boxes(picture, min(scale, math.sqrt(MOST_PIXELS / picture.size)))
    left, top, width, height = cv2.boundingRect((picture < INK_LEVEL).astype(np.uint8))
    # The detector overlooks a digit or two that stand alone.
    boxes = boxes or [Box(left + width / 2, top + height / 2, width, height, 0)] * (height > 0)
    lean = levelling.usual_lean(boxes)
    return _sheet(picture, boxes, lean if abs(lean) <= MAX_DETECTED_DEGREES else 0)


def is_mirrored(sheet: Sheet) -> bool:
    """Whether the print reads well in a mirror, and better than it does as it is."""
    mirrored = max(_legibility(sheet, 1, -1), _legibility(sheet, -1, 1))
    return mirrored.share > 0.5 and mirrored.sure > 1.1 * _legibility(sheet, 1, 1).sure


def _find_turned(picture: Pixels, lean: float, size: float) -> list[Box]:
    """The boxes that the detector finds once print of this lean and size is level, and as large as suits it."""
    way = levelling.turned(lean, (picture.shape[1], picture.shape[0]))
    scale = bounded_scale(way.level_size, min(DETECTED_SIZE / size, math.sqrt(MOST_PIXELS / math.prod(way.level_size))))
    again = []
    for x, y, length, size, degrees in detection.find_boxes(levelling.level_picture(picture, way, scale), 1):
        again.append(Box(*way.shown_point(x / scale, y / scale), length / scale, size / scale, degrees + lean))
    return again


def _right_way_up(picture: Pixels, boxes: list[Box], lean: float) -> tuple[Sheet | None, _Legibility]:
    sheet = _sheet(picture, boxes, lean)
    if sheet and _is_upside_down(sheet):
        sheet = _sheet(picture, boxes, lean + 180)
    return sheet, _legibility(sheet, 1, 1) if sheet else _Legibility(0, 0)


def _sheet(picture: Pixels, boxes: list[Box], lean: float) -> Sheet | None:
    if not boxes:
        return None
    placement = levelling.find_placement(boxes, lean, (picture.shape[1], picture.shape[0]))
    size = detection.usual_size(boxes)
    scale = bounded_scale(placement.level_size, SHEET_SIZE / size)
    level, size = levelling.level_picture(picture, placement, scale), size * scale
    erase_upright_rules(level, size)
    along = []
    for box in boxes:
        x, y = placement.level_point(box.x, box.y)
        box = Box(x * scale, y * scale, box.length * scale, box.size * scale, box.degrees - placement.degrees)
        if box.size >= MIN_SIZE * size and levelling.runs_along(box, 0) and not box.is_upright:
            along.append(box)
    found = [places.measured(level, *box[:4]) for box in along]
    if not found:
        return None
    size = places.usual_size(found)
    sheet = Sheet(level, placement, places.evened(found, size), size)
    # A new sheet measures its ink again.
    return replace(sheet) if erase_notes(level, sheet.ink.astype(np.uint8), sheet.places, size) else sheet


def _samples(sheet: Sheet, count: int) -> list[Cutting]:
    """The beginnings of places from all over the sheet."""
    wide = [place for place in places.joined(sheet.places) if place.right - place.left > 2 * place.size] or sheet.places
    chosen = [wide[at] for at in sorted({round(at) for at in np.linspace(0, len(wide) - 1, count)})]
    return [
        cut_out(sheet.picture, replace(at, right=min(at.right, at.left + SAMPLE_LENGTH * at.size))) for at in chosen
    ]


def _is_upside_down(sheet: Sheet) -> bool:
    """The classifier takes Thai for Latin on its head. Digits read either way, but their points and commas do not."""
    size = networks.CLASSIFIED_WIDTH, networks.STRIP_HEIGHT
    odds = [networks.upside_down_odds(detection.resized(each.pixels, *size)) for each in _samples(sheet, 3 * SAMPLES)]
    if fmean(odds) < UPRIGHT_ODDS:
        return False
    upright, turned = (
        sum(len(word.text) > 3 and is_figure(word.text) for word in _read_samples(sheet, 3 * SAMPLES, way, way))
        for way in (1, -1)
    )
    return turned > upright if turned != upright else fmean(odds) > 0.5


def _read_samples(sheet: Sheet, count: int, down: int, across: int) -> list[Sighting]:
    """Flipped where a direction is -1."""
    flipped = [each._replace(pixels=each.pixels[::down, ::across].copy()) for each in _samples(sheet, count)]
    return [word for cutting in flipped for word in read_cutting(cutting)]


def _legibility(sheet: Sheet, down: int, across: int) -> _Legibility:
    words = _read_samples(sheet, SAMPLES, down, across)
    sure = sum(len(word.text) * (word.confidence / 100) ** 4 for word in words)
    return _Legibility(sure, sure / max(1, sum(len(word.text) for word in words)))
