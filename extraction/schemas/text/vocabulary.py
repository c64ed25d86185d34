"""The words of `vocabulary.toml`."""

import re
import tomllib
from importlib.resources import files
from typing import Literal

NameKind = Literal["organisation", "address", "region"]

_DATA = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))


def _phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in re.split(r"[,\n]", listed) if phrase.strip()]


KIND_OF_FIELD: dict[str, NameKind] = {
    word: kind for kind, listed in _DATA["fields"].items() for word in _phrases(listed)
}
WORDS = {name: frozenset(_phrases(listed)) for name, listed in _DATA["words"].items()}


def any_of(name: str) -> str:
    """A regular expression for any phrase of that list, in any case and with any dots."""
    longest_first = sorted(WORDS[name], key=lambda phrase: (-len(phrase), phrase))
    spelt = (r"\.?".join(r"\s*" if letter == " " else re.escape(letter) for letter in each) for each in longest_first)
    return f"(?i:{'|'.join(spelt)})"
