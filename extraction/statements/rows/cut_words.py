"""Makes whole the words that the edge of a column has cut in two, and leaves apart those that only wrap."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, pairwise

from extraction.reading.document import Word
from extraction.statements.line import FLUSH

# The lines of one cell, each in reading order.
Wrapped = Sequence[Sequence[Word]]

_RUN = re.compile(r"[^\W_]+")
_DIGITS = re.compile(r"[0-9]")
# A line may break after these without a space, and between any two letters of these scripts.
_JOINER = re.compile(r"\w[-/]$")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{2}")
# A column's edge shows where this many lines end that differ in more than their digits.
_MIN_FULL_LINES = 2
# In line heights: the widest letter that may have failed to fit.
_LETTER = 0.7
# A column is cut wherever its edge falls if this share of its long lines are full, and this many cuts are plain.
_MOSTLY_FULL, _MIN_PLAIN_CUTS = 0.7, 2
# A long line is this share of the longest. So few letters, if seen nowhere else, are no word.
_LONG, _STUB = 0.8, 2


def with_cuts_mended(cells: Sequence[Wrapped]) -> list[list[Word]]:
    """The words of each cell of one column.

    NEFT-ACME LIMITED-SALA        NEFT-ACME LIMITED-SALARY MARCH
    RY MARCH
    """
    column = _TextColumn(cells)
    return [column.words(lines) if len(lines) > 1 else [*chain(*lines)] for lines in cells]


def _length(line: Sequence[Word]) -> int:
    return sum([len(word.text) + 1 for word in line]) - 1


def _width(line: Sequence[Word]) -> float:
    return max(line[0].right, line[-1].right) - min(line[0].left, line[-1].left)


def _outgrows(line: Sequence[Word], tail: Word) -> bool:
    """Whether the last word of `line` and `tail` together are longer than the line."""
    return len(line[-1].text + tail.text) > _length(line)


def _runs(word: Word) -> list[str]:
    return _RUN.findall(word.text.casefold())


def _forms(lines: Iterable[Sequence[Word]]) -> int:
    return len({_DIGITS.sub("0", " ".join([word.text for word in line])) for line in lines})


class _TextColumn:
    """How the program that printed a column has broken its lines."""

    def __init__(self, cells: Sequence[Wrapped]) -> None:
        self._lines = [line for lines in cells for line in lines]
        self._breaks = [pair for lines in cells for pair in pairwise(lines)]

    def words(self, lines: Wrapped) -> list[Word]:
        """One cell's words. It goes upwards, so that the rest of a word is whole when its start is judged."""
        words = list(lines[-1])
        for line in reversed(lines[:-1]):
            if self._is_cut(line, words[0]):
                head, tail = line[-1], words[0]
                words[:1] = [*line[:-1], head._replace(text=head.text + tail.text, pieces=(head, *tail.printed))]
            else:
                words[:0] = line
        return words

    def _is_cut(self, line: Sequence[Word], tail: Word) -> bool:
        head = line[-1]
        seam = head.text[-1] + tail.text[0]
        if (_JOINER.search(head.text) and seam[1].isalnum()) or _UNSPACED.match(seam):
            return _width(line) + tail.right - tail.left + _LETTER * (tail.bottom - tail.top) > self._widest
        if head not in self._ends or self._are_apart(line, tail):
            return False
        if self._cuts_anywhere:
            return True
        # Otherwise only a word that is longer than a line gets cut.
        return _outgrows(line, tail) and (seam.isdigit() or not seam.isalnum() or self._is_plainly_cut(head, tail))

    def _are_apart(self, line: Sequence[Word], tail: Word) -> bool:
        """Whether `tail` follows a space or begins with a capital, or both pieces are words of the column."""
        head = line[-1]
        indented = tail.page == head.page and FLUSH < (tail.left - line[0].left) / (tail.bottom - tail.top or 1) < 1
        if indented or (head.text[-1].islower() and tail.text[0].isupper()):
            return True
        if not (head.text[-1] + tail.text[0]).isalnum():
            return False
        first, second = _runs(head)[-1], _runs(tail)[0]
        return first + second not in self._known and first in self._known and second in self._known

    def _is_plainly_cut(self, head: Word, tail: Word) -> bool:
        """Whether the pieces make a word that the column prints elsewhere, or one is too short to be a word."""
        seam = head.text[-1] + tail.text[0]
        if not seam.isalnum():
            return False
        pieces = _runs(head)[-1], _runs(tail)[0]
        stub = seam.isalpha() and any(len(piece) <= _STUB and piece not in self._known for piece in pieces)
        return stub or "".join(pieces) in self._known

    @cached_property
    def _widest(self) -> float:
        return max(map(_width, self._lines))

    @cached_property
    def _edge(self) -> tuple[set[Word], int]:
        """The last words of the lines that reach the edge, in letters or in width; and how many lines are long."""
        height = self._lines[0][0].bottom - self._lines[0][0].top
        counted, measured = self._reaching(_length, 0), self._reaching(_width, _LETTER * height)
        # Type of a fixed width has no slack: one letter less is a line that wrapped.
        is_grid = len({round(_width(line) / _length(line), 1) for line, _ in self._breaks}) == 1
        return counted if is_grid or len(counted[0]) >= len(measured[0]) else measured

    def _reaching(self, size: Callable[[Sequence[Word]], float], slack: float) -> tuple[set[Word], int]:
        most, sizes = max(map(size, self._lines)), [(line, size(line)) for line, _ in self._breaks]
        full = [line for line, own in sizes if own >= most - slack]
        ends = {line[-1] for line in full} if _forms(full) >= _MIN_FULL_LINES else set()
        return ends, sum(own >= _LONG * most for _, own in sizes)

    @property
    def _ends(self) -> set[Word]:
        return self._edge[0]

    @cached_property
    def _known(self) -> set[str]:
        """The runs of letters and digits that do not touch the edge."""
        starts = {lower[0] for upper, lower in self._breaks if upper[-1] in self._ends}
        words = {(word.text, word in starts, word in self._ends) for line in self._lines for word in line}
        return {run for text, start, end in words for run in _RUN.findall(text.casefold())[start : -1 if end else None]}

    @cached_property
    def _cuts_anywhere(self) -> bool:
        """Whether lines end at the edge even within a word that would fit on the next."""
        if len(self._ends) < _MOSTLY_FULL * self._edge[1]:
            return False
        full = [(upper, lower[0]) for upper, lower in self._breaks if upper[-1] in self._ends]
        plain = {
            (line[-1].text, tail.text)
            for line, tail in full
            if not _outgrows(line, tail) and not self._are_apart(line, tail) and self._is_plainly_cut(line[-1], tail)
        }
        apart = {(line[-1].text, tail.text) for line, tail in full if self._are_apart(line, tail)}
        return len(plain) >= max(_MIN_PLAIN_CUTS, len(apart))
