"""The fields of a list's item, and the value that a cell gives each of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import FieldPath, Target
from extraction.schemas.find.tables.table import text_at
from extraction.schemas.schema.shapes import Field, Leaf, Record
from extraction.schemas.text.billing import WORDS, Sense, sense_of_field
from extraction.schemas.text.candidates import Excerpt, Value, takes_any_text
from extraction.schemas.text.printout import Place

_NUMERIC = ("number", "integer", "decimal")
# A bound, or a number that is not part of a unit such as `m2`.
_MORE = re.compile(r"[<>≤≥]|(?<![^\W_])\d|[x×]\d")
# The confidence of a number whose cell has such.
_PART = 0.45


@dataclass(frozen=True, eq=False)
class ItemField:
    # From the item. Empty if the item is a single value.
    path: FieldPath
    name: str
    description: str
    leaf: Leaf
    is_needed: bool

    @cached_property
    def sense(self) -> Sense:
        return sense_of_field(self.name, self.description)

    @property
    def is_numeric(self) -> bool:
        return self.leaf.kind in _NUMERIC

    @property
    def is_judged(self) -> bool:
        return self.leaf.kind == "choice"


def fields_of(target: Target) -> list[ItemField] | None:
    """The fields of an item; or None if one is free text, a list or a union, which no cell gives."""
    fields = list(_fields(Field(target.name, target.shape, target.description), (), True))
    return list(filter(None, fields)) if fields and all(fields) else None


def _fields(field: Field, path: FieldPath, is_needed: bool) -> Iterator[ItemField | None]:
    is_needed = is_needed and field.required and not field.nullable
    match field.shape:
        case Record(fields):
            for child in fields:
                yield from _fields(child, (*path, child.name), is_needed)
        case Leaf(kind) as leaf if kind != "free":
            yield ItemField(path, " ".join(path) or field.name, field.description, leaf, is_needed)
        case _:
            yield None


class CellReader:
    def __init__(self, inputs: CallInputs) -> None:
        self.printout = inputs.printout
        self._excerpt = lru_cache(maxsize=64)(lambda rows: Excerpt(inputs.printout, inputs.conventions, rows))

    def text(self, cell: Place) -> str:
        text = text_at(self.printout, cell)
        is_quoted = cell and self.printout.text[cell[0][0] - 1] == '"'
        return text.replace('""', '"') if is_quoted else text

    def value(self, leaf: Leaf, cell: Place) -> Value | None:
        """What `cell` prints for `leaf`: all its text, the choice that it names, or its first value of that kind."""
        if not cell:
            return None
        if takes_any_text(leaf):
            return Value(self.text(cell), cell)
        if leaf.kind == "choice":
            named = [option for option in leaf.schema["enum"] if _names(self.text(cell), option)]
            return Value(named[0], cell) if named else None
        first, last = self.printout.row_at(cell[0][0]), self.printout.row_at(cell[-1][1] - 1)
        inside = self._excerpt(range(first, last + 1)).within(leaf, cell) or []
        value = min(inside, key=lambda value: (value.start, -value.place[-1][1]), default=None)
        is_part = value and value.place != cell and leaf.kind in _NUMERIC and self._is_part(value, cell)
        return replace(value, confidence=_PART) if value and is_part else value

    def _is_part(self, number: Value, cell: Place) -> bool:
        """Whether the cell says more than this number: `3/4`, `10-20`, `2 x 3`, `<0.5`."""
        text, end = self.printout.text, number.place[-1][1]
        left, right = next(extent for extent in cell if extent[1] >= end)
        return bool(_MORE.search(f"{text[left : number.start]} {text[end:right]}"))


def _names(text: str, option: object) -> bool:
    if isinstance(option, bool):
        return text == str(int(option)) or WORDS["yes" if option else "no"].whole(text) is not None
    return text.casefold().split() == str(option).casefold().replace("_", " ").split() or text == option
