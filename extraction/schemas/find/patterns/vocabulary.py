"""The words of logs, and what each kind of field usually looks like."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(_FILE[name].split())


LEVELS, MONTHS, WEEKDAYS, METHODS, BLANKS = map(_words, ("levels", "months", "weekdays", "methods", "blanks"))
LINES, FILLER, EXCLUDES, NARROWS, NEGATES = map(_words, ("lines", "filler", "excludes", "narrows", "negates"))


@dataclass(frozen=True)
class Role:
    """A kind of field that many logs have. The vocabulary file explains the weights."""

    name: str
    words: frozenset[str]
    looks: Mapping[str, float]
    traits: Mapping[str, float] = field(default_factory=dict)
    order: str | None = None
    in_header: bool = False


_ROLES = [Role(name, **role | {"words": frozenset(role["words"].split())}) for name, role in _FILE["roles"].items()]
_ROLE_OF_WORD = {word: role for role in _ROLES for word in role.words}


def words_of(text: str) -> list[str]:
    """The words of a name or a sentence, in lower case: `remoteAddr` has two."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold())


def role_of(name: str, description: str = "") -> Role | None:
    """The role of a field: that of its whole name, of the name's last known word, or of how its description ends.

    A description counts only if it is a short phrase, such as "Process id".
    """
    named, described = words_of(name), words_of(description)
    phrase = ["".join(described[-2:]), *described[-1:]] if len(described) <= 3 else []
    return next(filter(None, map(_ROLE_OF_WORD.get, ["".join(named), *reversed(named), *phrase])), None)
