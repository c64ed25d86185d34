"""A second look at the figures that OCR was unsure of.

Cut out and seen at another width, a figure is usually plain: the network's mistakes are then seldom the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from extraction.reading.figures import is_figure
from extraction.reading.ocr.marks import with_even_marks
from extraction.reading.ocr.recognition import View, read_place
from extraction.reading.ocr.sighting import Phrase, Sighting, group_phrases, least_confidence, text_of
from extraction.reading.rendering import Pixels

SURE_CONFIDENCE = 93
VIEWS = (View(1.1), View(1.15, 1.7), View(1.3, 0.7))
MAX_PHRASES = 80
# A longer phrase is more than one figure.
MAX_FIGURE_LENGTH = 22
# In font sizes: what is kept around a figure that is cut out, and how far a word's blurred edge reaches beyond its box.
SURROUND, BLUR = 0.7, 0.08

_MISSHAPEN = re.compile(
    r"""
    \d[.,/]?[OoIlSB:;][.,/]?\d*[.,/]\d | \d[.,]\d?[OoIlSB]\b  # a letter among digits
    | \d[.,]{2} | \d[.,]\ \d\d(?!\w) | ,\d{4}                 # a mark too many, or a space in place of one
    | ^[.~]\d+[.,]\d\d                                        # a minus sign as a speck
    | ^\d+,\d\d\.\d\d$ | (?<![\d.,])0/ | \d/0\b               # a digit too few
    """,
    re.VERBOSE,
)


def reread_figures(picture: Pixels, sightings: Sequence[Sighting]) -> list[Sighting]:
    """The words, with each doubtful figure as most of its readings have it."""
    doubtful = [figure for figure in find_figures(sightings) if _is_doubtful(figure)]
    settled: dict[Sighting, Phrase] = {}
    for figure in sorted(doubtful, key=least_confidence)[:MAX_PHRASES]:
        readings = [figure]
        for again in look_again(picture, figure, sightings):
            readings += [again] if _is_mostly_digits(again) else []
            if not _is_doubtful(again) and [*map(text_of, readings)].count(text_of(again)) > 1:
                break
        settled |= {word: [] for word in figure} | {figure[0]: _most_believed(readings)}
    return with_even_marks([each for word in sightings for each in settled.get(word, [word])])


def find_figures(sightings: Sequence[Sighting]) -> Iterator[Phrase]:
    """The short phrases that are mostly digits, and the amounts and dates within the others."""
    for phrase in group_phrases(sightings):
        if _is_mostly_digits(phrase) and len(text_of(phrase)) <= MAX_FIGURE_LENGTH:
            yield phrase
        else:
            yield from ([word] for word in phrase if len(word.text) > 3 and is_figure(word.text))


def look_again(picture: Pixels, phrase: Phrase, others: Sequence[Sighting]) -> Iterator[Phrase]:
    """What is read when the phrase is cut out, without `others`, in each of `VIEWS`."""
    area, place, left = isolated(picture, phrase, others)
    first = phrase[0]
    for view in VIEWS:
        yield [
            replace(word, left=word.left + left, right=word.right + left, baseline=first.baseline, sag=first.sag)
            for word in read_place(area, place, view)
        ]


def isolated(picture: Pixels, phrase: Phrase, others: Sequence[Sighting]) -> tuple[Pixels, Sighting, int]:
    """The surroundings of the phrase with its neighbours painted out, its place in them, and their left edge."""
    first, right, size = phrase[0], phrase[-1].right, phrase[0].size
    baseline = first.baseline + first.sag
    left, top = round(first.left - SURROUND * size), round(baseline - (0.8 + SURROUND) * size)
    rows = np.arange(top, round(baseline + SURROUND * size) + 1).clip(0, picture.shape[0] - 1)
    area = picture[rows][:, np.arange(left, round(right + SURROUND * size) + 1).clip(0, picture.shape[1] - 1)]
    paper = np.median(area)
    for other in others:
        if other.baseline == first.baseline and (other.right <= first.left or other.left >= right):
            start, end = round(other.left - BLUR * size) - left, round(other.right + BLUR * size) - left
            area[:, max(0, start) : max(0, end)] = paper
    return area, Sighting("", first.left - left, right - left, baseline - top, size), left


def _is_doubtful(phrase: Phrase) -> bool:
    return least_confidence(phrase) < SURE_CONFIDENCE or bool(_MISSHAPEN.search(text_of(phrase)))


def _is_mostly_digits(phrase: Phrase) -> bool:
    text = "".join(word.text for word in phrase)
    return 3 * sum(map(str.isdigit, text)) >= len(text) > 0


def _most_believed(readings: list[Phrase]) -> Phrase:
    """Readings that agree add their confidence up, and a misshapen one counts for little."""
    agreeing: defaultdict[str, list[Phrase]] = defaultdict(list)
    for reading in readings:
        agreeing[text_of(reading)].append(reading)
    belief = {
        text: sum(map(least_confidence, same)) / (5 if _MISSHAPEN.search(text) else 1)
        for text, same in agreeing.items()
    }
    return agreeing[max(belief, key=belief.__getitem__)][0]
