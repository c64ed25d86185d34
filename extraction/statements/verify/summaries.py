"""Compares the figures of a summary with the rows, whatever their labels.

Beginning balance    100.00
Payroll               80.00
Cards                 20.00
Standing orders       30.00
Ending balance       130.00
"""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations, product
from typing import NamedTuple

from extraction.statements.line import Cell, Line
from extraction.statements.reconcile.directions import SIGNS
from extraction.statements.reconcile.hypothesis import TOTAL_SIGNS
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.verify.sums import Sums
from extraction.statements.vocabulary import HEADINGS, LABELS, WORDS, says, tokens
from extraction.values.dates import month_number

# A summary with more figures than this could add up to anything.
_MAX_FIGURES = 10
# The most blank space between two lines of a summary.
_MAX_GAP = 2.5
_MOVEMENTS = ("total", "debits", "credits")


class Summary(NamedTuple):
    """Amounts that stand between an opening and a closing balance, or beside labels for both money in and out."""

    line: Line
    sizes: Mapping[Cell, Decimal]
    # The direction that each one's label names, 1 or -1. Empty unless both are named.
    signs: Mapping[Cell, int]
    # Whether a zero stands among them, which may be the total of one direction.
    has_zero: bool


def find_summaries(figures: Mapping[Cell, Figure], prose: Sequence[Line]) -> Iterator[Summary]:
    """`prose` are the lines that belong to no transaction."""
    return (summary for block in _blocks(prose) if (summary := _summary(block, figures)))


def check_summary(summary: Summary, sums: Sums) -> tuple[dict[Cell, bool], bool]:
    """Whether each figure that bears on the rows agrees with them; and whether they make up both of the rows' totals.

    They agree if some add up to the money in and others to the money out. They contradict the rows if they do so for
    only one direction, if they lead from one balance to the other by other movements than the rows have, or if one
    that names a direction is no sum of rows in it. A card's may be smaller, since it may set refunds off against
    purchases, and its "Payments" are money in.
    """
    sizes, card = summary.sizes, sums.books.card
    signs = dict.fromkeys(summary.signs, 0) if card else summary.signs
    parts = [
        _adding_up({cell: size for cell, size in sizes.items() if signs.get(cell) != -sign}, sums.total(sign))
        for sign in (1, -1)
    ]
    held = {cell for part in parts for cell in part or ()}
    leads = _has_net(list(sizes.values()), sums.total(1) - sums.total(-1)) if None in parts else True
    if None not in parts or (card and leads and sum(sizes.values()) <= sums.total(1) + sums.total(-1)):
        return dict.fromkeys(held, True), None not in parts
    suspects = signs or (sizes if held or leads or (summary.has_zero and () in parts) else ())
    # A total that holds may have its parts listed above it.
    rest = {cell: sizes[cell] for cell in suspects if cell not in held}
    held |= {part for cell in [*held] for part in _adding_up(rest, sizes[cell]) or ()}
    return {c: c in held or sums.is_of_group(sizes[c], signs.get(c, 0)) for c in (*held, *suspects)}, False


def _summary(block: Sequence[Line], figures: Mapping[Cell, Figure]) -> Summary | None:
    kinds = {cell: figures[cell].kind for line in block for cell in line.cells if cell in figures}
    lines = {cell: line for line in block for cell in line.amounts if not line.cells[0].date or cell in kinds}
    movements = {cell: line for cell, line in lines.items() if kinds.get(cell, "total") in _MOVEMENTS}
    signs = {cell: sign for cell, line in movements.items() if (sign := _named_sign(line, cell))}
    if len({*signs.values()}) < 2 or says("year", " ".join(line.text for line in block)):
        signs = {}
    ends = [cell for cell in lines if kinds.get(cell) == "opening"][:1]
    # A box above the summary may give the closing balance too.
    closings = (cell for cell in lines if kinds.get(cell) == "closing")
    ends += [cell for cell in closings if not ends or lines[cell].index >= lines[ends[0]].index][:1]
    between = range(lines[ends[0]].index, lines[ends[1]].index + 1) if len(ends) == 2 else range(0)
    marks = [*(ends if between else ()), *signs]
    if not marks:
        return None
    left, right = min(cell.left for cell in marks), max(cell.right for cell in marks)
    printed = {
        cell: cell.number.size
        for cell, line in movements.items()
        if cell.number and cell.overlap(left, right) > 0 and (cell in kinds or signs or line.index in between)
    }
    sizes = {cell: size for cell, size in printed.items() if size}
    if len(sizes) > _MAX_FIGURES or not any(signs or lines[cell].index in between for cell in sizes):
        return None
    signs = {cell: sign for cell, sign in signs.items() if cell in sizes}
    return Summary(lines[marks[0]], sizes, signs, has_zero=len(sizes) < len(printed))


def _blocks(prose: Sequence[Line]) -> Iterator[list[Line]]:
    """The runs of lines with no row and no wide gap between them."""
    block: list[Line] = []
    for line in prose:
        if block and (line.index != block[-1].index + 1 or block[-1].gap_to(line) > _MAX_GAP):
            yield block
            block = []
        block.append(line)
    yield block


def _named_sign(line: Line, cell: Cell) -> int:
    """The direction that the label before `cell` names, if it says little else, as "Sum of payments" does; or 0."""
    at = line.cells.index(cell)
    words = tokens(line.cells[at - 1].text) if at and line.cells[at - 1].is_text else ()
    labelled, headed = LABELS.matches(words), HEADINGS.matches(words)
    known = LABELS.known(words) | HEADINGS.known(words) | WORDS["filler"].known(words)
    if any(at not in known and not month_number(word) for at, word in enumerate(words)):
        return 0
    # "Payments in" is one phrase among the labels, and two opposite ones among the headings.
    signs = {TOTAL_SIGNS[match.meaning] for match in labelled if match.meaning in TOTAL_SIGNS}
    signs = signs or {SIGNS[match.meaning] for match in headed if match.meaning in SIGNS}
    return signs.pop() if len(signs) == 1 and not any(match.meaning == "balance" for match in headed) else 0


def _adding_up(sizes: Mapping[Cell, Decimal], total: Decimal) -> tuple[Cell, ...] | None:
    """The fewest cells that add up to `total`, if any do."""
    parts = (part for count in range(len(sizes) + 1) for part in combinations(sizes, count))
    return next((part for part in parts if sum(sizes[cell] for cell in part) == total), None)


def _has_net(sizes: Sequence[Decimal], net: Decimal) -> bool:
    """Whether `sizes` add up to `net` with some choice of signs."""
    signings = product((1, -1), repeat=len(sizes))
    return any(sum(size * sign for size, sign in zip(sizes, signs, strict=True)) == net for signs in signings)
