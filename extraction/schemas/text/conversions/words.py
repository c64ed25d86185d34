"""The words of `words.toml`."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from extraction.schemas.schema.shapes import Leaf
from extraction.values.lexicon import Lexicon

WORDS: dict[str, Any] = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
_ASKING: Lexicon[str] = Lexicon(WORDS["asking"])


def either(words: Iterable[str]) -> str:
    """A regular expression for any of `words`, which tries the longest first."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def wording(leaf: Leaf) -> str:
    """A field's name, in separate words, and its description."""
    return f"{_in_words(leaf.name)}; {leaf.description}"


def asks_for(leaf: Leaf) -> set[str]:
    """The keys of the `asking` table whose words are in a field's name or description."""
    return set(_ASKING.meanings(wording(leaf)))


def named_for(leaf: Leaf) -> list[str]:
    """The keys of the `asking` table whose words are in a field's name, in their order there."""
    return _ASKING.meanings(_in_words(leaf.name))


def _in_words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
