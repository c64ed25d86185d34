"""A relation among some numbers of the result, and the places in the result that hold them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from extraction.schemas.text.candidates import Value

CENT = Decimal("0.01")
# How many times likelier a relation makes values that meet it: if chance could well do that, and if it hardly could.
FAILS, WEAK, STRONG = 1, 4, 60


@dataclass(frozen=True)
class Slot:
    """A number's place in the result's tree."""

    pointer: str
    holder: Any = field(compare=False)
    key: str | int = field(compare=False)

    @property
    def value(self) -> Value:
        value: Value = self.holder[self.key]
        return value

    def put(self, value: Value) -> None:
        self.holder[self.key] = value


Numbers = Mapping[Slot, Decimal]


class Outcome(NamedTuple):
    support: int
    # The two sides.
    computed: Decimal
    printed: Decimal
    # Whether it holds only with printed taxes, discounts or charges that are not among its values.
    is_adjusted: bool = False


@dataclass(frozen=True)
class Check:
    text: str
    # Of the object whose numbers it relates.
    pointer: str
    slots: Sequence[Slot]
    # None if it cannot be told.
    outcome: Callable[[Numbers], Outcome | None]
    is_stated: bool = False


def number_of(value: Value) -> Decimal:
    return Decimal(str(value.data))


def slot_at(holder: Any, key: str | int, pointer: str) -> Slot | None:
    """The slot of `key` in a record or list of the tree, if it has a value."""
    value = holder.get(key) if isinstance(holder, dict) else holder[key] if holder else None
    return Slot(pointer, holder, key) if isinstance(value, Value) and value.data is not None else None
