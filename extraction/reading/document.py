"""A document as every later stage sees it: pages of lines of positioned words."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from extraction.errors import ExtractionError
from extraction.reading.placement import Placement
from extraction.result import CellSource, CsvSource, PageSource, Source, TextSource

# In characters: the most that a source's context has on either side of its text.
_CONTEXT = 120
_GAP = re.compile(r"\s{3,}|\t")


class Word(NamedTuple):
    """Text without spaces, and its box in points from the top left of the page, held so that its text is level."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    page: int
    # Plain text is laid out on a fixed-width grid, and remembers where each word starts.
    offset: int | None = None
    # Set if the end of a line cut it in two. Its box is then that of the first piece.
    pieces: tuple["Word", ...] = ()

    @property
    def printed(self) -> tuple["Word", ...]:
        """The word as it stands on the page: whole, or in pieces."""
        return self.pieces or (self,)

    def shifted(self, across: float, down: float) -> "Word":
        """The word moved to the right and down by so many points."""
        left, right = round(self.left + across, 2), round(self.right + across, 2)
        return self._replace(left=left, top=round(self.top + down, 2), right=right, bottom=round(self.bottom + down, 2))

    def on_page(self, number: int) -> "Word":
        return self._replace(page=number, pieces=tuple(piece.on_page(number) for piece in self.pieces))

    def covers(self, other: "Word") -> bool:
        """Whether the two overlap from left to right, and the middle of `other` is within this word's height."""
        middle = (other.top + other.bottom) / 2
        return self.left < other.right and other.left < self.right and self.top < middle < self.bottom


# Words that share a baseline, from left to right. Never empty.
Line = tuple[Word, ...]


class Clipping(NamedTuple):
    """A figure as OCR read it, and the picture that it was read from."""

    words: Line
    # From 0 to 100.
    confidence: float
    jpeg: bytes
    # In the picture's pixels: the figure's left and right ends, its baseline and its font size.
    place: tuple[float, float, float, float]


@dataclass(frozen=True)
class SheetMap:
    """Which row and column of a spreadsheet each place on its page stands for."""

    name: str | None
    # The number of the row on each line, and the height of a line.
    rows: Sequence[int]
    line_height: float
    # Where each column starts.
    lefts: Sequence[float]
    # The decimal mark, if the cells show it.
    decimal: Literal[".", ","] | None
    # Whether the document's text is the file's own, so that offsets into it mean something to the user.
    is_csv: bool

    def row_at(self, top: float) -> int:
        return self.rows[round(top / self.line_height)]

    def column_of(self, word: Word) -> int:
        return bisect_right(self.lefts, word.left)


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    # What the page shows: its visible text, that of its annotations and fields, and the print in its pictures.
    lines: tuple[Line, ...]
    # "ocr" if any word rests on OCR, be it ours or that of a scan's text layer.
    origin: Literal["text", "ocr"] = "text"
    # Why the page's content, or a part of it, could not be read or checked.
    unread: str | None = None
    # Set where the content is shown sideways or skewed. The words, width and height are then those of the level page.
    placement: Placement | None = None
    # Words that are in the file but cannot be seen in full. A scan's text layer is not among them.
    hidden: tuple[Word, ...] = ()
    # Whether every figure that OCR read is in the scan's text layer too, so that two readings agree on it.
    confirmed: bool = False
    # The figures that rest on our OCR alone.
    clippings: tuple[Clipping, ...] = ()
    # Set if it is a spreadsheet's.
    sheet: SheetMap | None = None
    # Whether it is the first of an email's attachment that follows another.
    opens_file: bool = False

    @property
    def may_be_misread(self) -> bool:
        return self.origin == "ocr" and not self.confirmed


class Part(NamedTuple):
    """An attachment of an email, or its own text."""

    attachment: str | None
    pages_before: int
    # With its own page numbers, and without its words.
    document: "Document"


@dataclass(frozen=True)
class Document:
    pages: tuple[Page, ...]
    # The decoded file, if it was plain text or CSV. For any other spreadsheet, its rows with tabs between the cells.
    text: str | None = None
    # Whether `text` was made from markup, so that the user does not have it.
    is_converted: bool = False
    # Those of an email, and by name the attachments that are not among them, each with the reason.
    parts: tuple[Part, ...] = ()
    unread: Mapping[str, ExtractionError] = field(default_factory=dict)

    def source(self, words: Sequence[Word]) -> Source:
        """Where `words` are on the page as shown. Across a page break, the box holds those on the first page."""
        if self.parts:
            return self._source_in_part(words)
        first, pieces = words[0], [piece for word in words for piece in word.pieces or (word,)]
        sheet = self._sheets.get(first.page)
        if sheet and not sheet.is_csv:
            text = " ".join([word.text for word in words])
            return CellSource(sheet=sheet.name, row=sheet.row_at(first.top), column=sheet.column_of(first), text=text)
        if self.text is not None and first.offset is not None:
            spans = [(word.offset, word.offset + len(word.text)) for word in pieces if word.offset is not None]
            start, end = min(spans)[0], max(spans)[1]
            if sheet:
                row, column, text = sheet.row_at(first.top), sheet.column_of(first), self.text[start:end]
                return CsvSource(sheet=None, row=row, column=column, start=start, end=end, text=text)
            context = _context(self.text, start, end) if self.is_converted else None
            return TextSource(start=start, end=end, text=self.text[start:end], context=context)
        _, lefts, tops, rights, bottoms, *_ = zip(*[word for word in pieces if word.page == first.page], strict=True)
        left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        if placement := self._placements.get(first.page):
            left, top, right, bottom = placement.shown((left, top, right, bottom))
        box = round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)
        return PageSource(page=first.page, box=box, text=" ".join([word.text for word in words]))

    def _source_in_part(self, words: Sequence[Word]) -> Source:
        name, before, part = next(part for part in reversed(self.parts) if part.pages_before < words[0].page)
        own = [word.on_page(word.page - before) for word in words if 0 < word.page - before <= len(part.pages)]
        return part.source(own).model_copy(update={"attachment": name})

    @cached_property
    def _sheets(self) -> dict[int, SheetMap]:
        return {page.number: page.sheet for page in self.pages if page.sheet}

    @cached_property
    def _placements(self) -> dict[int, Placement | None]:
        return {page.number: page.placement for page in self.pages}


def _context(text: str, start: int, end: int) -> str:
    """The line or lines that hold a span of `text`, with a bar between two cells."""
    before = text[max(0, start - 4 * _CONTEXT) : start].rpartition("\n")[2]
    after = text[end : end + 4 * _CONTEXT].partition("\n")[0]
    before, within, after = (_GAP.sub(" | ", each) for each in (before.lstrip(), text[start:end], after.rstrip()))
    return before[-_CONTEXT:] + within + after[:_CONTEXT]
