"""A document as one string in numbered rows, in which every offset leads back to a place on a page."""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from extraction.reading.document import Document, Line, Word
from extraction.result import Source, TextSource
from extraction.schemas.text.word_pieces import LONGEST_PIECE, is_comma_separated, slice_of, split_words, uncoloured

# In characters. A longer line, such as a paragraph that was never wrapped, becomes several rows.
LONGEST_ROW = LONGEST_PIECE

# The boundary above a row, from the worst place to start a chunk to the best.
MID_LINE, LINE, PARAGRAPH, PAGE = range(4)

# A piece's start and end in its row, its left and right, and its offset in a plain text or -1.
_PIECE = struct.Struct("<HHddi")
# Its top and bottom, which every piece of a plain text's row shares.
_HEIGHT = struct.Struct("<dd")

# A start and an end, as offsets in the printout.
Extent = tuple[int, int]
# Where a value is printed. One that wraps within a column has an extent on each row.
Place = tuple[Extent, ...]


class WordPiece(NamedTuple):
    """A word, or a piece cut from one, and its offset in the printout."""

    start: int
    word: Word

    @property
    def end(self) -> int:
        return self.start + len(self.word.text)


class TextRow(NamedTuple):
    """A line of the printout, or a section of a very long line.

    Its word pieces are packed into bytes: the printout is pickled for every round of calls, and a long text has
    millions.
    """

    start: int
    text: str
    boundary: int
    page: int
    extents: bytes
    heights: bytes

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def left(self) -> float:
        return float(_PIECE.unpack_from(self.extents)[2])

    @property
    def pieces(self) -> tuple[WordPiece, ...]:
        return _unpacked(self)

    @property
    def starts_paragraph(self) -> bool:
        return self.boundary >= PARAGRAPH


class TextCell(NamedTuple):
    """Text between two wide gaps."""

    start: int
    end: int
    left: float
    right: float


@dataclass(frozen=True)
class Printout:
    """The document's text and its rows.

    In `text`, one character separates two words: a space, a tab for a wide gap, or a newline.
    """

    text: str
    rows: tuple[TextRow, ...]
    # Without its lines.
    document: Document

    def words_like(self, pattern: re.Pattern[str]) -> set[str]:
        """The texts of all word pieces in the document that hold a match of `pattern`."""
        ranges = ((row.text, _PIECE.iter_unpack(row.extents)) for row in self.rows if pattern.search(row.text))
        return set(filter(pattern.search, {text[each[0] : each[1]] for text, extents in ranges for each in extents}))

    def line(self, index: int) -> str:
        return self.rows[index].text

    def row_at(self, offset: int) -> int:
        """The index of the row that holds `offset`."""
        return bisect_right(self.rows, offset, key=lambda row: row.start) - 1

    def cells(self, index: int) -> tuple[TextCell, ...]:
        """The cells of row `index`, from left to right."""
        return _cells(self.rows[index])

    def words(self, extent: Extent) -> list[Word]:
        """The words within `extent`, cut to its ends, with their positions on the page."""
        start, end = extent
        return [
            slice_of(piece.word, max(start - piece.start, 0), min(end, piece.end) - piece.start)
            for row in self.rows[self.row_at(start) : self.row_at(end - 1) + 1]
            for piece in row.pieces
            if piece.start < end and piece.end > start
        ]

    def source(self, place: Place) -> Source:
        """Where `place` is in the original document, as the result reports it."""
        source = self.document.source([word for extent in place for word in self.words(extent)])
        if not isinstance(source, TextSource):
            # The pieces of one word have no space between them.
            source.text = " ".join(word for start, end in place for word in self.text[start:end].split())
        return source


def print_out(document: Document) -> Printout:
    """The printout of `document`, with terminal colour codes removed and very long lines split into rows."""
    lines = [uncoloured(line) for page in document.pages for line in page.lines]
    commas_part_cells = document.text is not None and is_comma_separated(lines)
    text: list[str] = []
    rows: list[TextRow] = []
    length = 0
    for above, line in zip([None, *lines], lines, strict=False):
        pieces, written, start = [], [], length
        for gap, word in split_words(line, commas_part_cells):
            pieces.append(WordPiece(length + len(gap), word))
            written.append(gap + word.text)
            length += len(written[-1])
        text.append("".join(written))
        length += 1
        for at, run in enumerate(_split_line(pieces)):
            printed = text[-1][run[0].start - start : run[-1].end - start]
            rows.append(_packed(run, printed, MID_LINE if at else _boundary(above, line)))
    pages = tuple(replace(page, lines=()) for page in document.pages)
    return Printout("\n".join([*text, ""]), tuple(rows), replace(document, pages=pages))


def _packed(pieces: Sequence[WordPiece], text: str, boundary: int) -> TextRow:
    first = pieces[0].start
    extents = (
        _PIECE.pack(at - first, at - first + len(printed), left, right, -1 if offset is None else offset)
        for at, (printed, left, _, right, _, _, offset, _) in pieces
    )
    heights = [_HEIGHT.pack(word.top, word.bottom) for _, word in pieces]
    packed_heights = heights[0] if len(set(heights)) == 1 else b"".join(heights)
    return TextRow(first, text, boundary, pieces[0].word.page, b"".join(extents), packed_heights)


@lru_cache(maxsize=2048)
def _unpacked(row: TextRow) -> tuple[WordPiece, ...]:
    heights = cycle(_HEIGHT.iter_unpack(row.heights))
    return tuple(
        WordPiece(
            row.start + start, Word(row.text[start:end], left, top, right, bottom, row.page, None if at < 0 else at)
        )
        for (start, end, left, right, at), (top, bottom) in zip(_PIECE.iter_unpack(row.extents), heights, strict=False)
    )


@lru_cache(maxsize=2048)
def _cells(row: TextRow) -> tuple[TextCell, ...]:
    cells: list[TextCell] = []
    for piece in row.pieces:
        if cells and row.text[piece.start - row.start - 1] != "\t":
            cells[-1] = cells[-1]._replace(end=piece.end, right=piece.word.right)
        else:
            cells.append(TextCell(piece.start, piece.end, piece.word.left, piece.word.right))
    return tuple(cells)


def _boundary(above: Line | None, line: Line) -> int:
    """The boundary between two lines: a new page, a new paragraph (a gap taller than the line) or just a new line."""
    if above is None or above[0].page != line[0].page:
        return PAGE
    return PARAGRAPH if line[0].top - above[0].bottom > line[0].bottom - line[0].top else LINE


def _split_line(pieces: list[WordPiece]) -> Iterator[list[WordPiece]]:
    """A line's pieces in rows of at most `LONGEST_ROW` characters.

    A row ends after a sentence if possible, or else between two words or after a comma. It ends beside a number only as
    a last resort.
    """

    def score(at: int) -> tuple[bool, bool, int]:
        before, after = pieces[at - 1].word.text, pieces[at].word.text
        ends_sentence = before[-1] in ".!?。;}" and not after[0].isdigit()
        return ends_sentence, (before.isalpha() and after.isalpha()) or before == ",", at

    first = 0
    while first < len(pieces):
        stop = bisect_right(pieces, pieces[first].start + LONGEST_ROW, first + 1, key=lambda piece: piece.end)
        if stop < len(pieces):
            stop = max(range(first + 1, stop + 1), key=score)
        yield pieces[first:stop]
        first = stop
