"""A line of cells, as every stage of statement reading sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from extraction.hints import LineRole
from extraction.reading.document import Word
from extraction.values.dates import PrintedDate
from extraction.values.numbers import Number

# Every distance in statement reading is in line heights, so that the size of the paper and the type do not matter.
# Edges that differ by less than this are flush: with rounding, and with the side bearings of different letters.
EXACTLY, FLUSH = 0.11, 0.22
# Lines that overlap by more than this share a row of cells, each centred on it.
OVERLAP = 0.1
# In widths of a letter: a space this wide may part two columns.
_WIDE_GAP = 1.2


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A date, a number, or a run of other words with only spaces between them."""

    words: tuple[Word, ...]
    left: float
    right: float
    date: PrintedDate | None = None
    number: Number | None = None
    # Whether the number is written as this document writes money, and so is more than a count or a reference.
    money: bool = False
    # Whether text runs up to the cell, or on from it, with no more than a space between.
    joined_left: bool = False
    joined_right: bool = False
    # Whether it is a number of points or miles. It then counts as text.
    points: bool = False
    text: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", " ".join([word.text for word in self.words]))

    @classmethod
    def of(cls, words: Sequence[Word]) -> Self:
        return cls(tuple(words), min(word.left for word in words), max(word.right for word in words))

    @property
    def height(self) -> float:
        return self.words[0].bottom - self.words[0].top or 1

    @property
    def is_text(self) -> bool:
        return not self.date and not self.number

    @property
    def wide_gaps(self) -> list[int]:
        """The positions of words that follow a space wider than a letter, as where two columns nearly touch."""
        letter = sum(word.right - word.left for word in self.words) / sum(len(word.text) for word in self.words)
        return [
            at
            for at, (before, word) in enumerate(pairwise(self.words), 1)
            if word.left - before.right > _WIDE_GAP * letter
        ]

    def as_date(self, date: PrintedDate) -> Self:
        return replace(self, date=date, number=None, money=False)

    def overlap(self, left: float, right: float) -> float:
        """The width shared with a range; if negative, the distance from it."""
        return min(self.right, right) - max(self.left, left)


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """The cells that share a baseline, from left to right."""

    # Its place in its statement, counted over all pages.
    index: int
    page: int
    top: float
    bottom: float
    cells: tuple[Cell, ...]
    # Where tables stand side by side, how far its own lies to the right of the first, in points.
    indent: float = 0
    # What a hint says of it. Every role but "leave" makes it a transaction.
    hint: LineRole | None = None
    # Whether it is a row of a spreadsheet.
    in_sheet: bool = False

    @property
    def is_taken(self) -> bool:
        return self.hint not in (None, "leave")

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def left(self) -> float:
        return self.cells[0].left

    @property
    def text(self) -> str:
        return " ".join([cell.text for cell in self.cells])

    @property
    def amounts(self) -> list[Cell]:
        """Money that could stand in a column: it is not in the middle of a sentence."""
        return [cell for cell in self.cells if cell.money and not (cell.joined_left and cell.joined_right)]

    @property
    def dates(self) -> list[Cell]:
        """Dates that could stand in a column."""
        return [cell for cell in self.cells if cell.date and not cell.joined_left]

    @property
    def texts(self) -> list[Cell]:
        """The cells that are neither dates nor numbers."""
        return [cell for cell in self.cells if not cell.date and not cell.number]

    @property
    def wording(self) -> str:
        return " ".join([cell.text for cell in self.texts])

    def gap_to(self, below: "Line") -> float:
        """The blank space between two lines, in line heights."""
        if below.page != self.page or below.bottom < self.top:
            return float("inf")
        return (below.top - self.bottom) / (self.height or 1)

    def overlaps(self, below: "Line") -> bool:
        """Whether two lines share some of their height, as where cells of one and two lines are centred on a row."""
        return self.gap_to(below) < -OVERLAP

    def swapped(self, old: Cell, new: Cell) -> "Line":
        return replace(self, cells=tuple(new if cell is old else cell for cell in self.cells))

    def without(self, gone: Cell) -> "Line":
        return replace(self, cells=tuple(cell for cell in self.cells if cell is not gone))

    def part(self, cells: Sequence[Cell]) -> "Line":
        """A line of only these of its cells. Words that wrapped below it do not add to its height."""
        top, bottom = min(cell.words[0].top for cell in cells), max(cell.words[0].bottom for cell in cells)
        return Line(self.index, self.page, top, bottom, tuple(cells), self.indent, in_sheet=self.in_sheet)


@dataclass(frozen=True, slots=True)
class Detail:
    """A value, and the words that print it."""

    value: str
    words: tuple[Word, ...]

    @classmethod
    def of(cls, words: Sequence[Word]) -> Self:
        return cls(" ".join(word.text for word in words), tuple(words))


def words_of(cells: Iterable[Cell]) -> tuple[Word, ...]:
    return tuple(word for cell in cells for word in cell.words)


def text_of(words: Sequence[Word]) -> str:
    """The words as printed: one that was split to get at a date or an amount in it is whole again."""
    if len(words) == 1:
        return words[0].text
    spaces = ["" if a.right == b.left and a.top == b.top else " " for a, b in pairwise(words)]
    return "".join([space + word.text for space, word in zip(["", *spaces], words, strict=False)])
