"""Glyphs to words."""

import unicodedata

import numpy as np

from extraction.reading.document import Word
from extraction.reading.glyphs import ASCENT, Flags, Glyphs
from extraction.reading.right_to_left import as_shown, is_right_to_left, spelt

_SPACES = np.array([code for code in range(0x3001) if chr(code).isspace()])
_INVISIBLE = np.array([*range(0x200B, 0x2010), *range(0x202A, 0x202F), 0x2060, 0xFEFF])
_IS_BLANK = np.isin(np.arange(_INVISIBLE.max() + 2), [*_SPACES, *_INVISIBLE])

# Gaps between glyphs, in units of the font size. Within a run PDFium supplies the spaces, and allows for tracking.
MAX_GAP_IN_RUN = 0.45
# Some programs draw each letter by itself, rounded to a printer's dots.
MAX_GAP_BETWEEN_LETTERS = 0.16
# Two longer runs are more likely neighbouring cells than halves of a word, unless one starts where the other ends.
MAX_GAP_BETWEEN_RUNS = 0.07
MAX_KERNING = 0.25
# Browsers begin a new run at each kerned pair, such as the AT of DATE.
MAX_KERNING_BETWEEN_RUNS = 0.15


def group_words(glyphs: Glyphs, page: int) -> list[Word]:
    """Words in the order of drawing, which keeps apart texts that are printed over each other."""
    backward = is_right_to_left(glyphs.code)
    if backward.any():
        glyphs = as_shown(glyphs, backward)
    is_space = np.isin(glyphs.code, _SPACES)
    ink = np.flatnonzero(~is_blank(glyphs) & ~_doubles(glyphs))
    if not ink.size:
        return []
    left, right, baseline, size = glyphs.left[ink], glyphs.right[ink], glyphs.baseline[ink], glyphs.size[ink]
    run = glyphs.run[ink]
    gap = (left[1:] - right[:-1]) / np.maximum(size[1:], 0.1)
    is_letter = np.bincount(run)[run] == 1
    adjoins = np.where(
        is_letter[1:] | is_letter[:-1],
        (gap > -MAX_KERNING) & (gap < MAX_GAP_BETWEEN_LETTERS),
        (gap > -MAX_KERNING_BETWEEN_RUNS) & (gap < MAX_GAP_BETWEEN_RUNS),
    )
    continues = np.where(
        run[1:] == run[:-1], gap < MAX_GAP_IN_RUN, adjoins & (np.abs(np.diff(baseline)) < 0.2 * size[1:])
    )
    follows_space = np.diff(np.cumsum(is_space)[ink]) > 0
    starts = np.flatnonzero(np.concatenate(([True], follows_space | ~continues)))

    characters = "".join(map(chr, glyphs.code[ink].tolist()))
    texts = [characters[start:end] for start, end in zip(starts.tolist(), [*starts[1:].tolist(), None], strict=True)]
    if not characters.isascii():
        texts = [_composed(text) for text in (map(spelt, texts) if backward.any() else texts)]
    top = baseline[starts] - ASCENT * size[starts]
    boxes = np.minimum.reduceat(left, starts), top, np.maximum.reduceat(right, starts), top + size[starts]
    return list(map(Word, texts, *np.round(boxes, 2).tolist(), [page] * len(texts)))


def is_blank(glyphs: Glyphs) -> Flags:
    """Which glyphs are not meant to leave ink: spaces, and marks of direction and joining."""
    return _IS_BLANK.take(glyphs.code, mode="clip")


def _doubles(glyphs: Glyphs) -> Flags:
    """Fake bold: a glyph drawn again, a hair from where it just was. The letters of a ligature share one run."""
    doubles = np.zeros(glyphs.code.size, np.bool_)
    doubles[1:] = (
        (np.diff(glyphs.code) == 0)
        & (np.diff(glyphs.run) != 0)
        & (np.abs(np.diff(glyphs.left)) < 0.4 * (glyphs.right - glyphs.left)[1:])
        & (np.abs(np.diff(glyphs.baseline)) < 0.2 * glyphs.size[1:])
    )
    return doubles


def _composed(text: str) -> str:
    """Joins accents to their letters, and the UTF-16 surrogates that PDFium gives for rare characters."""
    return unicodedata.normalize("NFC", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
