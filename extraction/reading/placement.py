"""The way between a page that was made level for reading and the page as it is shown."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

Box = tuple[float, float, float, float]
Size = tuple[float, float]
# A number, or an array of them.
Coordinate = Any


class Term(NamedTuple):
    """A part of a distortion: `factor` times x to the power of `across` times y to the power of `down`."""

    factor: float
    across: int
    down: int


@dataclass(frozen=True)
class Placement:
    """The level page is shown distorted, and then turned clockwise by `degrees`; the two share their centre."""

    degrees: float
    level_size: Size
    shown_size: Size
    # How far perspective and bent paper have moved a point down and to the right, by where it lies from the centre.
    sunk: tuple[Term, ...] = ()
    slid: tuple[Term, ...] = ()

    @property
    def unit(self) -> float:
        """The length in which the distortion is measured."""
        return max(self.level_size) / 2

    @property
    def moves(self) -> bool:
        return bool(self.degrees or self.sunk or self.slid)

    def shown(self, box: Box) -> Box:
        """The smallest box on the page as shown that holds `box` of the level page."""
        left, top, right, bottom = box
        xs, ys = zip(*(self.shown_point(x, y) for x in (left, right) for y in (top, bottom)), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def shown_point(self, x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        """Where a point of the level page is shown."""
        level = x, y = x - self.level_size[0] / 2, y - self.level_size[1] / 2
        # The distortion is slight, so each step comes several times nearer.
        for _ in range(4 if self.sunk or self.slid else 0):
            x, y = level[0] + self._shift(self.slid, x, y), level[1] + self._shift(self.sunk, x, y)
        x, y = _turned(x, y, self.degrees)
        return x + self.shown_size[0] / 2, y + self.shown_size[1] / 2

    def level_point(self, x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        """Where a point of the page as shown lies on the level page."""
        x, y = _turned(x - self.shown_size[0] / 2, y - self.shown_size[1] / 2, -self.degrees)
        x, y = x - self._shift(self.slid, x, y), y - self._shift(self.sunk, x, y)
        return x + self.level_size[0] / 2, y + self.level_size[1] / 2

    def _shift(self, terms: tuple[Term, ...], x: Coordinate, y: Coordinate) -> Coordinate:
        x, y = x / self.unit, y / self.unit
        return self.unit * sum(factor * x**across * y**down for factor, across, down in terms)


def _turned(x: Coordinate, y: Coordinate, degrees: float) -> tuple[Coordinate, Coordinate]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos - y * sin, x * sin + y * cos
