"""The lines of headings above a table that is set in columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from extraction.schemas.find.tables.lines import LineCell, TableLine
from extraction.schemas.text.billing import WORDS, sense_of
from extraction.values.currencies import CURRENCY_PATTERN

# What a line of headings never has.
NO_HEADING = re.compile(r"\d[-.,:/]\d+(?![\d ]*%)|\d{5}|(?<!\d)(?!19|20)\d{4}|^.{250}")
_MOST_WORDS = 8
_MOST_LINES = 5
# In line heights: the lines of one heading are no further apart.
_FURTHEST_LINES = 1.7
_REMARK = re.compile(rf"\(.*\)|%|(?:in )?{CURRENCY_PATTERN}")


@dataclass(frozen=True)
class Headings:
    lines: Sequence[TableLine]

    @cached_property
    def cells(self) -> list[LineCell]:
        return [cell for line in self.lines for cell in line.cells]

    @cached_property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @cached_property
    def money(self) -> LineCell | None:
        """The last heading of a bill's amounts, or else of its prices. None if this is no bill's table."""
        roles = [(cell, sense_of(cell.text).role) for cell in self.cells]
        roles += [(cell, sense_of(cell.pieces[-1].word.text).role) for cell in self.cells]
        for wanted in ("amount", "price"):
            if cells := [cell for cell, role in roles if role == wanted]:
                return max(cells, key=lambda cell: cell.right)
        return None


def headings_at(line_of: Callable[[int], TableLine | None], index: int) -> Headings | None:
    """The headings that begin on row `index`, with the rows that continue them.

    Pos  Description   Unit      Amount
                       price     (EUR)
    """
    first = line_of(index)
    if not first or not first.cells or not _may_head(first):
        return None
    lines = [first]
    while len(lines) < _MOST_LINES and (line := line_of(index + len(lines))) and line.cells and _continues(line, lines):
        lines.append(line)
    if max(len(line.cells) for line in lines) > 1:
        return Headings(lines)
    # One space between the words, as on a till's roll.
    words = first.cut(piece.start for piece in first.cells[0].pieces)
    return Headings([words]) if len(words.cells) > 2 and _known_share(words) == 1 else None


def _may_head(line: TableLine) -> bool:
    if NO_HEADING.search(line.text) or any("%" not in cell.text and len(cell.text) != 4 for cell in line.figures):
        return False
    is_short = all(len(cell.text.split()) <= _MOST_WORDS for cell in line.cells)
    is_labelled_value = len(line.cells) == 2 and ":" in line.text.rstrip(":") and not line.text.endswith(":")
    return is_short and not is_labelled_value and (len(line.cells) > 1 or _known_share(line) == 1)


def _continues(line: TableLine, above: Sequence[TableLine]) -> bool:
    if line.below(above[-1]) > _FURTHEST_LINES or not _may_head(line) or line.figures:
        return False
    if len(line.cells) == 1:
        # Or it would be the title of the first section.
        return bool(_REMARK.fullmatch(line.text)) or line.cells[0].left > above[0].cells[0].right or len(above) > 1
    # Two full lines are headings and a row, unless they are of a bill.
    is_bill = Headings([*above, line]).money is not None
    return is_bill and 2 * _known_share(line) >= 1 and 2 * _known_share(above[0]) >= 1


def _known_share(line: TableLine) -> float:
    """The share of the line's cells that are a bill's headings, or remarks on such."""
    texts = [cell.text for cell in line.cells]
    known = (_REMARK.fullmatch(text) or WORDS["units"].whole(text) or _is_known(text, len(texts)) for text in texts)
    return sum(map(bool, known)) / len(texts)


def _is_known(text: str, among: int) -> bool:
    sense = sense_of(text)
    return bool(sense.words) and (sense.is_whole or among > 1)
