"""A document as one string in numbered rows, in which every offset leads back to a place on a page."""

import csv
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from extraction.reading.document import Document, Line, Word
from extraction.result import PageSource, Source
from extraction.values.spans import SPACE

# In characters. A longer line, such as a paragraph that was never wrapped, becomes several rows.
LONGEST_ROW = 400

# How good a place the top of a row is for a seam between parts.
MID_LINE, LINE, PARAGRAPH, PAGE = range(4)

# Punctuation that is no part of a number or date: `took=12ms,` is `took`, `=`, `12ms` and `,`.
_SEPARATOR = re.compile(
    r"""([=;|"“”«»\[\]{}<>#!?。，、：；]|(?<!\d):|:(?!\d)|(?<=/\d{4}):|(?<!\d),|,(?![\d-])|(?<=[\d)%€])\.$
    |(?<!\w)'|'(?!\w)|(?<=[^\W\d])\((?=\d))""",
    re.VERBOSE,
)
_QUOTED_OR_BARE = re.compile(r'(?<![^,])"(?:[^"]|"")*"(?![^,])|(,)')
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")

# From one offset in the printout to another. A value that wraps within a column has a stretch on each row.
Stretch = tuple[int, int]
Place = tuple[Stretch, ...]


class Piece(NamedTuple):
    """A word or a part of one, and where it is in the printout."""

    start: int
    word: Word

    @property
    def end(self) -> int:
        return self.start + len(self.word.text)


@dataclass(frozen=True, slots=True)
class Row:
    pieces: tuple[Piece, ...]
    seam: int

    @property
    def start(self) -> int:
        return self.pieces[0].start

    @property
    def end(self) -> int:
        return self.pieces[-1].end

    @property
    def starts_paragraph(self) -> bool:
        return self.seam >= PARAGRAPH


class Cell(NamedTuple):
    """Text between two wide gaps."""

    start: int
    end: int
    left: float
    right: float


@dataclass(frozen=True)
class Printout:
    """In `text`, one character parts two words: a space, a tab for a wide gap, or a newline."""

    text: str
    rows: tuple[Row, ...]
    document: Document

    def line(self, index: int) -> str:
        return self.text[self.rows[index].start : self.rows[index].end]

    def row_at(self, offset: int) -> int:
        return bisect_right(self.rows, offset, key=lambda row: row.start) - 1

    def cells(self, index: int) -> list[Cell]:
        cells: list[Cell] = []
        for piece in self.rows[index].pieces:
            if cells and self.text[piece.start - 1] != "\t":
                cells[-1] = cells[-1]._replace(end=piece.end, right=piece.word.right)
            else:
                cells.append(Cell(piece.start, piece.end, piece.word.left, piece.word.right))
        return cells

    def words(self, stretch: Stretch) -> list[Word]:
        start, end = stretch
        return [
            _slice(piece.word, max(start - piece.start, 0), min(end, piece.end) - piece.start)
            for row in self.rows[self.row_at(start) : self.row_at(end - 1) + 1]
            for piece in row.pieces
            if piece.start < end and piece.end > start
        ]

    def source(self, place: Place) -> Source:
        source = self.document.source([word for stretch in place for word in self.words(stretch)])
        if isinstance(source, PageSource):
            # The pieces of one word have no space between them.
            source.text = " ".join(word for start, end in place for word in self.text[start:end].split())
        return source


def print_out(document: Document) -> Printout:
    lines = [tuple(_uncoloured(line)) or line for page in document.pages for line in page.lines]
    commas_part_cells = document.text is not None and _is_comma_separated(lines)
    text: list[str] = []
    rows: list[Row] = []
    length = 0
    for above, line in zip([None, *lines], lines, strict=False):
        pieces = []
        for gap, word in _pieces(line, commas_part_cells):
            pieces.append(Piece(length + len(gap), word))
            text += gap, word.text
            length = pieces[-1].end
        text.append("\n")
        length += 1
        rows += _rows(pieces, _seam(above, line))
    return Printout("".join(text), tuple(rows), document)


def _uncoloured(line: Line) -> Iterator[Word]:
    """Saved logs often keep their colour codes."""
    for word in line:
        codes = (edge for code in _TERMINAL_COLOUR.finditer(word.text) for edge in code.span())
        edges = [0, *codes, len(word.text)]
        yield from (_slice(word, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end)


def _is_comma_separated(lines: Sequence[Line]) -> bool:
    """Whether most lines have as many commas as a line in which they cannot belong to numbers."""
    texts = [" ".join(word.text for word in line)[: LONGEST_ROW * 10] for line in lines[:200]]
    widths = [len(next(csv.reader([text]))) for text in texts]
    if len(texts) < 2:
        return False
    [(width, count)] = Counter(widths).most_common(1)
    alike = (text for text, cells in zip(texts, widths, strict=True) if cells == width)
    return count > len(texts) / 2 and any(re.search(r"[^\d\s],[^\s-]|\d,[^\d\s-]", text) for text in alike)


def _pieces(line: Line, commas_part_cells: bool) -> Iterator[tuple[str, Word]]:
    """Each piece, after the whitespace that comes before it."""
    commas = []
    if commas_part_cells:
        commas = [found.start() for found in _QUOTED_OR_BARE.finditer("".join(w.text for w in line)) if found[1]]
    passed = 0
    for before, word in zip([None, *line], line, strict=False):
        gap = "" if not before else "\t" if word.left - before.right > SPACE * (word.bottom - word.top) else " "
        size = len(word.text)
        cuts = {edge for found in _SEPARATOR.finditer(word.text) for edge in found.span()}
        for comma in commas[bisect_right(commas, passed - 1) : bisect_right(commas, passed + size - 1)]:
            cuts |= {comma - passed, comma - passed + 1}
        passed += size
        for start, end in pairwise(sorted({0, *cuts, size})):
            yield gap if start == 0 else "", _slice(word, start, end)


def _slice(word: Word, start: int, end: int) -> Word:
    if end - start == len(word.text):
        return word
    width = (word.right - word.left) / len(word.text)
    offset = None if word.offset is None else word.offset + start
    return word._replace(
        text=word.text[start:end], left=word.left + start * width, right=word.left + end * width, offset=offset
    )


def _seam(above: Line | None, line: Line) -> int:
    if above is None or above[0].page != line[0].page:
        return PAGE
    return PARAGRAPH if line[0].top - above[0].bottom > line[0].bottom - line[0].top else LINE


def _rows(pieces: list[Piece], seam: int) -> Iterator[Row]:
    """A long line is broken after a sentence if possible, and between two figures only as a last resort."""

    def merit(at: int) -> tuple[bool, bool, int]:
        before, after = pieces[at - 1].word.text, pieces[at].word.text
        ends_sentence = before[-1] in ".!?。;}" and not after[0].isdigit()
        return ends_sentence, (before.isalpha() and after.isalpha()) or before == ",", at

    first = 0
    while first < len(pieces):
        stop = bisect_right(pieces, pieces[first].start + LONGEST_ROW, first + 1, key=lambda piece: piece.end)
        if stop < len(pieces):
            stop = max(range(first + 1, stop + 1), key=merit)
        yield Row(tuple(pieces[first:stop]), seam if first == 0 else MID_LINE)
        first = stop
