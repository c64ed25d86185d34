"""Words as OCR sees them, in the pixels of the level picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

# In font sizes.
CAP_HEIGHT = 0.72


class OcrError(Exception):
    """A picture could not be read. The message is shown to the user."""


@dataclass(frozen=True)
class Sighting:
    """A word, or without `text` a place to be read. The words of a line share `baseline` and `size`."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    # From 0 to 100: that of its least certain character.
    confidence: float = 0
    # How far below `baseline` this word stands.
    sag: float = 0


Phrase = list[Sighting]


def group_phrases(sightings: Sequence[Sighting]) -> Iterator[Phrase]:
    """Words with no more than a space between them. A misread figure has often been cut in two."""
    phrase: Phrase = []
    for word in sightings:
        if phrase and (word.baseline != phrase[-1].baseline or word.left - phrase[-1].right > word.size):
            yield phrase
            phrase = []
        phrase.append(word)
    if phrase:
        yield phrase


def mean_confidence(sightings: Sequence[Sighting]) -> float:
    """The mean over characters, so that specks taken for punctuation count for little."""
    return fmean([word.confidence for word in sightings], [len(word.text) for word in sightings]) if sightings else 0


def least_confidence(phrase: Sequence[Sighting]) -> float:
    return min((word.confidence for word in phrase), default=0)


def text_of(phrase: Sequence[Sighting]) -> str:
    return " ".join(word.text for word in phrase)
