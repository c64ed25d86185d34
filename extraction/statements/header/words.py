"""Looks printed words up in `words.toml`."""

import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from babel.numbers import get_currency_name

from extraction.reading.document import Word
from extraction.statements.vocabulary import Lexicon, tokens
from extraction.values.currencies import CODES

_DATA = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
LABELS: Lexicon[str] = Lexicon(_DATA["labels"])
WORDS: dict[str, Lexicon[str]] = {kind: Lexicon({kind: listed}) for kind, listed in _DATA["words"].items()}
BANK_ENDINGS = tokens(_DATA["words"]["bank_ending"])
CURRENCY_NAMES: Lexicon[str] = Lexicon(
    {
        code: ",".join([*(get_currency_name(code, count, "en") for count in (1, 2)), _DATA["currencies"].get(code, "")])
        for code in CODES
    }
)


class Phrase(NamedTuple):
    """A known phrase, and its place among some words."""

    meaning: str
    start: int
    end: int


def phrases(lexicon: Lexicon[str], words: Sequence[Word]) -> list[Phrase]:
    """The lexicon's phrases in `words`, from left to right."""
    if not (matches := lexicon.matches([token for word in words for token in tokens(word.text)])):
        return []
    owners = [at for at, word in enumerate(words) for _ in tokens(word.text)]
    return [Phrase(match.meaning, owners[match.start], owners[match.end - 1] + 1) for match in matches]


@lru_cache(maxsize=8192)
def has(kind: str, text: str) -> bool:
    """Whether `text` holds a phrase of that kind."""
    return bool(WORDS[kind].matches(tokens(text)))


def is_only(kind: str, text: str) -> bool:
    """Whether all of `text` is one phrase of that kind."""
    return WORDS[kind].whole(text) is not None


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def plain(text: str) -> str:
    """The letters of `text`, by which two printings of a name are compared."""
    return "".join(tokens(text))
