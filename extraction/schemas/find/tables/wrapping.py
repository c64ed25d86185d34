"""Gives each item the lines above and below it that go on with its cells, and the title of its section."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from extraction.schemas.find.tables.headings import Headings
from extraction.schemas.find.tables.items import Entry
from extraction.schemas.find.tables.lines import LineCell, TableLine
from extraction.schemas.text.billing import WORDS
from extraction.values.currencies import currency_code

# All in line heights. The lines of one cell are this close; or, if the first is full, no further apart than this.
_CLOSE, _FURTHEST = 1.55, 2.1
# Gaps that differ by less are the same.
_SAME_GAP = 0.15
# A line that starts so far left of the descriptions is a title or a footer.
_OUTDENT = 0.4
# A line that takes less than this share of the room up to the next column was not wrapped.
_FULL_SHARE = 0.5
# In letters: a shorter text is a unit or a code, and no description.
_SHORTEST_DESCRIPTION = 3
_TAX_CODE = re.compile(r"[^\Wa-zAEIOU\d]{3}")


@dataclass
class Block:
    """The lines of one item. `main` has its amount."""

    main: TableLine
    lines: list[TableLine]
    section: LineCell | None = None


def blocks_of(
    lines: Sequence[TableLine], entries: Sequence[Entry], items: Sequence[Entry], headings: Headings | None
) -> list[Block]:
    """A block for each item. The `lines` between two entries go to the nearer, or to neither."""
    blocks = {item.line: Block(item.line, [item.line]) for item in items}
    right = max(_reach(item.line) for item in items)
    filled = {entry.line for entry in entries}
    # Where the first item's name stands above its figures, so do the others'.
    first = lines.index(items[0].line)
    opening = lines[first - 1] if first else None
    names_lead = bool(opening and not _description(items[0].line)) and (
        headings is not None or not _is_named_below(items[-1].line, lines, filled)
    )
    above: TableLine | None = None
    between: list[TableLine] = []
    section: LineCell | None = None
    for line in (*lines, None):
        if line and line not in filled:
            between.append(line)
            continue
        before, after = blocks.get(above) if above else None, blocks.get(line) if line else None
        top = above or (headings.lines[-1] if headings else None)
        leading = _leading(top, between, after.main, right, names_lead) if after else []
        rest = between[: len(between) - len(leading)]
        trailing = _trailing(before.main, rest, leading[0] if leading else line, right) if before else []
        if before:
            before.lines += trailing
        if after:
            title = rest[-1] if len(rest) > len(trailing) and (headings or above) else None
            if title and len(title.cells) == 1 and title.page == after.main.page:
                section = title.cells[0]
            after.lines[:0], after.section = leading, section
        above, between = line, []
    return list(blocks.values())


def _is_named_below(main: TableLine, lines: Sequence[TableLine], filled: set[TableLine]) -> bool:
    return any(
        line.index == main.index + 1 and line not in filled and _description(line) and ":" not in line.text
        for line in lines
    )


def _description(line: TableLine) -> LineCell | None:
    """The line's cell with the most letters, if that can be a description."""
    return max(filter(may_describe, line.cells), key=_letters, default=None)


def may_describe(cell: LineCell) -> bool:
    """Whether the cell has words, and not just a code or a unit."""
    is_code = " " not in cell.text and any(map(str.isdigit, cell.text))
    return cell.is_text and _letters(cell) >= _SHORTEST_DESCRIPTION and not is_code and not _is_unit(cell)


def _reach(line: TableLine) -> float:
    """How far right a description must go to be full, to judge by this line: to its own end, or most of its room."""
    if not (own := _description(line)):
        return 0
    limit = next((cell.left for cell in line.cells if cell.left > own.right), own.right)
    return max(own.right, own.left + _FULL_SHARE * (limit - own.left))


def _is_unit(cell: LineCell) -> bool:
    return bool(WORDS["units"].whole(cell.text) or currency_code(cell.text) or _TAX_CODE.fullmatch(cell.text))


def _letters(cell: LineCell) -> int:
    return sum(map(str.isalpha, cell.text))


def _leading(
    top: TableLine | None, between: Sequence[TableLine], main: TableLine, right: float, names_lead: bool
) -> list[TableLine]:
    """The last lines of `between`, as far as they begin the item whose figures are on `main`."""
    if not between or main.below(between[-1]) > _FURTHEST:
        return []
    gaps = [lower.below(upper) for upper, lower in pairwise([*([top] if top else []), *between, main])]
    # The lines after the widest gap, unless all gaps are the same.
    count = next(at for at, gap in enumerate(reversed(gaps)) if gap >= max(gaps) - _SAME_GAP)
    near = list(between[len(between) - count :])
    if not _description(main):
        # A line with a position or a code opens an item.
        pool = near or (list(between) if names_lead else [])
        opening = [at for at, line in enumerate(pool) if len(line.cells) > 1 and _description(line)]
        return pool[opening[-1] :] if opening else near or pool[-1:]
    if near and near[-1].text.isalpha() and main.text[0].isupper():  # One word above a capital is a title.
        return []
    pairs = reversed(list(pairwise([*near, main])))
    return [upper for upper, _ in takewhile(lambda pair: _wraps(*pair, right), pairs)][::-1]


def _trailing(main: TableLine, between: Sequence[TableLine], below: TableLine | None, right: float) -> list[TableLine]:
    """The first lines of `between`, as far as they go on with the item on `main`."""
    own, kept = _description(main), [main]
    for line, following in pairwise([*between, below]):
        assert line
        if line.label and line.label.is_whole and line.label.kind == "total":
            break
        gap, text = line.below(kept[-1]), _description(line)
        is_nearer_next = following is not None and gap > following.below(line) + _SAME_GAP and following is below
        is_alone = own and text and len(line.cells) == 1
        lefts = [piece.word.left - own.left for piece in line.cells[0].pieces] if own and is_alone else [0]
        is_outdented = lefts[0] < -_OUTDENT * line.height and not any(abs(left) < 1 for left in lefts)
        is_title = own and is_alone and (line.text.endswith(":") or (line.text.isupper() and not own.text.isupper()))
        is_wrapped = gap <= _FURTHEST and _wraps(kept[-1], line, right)
        if is_nearer_next or not (is_wrapped or gap <= _CLOSE) or (is_title and following is below and not is_wrapped):
            break
        if is_outdented and " " in line.text and ":" not in line.text.rstrip(":"):
            break
        if is_outdented and following is below and line.text.isalpha():
            break
        kept.append(line)
    return kept[1:]


def _wraps(upper: TableLine, lower: TableLine, right: float) -> bool:
    """Whether the description on `upper` is full: the first word of that on `lower` would have gone beyond `right`."""
    first, second = _description(upper), _description(lower)
    if not first or not second or abs(first.left - second.left) > _OUTDENT * lower.height:
        return False
    word = second.pieces[0].word
    return first.right + lower.height + word.right - word.left > right
