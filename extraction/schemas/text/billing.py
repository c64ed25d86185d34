"""What the words of `billing.toml` say about a heading, a field's name or the label of a line."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from extraction.values.lexicon import Lexicon, tokens

Role = Literal[
    "position", "code", "description", "item", "quantity", "unit", "price", "amount", "tax", "tax_rate", "discount",
    "shipping", "date", "currency", "category",
]  # fmt: skip
LineKind = Literal["total", "carried", "tax", "discount", "charge", "rounding", "paid"]

_DATA = tomllib.loads(files(__package__).joinpath("billing.toml").read_text(encoding="utf-8"))
_HEADINGS: Lexicon[str] = Lexicon(_DATA["headings"])
_LINES: Lexicon[str] = Lexicon(_DATA["lines"])
WORDS: dict[str, Lexicon[str]] = {name: Lexicon({name: listed}) for name, listed in _DATA["words"].items()}
SYNONYMS: dict[str, str] = _DATA["synonyms"]

# In letters: the shortest known part of a compound, unless all its parts are known.
_SHORTEST_PART = 5
# The first role whose words a text has, all of them, is its role.
_ROLES: tuple[tuple[Role, str], ...] = (
    ("discount", "discount"), ("tax_rate", "tax rate"), ("date", "date"), ("currency", "currency"), ("tax", "tax"),
    ("quantity", "quantity"), ("price", "unit price"), ("price", "unit amount"), ("amount", "price total"),
    ("amount", "price amount"), ("price", "price"), ("price", "rate"), ("shipping", "shipping"), ("amount", "amount"),
    ("amount", "total"), ("amount", "subtotal"), ("category", "category"), ("description", "description"),
    ("code", "code"), ("code", "item number"), ("item", "item"), ("position", "position"), ("position", "number"),
    ("unit", "unit"), ("amount", "net"), ("amount", "gross"),
)  # fmt: skip
# Of a label with several kinds of word, the first here counts: "Total VAT" is tax.
_KINDS: tuple[LineKind, ...] = ("carried", "rounding", "discount", "tax", "total", "paid", "charge")


class Sense(NamedTuple):
    """What a heading or a name means."""

    role: Role | None
    # The kinds of word that it has, such as `net` and `total`.
    words: frozenset[str]
    # Whether it has no other words.
    is_whole: bool

    @property
    def basis(self) -> str | None:
        """`net` or `gross`, if it says so."""
        return "net" if self.words & {"net", "subtotal"} else "gross" if "gross" in self.words else None


class Label(NamedTuple):
    kind: LineKind
    # Whether it has only such words, as "Total due" has and "Total Care shampoo" has not.
    is_whole: bool


def words_of(name: str) -> tuple[str, ...]:
    """The words of a text, which may be in camelCase or snake_case."""
    return tokens(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name))


@lru_cache(maxsize=4096)
def sense_of(text: str) -> Sense:
    found, unknown = _meanings(_HEADINGS, words_of(re.sub(r"-\s+(?=[a-z])", "", text)))
    words = {*found, *(["rate"] if "%" in text and "tax" in found else []), *(["number"] if "#" in text else [])}
    if "tax" in words and words & {"net", "gross"}:  # As in "Price incl. VAT".
        words.remove("tax")
    role = next((role for role, needed in _ROLES if words.issuperset(needed.split())), None)
    return Sense(role, frozenset(words), not _meanings(_LINES, unknown)[1])


def sense_of_field(name: str, description: str) -> Sense:
    """The sense of a field's name, or else of its description. Either may say whether tax is included."""
    named, described = sense_of(name), sense_of(description)
    if not named.role:
        return described
    return named if named.basis else named._replace(words=named.words | described.words & {"net", "gross"})


@lru_cache(maxsize=4096)
def label_of(text: str) -> Label | None:
    """The kind of line that is labelled so, if it may be another than an item."""
    found, unknown = _meanings(_LINES, tokens(text))
    kinds = set(found)
    if "total" in kinds and sense_of(text).basis:  # As in "Total incl. VAT".
        kinds.discard("tax")
    return next((Label(kind, all(len(word) == 1 for word in unknown)) for kind in _KINDS if kind in kinds), None)


def _meanings(lexicon: Lexicon[str], words: tuple[str, ...]) -> tuple[list[str], tuple[str, ...]]:
    """The meanings of the known phrases and of compounds' parts, and the words that are left."""
    known = lexicon.known(words)
    parts = {word: _parts(lexicon, word) for at, word in enumerate(words) if at not in known}
    found = [*(match.meaning for match in lexicon.matches(words)), *(part for each in parts.values() for part in each)]
    return found, tuple(word for word, each in parts.items() if not each)


@lru_cache(maxsize=8192)
def _parts(lexicon: Lexicon[str], word: str) -> list[str]:
    """The meanings of a compound's two parts, as of `Netto|preis`, or else of its long last part."""
    last: list[str] = []
    for at in range(3, len(word) - 1):
        if end := lexicon.whole(word[at:]):
            if start := lexicon.whole(word[:at]) or lexicon.whole(word[:at].removesuffix("s")):
                return [start, end]
            last = last or ([end] if len(word) - at >= _SHORTEST_PART else [])
    return last
