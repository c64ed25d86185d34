"""Words to lines."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from extraction.reading.document import Line, Word
from extraction.reading.glyphs import ASCENT

# How far the baselines within a line may differ, in units of the smaller font size.
MAX_DRIFT = 0.4


def group_lines(words: Iterable[Word]) -> tuple[Line, ...]:
    """Lines from top to bottom."""
    return tuple(line for band in _bands(words) for line in _untangled(band))


def _baseline(word: Word) -> float:
    return round(word.top + ASCENT * (word.bottom - word.top), 1)


def _bands(words: Iterable[Word]) -> Iterator[list[Word]]:
    band: list[Word] = []
    first_baseline = first_size = 0.0
    for word in sorted(words, key=_baseline):
        baseline, size = _baseline(word), word.bottom - word.top
        if band and baseline - first_baseline > MAX_DRIFT * min(size, first_size):
            yield band
            band = []
        if not band:
            first_baseline, first_size = baseline, size
        band.append(word)
    if band:
        yield band


def _untangled(band: list[Word]) -> list[Line]:
    """One line, or several where one text is printed over another, such as a footer over a table's last row."""
    line = _line(band)
    if not _collides(line):
        return [line]
    lines: list[Line] = []
    for _, same_style in groupby(sorted(line, key=_style), key=_style):
        layer = tuple(same_style)
        if lines and not _collides(merged := _line((*lines[-1], *layer))):
            lines[-1] = merged
        else:
            lines.append(layer)
    return lines


def _style(word: Word) -> tuple[float, float]:
    return _baseline(word), round(word.bottom - word.top, 1)


def _line(words: Iterable[Word]) -> Line:
    """From left to right, without the second strike of fake bold."""
    line: list[Word] = []
    for word in sorted(words, key=attrgetter("left")):
        if not (line and word.text == line[-1].text and _is_restrike(word, line[-1])):
            line.append(word)
    return tuple(line)


def _is_restrike(word: Word, first: Word) -> bool:
    return word.left - first.left < 0.5 * (word.right - word.left) / len(word.text)


def _collides(line: Line) -> bool:
    """Whether words of different styles overlap. A cell that overflows into the next has its neighbour's style."""
    return any(a.right - b.left > 0.5 * (b.bottom - b.top) and _style(a) != _style(b) for a, b in pairwise(line))
