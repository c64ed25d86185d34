"""An upgraded schema as a list of plain alternatives: each has one type, and no reference, `allOf` or union."""

from collections.abc import Callable, Iterator
from typing import Any

from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.drafts import references_in, resolve
from extraction.schemas.schema.keywords import BOUNDS

# A key of an alternative: the schemas of `then`, `else` and `dependentSchemas`, which apply only to some values.
CONDITIONAL = "conditional"

# A branch of a union with only these says nothing of what there is to find.
_ONLY_CHECKS = frozenset({
    "required", "not", "dependentRequired", "minProperties", "maxProperties", "minItems", "maxItems", "title",
    "description",
})  # fmt: skip
_IMPLIED_TYPES = {
    "object": {"properties", "additionalProperties", "patternProperties", "propertyNames", "required"},
    "array": {"items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems"},
    "number": BOUNDS | {"multipleOf"},
}

# What is looked for where a schema allows anything.
_ANY = ("string", "null")

# With the references that were followed to it.
Alternative = tuple[Schema, frozenset[str]]


class TooManyPartsError(Exception):
    """References and unions multiply a schema beyond its allowance."""


class Alternatives:
    """Works out the alternatives of the parts of one schema, within an allowance of parts for all of them."""

    def __init__(self, root: Schema, allowance: int) -> None:
        self._root = root
        self._allowance = allowance
        self._references: dict[str, set[str]] = {}
        self._recurs: dict[str, bool] = {}

    def of(self, schema: Schema | bool) -> list[Alternative]:
        """The alternatives of `schema`. It has none if no value fits it."""
        return list(self._typed(schema, frozenset()))

    def recurs(self, reference: str) -> bool:
        """Whether the target of `reference` refers to itself, perhaps by way of others."""
        if reference not in self._recurs:
            reached = list(self._references_of(reference))
            for name in reached:
                reached += self._references_of(name).difference(reached)
            self._recurs[reference] = reference in reached
        return self._recurs[reference]

    def _references_of(self, reference: str) -> set[str]:
        if reference not in self._references:
            self._references[reference] = set(references_in(resolve(self._root, reference)))
        return self._references[reference]

    def _typed(self, schema: Schema | bool, followed: frozenset[str]) -> Iterator[Alternative]:
        for option, through in self._untyped(schema, followed):
            if (types := _types(option)) is None and CONDITIONAL in option:
                # Only `then` and `else` say what the value is.
                branches = option.pop(CONDITIONAL)
                yield from self._typed(option | {"anyOf": branches}, through)
            else:
                yield from ((option | {"type": name}, through) for name in (_ANY if types is None else types))

    def _untyped(self, schema: Schema | bool, followed: frozenset[str]) -> Iterator[Alternative]:
        self._allowance -= 1
        if self._allowance < 0:
            raise TooManyPartsError
        rest = _plain(schema)
        if rest.get("not") in ({}, True):
            return
        if reference := rest.pop("$ref", None):
            yield from self._untyped(combine(resolve(self._root, reference), rest), followed | {reference})
        elif members := rest.pop("allOf", None):
            for start, through in self._untyped(members[0], followed):
                yield from self._untyped(combine(start, rest | {"allOf": members[1:]}), through)
        elif branches := rest.pop("anyOf", None) or rest.pop("oneOf", None):
            for branch in [{}] if all(map(_only_checks, branches)) else branches:
                yield from self._untyped(combine(branch, rest), followed)
        else:
            yield rest, followed


def items_of(schema: Schema) -> tuple[list[Any], Any]:
    """The schemas of a tuple's members, and the schema of an array's other items."""
    members, others = schema.get("prefixItems", []), schema.get("items", schema.get("unevaluatedItems", True))
    # People write `"items": [X]` for a list of X, and such a list fits it.
    is_list = len(members) == 1 and others in (True, {}) and schema.get("maxItems") != 1
    return ([], members[0]) if is_list else (members, others)


def _only_checks(branch: Schema | bool) -> bool:
    return isinstance(branch, dict) and branch.keys() <= _ONLY_CHECKS and branch.get("not") not in ({}, True)


def _plain(schema: Schema | bool) -> Schema:
    """A copy of `schema` as an object, with `const` as an `enum` and its conditional parts in one list."""
    if isinstance(schema, bool):
        return {} if schema else {"not": {}}
    plain = dict(schema)
    if "const" in plain:
        plain["enum"] = [plain.pop("const")]
    parts = [plain.pop(key) for key in ("then", "else") if key in plain] + [*plain.pop("dependentSchemas", {}).values()]
    return plain | {CONDITIONAL: parts} if parts else plain


def _both(inner: Any, outer: Any) -> Schema:
    return {"allOf": [inner, outer]}


def _shared_types(inner: list[str], outer: list[str]) -> list[str]:
    """The types that both allow. An integer is a number too."""
    return [
        "integer" if one != other else one
        for one in inner
        for other in outer
        if one == other or {one, other} == {"integer", "number"}
    ]


def _all_properties(inner: Schema, outer: Schema) -> Schema:
    return inner | outer | {name: _both(inner[name], outer[name]) for name in inner.keys() & outer.keys()}


_JOINS: dict[str, Callable[[Any, Any], Any]] = {
    "type": _shared_types,
    "enum": lambda inner, outer: [value for value in inner if value in outer],
    "properties": _all_properties,
    "items": _both,
    "not": lambda inner, outer: inner if inner in ({}, True) else outer,
    **dict.fromkeys(("required", "allOf", "x-check", CONDITIONAL), lambda inner, outer: [*inner, *outer]),
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems"), max),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems"), min),
}


def combine(inner: Schema | bool, outer: Schema) -> Schema:
    """The two schemas as one. Where they cannot be joined the outer one guides the model; both are checked."""
    inner = _plain(inner)
    return (
        inner
        | outer
        | {key: _JOINS[key](inner[key], outer[key]) for key in inner.keys() & outer.keys() & _JOINS.keys()}
    )


def _types(schema: Schema) -> list[str] | None:
    """The types that `schema` allows. If it declares none they follow from its keywords, or are unknown."""
    if "enum" in schema:
        allows_null = None in schema["enum"] and "null" in schema.get("type", ["null"])
        return ["choice", "null"] if allows_null else ["choice"]
    if "type" in schema:
        return list(dict.fromkeys(schema["type"]))
    return next(([name] for name, signs in _IMPLIED_TYPES.items() if schema.keys() & signs), None)
