"""The part of an upgraded schema that a replica can turn into a grammar. The rest is checked afterwards."""

import re
from math import inf
from typing import Any

from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.alternatives import items_of
from extraction.schemas.schema.keywords import BOUNDS, ONE_SCHEMA, SCHEMA_LISTS, SCHEMA_MAPS
from extraction.schemas.schema.patterns import is_regular

_LENGTHS = frozenset({"minLength", "maxLength", "minItems", "maxItems"})
_KEPT = BOUNDS | _LENGTHS | {
    "type", "properties", "patternProperties", "required", "additionalProperties", "items", "prefixItems", "enum",
    "const", "allOf", "anyOf", "oneOf", "$ref", "$defs", "format", "pattern", "multipleOf",
}  # fmt: skip
_FORMATS = ("date", "time", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid", "uri")
# llguidance has no word boundaries, and takes anchors only at the two ends of a pattern.
_ASSERTION = re.compile(r"\\[bBAz]|[$^]")
_LITERAL = re.compile(r"\[\^?(?:\\.|[^\]\\])*\]|\\[^bBAz]")
# Limits beyond these make a grammar large, or fail to compile, and hardly bind a model.
_LONGEST_COUNTED, _LARGEST_BOUND, _LARGEST_STEP, _STEP_DECIMALS = 10_000, 1e15, 1000, 3


def enforceable(schema: Schema) -> Schema:
    """A copy of `schema` with only what llguidance takes."""
    return dict(_reduced(schema, is_composed=_is_composed(schema)) or {})


def _is_composed(part: object) -> bool:
    """Whether some object may get its properties from several schemas, so that none of them has them all."""
    if not isinstance(part, dict):
        return isinstance(part, list) and any(map(_is_composed, part))
    adds_more = "properties" in part and part.keys() & {"anyOf", "oneOf", "$ref", "if", "dependentSchemas"}
    return "allOf" in part or bool(adds_more) or any(map(_is_composed, part.values()))


def _reduced(schema: Schema | bool, *, is_composed: bool) -> Any:
    if isinstance(schema, bool):
        return schema
    if schema.get("not") in ({}, True):
        return False
    if "prefixItems" in schema:
        members, others = items_of(schema)
        # Or a model may go on adding items of its own.
        is_closed = others is True and schema.get("minItems", 0) <= len(members)
        schema = schema | {"prefixItems": members, "items": False if is_closed else others}
    node: Schema = {}
    for keyword, value in schema.items():
        if keyword not in _KEPT or not _can_compile(keyword, schema):
            continue
        if keyword in ONE_SCHEMA:
            node[keyword] = _reduced(value, is_composed=is_composed)
        elif keyword in SCHEMA_LISTS:
            node[keyword.replace("oneOf", "anyOf")] = [_reduced(child, is_composed=is_composed) for child in value]
        elif keyword in SCHEMA_MAPS | {"$defs"}:
            node[keyword] = {name: _reduced(child, is_composed=is_composed) for name, child in value.items()}
        else:
            node[keyword] = value
    if node.get("properties"):
        node.setdefault("type", "object")
        # Or a model may go on adding keys of its own.
        if not is_composed and set(node.get("required", ())) <= node["properties"].keys():
            node.setdefault("additionalProperties", False)
    return node


def _can_compile(keyword: str, schema: Schema) -> bool:
    """Whether llguidance takes this keyword of `schema`. It refuses limits that contradict each other."""
    value = schema[keyword]
    if keyword in BOUNDS:
        lowest = max(schema.get("minimum", -inf), schema.get("exclusiveMinimum", -inf))
        highest = min(schema.get("maximum", inf), schema.get("exclusiveMaximum", inf))
        return bool(abs(value) <= _LARGEST_BOUND and lowest <= highest)
    if keyword in _LENGTHS:
        unit = keyword.removeprefix("min").removeprefix("max")
        return bool(value <= _LONGEST_COUNTED and schema.get(f"min{unit}", 0) <= schema.get(f"max{unit}", inf))
    match keyword:
        case "multipleOf":
            return bool(value <= _LARGEST_STEP and round(value, _STEP_DECIMALS) == value)
        case "format":
            return value in _FORMATS
        case "pattern":
            inside = _LITERAL.sub("x", value).removeprefix("^").removesuffix("$")
            return is_regular(value) and not _ASSERTION.search(inside)
    return True
