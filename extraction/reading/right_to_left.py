"""Puts Hebrew and Arabic in logical order, going by where the letters stand and not by how the file stores them."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from bidi import get_display

from extraction.reading.document import Word
from extraction.reading.glyphs import Flags, Glyphs, Integers

# Hebrew, Arabic without its digits, and their presentation forms.
_RANGES = ((0x0590, 0x065F), (0x066E, 0x06EF), (0x06FA, 0x08FF), (0xFB1D, 0xFDFF), (0xFE70, 0xFEFC))
_LETTER = re.compile("[" + "".join(f"{chr(first)}-{chr(last)}" for first, last in _RANGES) + "]")
_BOUNDS = np.array([bound for first, last in _RANGES for bound in (first, last + 1)])
_LAM, _ALEFS = 0x0644, (0x0622, 0x0623, 0x0625, 0x0627)
# Files disagree on whether a mirrored bracket is named for its shape or its meaning. Its place in the word tells.
_BACKWARD_BRACKET = re.compile(r"^[)\]](?=\W*\w)|(?<=\w)[(\[](?=\W*$)")
_MIRRORED = str.maketrans("()[]", ")(][")


def is_right_to_left(code: Integers) -> Flags:
    """Which of the characters are written from right to left."""
    return np.asarray(np.searchsorted(_BOUNDS, code, side="right") % 2, np.bool_)


def as_shown(glyphs: Glyphs, backward: Flags) -> Glyphs:
    """The glyphs, from left to right on each baseline that has some of the `backward` ones."""
    order, level = np.arange(glyphs.code.size), np.rint(glyphs.baseline)
    mixed = np.isin(level, level[backward])
    # The letters of a ligature share a box, and come in logical order.
    tie = np.where(backward, -order, order - order.size * 2)
    shown = np.lexsort((tie[mixed], glyphs.left[mixed], level[mixed]))
    order = np.concatenate((order[~mixed], order[mixed][shown]))
    # PDFium turns a ligature round if the font spells it out. Lam and alef are joined in one order only.
    code, shares = glyphs.code[order], np.diff(glyphs.left[order], prepend=np.nan) == 0
    turned = np.flatnonzero((code[:-1] == _LAM) & np.isin(code[1:], _ALEFS) & shares[1:] & ~shares[:-1])
    order[turned], order[turned + 1] = order[turned + 1], order[turned]
    return glyphs.only(order)


def spelt(shown: str) -> str:
    """A word in logical order and in plain letters, given its characters from left to right."""
    if _LETTER.search(shown):
        shown = unicodedata.normalize("NFKC", str(get_display(shown, base_dir="R")))
    return _BACKWARD_BRACKET.sub(lambda bracket: bracket[0].translate(_MIRRORED), shown)


def has_right_to_left(words: Sequence[Word]) -> bool:
    """Whether any of the words is read from the right. Plain text is in logical order already."""
    return any(not word.text.isascii() and word.offset is None and _LETTER.search(word.text) for word in words)


def in_logical_order(line: Sequence[Word], *, from_right: bool) -> list[Word]:
    """The words of a line as they are read. With `from_right` it begins there, and otherwise where most words do."""
    backward = [bool(_LETTER.search(word.text)) for word in line]
    # The algorithm orders characters, so each word stands in as its position between two letters of its direction.
    stand_ins, forward = [], 0
    for at, word in enumerate(line):
        is_sign = not any(map(str.isalnum, word.text))
        if backward[at] or (is_sign and any(backward[max(0, at - 1) : at + 2])):
            stand_ins.append(f"\N{HEBREW LETTER ALEF}{at}\N{HEBREW LETTER ALEF}")
        elif any(map(str.isalpha, word.text)):
            stand_ins.append(f"x{at}x")
            forward += 1
        else:
            stand_ins.append(str(at))
    base = "R" if from_right or sum(backward) >= forward else "L"
    return [line[int(at)] for at in re.findall("[0-9]+", str(get_display(" ".join(stand_ins), base_dir=base)))]
