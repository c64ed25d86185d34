"""The fields of a list's items, and how printed text becomes their values."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from extraction.schemas.answers.parse import Tree
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.find.patterns.vocabulary import Role, role_of, words_of
from extraction.schemas.schema.shapes import Leaf, Record, Shape
from extraction.schemas.text.candidates import Excerpt, Value, takes_any_text
from extraction.schemas.text.printout import Extent

# An option of an enum may be printed shorter or longer, as `WARN` and `warning`, if so many letters agree.
_SHORTEST_STEM = 3
_PLAIN_INTEGER = re.compile(r"-?\d{1,18}")


@dataclass(frozen=True, eq=False)
class ItemField:
    path: tuple[str, ...]
    description: str
    leaf: Leaf

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @cached_property
    def role(self) -> Role | None:
        """What its name says that it is. A number is no time of day and no message, whatever it is called."""
        role = role_of(self.name, self.description)
        if role and self.leaf.kind in ("number", "integer", "decimal"):
            return role if role.looks.keys() & {"integer", "status", "day"} or role.name == "timestamp" else None
        return role

    def label_match(self, label: str) -> float:
        """How well a key or label names this field: 1 by its words, a half by its role, a tenth by sharing a word."""
        own, other = words_of(self.name), words_of(label)
        if "".join(other) in ("".join(own), "".join(words_of(self.path[-1]))):
            return 1
        if self.role and role_of(label) is self.role:
            return 0.5
        is_time = {role.name for role in (self.role, role_of(label)) if role} == {"time", "timestamp"}
        return 0.1 if is_time or set(own) & set(other) else 0


def fields_of(shape: Shape) -> list[ItemField] | None:
    """The fields of a record, or None if one is a list, a union or in the model's own words."""
    found = list(_fields(shape, (), "")) if isinstance(shape, Record) else [None]
    return list(filter(None, found)) if all(found) else None


def _fields(shape: Shape, path: tuple[str, ...], description: str) -> Iterator[ItemField | None]:
    if isinstance(shape, Record):
        for field in shape.fields:
            yield from _fields(field.shape, (*path, field.name), field.description)
    else:
        yield ItemField(path, description, shape) if isinstance(shape, Leaf) and shape.kind != "free" else None


def tree_of(values: Mapping[ItemField, Value | None]) -> Tree:
    """The item that has these values."""
    tree: dict[str, Tree] = {}
    for field, value in values.items():
        branch: Tree = tree
        for name in field.path[:-1]:
            assert isinstance(branch, dict)
            branch = branch.setdefault(name, {})
        assert isinstance(branch, dict)
        branch[field.path[-1]] = value
    return tree


class Converter:
    """Reads printed text as a field's type. Each distinct text is worked out once."""

    def __init__(self, inputs: CallInputs) -> None:
        self._inputs = inputs
        # With the offset at which the text was first seen.
        self._known: dict[tuple[Leaf, str], tuple[Value | None, int]] = {}

    def value(self, leaf: Leaf, extent: Extent, confidence: float = 1) -> Value | None:
        """The value printed within `extent`, or None if nothing there suits `leaf`."""
        (start, end), text = extent, self._inputs.printout.text
        printed = text[start:end]
        if takes_any_text(leaf):
            return Value(_plain(printed, text[start - 1 : start] == '"'), (extent,), confidence=confidence)
        if leaf.kind in ("integer", "number") and _PLAIN_INTEGER.fullmatch(printed):
            return Value(int(printed), (extent,), confidence=confidence)
        if (leaf, printed) not in self._known:
            self._known[leaf, printed] = self._converted(leaf, extent), start
        value, first_at = self._known[leaf, printed]
        if value is None:
            return None
        place = tuple((left + start - first_at, right + start - first_at) for left, right in value.place)
        return replace(value, place=place, confidence=confidence)

    def _converted(self, leaf: Leaf, extent: Extent) -> Value | None:
        (start, end), printout = extent, self._inputs.printout
        printed = printout.text[start:end]
        if leaf.kind == "choice":
            return _option(leaf, printed.casefold(), extent)
        rows = range(printout.row_at(start), printout.row_at(end - 1) + 1)
        if (within := Excerpt(printout, self._inputs.conventions, rows).within(leaf, (extent,))) is None:
            return Value(_plain(printed, False), (extent,))
        return max(within, key=lambda value: value.place[-1][1] - value.start, default=None)


def _plain(printed: str, is_quoted: bool) -> str:
    """`printed` with single spaces, and without the escapes of a quoted string."""
    if is_quoted and "\\" in printed:
        with suppress(ValueError):  # Not JSON's escapes, or half of a surrogate pair.
            return str(json.loads(f'"{printed}"', strict=False).encode().decode())
    return " ".join(printed.split())


def _option(leaf: Leaf, printed: str, extent: Extent) -> Value | None:
    """The one option of an enum that is printed, in any case, in full or cut short."""
    spelt = [(str(option).casefold(), option) for option in leaf.schema["enum"]]
    is_word = printed.isalpha() and len(printed) >= _SHORTEST_STEM
    options = [option for text, option in spelt if text == printed] or [
        option
        for text, option in spelt
        if is_word and len(text) >= _SHORTEST_STEM and (text.startswith(printed) or printed.startswith(text))
    ]
    return Value(options[0], (extent,)) if len(options) == 1 else None
