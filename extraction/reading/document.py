"""A document as every later stage sees it: pages of lines of positioned words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from extraction.result import PageSource, Source, TextSource


class Word(NamedTuple):
    """Text without spaces, and its box in points from the top left of the page as shown."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    page: int
    # Plain text is laid out on a fixed-width grid, and remembers where each word starts.
    offset: int | None = None


# Words that share a baseline, from left to right. Never empty.
Line = tuple[Word, ...]


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    lines: tuple[Line, ...]
    origin: Literal["text", "ocr"] = "text"
    # Why the page's content, or a part of it, could not be read.
    unread: str | None = None


@dataclass(frozen=True)
class Document:
    pages: tuple[Page, ...]
    # The decoded file, if it was plain text.
    text: str | None = None

    def source(self, words: Sequence[Word]) -> Source:
        """Where `words` are printed. Of words that run over a page break, the box holds those on the first page."""
        first, last = words[0], words[-1]
        if self.text is not None and first.offset is not None and last.offset is not None:
            end = last.offset + len(last.text)
            return TextSource(start=first.offset, end=end, text=self.text[first.offset : end])
        _, lefts, tops, rights, bottoms, *_ = zip(*(word for word in words if word.page == first.page), strict=True)
        box = round(min(lefts), 1), round(min(tops), 1), round(max(rights), 1), round(max(bottoms), 1)
        return PageSource(page=first.page, box=box, text=" ".join(word.text for word in words))
