"""The texts from which a string may be copied: rows in reading order, and cells that wrap within a column."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from extraction.schemas.text.conversions.particles import particle_of
from extraction.schemas.text.numbers_and_dates import NumberOrDate
from extraction.schemas.text.printout import Extent, Place, Printout, TextCell
from extraction.schemas.text.word_pieces import UNSPACED

# Cells whose left edges are closer than this are in one column. In the units of a word's box.
_SAME_MARGIN = 2
# The smallest unit of a string: a word, a whole number or one mark. In a script without spaces, each character is one.
_ATOM = re.compile(rf"(?:(?<![\w-])[-−](?=\d))?(?:[^\W{UNSPACED}]|[\u0300-\u036f]|(?<=\d)[-.,:/'’](?=\d))+|\S")


@dataclass(frozen=True)
class CopyableText:
    """A text in `segments`, which are atoms and the spaces between them. A string is any run of whole segments."""

    segments: tuple[str, ...]
    # Where each segment is printed. None for a space.
    extents: tuple[Extent | None, ...]

    @cached_property
    def text(self) -> str:
        return "".join(self.segments)

    @cached_property
    def _edges(self) -> list[int]:
        return list(accumulate(map(len, self.segments), initial=0))

    def find(self, value: str) -> Iterator[Place]:
        """Every place where `value` is printed as a run of whole segments."""
        at = -1
        while (at := self.text.find(value, at + 1)) >= 0:
            first, stop = bisect_left(self._edges, at), bisect_left(self._edges, at + len(value))
            if self._edges[first] == at and self._edges[stop] == at + len(value):
                yield _joined(filter(None, self.extents[first:stop]))

    def substrings(self, longest: int) -> Iterator[str]:
        """Every string of up to `longest` segments that neither starts nor ends with a space."""
        for first, opening in enumerate(self.extents):
            for last in range(first, min(first + longest, len(self.segments))):
                if opening and self.extents[last]:
                    yield self.text[self._edges[first] : self._edges[last + 1]]


def most_values(text: str) -> int:
    """How many values `text` can hold, at most. A list is bounded by it, so that a model cannot loop."""
    return max(len(_ATOM.findall(text)), 1)


def copyable_texts_of(
    printout: Printout, rows: Sequence[int], numbers_and_dates: Iterable[NumberOrDate]
) -> list[CopyableText]:
    """One text for each block of consecutive `rows`, and one for each column of wrapped cells within a block."""
    # The spaces in "1 234,56" must not end a string.
    unbroken = {
        number.start + space.start()
        for number in numbers_and_dates
        if number.kind == "number" and not printout.text[number.start : number.end].replace(" ", "").isdigit()
        for space in re.finditer(r"(?<=\d) (?=\d)", printout.text[number.start : number.end])
    }
    texts = []
    for block in _blocks(rows):
        texts.append(
            _copyable_text(printout, [(printout.rows[block[0]].start, printout.rows[block[-1]].end)], unbroken)
        )
        for column in _columns(printout, block):
            texts.append(_copyable_text(printout, [(cell.start, cell.end) for cell in column], unbroken))
    return texts


def _blocks(rows: Sequence[int]) -> list[Sequence[int]]:
    """`rows` in groups of consecutive indexes."""
    gaps = [at for at in range(1, len(rows)) if rows[at] != rows[at - 1] + 1]
    return [rows[start:stop] for start, stop in pairwise([0, *gaps, len(rows)])]


def _columns(printout: Printout, block: Sequence[int]) -> list[list[TextCell]]:
    """The stacks of cells that share a left edge and have other text between them in reading order.

    Here, "Acme Trading Ltd" can be copied only from such a stack:

        Acme Trading      Invoice 17
        Ltd               3 May 2024
    """
    columns: list[list[TextCell]] = []
    # The columns that reach each of the last two rows: a neighbouring column's line may come between two of a cell's.
    recent: list[list[list[TextCell]]] = [[], []]
    for index in block:
        reached = []
        for cell in printout.cells(index):
            if not any(map(str.isalpha, printout.text[cell.start : cell.end])):
                continue
            column = next((c for c in recent[1] + recent[0] if abs(c[-1].left - cell.left) < _SAME_MARGIN), None)
            if column is None:
                columns.append(column := [])
            column.append(cell)
            reached.append(column)
        recent = [recent[1], reached]
    return [column for column in columns if any(below.start > above.end + 1 for above, below in pairwise(column))]


def _copyable_text(printout: Printout, extents: Sequence[Extent], unbroken: set[int]) -> CopyableText:
    """The text of `extents`, joined by spaces. A space whose offset is in `unbroken` does not end a segment."""
    atoms: list[Extent] = []
    for start, end in extents:
        rows = printout.rows[printout.row_at(start) : printout.row_at(end - 1) + 1]
        for piece in (piece for row in rows for piece in row.pieces if start <= piece.start < end):
            for found in _ATOM.finditer(piece.word.text):
                left, right = piece.start + found.start(), piece.start + found.end()
                stem = right - len(particle_of(found[0]))
                atoms.append((atoms.pop()[0] if left - 1 in unbroken and atoms else left, stem))
                atoms += [(stem, right)] if stem < right else []
    spaced: list[Extent | None] = []
    for before, atom in zip([None, *atoms], atoms, strict=False):
        spaced += [None, atom] if before and before[1] != atom[0] else [atom]
    return CopyableText(tuple(printout.text[slice(*atom)] if atom else " " for atom in spaced), tuple(spaced))


def _joined(atoms: Iterable[Extent]) -> Place:
    """The place that `atoms` cover, with neighbours merged into one extent."""
    extents: list[Extent] = []
    for start, end in atoms:
        extents.append((extents.pop()[0] if extents and start <= extents[-1][1] + 1 else start, end))
    return tuple(extents)
