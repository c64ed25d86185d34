"""Checks data against an upgraded schema."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import jsonschema
from jsonschema import ValidationError
from referencing import Registry

from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.patterns import searcher


def violations(data: Any, schema: Schema) -> list[ValidationError]:
    """Each way in which `data` breaks the schema. A check that cannot be finished counts as one."""
    try:
        return list(_Validator(schema, registry=Registry()).iter_errors(data))
    except RecursionError:
        return [ValidationError("The data could not be checked: it and the schema are nested too deeply.")]
    except re.error as error:  # For `unevaluatedProperties`, the library matches keys by itself.
        return [ValidationError(f"The data could not be checked against the pattern {error.pattern!r}.")]


def _multiple_of(validator: Any, step: float, value: Any, _: Schema) -> Iterator[ValidationError]:
    """Checks `multipleOf` exactly: as floats, 19.99 is no multiple of 0.01."""
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value} is not a multiple of {step}")


def _pattern(validator: Any, pattern: str, value: Any, _: Schema) -> Iterator[ValidationError]:
    if validator.is_type(value, "string") and not searcher(pattern)(value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, patterned: Schema, value: Any, _: Schema) -> Iterator[ValidationError]:
    for pattern, schema in patterned.items() if isinstance(value, dict) else ():
        for key in filter(searcher(pattern), value):
            yield from validator.descend(value[key], schema, path=key, schema_path=pattern)


def _additional_properties(validator: Any, others: Any, value: Any, schema: Schema) -> Iterator[ValidationError]:
    searchers = [searcher(pattern) for pattern in schema.get("patternProperties", ())]
    for key in value if isinstance(value, dict) else ():
        if key in schema.get("properties", ()) or any(search(key) for search in searchers):
            continue
        if others is False:
            yield ValidationError(f"The property {key!r} is not allowed")
        else:
            yield from validator.descend(value[key], others, path=key)


_Validator = jsonschema.validators.extend(  # type: ignore[no-untyped-call]
    jsonschema.Draft202012Validator,
    {
        "multipleOf": _multiple_of,
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
    },
)
