"""Plain text, decoded and laid out on a fixed-width grid so that it can be read like a printed page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, islice
from unicodedata import east_asian_width

from extraction.errors import ExtractionError
from extraction.reading.document import Document, Line, Page, Word

UNSUPPORTED = (
    "This type of file is not supported. Send a PDF, a picture, a spreadsheet, DOCX, HTML, an email or plain text."
)

# The grid is that of 10-point Courier.
FONT_SIZE, COLUMN_WIDTH, LINE_HEIGHT = 10.0, 6.0, 12.0
TAB_WIDTH = 8
# A word takes about 250 bytes of memory, and a line no less.
MAX_WORDS = 1_500_000

# Any text may be in these. With more to choose from, a few accents are too often taken for another alphabet.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Those in which Windows saves CSV in other locales. The headings and narrations of a statement tell them apart.
_CODE_PAGES = ("cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "cp874", "cp932", "cp949", "gb18030", "big5")
# Colour codes and Ctrl-Z would be taken for signs of a binary file.
_HARMLESS = bytes.maketrans(b"\x1a\x1b", b"  ")
_WORDING = re.compile(rb"[^\x00-\x1f!-?]+")
_SAMPLE = 65536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
# Files that were joined keep their byte order marks, and DOS ended a file with Ctrl-Z.
_WORD = re.compile(r"[^\s\x00\x1a\ufeff]+")


def read_text(content: bytes, max_pages: int) -> Document:
    """Form feeds part the pages. Offsets count the decoded characters, with line ends as they are in the file."""
    return _laid_out(decode(content), max_pages)


def read_converted(text: str, max_pages: int) -> Document:
    """As `read_text`, for the text that was made of a file with markup."""
    return replace(_laid_out(text, max_pages), is_converted=True)


def _laid_out(text: str, max_pages: int) -> Document:
    printed = text.rstrip()
    if (count := printed.count("\f") + 1) > max_pages:
        raise ExtractionError("too_many_pages", f"The text has {count} pages; the limit is {max_pages}.")
    if _is_too_long(printed):
        raise ExtractionError("document_too_large", f"The text has over {MAX_WORDS:,} words or lines. Split it.")
    sheets = printed.split("\f")
    offsets = accumulate((len(sheet) + 1 for sheet in sheets), initial=0)
    return Document(tuple(map(_page, sheets, range(1, count + 1), offsets)), text)


def decode(content: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `ExtractionError` if it is no text."""
    return _decoded(content, content, _ENCODINGS)


def decode_export(content: bytes) -> str:
    """As `decode`, for a table in any of Windows' code pages. Its figures say nothing of which, so its words decide."""
    phrases = dict.fromkeys(found[0] for found in _WORDING.finditer(content) if not found[0].isascii())
    is_wide = b"\0" in content.rstrip(b"\0")
    return _decoded(content, content if is_wide else b" ".join(phrases), _ENCODINGS + (() if is_wide else _CODE_PAGES))


def _decoded(content: bytes, evidence: bytes, encodings: Sequence[str]) -> str:
    import chardet

    unpadded = evidence.rstrip(b"\0")
    # Zeros at the end are padding, unless characters are wide. A last byte such as é would pass for UTF-8 cut short.
    evidence = (evidence if b"\0" in unpadded or not unpadded else unpadded + b"\n").translate(_HARMLESS)
    encoding = chardet.detect(evidence, max_bytes=len(evidence) + 1, include_encodings=encodings)["encoding"]
    text = content.decode(encoding, "replace") if encoding else ""
    sample = text[:_SAMPLE].rstrip("\x00\ufffd") or text[:_SAMPLE]
    if not encoding or len(_CONTROL.findall(sample)) > 0.02 * len(sample):
        raise ExtractionError("unsupported_file_type", UNSUPPORTED)
    return text


def _is_too_long(text: str) -> bool:
    if max(text.count("\n"), text.count("\r")) > MAX_WORDS:
        return True
    return len(text) > 2 * MAX_WORDS and any(islice(_WORD.finditer(text), MAX_WORDS, None))


def _page(sheet: str, number: int, offset: int) -> Page:
    rows = sheet.splitlines(keepends=True)
    lines: list[Line] = []
    for index, (row, stops) in enumerate(zip(rows, _cell_columns(rows), strict=True)):
        if line := tuple(_words(row, stops, index * LINE_HEIGHT, number, offset)):
            lines.append(line)
        offset += len(row)
    width = max((line[-1].right for line in lines), default=COLUMN_WIDTH)
    return Page(number, width, max(len(rows), 1) * LINE_HEIGHT, tuple(lines))


def _words(row: str, stops: list[int], top: float, page: int, offset: int) -> Iterator[Word]:
    bottom = top + FONT_SIZE
    for cell, stop in zip(row.split("\t"), stops, strict=False):
        columns = _columns(cell)
        for match in _WORD.finditer(cell):
            start, end = match.span()
            left, right = (stop + columns[start]) * COLUMN_WIDTH, (stop + columns[end]) * COLUMN_WIDTH
            yield Word(match[0], left, top, right, bottom, page, offset + start)
        offset += len(cell) + 1


def _columns(text: str) -> Sequence[int]:
    """The column before each character, and after the last. East Asian characters take two."""
    if text.isascii():
        return range(len(text) + 1)
    return list(accumulate((2 if east_asian_width(letter) in ("W", "F") else 1 for letter in text), initial=0))


def _cell_columns(rows: list[str]) -> Iterator[list[int]]:
    """For each row, the columns at which its tab-separated cells start."""
    for has_tabs, group in groupby(rows, key=lambda row: "\t" in row):
        if not has_tabs:
            yield from ([0] for _ in group)
            continue
        block = [[_columns(cell)[-1] for cell in row.split("\t")[:-1]] for row in group]
        if len(set(map(len, block))) == 1:
            # One tab between cells, as from a spreadsheet: a column is as wide as its widest cell.
            widths = [max(lengths) + 1 for lengths in zip(*block, strict=True)]
            yield from [_tab_stops(widths)] * len(block)
        else:
            yield from map(_tab_stops, block)


def _tab_stops(lengths: list[int]) -> list[int]:
    return list(accumulate(((length // TAB_WIDTH + 1) * TAB_WIDTH for length in lengths), initial=0))
