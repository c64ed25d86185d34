"""Looks printed words up in `vocabulary.toml`."""

import re
import tomllib
from importlib.resources import files

from extraction.hints import DateOrder
from extraction.result import Direction
from extraction.statements.kinds import FigureKind, Role, SectionKind
from extraction.values.lexicon import Lexicon as Lexicon
from extraction.values.lexicon import Match as Match
from extraction.values.lexicon import tokens as tokens

_LONG_NUMBER = re.compile(r"[0-9]{5}")


def holds_code(text: str) -> bool:
    """Whether `text` has a number that is longer than a year, as a narration's reference is and a title's is not."""
    return bool(_LONG_NUMBER.search(text))


def says(kind: str, text: str) -> bool:
    """Whether `text` holds a phrase of that `kind` among the vocabulary's words."""
    return bool(WORDS[kind].matches(tokens(text)))


def is_word(kind: str, text: str) -> bool:
    """Whether all of `text` is a phrase of that `kind` among the vocabulary's words."""
    return WORDS[kind].whole(text) is not None


_DATA = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
HEADINGS: Lexicon[Role] = Lexicon(_DATA["headings"])
LABELS: Lexicon[FigureKind] = Lexicon(_DATA["labels"])
BARE_LABELS: Lexicon[FigureKind] = Lexicon(_DATA["bare_labels"])
SECTIONS: Lexicon[SectionKind] = Lexicon(_DATA["sections"])
NARRATION: Lexicon[Direction] = Lexicon(_DATA["narration"])
TYPES: Lexicon[SectionKind] = Lexicon(_DATA["types"])
DATE_FORMS: Lexicon[DateOrder] = Lexicon(_DATA["date_forms"])
DETAILS: Lexicon[str] = Lexicon(_DATA["details"])
# One lexicon each, since a word such as "to" is in several.
WORDS: dict[str, Lexicon[str]] = {meaning: Lexicon({meaning: listed}) for meaning, listed in _DATA["words"].items()}
