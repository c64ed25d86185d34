"""Parses a model's reply into values, each tied to the occurrence in the document that it most likely means."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import Any

from extraction.errors import ExtractionError
from extraction.schemas.ask.grammar import ITEM_SEPARATOR
from extraction.schemas.ask.prompts import value_opening
from extraction.schemas.ask.targets import Target
from extraction.schemas.schema.shapes import Either, Leaf, Many, Record, Shape
from extraction.schemas.text.candidates import Excerpt, Value
from extraction.schemas.text.labels import labelled
from extraction.schemas.text.printout import Place
from extraction.schemas.text.row_quotes import ARROW
from replica.protocol import Reply

_JSON = json.JSONDecoder(parse_float=Decimal)


@dataclass(frozen=True)
class UnionValue:
    """A value of a union, with the option that it follows."""

    shape: Shape
    tree: "Tree"


# Follows a shape: a dict for a record, a list for an array, None for what is absent.
Tree = Value | UnionValue | dict[str, "Tree"] | list["Tree"] | None


@dataclass(frozen=True)
class ParsedAnswer:
    """A single value, or one item of a list, as one call gave it."""

    tree: Tree
    # Its offset in the printout.
    position: int
    # For a single value, how well its label matches. For an item, how many of its values are on its own rows.
    support: float


def values_in(tree: Tree) -> Iterator[Value]:
    """Every value in `tree`, depth first."""
    match tree:
        case Value():
            yield tree
        case UnionValue():
            yield from values_in(tree.tree)
        case dict() | list():
            for branch in tree.values() if isinstance(tree, dict) else tree:
                yield from values_in(branch)


def with_confidence(tree: Tree, confidence: float) -> Tree:
    """`tree` with the confidence of each value multiplied by `confidence`."""
    match tree:
        case Value():
            return replace(tree, confidence=tree.confidence * confidence)
        case UnionValue():
            return replace(tree, tree=with_confidence(tree.tree, confidence))
        case dict():
            return {name: with_confidence(branch, confidence) for name, branch in tree.items()}
        case list():
            return [with_confidence(branch, confidence) for branch in tree]
    return None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise _off_grammar() from error


def parse_value(reply: Reply, excerpt: Excerpt, target: Target, rows: range) -> list[ParsedAnswer]:
    """The reply's single value, or an empty list for null. Of several occurrences, the best-labelled is taken."""

    def match(value: Value) -> float:
        return labelled(excerpt.printout, value, target.wording).match if value.place else 0

    answer = _decode(reply.text, 0)[0]
    if not isinstance(answer, dict):
        raise _off_grammar()
    tree = _tree(target.shape, answer.get(target.name), excerpt, lambda values: max(values, key=match))
    tree = with_confidence(tree, reply.chance(0, len(reply.text)))
    if not (values := list(values_in(tree))):
        return []
    position = min((value.start for value in values if value.place), default=excerpt.printout.rows[rows[0]].start)
    return [ParsedAnswer(tree, position, max(map(match, values)))]


def parse_array(reply: Reply, excerpt: Excerpt, target: Target) -> list[ParsedAnswer]:
    """The items of a reply that is one JSON array under the target's name. Each takes occurrences of its own."""
    rows, taken, parsed = excerpt.printout.rows, set[Place](), []
    own = range(rows[excerpt.rows[0]].start, rows[excerpt.rows[-1]].end)
    at = len(value_opening(target)) + 1
    while reply.text[at - 1] in "[ " and reply.text[at] != "]":
        answer, end = _decode(reply.text, at)
        locator = _Locator(own, taken)
        tree = _tree(target.shape, answer, excerpt, locator.choose)
        if values := list(values_in(tree)):
            # With the comma before it, which is the choice to go on.
            tree = with_confidence(tree, reply.chance(at - len(", "), end) ** (1 / len(values)))
            parsed.append(ParsedAnswer(tree, min(locator.claimed, default=own.start), len(locator.claimed)))
        at = end + len(", ")
    return parsed


def parse_list(reply: Reply, excerpt: Excerpt, target: Target, rows: range) -> list[ParsedAnswer]:
    """The items of a reply that has one line for each of `rows`.

    An item's own rows reach from its line to that of the next item. Each of its values is placed on those rows if it is
    printed there, at an occurrence that no earlier item has taken.
    """
    lines = reply.text.split("\n")
    if len(lines) != len(rows):
        raise _off_grammar()
    written = (line.partition(ARROW)[2] for line in lines)
    answers = {index: items for index, text in zip(rows, written, strict=True) if (items := list(_items(text)))}
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    chances = {index: reply.chance(*ends) for index, ends in zip(rows, pairwise(starts), strict=True)}
    parsed = []
    taken: set[Place] = set()
    previous = None
    for index in answers:
        others = (row for row in answers if row > index and not _repeats_fields_of(answers[row][0], answers[index][-1]))
        following = next(others, excerpt.rows[-1] + 1)
        own = range(excerpt.printout.rows[index].start, excerpt.printout.rows[following - 1].end)
        for answer in answers[index]:
            locator = _Locator(own, set() if _repeats_fields_of(answer, previous) else taken)
            previous = answer
            tree = _tree(target.shape, answer, excerpt, locator.choose)
            # The values of a line share its chance evenly.
            shares = max(sum(1 for _ in values_in(tree)), 1) * len(answers[index])
            tree = with_confidence(tree, chances[index] ** (1 / shares))
            if any(values_in(tree)):
                # The first item of a row owns it from the start, whichever of its values comes first.
                position = own.start if answer is answers[index][0] else min(locator.claimed, default=own.start)
                parsed.append(ParsedAnswer(tree, position, len(locator.claimed)))
    return parsed


def _repeats_fields_of(later: Any, item: Any) -> bool:
    """Whether `later` only repeats some fields of `item`, as a model may on the further lines of a record."""
    if not isinstance(later, dict) or not isinstance(item, dict) or later == item:
        return False
    return all(value is None or value == item.get(name) for name, value in later.items())


class _Locator:
    """Places one item's values: on its own rows, apart from those already taken, and near each other."""

    def __init__(self, own: range, taken: set[Place]) -> None:
        self.claimed: list[int] = []
        self._own = own
        self._taken = taken

    def choose(self, values: list[Value]) -> Value:
        """The best of a value's occurrences. One on the item's own rows is marked as taken."""
        if not values[0].place:
            return values[0]
        value = min(values, key=self._remoteness)
        if value.start in self._own and value.place not in self._taken:
            self.claimed.append(value.start)
            self._taken.add(value.place)
        return value

    def _remoteness(self, value: Value) -> tuple[bool, bool, int]:
        """A sort key: on the item's own rows first, then not yet taken, then nearest to the item's previous value."""
        inside = value.start in self._own
        last = self.claimed[-1] if self.claimed else self._own.start
        return not inside, inside and value.place in self._taken, abs(value.start - last)


def _items(line: str) -> Iterator[Any]:
    """The JSON items on one line of a list's answer, without nulls."""
    at = 0
    while at < len(line):
        item, end = _decode(line, at)
        if item is not None:
            yield item
        at = end + len(ITEM_SEPARATOR)


def _decode(text: str, at: int) -> tuple[Any, int]:
    try:
        return _JSON.raw_decode(text, at)
    except (ValueError, ArithmeticError) as error:
        raise _off_grammar() from error


def _off_grammar() -> ExtractionError:
    return ExtractionError("schema_violation", "The model's answer does not follow the grammar that it was given.")


def _tree(shape: Shape, answer: Any, excerpt: Excerpt, choose: Callable[[list[Value]], Value]) -> Tree:
    """`answer` as a tree of `shape`, without values that the excerpt does not offer. `choose` picks an occurrence."""
    if answer is None:
        return None
    match shape:
        case Leaf():
            return choose(values) if (values := excerpt.occurrences(shape, answer)) else None
        case Record(fields) if isinstance(answer, dict):
            return {field.name: _tree(field.shape, answer.get(field.name), excerpt, choose) for field in fields}
        case Many(item) if isinstance(answer, list):
            items = (_tree(item, each, excerpt, choose) for each in answer)
            return [tree for tree in items if any(values_in(tree))]
        case Either(options):
            option = max(options, key=lambda option: _fit(option, answer, excerpt))
            return UnionValue(option, _tree(option, answer, excerpt, choose))
    return None


def _fit(shape: Shape, answer: Any, excerpt: Excerpt) -> tuple[int, bool]:
    """How many values of `answer` are kept if it is read as `shape`, and whether it has exactly that shape's keys."""
    kept = sum(1 for _ in values_in(_tree(shape, answer, excerpt, lambda values: values[0])))
    names = [field.name for field in shape.fields] if isinstance(shape, Record) else None
    return kept, isinstance(answer, dict) and list(answer) == names
