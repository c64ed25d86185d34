"""Plain text, decoded and laid out on a fixed-width grid so that it can be read like a printed page."""

import codecs
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from unicodedata import east_asian_width

from extraction.errors import ExtractionError
from extraction.reading.document import Document, Line, Page, Word

UNSUPPORTED = "This type of file is not supported. Send a PDF, a PNG, a JPEG or plain text."

# The grid is that of 10-point Courier.
FONT_SIZE, COLUMN_WIDTH, LINE_HEIGHT = 10.0, 6.0, 12.0
TAB_WIDTH = 8
# A word takes about 250 bytes of memory, and a line no less.
MAX_WORDS = 1_500_000

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SAMPLE = 65536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
# Files that were joined keep their byte order marks, and DOS ended a file with Ctrl-Z.
_WORD = re.compile(r"[^\s\x00\x1a\ufeff]+")


def read_text(content: bytes, max_pages: int) -> Document:
    """Form feeds part the pages. Offsets count the decoded characters, with line ends as they are in the file."""
    text = decode(content)
    printed = text.rstrip()
    if (count := printed.count("\f") + 1) > max_pages:
        raise ExtractionError("too_many_pages", f"The text has {count} pages; the limit is {max_pages}.")
    if _is_too_long(printed):
        raise ExtractionError("document_too_large", f"The text has over {MAX_WORDS:,} words or lines. Split it.")
    sheets = printed.split("\f")
    offsets = accumulate((len(sheet) + 1 for sheet in sheets), initial=0)
    return Document(tuple(map(_page, sheets, range(1, count + 1), offsets)), text)


def decode(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None) or _unmarked(content)
    text = content.decode(encoding, "replace")
    sample = text[:_SAMPLE].rstrip("\x00\ufffd") or text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 0.02 * len(sample):
        raise ExtractionError("unsupported_file_type", UNSUPPORTED)
    return text


def _unmarked(content: bytes) -> str:
    # In UTF-16, digits, spaces and Latin letters have a zero byte, always on the same side.
    sample = content[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 20, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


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
