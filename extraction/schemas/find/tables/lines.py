"""A row of the printout as cells, each a figure, a date or text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from extraction.schemas.text.billing import WORDS, Label, label_of
from extraction.schemas.text.numbers_and_dates import Conventions, NumberOrDate, numbers_and_dates_of
from extraction.schemas.text.printout import Printout, WordPiece
from extraction.values.currencies import CURRENCY_PATTERN

_MONEY = re.compile(rf"\d[.,](?:\d\d|\d{{4,}}|-+)(?![\dlLgm])|(?<![A-Za-z]){CURRENCY_PATTERN}(?![A-Za-z])")
# What may stand beside a figure, other than a unit: a mark, or a receipt's tax code.
_MARK = re.compile(r"[\W_]*(?:[A-Z]{1,2}|Rs\.?)?[\W_]*")
_CODE = re.compile(r"[A-Z]-? ?\d+|[A-Z]{2}-?\d+")
_TIMES = re.compile(r"\d ?[x×@*]$", re.IGNORECASE)
# Rules, dot leaders, and a currency's symbol that stands apart from its amount.
_ORNAMENT = re.compile(r"[-=_.·…*~\u2500-\u257f]{3,}|[|│$€£¥₹:]")
# A telephone's or a card's number, whose groups of digits are not columns.
_DIGIT_GROUPS = re.compile(r"[+(]*(?:\d[() -]{0,2}){6,}\d")
# In pieces: the longest figure, as in `- 1 234,50 € A`.
_LONGEST_FIGURE = 6


@dataclass(frozen=True)
class LineCell:
    pieces: Sequence[WordPiece]
    text: str
    # Set if the cell is one number, perhaps with a unit or a mark.
    number: Decimal | None = None
    is_date: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        return self.pieces[0].start, self.pieces[-1].end

    @property
    def left(self) -> float:
        return self.pieces[0].word.left

    @property
    def right(self) -> float:
        return self.pieces[-1].word.right

    @property
    def is_figure(self) -> bool:
        return self.number is not None

    @property
    def is_text(self) -> bool:
        return self.number is None and not self.is_date

    @property
    def is_money(self) -> bool:
        return self.is_figure and "%" not in self.text and bool(_MONEY.search(self.text))

    def overlap(self, left: float, right: float) -> float:
        """The width that it shares with `left` to `right`; or, below 0, its distance from there."""
        return min(self.right, right) - max(self.left, left)


@dataclass(frozen=True, eq=False)
class TableLine:
    printout: Printout
    index: int
    values: Sequence[NumberOrDate]
    cells: Sequence[LineCell] = ()

    @property
    def text(self) -> str:
        return self.printout.line(self.index)

    @property
    def start(self) -> int:
        return self.printout.rows[self.index].start

    @property
    def page(self) -> int:
        return self.printout.rows[self.index].page

    @cached_property
    def top(self) -> float:
        return self.cells[0].pieces[0].word.top

    @cached_property
    def height(self) -> float:
        return self.cells[0].pieces[0].word.bottom - self.top

    @cached_property
    def figures(self) -> list[LineCell]:
        return [cell for cell in self.cells if cell.is_figure]

    @cached_property
    def label(self) -> Label | None:
        return label_of(" ".join(cell.text for cell in self.cells if cell.is_text))

    def below(self, above: "TableLine") -> float:
        """How far it is below `above`, in line heights. A page break is further than any gap."""
        return (self.top - above.top) / max(self.height, above.height, 1) if self.page == above.page else float("inf")

    def cell(self, pieces: Sequence[WordPiece]) -> LineCell:
        """These pieces of the line as one cell."""
        text, start, end = self.printout.text, pieces[0].start, pieces[-1].end
        inside = [value for value in self.values if start <= value.start and value.end <= end]
        if value := max(inside, key=lambda value: value.end - value.start, default=None):
            before, after = text[start : value.start], text[value.end : end]
            if _MARK.fullmatch(before.strip("x")) and (_MARK.fullmatch(after) or WORDS["units"].whole(after)):
                if not isinstance(value.value, Decimal):
                    return LineCell(pieces, text[start:end], is_date=True)
                is_code = any(map(str.isdigit, after)) or (_CODE.fullmatch(text, start, end) is not None)
                return LineCell(pieces, text[start:end], None if is_code else value.value)
        return LineCell(pieces, text[start:end])

    def cut(self, offsets: Iterable[int]) -> "TableLine":
        """The line with a new cell beginning at each of these offsets."""
        if not (cuts := set(offsets)):
            return self
        runs: list[list[WordPiece]] = []
        for cell in self.cells:
            for piece in cell.pieces:
                if piece is cell.pieces[0] or piece.start in cuts:
                    runs.append([])
                runs[-1].append(piece)
        return replace(self, cells=list(map(self.cell, runs)))


def line_at(printout: Printout, conventions: Conventions, index: int) -> TableLine:
    """Row `index`, in cells that are parted by wide gaps or are figures at its end. A mere rule has no cells."""
    line = TableLine(printout, index, numbers_and_dates_of(printout, index, conventions))
    runs: list[list[WordPiece]] = [[]]
    for piece in printout.rows[index].pieces:
        is_leader = len(piece.word.text) > 1 and _ORNAMENT.fullmatch(piece.word.text)
        if is_leader or printout.text[piece.start - 1] == "\t":
            runs.append([])
        if not is_leader:
            runs[-1].append(piece)
    runs = [run for run in runs if run and not (len(run) == 1 and _ORNAMENT.fullmatch(run[0].word.text))]
    return replace(line, cells=[cell for run in runs for cell in _peeled(line, run, run is runs[-1])])


def _peeled(line: TableLine, pieces: Sequence[WordPiece], ends_line: bool) -> list[LineCell]:
    """A run of words as cells: several if it is all figures, or if it ends the line with money.

    0.00 15.00%
    Flat white 2 x 3.50 7.00 A
    """
    whole = line.cell(pieces)
    if _DIGIT_GROUPS.fullmatch(whole.text):
        return [whole]
    figures: list[LineCell] = []
    while pieces and whole.is_text and (figure := _last_figure(line, pieces)):
        figures.insert(0, figure)
        pieces = pieces[: -len(figure.pieces)]
    if not pieces:
        return figures
    kept: list[LineCell] = []
    for figure in reversed(figures if ends_line else []):
        is_factor = len(kept) > 1 and (figure.number or 0) * (kept[0].number or 0) == kept[-1].number
        if not (figure.is_money or is_factor or (kept and _TIMES.search(figure.text))):
            break
        kept.insert(0, figure)
    rest = len(whole.pieces) - sum(len(figure.pieces) for figure in kept)
    return [line.cell(whole.pieces[:rest]), *kept] if kept else [whole]


def _last_figure(line: TableLine, pieces: Sequence[WordPiece]) -> LineCell | None:
    """The figure that ends `pieces`, if it begins a word."""
    inside = [value for value in line.values if pieces[0].start <= value.start < pieces[-1].end]
    last = max(inside, key=lambda value: (value.end, -value.start), default=None)
    for at in reversed(range(max(len(pieces) - _LONGEST_FIGURE, 0), len(pieces))):
        if last and pieces[at].start <= last.start and (not at or pieces[at - 1].end < pieces[at].start):
            return cell if (cell := line.cell(pieces[at:])).is_figure else None
    return None
