"""Looks the words of narrations up in `formats.toml`."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from extraction.values.currencies import CODES

Phrase = tuple[str, ...]

_NINES = str.maketrans("012345678", "9" * 9)
_PLAIN = str.maketrans({"ı": "i", "ø": "o", "ł": "l", "đ": "d", ".": None, "'": None, "’": None})
# The lists whose words count only after an opening in their own language: an "A" or a "DE" may be part of a name.
_PREPOSITIONS = frozenset({"to", "from"})
# A compound has so many letters at least before its last word, and in it.
_MIN_HEAD, _MIN_TAIL = 3, 6


class Sense(NamedTuple):
    """The lists that a phrase is in."""

    lists: frozenset[str] = frozenset()
    languages: frozenset[str] = frozenset()
    # The languages in which it is a preposition.
    governs: frozenset[str] = frozenset()


UNKNOWN = Sense()


class Glossary:
    def __init__(self, senses: Mapping[Phrase, Sense]) -> None:
        self.senses = senses
        # By a phrase's first word, the most words that it may have.
        self.longest = {phrase[0]: len(phrase) for phrase in sorted(senses, key=len)}

    def sense(self, phrase: Phrase, printed: str) -> Sense:
        """What a phrase is listed as. "Terminüberweisung" and "DEB.AUTOMATICO" are what their last words are."""
        return self.senses.get(phrase) or _compound_sense(printed)

    def with_phrases(self, phrases: Iterable[tuple[Phrase, str]]) -> "Glossary":
        """A copy in which each of the `phrases` is in the list that is named beside it."""
        return Glossary({**self.senses, **{phrase: Sense(frozenset({name})) for phrase, name in phrases}})


def masked(text: str) -> str:
    """`text` with a 9 for each digit. Narrations that differ only in their numbers are then read once."""
    return text.translate(_NINES)


@lru_cache(maxsize=8192)
def folded(word: str) -> str:
    """A word without case, accents or dots."""
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN))
    return letters if letters.isascii() else "".join(each for each in letters if not unicodedata.combining(each))


@lru_cache(maxsize=8192)
def _compound_sense(printed: str) -> Sense:
    senses = [GLOSSARY.senses.get((folded(word),), UNKNOWN) for word in printed.rstrip(".").split(".")]
    if all(sense.languages or "filler" in sense.lists for sense in senses):
        return next((sense for sense in reversed(senses) if sense.languages), UNKNOWN)
    word = folded(printed)
    tails = ((word[at:],) for at in range(_MIN_HEAD, len(word) - _MIN_TAIL + 1))
    return next((_TAILS[tail] for tail in tails if tail in _TAILS), UNKNOWN)


def _senses(words: Mapping[str, Mapping[str, str]]) -> dict[Phrase, Sense]:
    found: dict[Phrase, list[tuple[str, str]]] = defaultdict(list)
    for language, lists in words.items():
        for name, listed in lists.items():
            for phrase in filter(str.strip, re.split(r"[,\n]", masked(listed))):
                found[tuple(map(folded, phrase.replace("-", " ").split()))].append((name, language))
    return {
        phrase: Sense(
            frozenset(name for name, _ in places),
            frozenset(language for name, language in places if name in ("card", "transfer", "cheque")),
            frozenset(language for name, language in places if name in _PREPOSITIONS),
        )
        for phrase, places in found.items()
    }


_DATA = tomllib.loads(files(__package__).joinpath("formats.toml").read_text(encoding="utf-8"))
GLOSSARY = Glossary(_senses(_DATA["words"]))
_TAILS = _senses(
    {
        language: {name: _DATA["words"][language][name] for name in ("card", "transfer", "own", "purpose", "other")}
        for language in _DATA["lists"]["compounding"].split(", ")
    }
)
SHAPES = "|".join(_DATA["shapes"].values()).replace("MONTH", f"(?:{_DATA['lists']['months']})")
SHAPES = SHAPES.replace("CURRENCY", f"(?=[A-Z]{{3}})(?:{'|'.join(sorted(CODES))})")
GLUED_LABELS: str = _DATA["lists"]["glued"]
GLUED_BANK: str = _DATA["lists"]["bank"]
ORDERS: dict[frozenset[str], list[list[str]]] = {
    frozenset(opening.split()): [order.split() for order in orders] for opening, orders in _DATA["orders"].items()
}
