"""Cuts words into pieces, so that a number or date stands apart from whatever it touches."""

import csv
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from extraction.reading.document import Line, Word
from extraction.reading.spans import SPACE
from extraction.values.numbers import parse_number

# In characters. A longer word, such as an encoded attachment, is cut so that a chunk can end inside it.
LONGEST_PIECE = 400
# Scripts that are written without spaces: Thai and Lao, kana, and Han.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# Whether a text is CSV is judged from so many of its first lines, and so many characters of each.
_SAMPLED_LINES, _SAMPLED_CHARACTERS = 200, 4000

# Punctuation that is no part of a number or date: `took=12ms,` is `took`, `=`, `12ms` and `,`.
_SEPARATOR = re.compile(
    r"""[=;|"“”«»\[\]{}<>#!?&*`。，、：；（）「」]|(?<!\d):|:(?!\d)|(?<=/\d{4}):|(?<!\d),|,(?![\d-])|(?<=[\d)%€])\.$
    |(?<!\w)'|'(?!\w)|(?<=[^\W\d])\((?=\d)|(?<=\w)—(?=.)""",
    re.VERBOSE,
)
# Korean has spaces, but none between a number and the words that go with it.
_TOUCHES_NUMBERS = re.compile(f"[{UNSPACED}\uac00-\ud7a3]")
_NUMBER_OR_DATE = re.compile(
    r"(?<![A-Za-z\d.,/-])(?:(?:\d{4}[年년])?\d\d?[月월]\d\d?[日일]|^\d\d?일|[-−]?[$€£¥￥₩฿]?\d(?:[-\d.,:/．]*\d)?%?)"
)
# Such as `2024년`, which is one word of a date.
_DATE_WORD = re.compile(r"\d+[年月日년월일]")
_SERIES = re.compile(r"(?<![\w.,])-?\d[\d.]*(?:,-?\d[\d.]*)+")
_QUOTED_OR_BARE = re.compile(r'(?<![^,])"(?:[^"]|"")*"(?![^,])|(,)')
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def uncoloured(line: Line) -> Line:
    """`line` without terminal colour codes, which saved logs often keep."""
    if not any("\x1b" in word.text for word in line):
        return line
    words: list[Word] = []
    hidden = 0.0  # The width of the codes so far, which must not pass for a gap between columns.
    for word in line:
        codes = (edge for code in _TERMINAL_COLOUR.finditer(word.text) for edge in code.span())
        for at, (start, end) in enumerate(pairwise([0, *codes, len(word.text)])):
            part = slice_of(word, start, end)
            if at % 2:
                hidden += part.right - part.left
            elif part.text:
                words.append(part._replace(left=part.left - hidden, right=part.right - hidden))
    return tuple(words) or line


def is_comma_separated(lines: Sequence[Line]) -> bool:
    """Whether the text is CSV: most lines have the same number of commas, and some of those cannot be in numbers."""
    texts = [" ".join(word.text for word in line)[:_SAMPLED_CHARACTERS] for line in lines[:_SAMPLED_LINES]]
    widths = [len(next(csv.reader([text]))) for text in texts]
    if len(texts) < 2:
        return False
    [(width, count)] = Counter(widths).most_common(1)
    alike = (text for text, cells in zip(texts, widths, strict=True) if cells == width)
    return count > len(texts) / 2 and any(re.search(r"[^\d\s],[^\s-]|\d,[^\d\s-]", text) for text in alike)


def split_words(line: Line, commas_part_cells: bool) -> Iterator[tuple[str, Word]]:
    """The pieces of a line's words, each with the whitespace that comes before it."""
    commas = []
    if commas_part_cells:
        commas = [found.start() for found in _QUOTED_OR_BARE.finditer("".join(w.text for w in line)) if found[1]]
    passed = 0
    for before, word in zip([None, *line], line, strict=False):
        gap = _gap(before, word) if before else ""
        size = len(word.text)
        cuts = _cuts(word.text)
        for comma in commas[bisect_left(commas, passed) : bisect_left(commas, passed + size)]:
            cuts |= {comma - passed, comma - passed + 1}
        passed += size
        if not cuts and size <= LONGEST_PIECE:
            yield gap, word
            continue
        for first, stop in pairwise(sorted({0, *cuts, size})):
            for start in range(first, stop, LONGEST_PIECE):
                yield gap if start == 0 else "", slice_of(word, start, min(start + LONGEST_PIECE, stop))


def slice_of(word: Word, start: int, end: int) -> Word:
    """Characters `start` to `end` of `word`, with a box that takes all characters to be equally wide."""
    text, left, top, right, bottom, page, offset, _ = word
    if end - start == len(text):
        return word
    width = (right - left) / len(text)
    offset = None if offset is None else offset + start
    return Word(text[start:end], left + start * width, top, left + end * width, bottom, page, offset)


def _gap(before: Word, word: Word) -> str:
    """What separates two words in the printout: a tab for a wide gap, a space, or nothing."""
    if word.offset is not None and word.left - before.right < 1:  # They were one word but for a colour code.
        return ""
    return "\t" if word.left - before.right > SPACE * (word.bottom - word.top) else " "


def _cuts(text: str) -> set[int]:
    """The offsets at which a word is cut: around punctuation, and around numbers that touch other text.

    took=12ms,   took = 12ms ,
    [1,2,3]      [ 1 , 2 , 3 ]
    """
    if text.isalpha() or text.isdigit():
        return set()
    cuts = {edge for found in _SEPARATOR.finditer(text) for edge in found.span()}
    if not text.isascii() and _TOUCHES_NUMBERS.search(text) and not _DATE_WORD.fullmatch(text):
        cuts.update(edge for found in _NUMBER_OR_DATE.finditer(text) for edge in found.span())
    for series in _SERIES.finditer(text) if "," in text else ():
        # `1,2,3` is no number. `1,2` is one, except in an array.
        in_array = text[series.start() - 1 : series.start()] == "["
        if not parse_number(series[0], "." if in_array else None) and series[0][-1] != ".":
            commas = (at for at in range(*series.span()) if text[at] == ",")
            cuts.update(edge for comma in commas for edge in (comma, comma + 1))
    return cuts
