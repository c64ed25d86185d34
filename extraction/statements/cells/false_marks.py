"""Finds cells that only look like a Dr or Cr mark: the others of their column show them to be text or codes."""

from collections import defaultdict
from collections.abc import Sequence

from extraction.statements.cells.signs import Marks, mark_of
from extraction.statements.line import Cell
from extraction.statements.vocabulary import HEADINGS

# No mark, even of a language that is not known, has more letters.
_MAX_MARK_LETTERS = 3

# A cell, and all the cells of its line.
_Member = tuple[Cell, Sequence[Cell]]


def false_marks(lines: Sequence[Sequence[Cell]], marks: Marks) -> set[Cell]:
    """The letters, and the whole descriptions, that would be marks if their column were one of marks.

    2 Mar    Grocer   -20.00
    14 Mar   C         -4.00
    """
    columns: dict[tuple[int, int], list[_Member]] = defaultdict(list)
    for cells in lines:
        for cell in (cell for cell in cells if cell.is_text):
            columns[cell.words[0].page, round(cell.left)].append((cell, cells))
    found = set()
    for column in columns.values():
        rows = [(cell, cells) for cell, cells in column if any(other.money for other in cells)]
        marked = [(cell, cells) for cell, cells in rows if mark_of(cell, marks) and cell.text not in ("+", "-")]
        if not marked:
            continue
        others = [cell.text for cell, _ in rows if not mark_of(cell, marks)]
        if _is_worded(others, len(marked)) or _is_beside_both_signs(marked) or _is_description(column):
            found |= {cell for cell, cells in marked if len(cell.text) == 1 or sum(c.is_text for c in cells) == 1}
    return found


def _is_worded(others: Sequence[str], marked: int) -> bool:
    """Whether half of a column is no marks. One short text throughout may be the unknown opposite of a known mark."""
    return len(others) >= marked and (len(set(others)) > 1 or len(others[0]) > _MAX_MARK_LETTERS)


def _is_beside_both_signs(marked: Sequence[_Member]) -> bool:
    """Whether a column's only mark follows or leads amounts of either sign, as a C for "cleared" does."""
    negative = set()
    for cell, cells in marked:
        at = cells.index(cell)
        beside = [other.number for other in cells[max(at - 1, 0) : at + 2] if other.money and other.number]
        negative |= {number.value < 0 for number in beside[:1]}
    return len({cell.text for cell, _ in marked}) == 1 and len(negative) > 1


def _is_description(column: Sequence[_Member]) -> bool:
    """Whether it is headed as descriptions are, and holds all the text that its rows have."""
    alone = all(sum(c.is_text for c in cells) == 1 for _, cells in column if any(other.money for other in cells))
    return alone and any(HEADINGS.whole(cell.text) == "description" for cell, _ in column)
