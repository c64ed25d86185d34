"""From the detector's boxes to places on the level picture that have a baseline and a font size, and on to lines."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import attrgetter

import numpy as np

from extraction.reading.ocr.sighting import CAP_HEIGHT, Phrase, Sighting
from extraction.reading.rendering import Pixels

# Of the strokes in the middle of a line: the shares that are left at the top of its capitals, and on its baseline.
TOP_SHARE, BASELINE_SHARE = 0.13, 0.42
# Print between these shares of the page's usual size is taken to be of that size. Thin capitals measure too small.
USUAL_SHARES = 0.68, 1.2
# In font sizes: the width of a character of fixed-width type, whose capitals are lower than other type's.
PITCH = 0.6
# In font sizes: how far the baselines of a line may differ, and the widest gap within what is read in one piece.
MAX_DRIFT, MAX_GAP = 0.42, 0.95


def measured(picture: Pixels, x: float, y: float, length: float, size: float) -> Sighting:
    """The place of a box with its middle at `x` and `y`, whose `size` is a guess.

    It goes by upright strokes, which neither rules along the line nor the edges of shaded rows have.
    """
    left, right, top = max(0, round(x - length / 2)), round(x + length / 2), max(0, round(y - 0.85 * size))
    guess = Sighting("", left, right, y + CAP_HEIGHT * size / 2, size)
    band = picture[top : max(0, round(y + 0.85 * size)), left : max(0, right)].astype(np.int16)
    if min(band.shape) < 6:
        return guess
    steps = np.abs(band[:, 2:] - band[:, :-2])
    strokes = (steps - 0.2 * np.percentile(steps[::2, ::2], 98)).clip(0).sum(axis=1)
    strokes -= strokes.min()
    reach = max(1, round(0.2 * size))
    near = max(0, min(round(y) - top, len(strokes) - 1) - reach)
    core = strokes[near : near + 2 * reach + 1]
    middle, usual = near + int(core.argmax()), core.mean()
    above = np.flatnonzero(strokes[:middle] < TOP_SHARE * usual)
    below = np.flatnonzero(strokes[middle:] < BASELINE_SHARE * usual)
    if not above.size or not below.size:
        return guess
    baseline = middle + int(below[0])
    found = (baseline - int(above[-1]) - 1) / CAP_HEIGHT
    return replace(guess, baseline=top + baseline, size=found) if found > 0.5 * size else guess


def usual_size(places: Sequence[Sighting]) -> float:
    """The size of the middle character, by size."""
    ranked = sorted(places, key=attrgetter("size"))
    characters = list(accumulate((place.right - place.left + 1) / place.size for place in ranked))
    return ranked[min(bisect(characters, characters[-1] / 2), len(ranked) - 1)].size


def group_rows(places: Iterable[Sighting]) -> list[Phrase]:
    """Lines from top to bottom. Each is cut off from the next where the baselines have their widest gap."""
    rows, left = [], [sorted(places, key=_level)]
    while left:
        if not (band := left.pop()):
            continue
        if _level(band[-1]) - _level(band[0]) <= MAX_DRIFT * usual_size(band):
            rows.append(sorted(band, key=attrgetter("left")))
        else:
            cut = int(np.diff([_level(place) for place in band]).argmax()) + 1
            left += [band[cut:], band[:cut]]
    return rows


def joined(places: Sequence[Sighting]) -> list[Sighting]:
    """Neighbours as one place, so that no word is read in two halves, or twice."""
    runs: list[Sighting] = []
    for row in group_rows(_without_fragments(places)):
        first = len(runs)
        for place in row:
            if len(runs) > first and place.left - runs[-1].right < MAX_GAP * min(place.size, runs[-1].size):
                last = runs.pop()
                longer = max(last, place, key=lambda each: each.right - each.left)
                place = replace(longer, left=last.left, right=max(last.right, place.right))
            runs.append(place)
    return runs


def evened(places: Sequence[Sighting], size: float) -> list[Sighting]:
    """The places, with `size` for those that have about that size."""
    return [
        replace(place, size=size) if USUAL_SHARES[0] < place.size / size < USUAL_SHARES[1] else place
        for place in places
    ]


def in_lines(words: Iterable[Sighting]) -> list[Sighting]:
    """The words in the order of reading, those of each line with one baseline and one size."""
    lined = []
    for row in group_rows(words):
        baseline, size = float(np.median([_level(word) for word in row])), usual_size(row)
        lined += [replace(word, baseline=baseline, size=size, sag=_level(word) - baseline) for word in row]
    return lined


def font_scale(words: Sequence[Sighting]) -> float:
    """How much larger the type is than its capitals suggest, going by its digits: none is wider than `PITCH`."""
    widths = [
        (word.right - word.left) / word.size / (len(word.text) - 0.15)
        for word in words
        if len(word.text) > 3 and word.text.isascii() and word.text[0].isdigit() and word.text[-1].isdigit()
    ]
    return float(np.clip(np.median(widths) / PITCH, 1, 1.35)) if widths else 1


def _without_fragments(places: Sequence[Sighting]) -> list[Sighting]:
    """The detector now and then marks a part of a letter, beside the line that it belongs to."""
    left, right, baseline, size = (
        np.array([(at.left, at.right, at.baseline, at.size) for at in places]).reshape(-1, 4).T
    )
    middle, width = baseline - CAP_HEIGHT * size / 2, right - left
    is_across = (left[:, None] > left - size / 2) & (right[:, None] < right + size / 2) & (1.5 * width[:, None] < width)
    is_within = is_across & (np.abs(middle[:, None] - middle) < 0.6 * size)
    return [place for place, is_part in zip(places, is_within.any(axis=1), strict=True) if not is_part]


def _level(place: Sighting) -> float:
    return place.baseline + place.sag
