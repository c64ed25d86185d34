"""Making one document of an email's text and its attachments, and taking it apart again."""

from collections.abc import Mapping
from dataclasses import replace

from extraction.reading.document import Document, Line, Page, Part


def join_parts(documents: Mapping[str | None, Document]) -> Document:
    """The documents' pages, numbered through. A source still gives its place in its own part."""
    pages: list[Page] = []
    parts = []
    for name, document in documents.items():
        bare = tuple(replace(page, lines=(), hidden=(), clippings=()) for page in document.pages)
        parts.append(Part(name, len(pages), replace(document, pages=bare)))
        first, *others = (_renumbered(page, page.number + parts[-1].pages_before) for page in document.pages)
        pages += [replace(first, opens_file=bool(pages)), *others]
    # Offsets count from the start of their own part.
    text = parts[0].document.text if len(parts) == 1 else None
    return Document(tuple(pages), text, parts=tuple(parts))


def split_parts(document: Document) -> dict[str | None, Document]:
    """The documents that `join_parts` was given."""
    return {
        name: replace(
            bare, pages=tuple(_renumbered(document.pages[before + at], at + 1) for at in range(len(bare.pages)))
        )
        for name, before, bare in document.parts
    }


def _renumbered(page: Page, number: int) -> Page:
    def moved(words: Line) -> Line:
        return tuple(word.on_page(number) for word in words)

    if number == page.number:
        return page
    clippings = tuple(clipping._replace(words=moved(clipping.words)) for clipping in page.clippings)
    return replace(
        page, number=number, lines=tuple(map(moved, page.lines)), hidden=moved(page.hidden), clippings=clippings
    )
