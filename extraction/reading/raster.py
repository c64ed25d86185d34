"""Measures of a greyscale picture of a page: how large it may be, what is paper and what is ink."""

import io
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from extraction.reading.placement import Size

Mask = NDArray[np.bool_]

MAX_PIXELS = 16_000_000
# OpenCV cannot turn a picture with a side of more than 32,767 pixels.
MAX_SIDE = 20_000
# On a whitened page, what is darker than the first is ink, and what is lighter than the second is paper.
INK_LEVEL, PAPER_LEVEL = 170, 225
# How many times the contrast of a page without dark ink is raised.
PALE_GAIN = 4


class DrawnPage(NamedTuple):
    image: Image.Image
    # In points.
    size: Size
    # How many the file has.
    pages: int

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG", compress_level=3)
        return file.getvalue()


def bounded_scale(size: Size, scale: float) -> float:
    """`scale`, or less where the picture would take too much memory."""
    return min(scale, math.sqrt(MAX_PIXELS / (size[0] * size[1])), MAX_SIDE / max(size))


def whiten(image: Image.Image) -> Image.Image:
    """Divides by the brightness of the paper around each pixel, which lifts shadows and shaded rows."""
    # A cell is about two points wide.
    cell = max(1, max(image.size) // 400)
    closed = image.reduce(cell).filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.MinFilter(7))
    paper = np.asarray(closed.resize(image.size, Image.Resampling.BILINEAR), np.uint16)
    # The floor keeps the noise in black areas from growing into specks; the offset turns those areas white.
    floor = np.maximum(paper, 96)
    levels = (np.minimum(np.asarray(image), paper) + (floor - paper)) * 255 // floor
    return Image.fromarray(levels.astype(np.uint8))


def ink_share(image: Image.Image) -> float:
    """The share of a whitened page that is inked, without specks of a single pixel."""
    return float((np.asarray(image.reduce(2)) < INK_LEVEL).mean())


def darken(image: Image.Image) -> Image.Image:
    """A whitened page with pale print as ink. What is as light as paper stays paper."""
    return image.point(lambda level: min(255, max(0, INK_LEVEL + PALE_GAIN * (level - PAPER_LEVEL))))


def find_runs(flags: Mask) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The row, the start and the end of each unbroken run of flags."""
    row, place = np.nonzero(np.diff(flags, axis=1, prepend=False, append=False))
    return row[::2], place[::2], place[1::2]
