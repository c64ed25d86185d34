"""Finding where a picture has lines of print, and which way each runs."""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from extraction.reading.ocr import networks
from extraction.reading.rendering import Pixels

# Documents are read side by side already.
cv2.setNumThreads(0)

# The odds from which a pixel belongs to a line's core, and the least that a core has on average.
CORE_ODDS, MIN_MEAN_ODDS = 0.3, 0.5
# A core is grown by this many times its area over its outline, which undoes how the network was taught to shrink lines.
GROWTH = 1.6
# How many font sizes a grown core is high.
BOX_HEIGHT = 1.25
# The network sees bands of about so many pixels, which bounds its memory, with so many rows of the next ones around.
BAND_PIXELS, OVERLAP = 600_000, 24
# Out of 255: a smaller step from left to right is no stroke. In pixels: a longer edge is a rule or that of the paper.
MIN_STEP, MAX_STROKE = 14, 61
# How many pixels of bare paper the network sees around print.
SURROUND = 14


class Box(NamedTuple):
    """A run of print: its middle and extent in pixels, and the clockwise lean of its longer side, from -90 to 90."""

    x: float
    y: float
    length: float
    size: float
    degrees: float

    @property
    def is_long(self) -> bool:
        """Whether its lean can be told."""
        return self.length > 2.5 * self.size

    @property
    def is_upright(self) -> bool:
        """Whether it is too high for its width to be a character of a level line."""
        return self.length > 1.6 * self.size and abs(math.sin(math.radians(self.degrees))) > 0.7


def find_boxes(picture: Pixels, scale: float) -> list[Box]:
    """The boxes in the pixels of `picture`, which the network sees enlarged by `scale`."""
    seen = resized(picture, picture.shape[1] * scale, picture.shape[0] * scale)
    odds = _text_odds(seen)
    _, labels, extents, _ = cv2.connectedComponentsWithStats((odds > CORE_ODDS).astype(np.uint8), connectivity=4)
    boxes = []
    for label, (left, top, columns, rows, area) in enumerate(extents.tolist()[1:], 1):
        window = np.s_[top : top + rows, left : left + columns]
        ys, xs = np.nonzero(labels[window] == label)
        weights = odds[window][ys, xs]
        if area > 4 and weights.mean() >= MIN_MEAN_ODDS:
            x, y, length, size, degrees = _box(np.array([xs + left, ys + top]) + 0.5, weights)
            boxes.append(Box(x / scale, y / scale, length / scale, size / scale, degrees))
    return boxes


def usual_size(boxes: list[Box]) -> float:
    """The font size of most of the print."""
    sizes, lengths = [box.size for box in boxes], [box.length for box in boxes]
    return float(np.quantile(sizes, 0.5, weights=lengths, method="inverted_cdf"))


def resized(picture: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    is_smaller = size[0] * size[1] < 0.8 * picture.size
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA if is_smaller else cv2.INTER_CUBIC))


def _text_odds(picture: Pixels) -> networks.Odds:
    """The network's time goes by pixels, so it is not shown the rows and columns that are bare paper."""
    smooth = cv2.blur(picture, (3, 3))
    edges = (cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8)) >= MIN_STEP).astype(np.uint8)
    long = cv2.morphologyEx(
        cv2.dilate(edges, np.ones((1, 5), np.uint8)), cv2.MORPH_OPEN, np.ones((MAX_STROKE, 1), np.uint8)
    )
    strokes = cv2.erode(edges, np.ones((3, 1), np.uint8)) > long
    rows, columns = (
        np.flatnonzero(
            cv2.dilate((strokes.sum(axis=axis) > 2).astype(np.uint8), np.ones((2 * SURROUND + 1, 1), np.uint8))
        )
        for axis in (1, 0)
    )
    odds = np.zeros(picture.shape, np.float32)
    bands = math.ceil(rows.size * columns.size / BAND_PIXELS)
    for start, end in pairwise(np.linspace(0, rows.size, bands + 1).astype(int).tolist()):
        above = min(start, OVERLAP)
        band = picture[rows[start - above : end + OVERLAP]][:, columns]
        found = networks.text_odds(np.pad(band, [(0, -side % networks.TILE) for side in band.shape], "edge"))
        odds[np.ix_(rows[start:end], columns)] = found[above : above + end - start, : columns.size]
    return odds


def _box(points: networks.Odds, weights: networks.Odds) -> Box:
    middle = np.average(points, axis=1, weights=weights)
    (xx, xy), (_, yy) = np.cov(points, aweights=weights)
    turn = math.atan2(2 * xy, xx - yy) / 2
    direction = np.array([math.cos(turn), math.sin(turn)])
    along = direction @ (points - middle[:, None])
    length = float(np.ptp(along)) + 1
    thickness = len(weights) / length
    growth = GROWTH * length * thickness / (length + thickness)
    x, y = (middle + direction * (along.min() + along.max()) / 2).tolist()
    return Box(x, y, length + 0.7 * growth, (thickness + growth) / BOX_HEIGHT, math.degrees(turn))
