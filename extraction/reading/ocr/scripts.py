"""Words in the scripts that the network lacks, which Tesseract reads with its language packs.

The network knows Chinese, Japanese and the Latin alphabets but for Vietnamese. Its figures are kept in any case.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from extraction.reading.ocr import tesseract
from extraction.reading.ocr.recognition import cut_out
from extraction.reading.ocr.sighting import Phrase, Sighting, least_confidence, mean_confidence, text_of
from extraction.reading.rendering import Pixels


class Script(NamedTuple):
    name: str
    letters: re.Pattern[str]
    # Tesseract's packs for it. All that are installed are used.
    packs: tuple[str, ...]
    # The least share of the letters in the samples that are its own, in words that Tesseract is sure of.
    share: float = 0.4


SCRIPTS = (
    Script("Cyrillic", re.compile("[Ѐ-ӿ]"), ("rus", "ukr", "bul", "srp")),
    Script("Greek", re.compile("[Ͱ-Ͽ]"), ("ell",)),
    Script("Korean", re.compile("[가-힣]"), ("kor",)),
    Script("Thai", re.compile("[ก-๛]"), ("tha",)),
    Script("Vietnamese", re.compile("[Ạ-ỹơư]"), ("vie",), 0.06),
)
PACK_MISSING = (
    "The page's figures are clear but many of its words are not. Cyrillic, Greek, Korean, Thai and Vietnamese need "
    "Tesseract with the language's pack: `sudo apt install tesseract-ocr-rus`, or -ukr, -ell, -kor, -tha or -vie."
)

# Words that read worse than the first are doubtful, and than the second, lost. Figures in a sharp picture read better
# than the third.
DOUBTFUL_CONFIDENCE, LOST_CONFIDENCE, SHARP_CONFIDENCE = 80, 65, 90
# Of the places with words: with the first share in doubt other scripts are tried. With the second lost, one is missing.
TRYING_SHARE, MISSING_SHARE = 0.2, 0.45
MIN_DOUBTFUL, SAMPLES = 3, 8
MIN_LETTERS, TESSERACT_SURE = 4, 75
# In font sizes: the least width of a place that counts.
MIN_WIDTH = 1.5
# Tesseract parts Korean and Thai into syllables. In font sizes: the least width of a space between two such letters.
SPACES = {"[가-힣]{2}": 0.3, "[ก-๛]{2}": 0.8}
# Thai and Vietnamese pile marks on their letters.
MARGIN = 1.5

_FIGURE = re.compile(r"\W*\d[\d\W]*")


def missing_scripts() -> list[Script]:
    installed = tesseract.languages()
    return [script for script in SCRIPTS if installed.isdisjoint(script.packs)]


def with_other_script(
    picture: Pixels, places: Sequence[Sighting], phrases: list[Phrase]
) -> tuple[list[Phrase], str | None]:
    """The phrase of each place, read again if the page is in another script, and `PACK_MISSING` if it cannot be."""
    worded = [at for at, phrase in enumerate(phrases) if not _is_sure_figure(phrase, places[at])]
    wide = [at for at in worded if places[at].right - places[at].left > MIN_WIDTH * places[at].size]
    doubtful = [at for at in wide if least_confidence(phrases[at]) < DOUBTFUL_CONFIDENCE]
    # The network is sure of Vietnamese words from which it drops letters, but it does know these two.
    is_vietnamese = sum(bool(re.search("[ơưƠƯ]", text_of(phrases[at]))) for at in wide) > 1
    doubtful = wide if is_vietnamese else doubtful
    if len(doubtful) < max(MIN_DOUBTFUL, TRYING_SHARE * len(wide)):
        return phrases, None
    samples = [places[at] for at in doubtful[:: len(doubtful) // SAMPLES + 1]]
    if not (language := _language(picture, samples)):
        figures = [word for phrase in phrases for word in phrase if len(word.text) > 3 and _FIGURE.fullmatch(word.text)]
        lost = sum(mean_confidence(phrases[at]) < LOST_CONFIDENCE for at in wide)
        is_missed = is_vietnamese or (
            lost >= MISSING_SHARE * len(wide) and mean_confidence(figures) >= SHARP_CONFIDENCE
        )
        return phrases, PACK_MISSING if is_missed else None
    again = dict(zip(worded, _read(picture, [places[at] for at in worded], language), strict=True))
    return [_combined(phrase, again[at]) if at in again else phrase for at, phrase in enumerate(phrases)], None


def _is_sure_figure(phrase: Phrase, place: Sighting) -> bool:
    """Whether the place is filled by figures, and so holds no word that the network passed over."""
    is_filled = (
        place.right - place.left - sum(word.right - word.left for word in phrase) < (len(phrase) + 0.5) * place.size
    )
    return is_filled and bool(_FIGURE.fullmatch(text_of(phrase)))


def _language(picture: Pixels, samples: Sequence[Sighting]) -> str | None:
    """The installed packs for the script that the samples are in, as Tesseract names them."""
    installed = tesseract.languages()
    usable = {script: packs for script in SCRIPTS if (packs := [pack for pack in script.packs if pack in installed])}
    if not usable:
        return None
    english = ["eng"] if "eng" in installed else []
    phrases = _read(picture, samples, "+".join([*(packs[0] for packs in usable.values()), *english]))
    text = "".join(word.text for phrase in phrases for word in phrase if word.confidence >= TESSERACT_SURE)
    best = max(usable, key=lambda script: len(script.letters.findall(text)))
    # Blurred Latin print yields a few words in any script that Tesseract is offered.
    letters = sum(letter.isalpha() for phrase in phrases for letter in text_of(phrase))
    is_found = len(best.letters.findall(text)) >= max(MIN_LETTERS, best.share * letters)
    return "+".join([*usable[best], *english]) if is_found else None


def _read(picture: Pixels, places: Sequence[Sighting], language: str) -> list[Phrase]:
    return tesseract.read_lines([cut_out(picture, place, MARGIN) for place in places], language)


def _combined(first: Phrase, again: Phrase) -> Phrase:
    """Tesseract's words, and the network's figures where it is sure of them."""
    figures = [
        word
        for word in first
        if _FIGURE.fullmatch(word.text) and word.confidence >= SHARP_CONFIDENCE and len(word.text) > 3
    ]
    words: Phrase = []
    for word in again:
        if any(figure.left < (word.left + word.right) / 2 < figure.right for figure in figures):
            continue
        if words and _is_same_word(last := words[-1], word):
            words[-1] = replace(last, text=last.text + word.text, right=max(last.right, word.right))
        else:
            words.append(word)
    return sorted([*figures, *words], key=attrgetter("left")) if again else first


def _is_same_word(last: Sighting, word: Sighting) -> bool:
    gap = (word.left - last.right) / word.size
    return any(re.fullmatch(pair, last.text[-1] + word.text[0]) and gap < space for pair, space in SPACES.items())
