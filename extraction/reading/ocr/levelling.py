"""Working out from its lines of print how a page is turned, tilted and bent, and undoing that."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from extraction.reading.ocr.detection import Box, resized, usual_size
from extraction.reading.placement import Placement, Size, Term
from extraction.reading.rendering import Pixels

Numbers = NDArray[np.float64]

# Print that leans more than this against the page is a stamp, a watermark or a note in the margin.
MAX_LEAN_DEGREES = 12
# The powers of x and y that make up how far a point has sunk: by skew alone, and by perspective and bent paper too.
SKEW, BEND = [(1, 0)], [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (1, 2), (3, 1), (4, 0)]
# In font sizes: the widest gaps over which neighbours are joined into rows, round by round.
REACHES = (0, 6, 15, 30, 100, 100)
# In font sizes: neighbours that differ in height by the first are in two rows. Those of a row scatter by the second.
MAX_STEP, SCATTER = 0.5, 0.1
# A page counts as flat unless undoing its distortion lines up this many times as much, and it has so many boxes.
MIN_GAIN, MIN_BOXES = 1.12, 12
# The slopes by which columns may lean and spread.
_SLANTS = np.array(sorted(np.arange(-24, 25) / 200, key=abs))
# The picture is mapped exactly at points this many pixels apart.
_MESH = 16


def usual_lean(boxes: Sequence[Box]) -> float:
    """The clockwise lean in degrees of most of the print, from -45 to 135."""
    long = [box for box in boxes if box.is_long]
    if not long:
        return 0
    leans, lengths = [(box.degrees + 45) % 180 - 45 for box in long], [box.length for box in long]
    return float(np.quantile(leans, 0.5, weights=lengths, method="inverted_cdf"))


def runs_along(box: Box, degrees: float) -> bool:
    return not box.is_long or abs((box.degrees - degrees + 90) % 180 - 90) <= MAX_LEAN_DEGREES


def turned(degrees: float, size: Size) -> Placement:
    """For a flat page of `size`, on a canvas that holds all of it."""
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    return Placement(degrees, (size[0] * cos + size[1] * sin, size[0] * sin + size[1] * cos), size)


def find_placement(boxes: list[Box], degrees: float, size: Size) -> Placement:
    """How the level page lies in a picture of `size`, whose print leans by about `degrees`."""
    boxes = [box for box in boxes if runs_along(box, degrees)]
    if not boxes:
        return turned(degrees, size)
    (skew,), flatness = _Rows(boxes, turned(degrees, size)).fit(SKEW)
    degrees += math.degrees(math.atan(skew.factor))
    square = 90 * round(degrees / 90)
    flat = turned(degrees if abs(degrees - square) > 0.08 else square, size)
    if len(boxes) < MIN_BOXES:
        return flat
    rows = _Rows(boxes, flat)
    bend, straightness = rows.fit(BEND)
    return replace(flat, sunk=bend if straightness > MIN_GAIN * flatness else (), slid=rows.slant())


def level_picture(picture: Pixels, placement: Placement, scale: float) -> Pixels:
    """The level page, enlarged by `scale`. `placement` is in the pixels of `picture`."""
    shrink = scale if scale < 0.7 else 1
    source = resized(picture, picture.shape[1] * shrink, picture.shape[0] * shrink) if shrink < 1 else picture
    width, height = (max(1, round(side * scale)) for side in placement.level_size)
    # The mesh reaches beyond the page, since OpenCV does not extrapolate.
    columns, rows = width // _MESH + 3, height // _MESH + 3
    xs, ys = np.meshgrid(*((np.arange(count) - 0.5) * _MESH / scale for count in (columns, rows)))
    across, down = (
        cv2.resize((mesh * shrink - 0.5).astype(np.float32), None, fx=_MESH, fy=_MESH)[_MESH:, _MESH:][:height, :width]
        for mesh in placement.shown_point(xs, ys)
    )
    return np.asarray(cv2.remap(source, across, down, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE))


class _Rows:
    """The boxes on the page as `flat` turns it, measured from its middle in the unit of its distortion."""

    def __init__(self, boxes: list[Box], flat: Placement) -> None:
        x, y, length, size, degrees = np.array(boxes).T
        x, y = flat.level_point(x, y)
        self.x, self.y = (x - flat.level_size[0] / 2) / flat.unit, (y - flat.level_size[1] / 2) / flat.unit
        self.length, self.size = length / flat.unit, usual_size(boxes) / flat.unit
        self.slope = np.tan(np.radians(degrees - flat.degrees))
        self.is_long = length > 2.5 * size

    def fit(self, powers: Sequence[tuple[int, int]]) -> tuple[tuple[Term, ...], float]:
        """The terms that best level each box and each pair of neighbours, and how well the pairs then line up."""

        def terms(x: Numbers, y: Numbers) -> Numbers:
            return np.array([x**across * y**down for across, down in powers]).T

        x, y, half = self.x[self.is_long], self.y[self.is_long], self.length[self.is_long] / 2
        own, rises = terms(x + half, y) - terms(x - half, y), 2 * half * self.slope[self.is_long]
        at, factors = terms(self.x, self.y), np.zeros(len(powers))
        # Where the print says little, the higher powers stay small.
        stiffness = np.diag([0.0001 if sum(power) < 2 else 0.001 * sum(power) ** 2 for power in powers])
        for reach in REACHES:
            first, second = self._neighbours(self.y - at @ factors, reach)
            given = np.concatenate([own, at[second] - at[first]])
            wanted = np.concatenate([rises, self.y[second] - self.y[first]])
            weights = np.ones(len(wanted)) if not reach else self._agreement(wanted - given @ factors, 3 * SCATTER)
            for _ in range(4):
                factors = np.linalg.solve((given.T * weights) @ given + stiffness, (given.T * weights) @ wanted)
                weights = self._agreement(wanted - given @ factors, 2 * SCATTER)
        lined_up = self._agreement((wanted - given @ factors)[len(rises) :], SCATTER).sum()
        return tuple(Term(factor, *power) for factor, power in zip(factors.tolist(), powers, strict=True)), lined_up

    def slant(self) -> tuple[Term, ...]:
        """The terms that make columns upright: the edges of their boxes then fall into the sharpest heaps."""
        leans, spreads = (each.reshape(-1, 1) for each in np.meshgrid(_SLANTS, _SLANTS))
        sharpness = np.zeros(len(leans))
        for edge in (self.x - self.length / 2, self.x + self.length / 2):
            # Two sets of bins that overlap, so that no heap is cut in two.
            for shift in (0, 0.5):
                places = 2 * (edge - self.y * (leans + spreads * edge)) / self.size + shift
                bins = np.sort(np.floor(places), axis=1)
                starts = np.where(np.diff(bins, prepend=np.nan) != 0, np.arange(len(edge)), 0)
                sharpness += (np.arange(len(edge)) - np.maximum.accumulate(starts, axis=1)).sum(axis=1)
        best = int(sharpness.argmax())
        if sharpness[best] <= MIN_GAIN * sharpness[0] + 4 * MIN_BOXES:
            return ()
        return Term(float(leans[best, 0]), 0, 1), Term(float(spreads[best, 0]), 1, 1)

    def _neighbours(self, levels: Numbers, reach: float) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Each box that has one, and the next to its right at about its level within `reach` font sizes."""
        gaps = (self.x - self.length / 2)[None] - (self.x + self.length / 2)[:, None]
        is_near = (np.abs(levels[None] - levels[:, None]) < MAX_STEP * self.size) & (gaps < reach * self.size)
        gaps = np.where(is_near & (self.x[None] > self.x[:, None]), gaps, np.inf)
        first = np.flatnonzero(np.isfinite(gaps.min(axis=1)))
        return first, gaps.argmin(axis=1)[first]

    def _agreement(self, errors: Numbers, tolerance: float) -> Numbers:
        return 1 / (1 + (errors / (tolerance * self.size)) ** 2) ** 2
