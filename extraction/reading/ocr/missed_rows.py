"""Finding the rows of a scanned table that OCR passed over.

A line that is grey, smudged or struck out may yield no word, and two such rows may cancel in the sums.
"""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from extraction.reading.figures import is_amount
from extraction.reading.glyphs import ASCENT, Flags
from extraction.reading.ocr.detection import resized
from extraction.reading.ocr.erasing import kernel
from extraction.reading.ocr.places import in_lines, measured
from extraction.reading.ocr.recognition import View, read_place
from extraction.reading.ocr.sheet import Sheet
from extraction.reading.ocr.sighting import Phrase, Sighting, mean_confidence
from extraction.reading.raster import find_runs

# Of the usual contrast, beyond the paper's grain. A band darker than the first may be print; lighter than the second,
# it may be the sheet's back.
PALE_SHARE, DARK_SHARE = 0.03, 0.1
# The picture is shrunk by this factor, which evens out the grain of the paper.
SHRINK = 3
# In font sizes: the least and the greatest height of a row's ink, and how far beyond the amounts rows may go on.
MIN_HEIGHT, MAX_HEIGHT, TABLE_MARGIN = 0.5, 2, 3
# In font sizes: the gap that is left in a row that was struck out, once the stroke has been erased as a rule.
MAX_CUT = 0.3
# In font sizes: how wide the start of a row is taken to be, and how much ink it and the amount need from left to right.
START_WIDTH, MIN_INK_WIDTH = 3, 1
# In font sizes: what is dark over a greater width is no date and no amount.
MAX_CELL_WIDTH = 12
# A band that has ink along more of the table's width is a dotted rule or a tint.
MAX_FILL = 0.9
# A line without an amount is nonsense below the first confidence. A missed row is taken from the second on.
NONSENSE_CONFIDENCE, READ_CONFIDENCE = 60, 85


class MissedRow(NamedTuple):
    """A band of the level picture, in pixels."""

    top: int
    bottom: int
    is_dark: bool

    def holds(self, word: Sighting) -> bool:
        """Whether the middle of the word's height lies in the band."""
        return self.top <= word.baseline - 0.3 * word.size <= self.bottom


def read_missed_rows(sheet: Sheet, sightings: list[Sighting]) -> tuple[list[Sighting], list[MissedRow]]:
    """The words with those of the missed rows that can be read by themselves, and the rows that stay in doubt."""
    illegible = []
    for row in _find(sheet, sightings):
        reading = _read(sheet, row)
        if mean_confidence(reading) < READ_CONFIDENCE:
            illegible += [row] if row.is_dark else []
        elif any(is_amount(word.text) for word in reading):
            sightings = in_lines([*(word for word in sightings if not row.holds(word)), *reading])
    return sightings, _among_amounts(illegible, sightings)


def _among_amounts(rows: list[MissedRow], sightings: Sequence[Sighting]) -> list[MissedRow]:
    """The rows with an amount, or another of them, both above and below. A heading in another script has words."""
    amounts = [word for word in sightings if is_amount(word.text)] if rows else []
    is_row = {
        word.baseline: False
        for word in sightings
        if any(word.left < amount.right and amount.left < word.right for amount in amounts)
        and not any(row.holds(word) for row in rows)
    }
    is_row |= dict.fromkeys([*(amount.baseline for amount in amounts), *(row.top for row in rows)], True)
    levels = sorted(is_row)
    inner = {
        at for above, at, below in zip(levels, levels[1:], levels[2:], strict=False) if is_row[above] and is_row[below]
    }
    return [row for row in rows if row.top in inner]


def _find(sheet: Sheet, sightings: Sequence[Sighting]) -> list[MissedRow]:
    """Bands between the lines that were read, with ink both where rows start and where their amounts stand."""
    lines = [list(line) for _, line in groupby(sightings, key=attrgetter("baseline"))]
    rows = [line for line in lines if any(is_amount(word.text) for word in line[1:])]
    if len(rows) < 2:
        return []
    size, levels = median(row[0].size for row in rows), _darkness(sheet)
    start = median(row[0].left for row in rows)
    amounts = [word for row in rows for word in row[1:] if is_amount(word.text)]
    starts = levels[:, _covered([(start, start + START_WIDTH * size)], levels.shape[1])]
    ends = levels[:, _covered([(word.left, word.right) for word in amounts], levels.shape[1])]
    across = levels[:, _covered([(start, max(start + size, *(word.right for word in amounts)))], levels.shape[1])]
    is_read = _covered([_height(line) for line in lines if line in rows or _is_sense(line)], len(levels))
    first, last = min(row[0].baseline for row in rows), max(row[0].baseline for row in rows)

    found = []
    for top, bottom in _unread_bands((ends > 2 * PALE_SHARE).sum(axis=1) > 1, is_read, MAX_CUT * size / SHRINK):
        is_placed = first - TABLE_MARGIN * size < SHRINK * bottom and SHRINK * top < last + TABLE_MARGIN * size
        if not is_placed or not MIN_HEIGHT <= SHRINK * (bottom - top) / size <= MAX_HEIGHT:
            continue
        shades = [part[top:bottom].mean(axis=0) for part in (starts, ends)]
        is_inked, is_dark = (
            all(SHRINK * (part > level).sum() >= MIN_INK_WIDTH * size for part in shades)
            for level in (PALE_SHARE, DARK_SHARE)
        )
        is_rule = (across[top:bottom].max(axis=0, initial=0) > 2 * PALE_SHARE).mean() > MAX_FILL
        if is_inked and not is_rule:
            found.append(MissedRow(SHRINK * (top - 1), SHRINK * (bottom + 1), is_dark))
    return found


def _darkness(sheet: Sheet) -> NDArray[np.float32]:
    """How dark each pixel of the shrunk sheet is, as a share of its print. A smudge counts, but no rule or tint."""
    height, width = sheet.picture.shape
    small, size = resized(sheet.picture, width / SHRINK, height / SHRINK), sheet.size / SHRINK
    dark = cv2.morphologyEx(small, cv2.MORPH_BLACKHAT, kernel(MAX_HEIGHT * size, 0))
    dark = cv2.morphologyEx(dark, cv2.MORPH_TOPHAT, kernel(0, MAX_CELL_WIDTH * size))
    grain = 2 * np.median(dark[::4, ::4])
    return np.asarray((dark - np.float32(grain)) / np.float32(max(1, sheet.contrast)), np.float32)


def _unread_bands(is_inked: Flags, is_read: Flags, max_gap: float) -> list[tuple[int, int]]:
    """The top and the bottom of each run of inked rows of pixels that is no part of a line that was read."""
    bands: list[tuple[int, int]] = []
    _, tops, bottoms = find_runs(is_inked[None])
    for top, bottom in zip(tops.tolist(), bottoms.tolist(), strict=True):
        if not is_read[top:bottom].any():
            bands.append((bands.pop()[0] if bands and top - bands[-1][1] <= max_gap else top, bottom))
    return bands


def _is_sense(line: Phrase) -> bool:
    return mean_confidence(line) >= NONSENSE_CONFIDENCE


def _height(line: Phrase) -> tuple[float, float]:
    """From top to bottom, the middle of the line's ink at its right end."""
    baseline = line[-1].baseline + line[-1].sag
    return baseline - ASCENT * line[-1].size / 2, baseline


def _covered(spans: Sequence[tuple[float, float]], length: int) -> Flags:
    """Which rows or columns of the shrunk picture lie in one of these spans of the whole one."""
    covered = np.zeros(length, np.bool_)
    for start, end in spans:
        covered[max(0, round(start / SHRINK)) : max(0, round(end / SHRINK))] = True
    return covered


def _read(sheet: Sheet, row: MissedRow) -> Phrase:
    """The band from one edge of the sheet to the other."""
    width = sheet.picture.shape[1]
    return read_place(
        sheet.picture, measured(sheet.picture, width / 2, (row.top + row.bottom) / 2, width, sheet.size), View(0.8)
    )
