"""Checking a scan's text layer, which is someone else's OCR, against the picture.

The picture is the truth. Where the two readings differ, the place is cut out and read again, and the layer's word is
taken only if that bears it out or if it is no figure.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from extraction.reading.document import Word
from extraction.reading.figures import is_amount, is_figure
from extraction.reading.glyphs import ASCENT
from extraction.reading.ocr.networks import knows
from extraction.reading.ocr.rereading import MAX_PHRASES, SURE_CONFIDENCE, look_again
from extraction.reading.ocr.sheet import Sheet
from extraction.reading.ocr.sighting import Phrase, Sighting, least_confidence
from extraction.reading.placement import Placement

DISPUTED = (
    "The scan's text layer and its picture differ on an amount or a date, and the picture is not clear enough to "
    "settle it. Scan the page again at 300 dpi, or download the statement from the bank."
)

# A layer of whose words with digits the picture shows a smaller share belongs to another page, and is set aside.
MIN_AGREEMENT = 0.4
# In font sizes: how far the layer's word may lie above or below ours, and how far beside it or its neighbour.
MAX_DRIFT, MAX_SHIFT = 0.6, 0.3
# In font sizes: a minus sign is at least this long, and less thick.
MINUS_LENGTH = 0.2
# Of the usual contrast. The thin strokes of small print are paler than ink.
THIN_INK_SHARE = 0.2
# Two readings of a word without digits that are this alike are one word, which the layer is trusted to spell.
MIN_LIKENESS = 0.8
# Below this confidence, a reading contradicts nothing, and a word that the layer lacks is dirt unless it is a figure.
DIRT_CONFIDENCE = 50
# Of the four readings of a disputed place: how many must bear the layer out, or else agree with each other.
VOTES_FOR_LAYER, VOTES_AGAINST_LAYER = 2, 3

_WHOLE_AMOUNT = re.compile(r"[-+(]?\d{1,7}[-)]?")
# What OCR makes of a 1 that stands alone.
_BARS = ("|", "]", "!")
_DASHES = str.maketrans("—–−", "---")
_LOOK_ALIKES = str.maketrans("OoIlT,", "00117.") | _DASHES


class _Place(NamedTuple):
    """What our OCR and the layer have in one place of a line. One of the two may be empty."""

    seen: Phrase
    claimed: Phrase

    @property
    def agrees(self) -> bool:
        seen, claimed = _gist(self.seen), _gist(self.claimed)
        if seen == claimed or _has_digit(self.seen) or _has_digit(self.claimed):
            return _shows(seen, claimed)
        return SequenceMatcher(None, seen, claimed).ratio() >= MIN_LIKENESS

    @property
    def words(self) -> Phrase:
        return self.seen + self.claimed


class Checked(NamedTuple):
    words: list[Sighting]
    # `DISPUTED` if a figure stays in doubt.
    doubt: str | None
    # Whether the layer has each of the figures, in its place.
    confirmed: bool


def check_layer(sheet: Sheet, sightings: list[Sighting], layer: Sequence[Word], placement: Placement) -> Checked:
    """The words of the sheet with the layer's help."""
    pixels = sheet.picture.shape[1] / placement.level_size[0]
    # Some programs place the layer on the skewed picture, and some where the words would be if it were level.
    ways = {placement, replace(placement, degrees=90 * round(placement.degrees / 90), sunk=(), slid=())}
    places = max(
        (list(_places(sightings, [_as_sighting(word, way, pixels) for word in layer])) for way in ways), key=_agreement
    )
    if _agreement(places) < MIN_AGREEMENT:
        return Checked(sightings, None, False)

    words, disputes = [], []
    for place in places:
        if not place.claimed:
            words += [word for word in place.seen if not _is_dirt(word)]
        elif place.agrees:
            words += _better_spelt(place)
        elif place.seen or _has_ink(sheet, place.claimed):
            disputes.append(place)
    rows = {word.baseline for place in places for word in place.words if is_amount(word.text)}
    disputes.sort(key=lambda place: not _has_figure(place, rows))
    others = [word for place in places for word in place.words]
    readings = [list(look_again(sheet.picture, _whole(place), others)) for place in disputes[:MAX_PHRASES]]
    doubt = None
    confirmed = not any(is_figure(word.text) for place in places if not place.claimed for word in place.seen)
    for place, again in zip_longest(disputes, readings):
        settled = _settled(
            place, _with_minus(sheet, place, [place.seen, *(again or ())]), is_strict=_has_figure(place, rows)
        )
        words += place.claimed if settled is None else settled
        doubt = DISPUTED if settled is None else doubt
        confirmed &= settled is place.claimed or not _has_figure(place, rows)
    return Checked(words, doubt, confirmed)


def _as_sighting(word: Word, placement: Placement, pixels: float) -> Sighting:
    """A word of the page as shown, in the pixels of the level picture."""
    x, y = (word.left + word.right) / 2, (word.top + word.bottom) / 2
    x, y = placement.level_point(x, y)
    width, size = word.right - word.left, word.bottom - word.top
    if round(placement.degrees / 90) % 2:
        width, size = size, width
    baseline = y + (ASCENT - 0.5) * size
    return Sighting(word.text, (x - width / 2) * pixels, (x + width / 2) * pixels, baseline * pixels, size * pixels, 0)


def _places(sightings: list[Sighting], claims: list[Sighting]) -> Iterator[_Place]:
    """Each word of the layer goes on the nearest line that we found, with the words that it overlaps there."""
    lines = [list(line) for _, line in groupby(sightings, key=attrgetter("baseline"))]
    claimed: list[Phrase] = [[] for _ in lines]
    for claim in claims:
        at = min(range(len(lines)), key=lambda at: abs(lines[at][0].baseline - claim.baseline))
        first = lines[at][0]
        if abs(first.baseline - claim.baseline) < MAX_DRIFT * max(first.size, claim.size):
            claimed[at].append(replace(claim, baseline=first.baseline, size=first.size))
        else:
            yield _Place([], [claim])
    for line, its_claims in zip(lines, claimed, strict=True):
        yield from _overlapping(line, its_claims)


def _overlapping(seen: Phrase, claimed: Phrase) -> list[_Place]:
    places: list[_Place] = []
    right = float("-inf")
    for word, side in sorted([(word, 0) for word in seen] + [(word, 1) for word in claimed], key=lambda x: x[0].left):
        is_same_word = places and not places[-1][side] and word.left - right < MAX_SHIFT * word.size
        if not is_same_word and right - word.left < min(MAX_SHIFT * word.size, (word.right - word.left) / 2):
            places.append(_Place([], []))
        places[-1][side].append(word)
        right = max(right, word.right)
    return places


def _agreement(places: list[_Place]) -> float:
    numbered = [place.agrees for place in places if _has_digit(place.claimed)]
    return sum(numbered) / len(numbered) if numbered else 1


def _has_figure(place: _Place, rows: set[float]) -> bool:
    """Whether it may hold an amount or a date. A number as short as a page's counts only on the baseline of a row."""
    return any(
        (is_figure(word.text) or _WHOLE_AMOUNT.fullmatch(word.text)) and (len(word.text) > 2 or word.baseline in rows)
        for word in place.words
    )


def _settled(place: _Place, readings: list[Phrase], *, is_strict: bool) -> Phrase | None:
    """The words to take in a disputed place. If the picture leaves it in doubt: the layer's, or None if `is_strict`."""
    readings = [reading for reading in readings if reading]
    votes = Counter(map(_gist, readings))
    rivals = [reading for reading in readings if not _Place(reading, place.claimed).agrees]
    for_layer = len(readings) - len(rivals)
    is_unrivalled = all(least_confidence(rival) < DIRT_CONFIDENCE for rival in rivals)
    if for_layer >= (1 if is_unrivalled else VOTES_FOR_LAYER) and for_layer >= max(votes.values()):
        return place.claimed
    best = max(readings, key=lambda reading: (votes[_gist(reading)], least_confidence(reading)), default=[])
    # The network cannot judge letters that it does not know.
    is_foreign = any(not knows(letter) for word in place.claimed for letter in word.text if letter.isalpha())
    if (
        not (for_layer or is_foreign)
        and votes[_gist(best)] >= VOTES_AGAINST_LAYER
        and least_confidence(best) >= SURE_CONFIDENCE
    ):
        return best
    if is_strict:
        return None
    is_likelier = votes[_gist(best)] >= for_layer + VOTES_FOR_LAYER and least_confidence(best) >= DIRT_CONFIDENCE
    return best if is_likelier and not is_foreign and not _has_digit(place.claimed) else place.claimed


def _shows(seen: str, claimed: str) -> bool:
    """Whether two gists are the same but for what small print costs: 0303/2024 for 03/03/2024, 987.60) for 987.60."""
    pattern = re.sub(r"(?<=\d)(/|\\\.)(?=\d)", r"\1?", re.escape(claimed))
    return bool(re.fullmatch(pattern + (r"\)?" if claimed.endswith("0") else ""), seen))


def _with_minus(sheet: Sheet, place: _Place, readings: list[Phrase]) -> list[Phrase]:
    """The readings with the layer's minus, if the picture has it. OCR may lose one that touches a 4."""
    if not _gist(place.claimed).startswith("-") or not _begins_with_dash(sheet, _whole(place)[0]):
        return readings
    return [
        [replace(words[0], text="-" + words[0].text), *words[1:]] if _gist(words)[:1].isdigit() else words
        for words in readings
    ]


def _begins_with_dash(sheet: Sheet, word: Sighting) -> bool:
    """Whether the word's first ink is a thin stroke at less than half its height, as no digit's is."""
    left, top = round(word.left - MAX_SHIFT * word.size), round(word.baseline - word.size)
    area = sheet.darkness[max(0, top) : max(0, round(word.baseline)), max(0, left) : max(0, round(word.right))]
    if not area.size:
        return False
    ink = area > THIN_INK_SHARE * sheet.contrast
    left = int(ink.any(axis=0).argmax())
    start = ink[:, left : left + round(MINUS_LENGTH * word.size)]
    heights = (len(ink) - np.flatnonzero(start.any(axis=1))) / word.size
    return bool(heights.size and start.any(axis=0).all() and np.ptp(heights) < MINUS_LENGTH and heights.max() < 0.5)


def _better_spelt(place: _Place) -> Phrase:
    """Of two readings that agree but for look-alikes and spaces, the layer's, unless only the other is a figure."""
    seen, claimed = (
        sum(is_amount(word.text) + (sum(map(str.isdigit, word.text)) if is_figure(word.text) else 0) for word in side)
        for side in place
    )
    if seen > claimed:
        return place.seen
    if len(place.seen) == len(place.claimed):
        return [replace(word, text=claim.text) for word, claim in zip(place.seen, place.claimed, strict=True)]
    return place.claimed


def _whole(place: _Place) -> Phrase:
    """One word that spans the place."""
    words = place.words
    return [replace(words[0], left=min(word.left for word in words), right=max(word.right for word in words))]


def _has_ink(sheet: Sheet, words: Phrase) -> bool:
    first = words[0]
    left, top = max(0, round(first.left)), max(0, round(first.baseline - ASCENT * first.size))
    return bool(sheet.ink[top : max(0, round(first.baseline)), left : max(0, round(words[-1].right))].any())


def _is_dirt(word: Sighting) -> bool:
    is_doubtful = word.confidence < DIRT_CONFIDENCE or not any(map(str.isalpha, word.text))
    return is_doubtful and not re.search(r"[\d()+$£€-]", word.text.translate(_DASHES))


def _gist(phrase: Phrase) -> str:
    """The text without spaces, case and the differences that change no value."""
    text = "".join("1" if word.text.strip("‘’'.") in _BARS else word.text for word in phrase).translate(_LOOK_ALIKES)
    return re.sub(r"[^\w.()+/-]|_|\.(?!\d)|(?<!\d)\.(?!\d\d$)", "", text).casefold()


def _has_digit(phrase: Phrase) -> bool:
    return any(letter.isdigit() for word in phrase for letter in word.text)
