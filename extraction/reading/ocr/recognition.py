"""Reading one run of print on a level picture, and telling where each of its words begins and ends."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.reading.ocr import networks
from extraction.reading.ocr.detection import resized
from extraction.reading.ocr.sighting import CAP_HEIGHT, Phrase, Sighting, least_confidence
from extraction.reading.raster import find_runs
from extraction.reading.rendering import Pixels

# In font sizes: what is cut out with the print above its capitals, below its baseline and to its sides.
ABOVE, BELOW, BESIDE = 0.26, 0.34, 0.45
# In font sizes: a gap of the first width parts two words, and one of the second if the network half sees a space.
WIDE_GAP, NARROW_GAP = 0.62, 0.24
SPACE_ODDS = 0.08
# In font sizes: how far a character's ink may reach from where the network saw it, and over what gap.
REACH, LETTER_GAP = 0.75, 0.15
# Out of 255: a cutting with less contrast than this is bare paper.
MIN_CONTRAST = 12

# The network knows Chinese, and may give its wide forms of digits and punctuation.
_NARROW_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0xFFE5: 0xA5, 0xFFE1: 0xA3, 0x3000: 0x20}
# The two sides of a gap after a mark within an amount, as in "1, 234.56" and "12. 40".
_WITHIN_AMOUNT = re.compile(r"\d[.,] (\d{3}[.,]\d\d|\d{3}[.,]\d{3})|\d\. \d\d(?![\w.,/:])|\d [.,]\d\d")
_BEFORE_CENTS = re.compile(r"\d, \d\d(?![\w.,/:])")


class View(NamedTuple):
    """A way to show print to the network: how much wider than it is, and with how many times the usual margin."""

    stretch: float
    margin: float = 1


# The network's time goes by width. Words read nearly as well in narrow type, but amounts, which stand alone, do not.
# A place of each of these widths in font sizes, from an amount's to a paragraph's, is narrowed by that factor.
WIDTHS, STRETCHES = (4.5, 10, 28, 40), (0.82, 0.72, 0.7, 0.6)
# In the network's pixels, of which it takes 8 to a step. Narrower characters may be lost, unless it is this sure.
MIN_CHARACTER_WIDTH, CRAMPED_CONFIDENCE = 11, 80


class Cutting(NamedTuple):
    """Dark print on light paper at full contrast, and where it was cut from."""

    pixels: Pixels
    left: int
    top: int
    place: Sighting
    # Out of 255, before it was raised.
    contrast: float


class _Character(NamedTuple):
    text: str
    # In the cutting's pixels.
    x: float
    odds: float
    # Of a space between the character before and this one.
    space_odds: float


def cut_out(picture: Pixels, place: Sighting, margin: float = 1) -> Cutting:
    baseline, size = place.baseline + place.sag, place.size
    top, bottom = round(baseline - (CAP_HEIGHT + margin * ABOVE) * size), round(baseline + margin * BELOW * size)
    left, right = round(place.left - BESIDE * size), round(place.right + BESIDE * size)
    rows = np.arange(top, max(bottom, top + 2)).clip(0, picture.shape[0] - 1)
    levels = picture[rows][:, np.arange(left, max(right, left + 2)).clip(0, picture.shape[1] - 1)]
    # The paper is told on the line itself: above and below it there may be a rule, or the next row's shading.
    line = levels[round(margin * ABOVE * size) :][: max(1, round((CAP_HEIGHT + 0.15) * size))]
    ranked = np.sort(line[:, ::2] if line.size else levels, axis=None, kind="stable")
    dark, paper, light = (int(ranked[round(share * (ranked.size - 1))]) for share in (0.01, 0.5, 0.99))
    if light - paper > 1.5 * (paper - dark):
        levels, dark, light = 255 - levels, 255 - light, 255 - dark
    gain = 255 / max(light - dark, MIN_CONTRAST * 4)
    table = ((np.arange(256) - light) * gain + 255).clip(0, 255).astype(np.uint8)
    return Cutting(table[levels], left, top, place, float(light - dark))


def read_place(picture: Pixels, place: Sighting, view: View) -> Phrase:
    """The words in `place`, on its baseline."""
    return _read(cut_out(picture, place, view.margin), view.stretch)


def read_cutting(cutting: Cutting) -> Phrase:
    """At the least width that suits the cutting, and again at its own if the type proves too narrow for that."""
    width = (cutting.place.right - cutting.place.left) / cutting.place.size
    stretch = float(np.interp(width, WIDTHS, STRETCHES))
    words = _read(cutting, stretch)
    characters = sum(len(word.text) for word in words)
    shown = stretch * sum(word.right - word.left for word in words) * networks.STRIP_HEIGHT / len(cutting.pixels)
    if shown < MIN_CHARACTER_WIDTH * characters and least_confidence(words) < CRAMPED_CONFIDENCE:
        return _read(cutting, min(1.2, stretch * 1.25 * MIN_CHARACTER_WIDTH * characters / max(1, shown)))
    return words


def _read(cutting: Cutting, stretch: float) -> Phrase:
    characters = list(_characters(cutting.pixels, stretch)) if cutting.contrast >= MIN_CONTRAST else []
    if not characters:
        return []
    size, is_inked = cutting.place.size, _inked_columns(cutting)
    bare = list(zip(*(ends.tolist() for ends in find_runs(~is_inked[None])[1:]), strict=True))
    gaps = [_widest_gap(bare, before.x, after.x) for before, after in pairwise(characters)]
    starts = [at for at, (left, right) in enumerate(gaps, 1) if _parts(characters, at, (right - left) / size)]
    words = []
    for start, end in pairwise([0, *starts, len(characters)]):
        own = characters[start:end]
        left = max(own[0].x - REACH * size, gaps[start - 1][1] if start else 0)
        right = min(own[-1].x + REACH * size, gaps[end - 1][0] if end < len(characters) else len(is_inked))
        # Ink beyond a gap is not the word's, but a rule's or a neighbour's.
        left = max([left, *(b for a, b in bare if b - a > LETTER_GAP * size and b < own[0].x - 0.1 * size)])
        right = min([right, *(a for a, b in bare if b - a > LETTER_GAP * size and a > own[-1].x + 0.1 * size)])
        ink = round(left) + np.flatnonzero(is_inked[round(left) : round(right)])
        left, right = (int(ink[0]), int(ink[-1]) + 1) if ink.size else (own[0].x - 1, own[-1].x + 1)
        text, odds = "".join(each.text for each in own), min(each.odds for each in own)
        words.append(
            replace(
                cutting.place, text=text, left=cutting.left + left, right=cutting.left + right, confidence=100 * odds
            )
        )
    return words


def _characters(pixels: Pixels, stretch: float) -> Iterator[_Character]:
    height, width = pixels.shape
    columns = 8 * max(3, round(stretch * width * networks.STRIP_HEIGHT / height / 8))
    odds, alphabet = networks.character_odds(resized(pixels, columns, networks.STRIP_HEIGHT)), networks.alphabet()
    best, after, last = odds.argmax(axis=1).tolist(), 0, 0
    for entry, run in groupby(range(len(best)), key=best.__getitem__):
        if text := alphabet[entry].translate(_NARROW_FORMS).strip():
            steps = list(run)
            between = odds[after : steps[0]]
            # A point or a minus sign that the network half saw before this character casts doubt on it too.
            nothing_else = between[:, sorted({0, last, entry, len(alphabet) - 1})].sum(axis=1).min(initial=1)
            x = (steps[0] + steps[-1] + 1) / 2 * width / len(best)
            yield _Character(
                text, x, float(min(odds[steps, entry].max(), nothing_else)), float(between[:, -1].max(initial=0))
            )
            after, last = steps[-1] + 1, entry


def _inked_columns(cutting: Cutting) -> NDArray[np.bool_]:
    """Which columns hold print, as opposed to paper, a tint or a rule along the line."""
    place = cutting.place
    baseline = place.baseline + place.sag - cutting.top
    band = cutting.pixels[max(0, round(baseline - CAP_HEIGHT * place.size)) : max(1, round(baseline))]
    darkness = 255 - band.min(axis=0).astype(np.int16)
    paper = np.sort(darkness)[len(darkness) // 30]
    is_inked: NDArray[np.bool_] = darkness > paper + 0.36 * (255 - paper)
    return is_inked


def _widest_gap(bare: list[tuple[int, int]], start: float, end: float) -> tuple[float, float]:
    """The widest run of `bare` columns between two characters, or the middle between them if they touch."""
    between = bare[max(0, bisect(bare, (start,)) - 1) : bisect(bare, (end,))]
    gaps = [(max(left, start), min(right, end)) for left, right in between if right > start]
    return max(gaps, key=lambda gap: gap[1] - gap[0], default=((start + end) / 2, (start + end) / 2))


def _parts(characters: list[_Character], at: int, gap: float) -> bool:
    """Whether a new word begins with the character `at`, after a gap of so many font sizes."""
    before, after = characters[max(0, at - 2) : at], characters[at : at + 7]
    ahead = after[0].text + "".join(" " * (each.space_odds > 0.5) + each.text for each in after[1:])
    behind = "".join(each.text for each in before)
    if gap < WIDE_GAP + 0.1 and any(_WITHIN_AMOUNT.match(f"{behind[start:]} {ahead}") for start in (0, 1)):
        return False
    odds = after[0].space_odds
    # "72, 92" is an amount if the comma stands as near to the cents as it does in fixed-width type.
    if gap < NARROW_GAP + 0.1 and _BEFORE_CENTS.match(f"{behind} {ahead}"):
        return False
    return gap > WIDE_GAP or odds > 0.5 or (gap > NARROW_GAP and odds > SPACE_ODDS)
