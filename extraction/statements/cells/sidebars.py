"""Moves what is printed beside a table, such as a summary or an advert, off the table's lines."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from extraction.statements.headings import role_of
from extraction.statements.kinds import (
    DATES,
    MONEY,
)
from extraction.statements.line import EXACTLY, Cell, Line
from extraction.statements.vocabulary import HEADINGS, LABELS, tokens

_MAX_HEADING_WORDS = 7
# A sidebar has a word on one of this many lines under the header, and begins above it with gaps smaller than this.
_LINES_SEARCHED, _MAX_GAP = 15, 3
# A label has more letters than a mark or a currency's code, and opens at least this share of a sidebar's lines.
_MIN_LABEL_LETTERS, _MIN_LABELLED = 4, Fraction(2, 3)
# What has text beside this share of the rows keeps step with them, and is a column.
_IN_STEP = 0.7


def with_sidebars_first(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each sidebar made lines of its own, ahead of its table's header.

    Date    Details   Amount      Overdraft limit   500.00
    2 Mar   Grocer    -20.00      Money in           80.00
    """
    panels = groupby(lines, lambda line: (line.page, line.indent))
    ordered = [line for _, panel in panels for line in _page(list(panel))]
    return [line if line.index == index else replace(line, index=index) for index, line in enumerate(ordered)]


def _page(lines: list[Line]) -> list[Line]:
    for at, line in enumerate(lines):
        if found := _left_sidebar(line, lines[at + 1 :]):
            margin, end = found[0], at + 1 + found[1]
            sidebar = [line.part(cells) for line in lines[at:end] if (cells := _before(line, margin))]
            table = [line.part(cells) for line in lines[at:end] if (cells := _beyond(line, margin))]
            return lines[:at] + sidebar + table + lines[end:]
        for heading in _money_headings(line):
            if (edge := _edge(heading, line, lines[at + 1 :])) is None:
                continue
            start = at
            while start and _leads_on(lines[start - 1], lines[start], edge):
                start -= 1
            end = next((end for end in range(at, len(lines)) if _crosses(lines[end], edge)), len(lines))
            sidebar = [line.part(cells) for line in lines[start:end] if (cells := _beyond(line, edge))]
            table = [line.part(cells) for line in lines[start:end] if (cells := _before(line, edge))]
            return lines[:start] + sidebar + table + lines[end:]
    return lines


def _money_headings(line: Line) -> list[Cell]:
    """The headings of money that follow one for descriptions, and so could be a table's last."""
    found, described = [], False
    for cell in line.cells if len(line.cells) > 1 else ():
        if cell.money or cell.date or len(cell.words) > _MAX_HEADING_WORDS:
            break
        role = role_of(cell.words)
        described = described or role == "description"
        if described and role in MONEY:
            found.append(cell)
    return found


def _edge(heading: Cell, header: Line, below: Sequence[Line]) -> float | None:
    """Where a sidebar begins, if what lies right of `heading` is one rather than more columns."""
    lefts = [
        cell.left
        for line in (header, *below[:_LINES_SEARCHED])
        for cell in _beyond(line, heading.right)
        if _is_label(cell)
    ]
    if not lefts:
        return None
    edge = min(lefts) - EXACTLY * header.height
    end = next((at for at, line in enumerate(below) if _crosses(line, edge)), len(below))
    rows = [line for line in below[:end] if _is_row(line, edge)]
    beside = [cells for line in below[:end] if (cells := _beyond(line, edge))]
    if len(rows) < 2 or sum(_is_label(cells[0]) for cells in beside) < _MIN_LABELLED * len(beside):
        return None
    if sum(bool(LABELS.meanings(cells[0].text)) and cells[-1].money for cells in beside) > 1:
        return edge
    titles = _beyond(header, edge)
    if titles and any(_is_known(cell) for cell in titles) and not any(cell.money or cell.date for cell in titles):
        return None
    return edge if sum(bool(_beyond(row, edge)) for row in rows) < _IN_STEP * len(rows) else None


def _left_sidebar(header: Line, below: Sequence[Line]) -> tuple[float, int] | None:
    """The left edge of the table under `header` and how many lines it has, if a sidebar stands left of its dates.

    Rewards          Date    Details   Amount
    Earned    388    2 Mar   Grocer    -20.00
    """
    known = [cell for cell in header.cells if _is_known(cell)] if _money_headings(header) else []
    if not known or role_of(known[0].words) not in DATES:
        return None
    dates = {line: cell for line in below for cell in line.dates if cell.overlap(known[0].left, known[0].right) > 0}
    edge = min(cell.left for cell in (known[0], *dates.values())) - header.height
    end = next((at for at, line in enumerate(below) if _crosses(line, edge)), len(below))
    last = max((at for at, line in enumerate(below[:end]) if line in dates), default=0)
    rows = [line for line in below[: min(end, last + 2)] if any(cell.left > edge for cell in line.amounts)]
    end = below.index(rows[-1]) + 1 if rows else 0
    labels = [line for line in below[:end] if any(map(_is_label, _before(line, edge)))]
    beside = sum(bool(_before(row, edge)) for row in rows)
    return (edge, end) if len(labels) > 1 and 0 < beside < _IN_STEP * len(rows) else None


def _leads_on(line: Line, below: Line, edge: float) -> bool:
    return not _crosses(line, edge) and not _is_row(line, edge) and line.gap_to(below) < _MAX_GAP


def _is_label(cell: Cell) -> bool:
    return cell.is_text and sum(map(len, tokens(cell.text))) >= _MIN_LABEL_LETTERS


def _is_known(cell: Cell) -> bool:
    words = tokens(cell.text)
    return 2 * len(HEADINGS.known(words)) > len(words)


def _is_row(line: Line, edge: float) -> bool:
    return any(cell.date for cell in line.cells[:2]) and any(cell.right < edge for cell in line.amounts)


def _crosses(line: Line, edge: float) -> bool:
    return any(cell.left < edge < cell.right for cell in line.cells)


def _before(line: Line, edge: float) -> list[Cell]:
    return [cell for cell in line.cells if cell.left <= edge]


def _beyond(line: Line, edge: float) -> list[Cell]:
    return [cell for cell in line.cells if cell.left > edge]
