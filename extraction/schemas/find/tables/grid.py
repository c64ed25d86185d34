"""Sorts the cells of a table's items into columns, and names each column by the headings above it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from extraction.schemas.find.tables.headings import Headings
from extraction.schemas.find.tables.items import Entry, doubtful_among
from extraction.schemas.find.tables.lines import LineCell, TableLine
from extraction.schemas.find.tables.table import ItemTable, TableColumn
from extraction.schemas.find.tables.wrapping import Block, blocks_of, may_describe
from extraction.schemas.text.billing import WORDS, sense_of
from extraction.schemas.text.printout import Extent
from extraction.values.dates import is_date_word, parse_date

# The heading of the column that holds the title of each item's section.
SECTION = "section"
# In line heights: how far from a column a heading may stand that is over none.
_STRAY_HEADING = 4
# Of a date such as "3 May 2024", whose day is no code or quantity.
_DATE_WORDS = 3
# So many of the commonest labels under the items become columns.
_MOST_NOTES = 12
# A line under an item that gives a further value, as in "Serial number: 4711".
_NOTE = re.compile(r"(?P<label>[^\W\d][^\d:\t]{1,30}?)\s?:\s(?P<value>[^\t]+)")
# What may stand before a description: a code in brackets, a quantity, or a word of capitals and digits.
_LEADS = re.compile(
    r"\[(\S+)\]\s+|\*(\S+)\*\s+|(\d+) ?[x×]\s+|(\d{1,3})[.)]?\s+|((?=\S*\d)[A-Z\d][-A-Z\d_./]{3,})\s+(?:- )?"
)


@dataclass(eq=False)
class _Lane:
    """A column while it is being found."""

    left: float
    right: float
    has_text: bool = False
    has_words: bool = False
    heading: list[str] = field(default_factory=list)


def table_of(
    title: str, headings: Headings | None, lines: Sequence[TableLine], entries: Sequence[Entry], items: Sequence[Entry]
) -> ItemTable:
    """The table of `items`, which are among the `entries` of its `lines`."""
    blocks = blocks_of(lines, entries, items, headings)
    columns = _by_position(blocks, headings) if headings else _by_order(blocks)
    columns += _notes(blocks)
    if any(block.section for block in blocks):
        columns.append(
            TableColumn(SECTION, [(block.section.extent,) if block.section else () for block in blocks], True)
        )
    kept = {item.line.index for item in items}
    left_out = [entry.line.start for entry in entries if entry.line.index not in kept]
    starts = [block.lines[0].start for block in blocks]
    doubtful = [entry.line.start for entry in doubtful_among(entries, items)]
    return ItemTable(title, columns, starts, left_out, headings=headings.text if headings else "", doubtful=doubtful)


def _by_position(blocks: Sequence[Block], headings: Headings) -> list[TableColumn]:
    """A column for each run of cells that stand above each other."""
    cells = [cell for block in blocks for line in block.lines for cell in line.cells]
    lefts = {round(cell.left) for block in blocks for cell in block.main.cells if not cell.is_figure}
    lefts |= {round(cell.left) for cell in headings.cells if sense_of(cell.text).role in ("description", "item")}
    rights = {round(cell.right) for cell in cells if cell.is_figure}
    rights |= {round(cell.right) for cell in headings.cells if sense_of(cell.text).role == "quantity"}
    mains = [block.main.cut(_cuts(block.main, lefts, rights)) for block in blocks]
    others = [
        [line for line in block.lines if line is not block.main and not _is_note(line, block)] for block in blocks
    ]
    lanes = _lanes([cell for line in mains for cell in line.cells], [])
    lanes = _lanes([cell for lines in others for line in lines for cell in line.cells], lanes)
    _name(lanes, headings)
    found: dict[_Lane, list[list[Extent]]] = {lane: [[] for _ in blocks] for lane in lanes}
    for at, (main, lines) in enumerate(zip(mains, others, strict=True)):
        figures = {_lane_of(cell, lanes) for cell in main.cells if not cell.is_text}
        for cell in main.cells:
            found[_lane_of(cell, lanes)][at].append(cell.extent)
        for cell in (cell for line in lines for cell in line.cut(_cuts(line, lefts, set())).cells):
            # A text that begins under a figure and runs on belongs to the column that it reaches.
            free = [lane for lane in lanes if lane not in figures and cell.overlap(lane.left, lane.right) > 0]
            if free:
                found[_lane_of(cell, free)][at].append(cell.extent)
    columns = [TableColumn(" ".join(lane.heading), [tuple(sorted(each)) for each in found[lane]]) for lane in lanes]
    return [part for column in columns for part in _split_lead(column, blocks[0].main.printout.text)]


def _cuts(line: TableLine, lefts: set[int], rights: set[int]) -> Iterator[int]:
    """The offsets at which a narrow gap parts two columns: what follows it is in line with cells of other rows."""
    for cell in (cell for cell in line.cells if cell.is_text):
        for at, (before, piece) in enumerate(pairwise(cell.pieces), 1):
            ends_figure = round(before.word.right) in rights and line.cell(cell.pieces[:at]).is_figure
            is_figure = round(cell.right) in rights and piece.word.text[0].isdigit()
            is_figure = is_figure and line.cell(cell.pieces[at:]).is_figure
            if before.end < piece.start and (round(piece.word.left) in lefts or ends_figure or is_figure):
                yield piece.start


def _lanes(cells: Sequence[LineCell], known: Sequence[_Lane]) -> list[_Lane]:
    """`known` and the lanes of `cells`, from left to right. A cell that spans several lanes does not join them."""
    lanes = list(known)
    for cell in sorted(cells, key=lambda cell: cell.right - cell.left):
        match [lane for lane in lanes if cell.overlap(lane.left, lane.right) > 0]:
            case []:
                lanes.append(_Lane(cell.left, cell.right))
            case [lane] if lane.has_text or not known:
                lane.left, lane.right = min(lane.left, cell.left), max(lane.right, cell.right)
            case crossed if known and not any(lane.has_text for lane in crossed):
                if may_describe(cell) and not any(lane.has_words for lane in lanes):  # Descriptions have lines apart.
                    lanes.append(_Lane(cell.left, cell.right))
        own = _lane_of(cell, lanes[::-1])
        own.has_text, own.has_words = own.has_text or cell.is_text, own.has_words or may_describe(cell)
    return sorted(lanes, key=lambda lane: lane.left)


def _lane_of(cell: LineCell, lanes: Sequence[_Lane]) -> _Lane:
    """The lane whose edges are nearest to the cell's: to its left edge, if it is text."""

    def distance(lane: _Lane) -> tuple[bool, float, float]:
        left, right = abs(lane.left - cell.left), abs(lane.right - cell.right)
        return cell.overlap(lane.left, lane.right) <= 0, left if cell.is_text else min(left, right), left + right

    return min(lanes, key=distance)


def _name(lanes: Sequence[_Lane], headings: Headings) -> None:
    """Gives each lane the words above it. A heading that spans several is shared out word by word."""
    strays = []
    for line in headings.lines:
        for cell in line.cells:
            if not (under := [lane for lane in lanes if cell.overlap(lane.left, lane.right) > 0]):
                strays.append(cell)
            elif len(under) == 1 or len(cell.text.split()) == 1:
                max(under, key=lambda lane: cell.overlap(lane.left, lane.right)).heading.append(cell.text)
            else:
                for word in line.cut(piece.start for piece in cell.pieces).cells:
                    if cell.extent[0] <= word.extent[0] < cell.extent[1]:
                        max(under, key=lambda lane: word.overlap(lane.left, lane.right)).heading.append(word.text)
    unnamed = [lane for lane in lanes if not lane.heading]
    for cell in strays:
        nearest = max(unnamed, key=lambda lane: cell.overlap(lane.left, lane.right), default=None)
        is_over_text = nearest and nearest.has_words and sense_of(cell.text).role in ("description", "item")
        reach = _STRAY_HEADING * headings.lines[0].height
        if nearest and (is_over_text or cell.overlap(nearest.left, nearest.right) > -reach):
            nearest.heading.append(cell.text)


def _by_order(blocks: Sequence[Block]) -> list[TableColumn]:
    """Columns for lines that need not be aligned: the longest text, and other cells by their kind and order."""
    rows = []
    for block in blocks:
        cells = [cell for line in block.lines if not _is_note(line, block) for cell in line.cells]
        texts = list(filter(may_describe, cells)) or [cell for cell in cells if cell.is_text and len(cell.text) > 3]
        named = [cell for cell in texts if not _LEADS.fullmatch(f"{cell.text} ")] or texts
        row: dict[tuple[str, int], tuple[Extent, ...]] = {("description", 0): tuple(cell.extent for cell in named)}
        seen: Counter[str] = Counter()
        for cell in (cell for cell in (*block.main.cells[::-1], *cells[::-1]) if cell not in named):
            if (cell.extent,) not in row.values():
                kind = _kind(cell)
                seen[kind] += 1
                row[kind, -seen[kind]] = (cell.extent,)
        rows.append(row)
    keys = sorted({key for row in rows for key in row})
    columns = [TableColumn("", [row.get(key, ()) for row in rows]) for key in keys]
    return [part for column in columns for part in _split_lead(column, blocks[0].main.printout.text)]


def _kind(cell: LineCell) -> str:
    """A name for the cell's form. Money sorts last."""
    if cell.is_money:
        return "sum"
    if cell.is_figure:
        return "percent" if "%" in cell.text else "count" if len(cell.text.split()[0]) < 6 else "code"
    return "date" if cell.is_date else "mark" if len(cell.text) < 3 else "code"


def _split_lead(column: TableColumn, text: str) -> list[TableColumn]:
    """The column, or two if most of its texts begin with a code or a number.

    [B-204] Desk lamp
    2 x Flat white
    """
    leads = [_lead(text, cell) if cell else None for cell in column.cells]
    found = [lead for lead in leads if lead]
    # A bare word or number may as well be part of a name, so one alone says nothing.
    is_marked = any(lead.lastindex in (1, 2, 3) for lead in found)
    if not is_marked and (len(found) < 2 or 4 * len(found) < 3 * sum(map(bool, column.cells))):
        return [column]
    rests = [
        tuple((max(start, lead.end()), end) for start, end in cell if end > lead.end()) if lead else cell
        for cell, lead in zip(column.cells, leads, strict=True)
    ]
    codes = [(lead.span(lead.lastindex or 0),) if lead else () for lead in leads]
    return [TableColumn("", codes), TableColumn(column.heading, rests)]


def _lead(text: str, cell: Sequence[Extent]) -> re.Match[str] | None:
    """The code or number that begins the cell, if words follow it."""
    lead = _LEADS.match(text, cell[0][0], cell[-1][1])
    rest = " ".join(text[max(start, lead.end()) : end] for start, end in cell) if lead else ""
    is_name = re.search(r"[^\W\d]{3}", rest) and not WORDS["units"].whole(rest) and not is_date_word(rest.split()[0])
    is_day = parse_date(" ".join(text[slice(*cell[0])].split()[:_DATE_WORDS]))
    return lead if is_name and not is_day else None


def _is_note(line: TableLine, block: Block) -> bool:
    is_described = any(cell.is_text for other in block.lines if other.index < line.index for cell in other.cells)
    return line.index > block.main.index and is_described and bool(_NOTE.match(line.text))


def _notes(blocks: Sequence[Block]) -> list[TableColumn]:
    """A column for each label that lines under the items have."""
    notes = [
        {
            note["label"]: ((line.start + note.start("value"), line.start + note.end("value")),)
            for line in block.lines
            if _is_note(line, block)
            for note in _NOTE.finditer(line.text)
        }
        for block in blocks
    ]
    labels = [label for label, _ in Counter(label for own in notes for label in own).most_common(_MOST_NOTES)]
    return [TableColumn(label, [own.get(label, ()) for own in notes], is_note=True) for label in labels]
