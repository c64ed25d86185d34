"""Finds which lines lie in a table of transactions, and what stands in its columns of money."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from typing import Literal

from extraction.reading.document import Word
from extraction.reading.spans import SPACE
from extraction.statements.kinds import DATES, MONEY, MOVEMENTS
from extraction.statements.line import FLUSH, Cell, Line
from extraction.statements.rows.row import Row, date_on
from extraction.statements.rows.texts import is_amount
from extraction.statements.stages import Geometry
from extraction.statements.tables.column_roles import Layout
from extraction.statements.tables.columns import shared_width
from extraction.values.currencies import CODES

# A table goes on, above and below its rows, across no more blank space than this.
_MAX_GAP = 2.5
# A cell stands in a column if this share of the narrower lies within the other.
_IN_COLUMN = 0.45
# A spoilt amount begins no further left of its column than this. Text that does is narration running on.
_OVERHANG = 3
# One digit is the mark of a footnote.
_MIN_DIGITS = 2
# Fewer numbers with another decimal mark may be times of day, or a form's version.
_MIN_FOREIGN_AMOUNTS = 4
# Digits, or what OCR and spreadsheets leave of them, with two places after a point.
_AMOUNT_SHAPE = re.compile(r"\S*[0-9]\S*[.,]\w{2}|[-+]?[,.SOIlB]+[.,][0-9SOIlB]{2}|#{3,}")
# A date in an unknown form: three groups of digits or letters, or a day's number beside a word.
_DATE_SHAPE = re.compile(r"\w*[0-9]\w*[-/.]\w+[-/.]\w+")
_DAY_SHAPE = re.compile(r"\D{0,10}[0-9]{1,2}\D{0,10}")
_MIN_UNHEADED_ROWS = 3

Zone = Literal["movement", "balance"]


@dataclass(frozen=True, slots=True, eq=False)
class Area:
    """A table of transactions on one page."""

    layout: Layout
    lines: Sequence[Line]
    # The left and right edge of each column of money, and of each heading of one, since a column may be empty.
    zones: Sequence[tuple[float, float, Zone]]

    def zone(self, left: float, right: float) -> Zone | None:
        """The kind of column that something with these edges stands in, if any."""
        return next((zone for *edges, zone in self.zones if shared_width(left, right, *edges) > _IN_COLUMN), None)

    def sign_of(self, cell: Cell) -> int:
        """1 if `cell` stands in the column of money in, -1 in that of money out, and otherwise 0."""
        shift = self.layout.shifts.get(cell.words[0].page, 0)
        roles = [c.role for c in self.layout.movements if cell.overlap(c.left + shift, c.right + shift) > 0]
        return 1 if roles == ["credit"] else -1 if roles == ["debit"] else 0

    def is_spoilt_amount(self, cell: Cell, line: Line) -> bool:
        """Whether `cell` stands where an amount would and is one, or part of one, that cannot be read.

        107 70    1O7.70    107.7 0    7 5.40    ####
        """
        if cell.money or cell.date or cell.points or cell.right < self.zones[0][0] - _OVERHANG * cell.height:
            return False
        last, flush = cell.words[-1], FLUSH * cell.height
        if looks_like_amount(last.text) and any(abs(last.right - right) < flush for _, right, _ in self.zones):
            return True
        within = any(
            cell.left > left - _OVERHANG * cell.height and shared_width(cell.left, cell.right, left, right) > _IN_COLUMN
            for left, right, _ in self.zones
        )
        digits = sum(map(str.isdigit, cell.text))
        numeric = digits >= max(_MIN_DIGITS, sum(map(str.isalpha, cell.text))) and not {"%", ":"} & {*cell.text}
        return _is_split_off(cell, line) or (within and (numeric or looks_like_amount(cell.text)))

    def cancel(self, lines: Sequence[Line]) -> bool:
        """Whether the first amounts of two lines add up to nothing, by their signs or their columns."""
        cells = [cell for line in lines for cell in line.amounts[:1]]
        moves = [cell.number.value * (self.sign_of(cell) or 1) for cell in cells if cell.number]
        return len(moves) == 2 and any(moves) and not sum(moves)

    def has_placeholder(self, line: Line) -> bool:
        """Whether a word such as "XX.XX" or "TBC" stands by itself where the line's amount would."""
        cell = line.cells[-1]
        word = len(line.cells) > 1 and len(cell.words) == 1 and not cell.money and not cell.joined_left
        named = (
            cell.text in CODES
            or not cell.text.strip("-–—")
            or (cell.text.strip("().").isalpha() and not cell.text.isupper())
        )
        return word and not named and self.zone(cell.left, cell.right) == "movement"

    def has_among_rows(self, line: Line) -> bool:
        """Whether `line` is dated, or has dated lines both above and below it."""
        dated = [other.index for other in self.lines if date_on(other, self.layout)]
        return bool(dated) and dated[0] <= line.index <= dated[-1]

    def has_at_edge(self, line: Line) -> bool:
        """Whether no line with an amount comes before `line`, or none after it, as with a balance carried forward."""
        with_amounts = [other.index for other in self.lines if other.amounts]
        return line.index in with_amounts[:1] + with_amounts[-1:]

    def lacks(self, word: Word) -> bool:
        """Whether `word` would stand in one of the columns of money, beside or among the rows, and no amount does."""
        margin = _MAX_GAP * (word.bottom - word.top)
        if (
            not self.zone(word.left, word.right)
            or not self.lines[0].top - margin < word.top < self.lines[-1].bottom + margin
        ):
            return False
        level = (line for line in self.lines if line.top < (word.top + word.bottom) / 2 < line.bottom)
        return not any(cell.overlap(word.left, word.right) > 0 for line in level for cell in line.amounts)


def looks_like_amount(text: str) -> bool:
    return bool(_AMOUNT_SHAPE.fullmatch(text))


def _is_split_off(cell: Cell, line: Line) -> bool:
    """Whether `cell` is a digit that only a space parts from an amount: its first, or its second decimal."""
    if len(cell.text) > 1 or not cell.text.isdigit():
        return False
    space = SPACE * cell.height
    ends = any(c.number and c.number.places == 1 and 0 <= cell.left - c.right < space for c in line.cells)
    return ends or any(c.money and 0 <= c.left - cell.right < space for c in line.cells)


def find_areas(geometry: Geometry, transactions: Sequence[Row]) -> list[Area]:
    """For each table whose layout has transactions: its dated lines, and the lines of figures that run on from them."""
    layouts = {row.layout for row in transactions}
    in_rows = {line.index for row in transactions for line in row.lines}
    closings = {
        index
        for index, found in geometry.figures.items()
        if any(figure.kind == "closing" or (figure.kind == "balance" and figure.date) for figure in found)
    }
    areas = []
    for table in geometry.tables:
        layout, lines = geometry.layouts[table], table.lines
        core = [at for at, line in enumerate(lines) if line.index in in_rows]
        if layout not in layouts or (table.section.kind in ("ignored", "daily") and not core):
            continue
        area = Area(layout, lines, _zones(layout, lines[0].page))
        core = core or [at for at, line in enumerate(lines) if date_on(line, layout) and line.texts]
        if not core:
            continue
        start = 0 if table.headed else core[0] - len(list(_run_on(area, range(core[0], -1, -1), closings)))
        end = core[-1] + len(list(_run_on(area, range(core[-1], len(lines)), closings)))
        areas.append(Area(layout, lines[start : end + 1], area.zones))
    return areas


def unread_tables(geometry: Geometry) -> Iterator[Line]:
    """The lines that would be rows, if the form of their dates or of their amounts were known.

    Those are undated lines right under headings for dates and amounts, runs of lines that open like dates, and
    amounts with another decimal mark.
    """
    for table in geometry.tables:
        roles = {heading.role for heading in table.headings}
        if table.headed and roles & DATES and roles & MOVEMENTS and not geometry.layouts[table].dates:
            close = takewhile(lambda pair: pair[0].gap_to(pair[1]) <= _MAX_GAP, pairwise(table.lines))
            found = [line for line in (table.lines[0], *(below for _, below in close)) if line.amounts and line.texts]
            yield from found if len(found) > 1 else ()
    for like_rows, run in groupby(geometry.prose, _is_like_row):
        if like_rows and len(lines := list(run)) >= _MIN_UNHEADED_ROWS:
            yield from lines
    apart = ((line, cell) for line in geometry.prose for cell in line.texts if not cell.joined_left)
    foreign = [line for line, cell in apart if is_amount(cell)]
    yield from foreign if len(foreign) >= _MIN_FOREIGN_AMOUNTS else ()


def _is_like_row(line: Line) -> bool:
    """Whether `line` has what could be a date in an unknown form, then a narration, then an amount."""
    first = line.cells[0]
    if not first.is_text or not line.cells[-1].money or line.dates or "%" in line.text:
        return False
    return bool(
        _DATE_SHAPE.fullmatch(first.words[0].text) or (len(line.texts) > 1 and _DAY_SHAPE.fullmatch(first.text))
    )


def _zones(layout: Layout, page: int) -> list[tuple[float, float, Zone]]:
    shift = layout.shifts.get(page, 0)
    zones: list[tuple[float, float, Zone]] = [
        (column.left + shift, column.right + shift, "balance" if column is layout.balance else "movement")
        for column in layout.money
    ]
    zones += [
        (heading.left + shift, heading.right + shift, "balance" if heading.role == "balance" else "movement")
        for heading in layout.headings
        if heading.role in MONEY
        and all(shared_width(heading.left, heading.right, c.left, c.right) <= 0 for c in layout.money)
    ]
    return sorted(zones)


def _run_on(area: Area, places: range, closings: Container[int]) -> Iterator[Line]:
    """The lines after the first of `places`, up to a gap, a title or the end of a closing balance.

    No gap ends the table before two lines that cancel, since the sums would not miss them.
    """
    for before, at in pairwise(places):
        upper, lower, line = area.lines[min(before, at)], area.lines[max(before, at)], area.lines[at]
        cells = (cell for cell in line.cells if area.zone(cell.left, cell.right))
        filled = any(cell.money or area.is_spoilt_amount(cell, line) for cell in cells)
        apart = upper.gap_to(lower) > _MAX_GAP and not area.cancel(area.lines[at : at + 2])
        if apart or upper.index in closings or not (filled or date_on(line, area.layout)):
            return
        yield line
