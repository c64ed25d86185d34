"""The checks that a schema states, worked out with the error that rounding may have put into each number."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from extraction.schemas.answers.parse import Tree
from extraction.schemas.ask.targets import FieldPath
from extraction.schemas.schema.accept import pointer
from extraction.schemas.sums.check import CENT, FAILS, STRONG, Check, Numbers, Outcome, Slot, slot_at
from extraction.schemas.sums.equations import Equation, Name, Operation, Sum, Term


class _Rounded(NamedTuple):
    number: Decimal
    # The most by which it may be off.
    error: Decimal = Decimal(0)


@dataclass(frozen=True)
class _Node:
    """A term whose names are slots. `sum` has any number of operands."""

    sign: str
    operands: tuple["_Bound", ...]


_Bound = _Node | Slot | Decimal | None


def stated_check(equation: Equation, tree: Tree, at: str) -> Check:
    """The check of `equation` on the object `tree`, whose JSON pointer is `at`."""
    both = _Node("=", tuple(_bind(term, {(): (tree, at)}) for term in (equation.left, equation.right)))
    leaves = list(_leaves(both))
    slots = list(dict.fromkeys(leaf for leaf in leaves if isinstance(leaf, Slot)))
    return Check(equation.text, at, slots, partial(_outcome, both, slots, None in leaves), is_stated=True)


def _outcome(both: _Node, slots: list[Slot], has_absent: bool, numbers: Numbers) -> Outcome | None:
    """An absent value counts as 0 if the equation then holds. Otherwise it cannot be told."""
    try:
        left, right = (_evaluate(side, numbers) for side in both.operands)
    except ArithmeticError:
        return None
    # Money without cents is rounded to whole units.
    is_whole = all(numbers[slot] % 1 == 0 for slot in slots if abs(numbers[slot]) < 1 / CENT**10)
    holds = abs(left.number - right.number) <= left.error + right.error + (Decimal("0.5") if is_whole else CENT / 2)
    if has_absent and not (holds and any(numbers[slot] for slot in slots)):
        return None
    return Outcome(STRONG if holds else FAILS, left.number, right.number)


def _bind(term: Term, scopes: dict[FieldPath, tuple[Any, str]]) -> _Bound:
    """`term` on a tree. `scopes` has that, and the current item of each list that is being summed."""
    match term:
        case Name(path, within):
            node, at = scopes[within]
            found = next(_reach(node, at, path[len(within) :]), None) if path != within else None
            return node if isinstance(node, Slot) else found[0] if found and isinstance(found[0], Slot) else None
        case Sum(inner, over):
            items = _reach(*scopes[()], over)
            return _Node("+", tuple(_bind(inner, scopes | {over: item}) for item in items) or (None,))
        case Operation(sign, left, right):
            return _Node(sign, (_bind(left, scopes), _bind(right, scopes)))
    return term


def _reach(node: Any, at: str, path: FieldPath) -> Iterator[tuple[Any, str]]:
    """What lies at `path`, in every item of the lists on the way, with its pointer. A value is given as its slot."""
    if not path:
        yield node, at
    elif isinstance(node, dict):
        child, here = node.get(path[0]), pointer(at, path[0])
        if isinstance(child, list):
            for index, item in enumerate(child):
                yield from _reach(slot_at(child, index, pointer(here, index)) or item, pointer(here, index), path[1:])
        else:
            yield from _reach(slot_at(node, path[0], here) or child, here, path[1:])


def _leaves(term: _Bound) -> Iterator[_Bound]:
    if isinstance(term, _Node):
        for operand in term.operands:
            yield from _leaves(operand)
    else:
        yield term


def _evaluate(term: _Bound, numbers: Numbers) -> _Rounded:
    if isinstance(term, Slot):
        number = numbers[term]
        last_place = Decimal(1).scaleb(int(number.normalize().as_tuple().exponent))
        return _Rounded(number, min(last_place, CENT) / 2 if last_place < 1 else Decimal(0))
    if not isinstance(term, _Node):
        return _Rounded(term or Decimal(0))
    operands = [_evaluate(operand, numbers) for operand in term.operands]
    if term.sign == "+":
        return _Rounded(*(sum(parts, Decimal(0)) for parts in zip(*operands, strict=True)))
    (a, error_a), (b, error_b) = operands
    if term.sign == "-":
        return _Rounded(a - b, error_a + error_b)
    spread = abs(a) * error_b + abs(b) * error_a
    return _Rounded(a * b, spread) if term.sign == "*" else _Rounded(a / b, spread / b**2)
