"""The equations of `x-check`, parsed and checked against the object that states them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches

from extraction.errors import ExtractionError
from extraction.schemas.ask.targets import FieldPath
from extraction.schemas.schema.accept import refusal
from extraction.schemas.schema.shapes import Either, Leaf, Many, Record, Shape

# In characters. This also bounds how deep brackets nest.
_LONGEST = 300
_STEP = r"[^\W\d]\w*|`[^`]+`"
_TOKEN = re.compile(rf"[0-9]+(?:\.[0-9]+)?|(?:{_STEP})(?:\.(?:{_STEP}))*|\S")


@dataclass(frozen=True)
class Name:
    path: FieldPath
    # The part of `path` up to the last list that it enters.
    within: FieldPath


@dataclass(frozen=True)
class Sum:
    term: "Term"
    over: FieldPath


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Term"
    right: "Term"


Term = Decimal | Name | Sum | Operation


@dataclass(frozen=True)
class Equation:
    text: str
    left: Term
    right: Term


def equations_of(record: Record) -> list[Equation]:
    """The equations that `record` states. Raises `bad_schema` for one that is wrong."""
    return [_Parser(text, record).equation() for text in record.checks]


def check_equations(shape: Shape) -> None:
    """Raises `bad_schema` if an equation anywhere within `shape` is wrong."""
    match shape:
        case Record(fields):
            equations_of(shape)
            for field in fields:
                check_equations(field.shape)
        case Many(item):
            check_equations(item)
        case Either(options):
            for option in options:
                check_equations(option)


def is_number(shape: Shape) -> bool:
    if not isinstance(shape, Leaf):
        return False
    return (shape.schema.get("type") if shape.kind == "free" else shape.kind) in ("number", "integer", "decimal")


def _unsummed(term: Term) -> Iterator[Name]:
    """The names in `term` that enter a list and stand in no `sum`."""
    match term:
        case Name(within=within) if within:
            yield term
        case Operation(_, left, right):
            yield from (*_unsummed(left), *_unsummed(right))


class _Parser:
    def __init__(self, text: str, record: Record) -> None:
        self._text, self._record = text, record
        self._tokens = _TOKEN.findall(text)[::-1]
        self._names = 0

    def equation(self) -> Equation:
        if len(self._text) > _LONGEST:
            raise self._wrong(f"has over {_LONGEST} characters.")
        left = self._expression()
        self._expect("=")
        right = self._expression()
        if self._tokens:
            raise self._unexpected("an operator or its end")
        if name := next(_unsummed(Operation("=", left, right)), None):
            raise self._wrong(
                f"uses a value of each item. Write `sum({'.'.join(name.path)})`, or state it on the item."
            )
        if not self._names:
            raise self._wrong("names no field.")
        return Equation(self._text, left, right)

    def _expression(self) -> Term:
        term = self._product()
        while sign := self._take("+", "-"):
            term = Operation(sign, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._factor()
        while sign := self._take("*", "/"):
            term = Operation(sign, term, self._factor())
        return term

    def _factor(self) -> Term:
        if self._take("-"):
            return Operation("-", Decimal(0), self._factor())
        is_sum = self._tokens[-2:] == ["(", "sum"] and self._take("sum")
        if self._take("("):
            term = self._expression()
            self._expect(")")
            return self._sum(term) if is_sum else term
        if self._tokens and self._tokens[-1][0] in "0123456789":
            return Decimal(self._tokens.pop())
        if self._tokens and re.match(_STEP, self._tokens[-1]):
            return self._name(tuple(step.strip("`") for step in re.findall(_STEP, self._tokens.pop())))
        raise self._unexpected("a field, a number or a bracket")

    def _sum(self, term: Term) -> Sum:
        if len(lists := {name.within for name in _unsummed(term)}) != 1:
            raise self._wrong("has a `sum` that is not over the items of exactly one list.")
        return Sum(term, lists.pop())

    def _name(self, path: FieldPath) -> Name:
        shape: Shape = self._record
        within: FieldPath = ()
        for depth, step in enumerate(path, 1):
            shapes = {field.name: field.shape for field in shape.fields} if isinstance(shape, Record) else {}
            if step not in shapes:
                hint = "".join(f" Did you mean `{near}`?" for near in get_close_matches(step, shapes, 1))
                raise self._wrong(f"names `{'.'.join(path[:depth])}`, which is no field of its object.{hint}")
            shape = shapes[step]
            if isinstance(shape, Many) and not shape.keyed:
                shape, within = shape.item, path[:depth]
        if not is_number(shape):
            raise self._wrong(f"names `{'.'.join(path)}`, which is not a number.")
        self._names += 1
        return Name(path, within)

    def _take(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in tokens else None

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise self._unexpected(f"`{token}`")

    def _unexpected(self, wanted: str) -> ExtractionError:
        found = f"has `{self._tokens[-1]}`" if self._tokens else "ends"
        return self._wrong(f"{found} where {wanted} should be.")

    def _wrong(self, fault: str) -> ExtractionError:
        return refusal(f"The `x-check` {self._text[:_LONGEST]!r} {fault}")
