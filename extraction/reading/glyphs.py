"""A PDF page's glyphs from PDFium, as arrays, on the page turned so that most of them are level."""

import ctypes
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from extraction.reading.placement import Size

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Text that leans further than this from the rest of its page is a watermark, a stamp or a note in the margin.
MAX_LEAN_DEGREES = 5
# The share of the font size that lies above the baseline. Fonts' own figures vary too much to line words up by.
ASCENT = 0.8
UNKNOWN = 0xFFFD


@dataclass(frozen=True)
class Glyphs:
    """Parallel arrays, in the order of drawing. Glyphs that one operator drew share a `run`."""

    code: Integers
    run: Integers
    # PDFium's number for the glyph, and the address of the text object that draws it.
    index: Integers
    owner: Integers
    left: Floats
    right: Floats
    baseline: Floats
    size: Floats
    page_size: Size
    # How far the text is turned clockwise on the page as shown: 0, 90, 180 or 270.
    degrees: int = 0
    # The text on the page that runs in other directions, in the order of drawing.
    turned: str = ""

    def only(self, chosen: Flags | Integers) -> "Glyphs":
        """The chosen glyphs, or those at these positions, on the same page."""
        arrays: dict[str, Any] = {name: row[chosen] for name, row in vars(self).items() if isinstance(row, np.ndarray)}
        return replace(self, **arrays)


def _unchecked(function: Any, result: Any, *more_arguments: Any) -> Callable[..., Any]:
    """A PDFium function of a text page and an index that takes addresses, so that it can write into an array."""
    prototype = ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *more_arguments)
    return prototype(ctypes.cast(function, ctypes.c_void_p).value or 0)


_code = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_text_object = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_ssize_t)
_is_unmapped = _unchecked(raw.FPDFText_HasUnicodeMapError, ctypes.c_int)
_font_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_loose_box = _unchecked(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p)
_ink_box = _unchecked(raw.FPDFText_GetCharBox, ctypes.c_int, *[ctypes.c_void_p] * 4)
_matrix = _unchecked(raw.FPDFText_GetMatrix, ctypes.c_int, ctypes.c_void_p)


def read_glyphs(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> Glyphs:
    """The glyphs that are on the page and run in its main direction, whether or not they can be seen."""
    handle, count = ctypes.cast(text_page.raw, ctypes.c_void_p), text_page.count_chars()
    objects = np.fromiter(map(_text_object, repeat(handle), range(count)), np.int64, count)
    # Spaces and line ends that PDFium guessed between two objects belong to neither.
    drawn = np.flatnonzero(objects)
    if not drawn.size:
        nothing = np.empty(0)
        return Glyphs(drawn, drawn, drawn, drawn, nothing, nothing, nothing, nothing, page.get_size())
    indexes = drawn.tolist()
    code = _codes(handle, indexes)
    boxes = _structs(_loose_box, handle, indexes, fields=4)

    begins_run = np.diff(objects[drawn], prepend=0) != 0
    run = np.cumsum(begins_run) - 1
    firsts = drawn[begins_run].tolist()
    a, b, c, d, x, y = _structs(_matrix, handle, firsts, fields=6)
    font_size = np.fromiter(map(_font_size, repeat(handle), firsts), np.float64)
    code[_unmapped(handle, drawn, run, begins_run, code)] = UNKNOWN

    # A negative font size turns the text upside down.
    clockwise = -np.degrees(np.arctan2(b * font_size, a * font_size))
    turns = np.rint(clockwise / 90).astype(np.int64)
    is_square = np.abs(clockwise - 90 * turns) <= MAX_LEAN_DEGREES
    letters = np.bincount(run, weights=code > ord(" "))
    main_turn = int(np.bincount(turns % 4, weights=letters * is_square).argmax())
    is_level = is_square & (turns % 4 == main_turn)

    crop = page.get_bbox()
    x0, y0, (width, height) = _level(boxes[0], boxes[1], crop, main_turn)
    x1, y1, _ = _level(boxes[2], boxes[3], crop, main_turn)
    left, right = np.minimum(x0, x1), np.maximum(x0, x1)
    baseline = _level(x, y, crop, main_turn)[1][run]
    stated_size = np.abs(font_size * (a * d - b * c)) / np.maximum(np.hypot(a, b), 1e-9)
    size = _believable(stated_size, np.maximum.reduceat(np.abs(y1 - y0), np.flatnonzero(begins_run)))[run]

    is_on_page = (right >= 0) & (left <= width) & (baseline >= 0) & (baseline - size <= height)
    degrees = (90 * main_turn + page.get_rotation()) % 360
    is_turned = is_on_page & ~is_level[run]
    turned = _spelt(code[is_turned], drawn[is_turned])
    glyphs = Glyphs(code, run, drawn, objects[drawn], left, right, baseline, size, (width, height), degrees, turned)
    return glyphs.only(is_on_page & ~is_turned)


def ink_boxes(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, glyphs: Glyphs) -> Floats:
    """The tight box around each glyph's ink on the level page, as `level_boxes` gives them."""
    table = np.zeros((4, glyphs.index.size))
    addresses = (range(row.ctypes.data, row.ctypes.data + row.nbytes, row.itemsize) for row in table)
    list(map(_ink_box, repeat(ctypes.cast(text_page.raw, ctypes.c_void_p)), glyphs.index.tolist(), *addresses))
    left, right, bottom, top = np.nan_to_num(table)
    return level_boxes(np.array([left, bottom, right, top]), page, glyphs.degrees)


def level_boxes(boxes: Floats, page: pdfium.PdfPage, degrees: int) -> Floats:
    """From rows of left, bottom, right and top in PDF coordinates to left, top, right and bottom on the level page."""
    crop, turn = page.get_bbox(), (degrees - page.get_rotation()) % 360 // 90
    x0, y0, _ = _level(boxes[0], boxes[1], crop, turn)
    x1, y1, _ = _level(boxes[2], boxes[3], crop, turn)
    return np.array([np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)])


def _spelt(code: Integers, index: Integers) -> str:
    """The glyphs as text, with a space wherever PDFium has something between two of them."""
    return "".join(map(chr, np.insert(code, np.flatnonzero(np.diff(index) > 1) + 1, ord(" ")).tolist()))


def _structs(function: Callable[..., Any], handle: ctypes.c_void_p, indexes: list[int], fields: int) -> Floats:
    """Calls a function that fills a struct of floats for each index. Gives a row for each field."""
    table = np.zeros((len(indexes), fields), np.float32)
    addresses = range(table.ctypes.data, table.ctypes.data + table.nbytes, table.strides[0])
    list(map(function, repeat(handle), indexes, addresses))
    return np.nan_to_num(table.T.astype(np.float64))


def _codes(handle: ctypes.c_void_p, indexes: list[int]) -> Integers:
    code = np.fromiter(map(_code, repeat(handle), indexes), np.int64, len(indexes))
    # PDFium writes 2 for a hyphen at the end of a line, and a soft hyphen that is drawn is a hyphen.
    code[(code == 2) | (code == 0xAD)] = ord("-")
    code[code > sys.maxunicode] = UNKNOWN
    return code


def _unmapped(handle: ctypes.c_void_p, drawn: Integers, run: Integers, begins_run: Flags, code: Integers) -> Integers:
    """Glyphs whose font does not say which character they are: PDFium gives their number in the font instead."""
    # A font that lacks the mapping lacks it throughout, so only runs that look suspect are checked glyph by glyph.
    suspect = np.fromiter(map(_is_unmapped, repeat(handle), drawn[begins_run].tolist()), np.bool_)
    suspect[run[code < ord(" ")]] = True
    candidates = np.flatnonzero(suspect[run])
    return candidates[np.fromiter(map(_is_unmapped, repeat(handle), drawn[candidates].tolist()), np.bool_)]


def _level(x: Floats, y: Floats, crop: tuple[float, ...], turn: int) -> tuple[Floats, Floats, Size]:
    """PDF coordinates from the top left of the crop box, once that is turned back by `turn` quarters; and its size."""
    width, height = crop[2] - crop[0], crop[3] - crop[1]
    x, y = x - crop[0], crop[3] - y
    for _ in range(turn):
        x, y, width, height = y, width - x, height, width
    return x, y, (width, height)


def _believable(stated: Floats, drawn: Floats) -> Floats:
    """Type 3 fonts have units of their own, so that their stated size can be anything."""
    return np.where((drawn > 3 * stated) | ((drawn > 2) & (stated > 8 * drawn)), drawn, stated)
