"""The keywords that have an effect, the values that each may take, and the keyword that a misspelt one stands for."""

from difflib import get_close_matches
from functools import lru_cache

from jsonschema import Draft202012Validator

from extraction.schemas.schema.accept import Schema

# Keywords whose value is a schema, a list of schemas, and schemas by name.
ONE_SCHEMA = frozenset({
    "items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else", "unevaluatedItems",
    "unevaluatedProperties",
})  # fmt: skip
SCHEMA_LISTS = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})
SCHEMA_MAPS = frozenset({"properties", "patternProperties", "dependentSchemas"})
REFERENCES = frozenset({"$ref", "$dynamicRef", "$recursiveRef"})
# Those of older drafts and of OpenAPI, which are rewritten as others.
OLDER = frozenset({"additionalItems", "dependencies", "extends", "disallow", "divisibleBy", "nullable"})
TEXTS = frozenset({"title", "description", "format"})
COUNTS = frozenset({
    "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains",
})  # fmt: skip
BOUNDS = frozenset({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"})
TYPES = ("array", "boolean", "integer", "null", "number", "object", "string")

_NAMES: Schema = {"type": "array", "items": {"type": "string"}}
_FORMS: list[tuple[frozenset[str] | set[str], str, Schema]] = [
    (ONE_SCHEMA, "a schema", {"type": ["object", "boolean"]}),
    (SCHEMA_LISTS | {"enum"}, "a list", {"type": "array"}),
    (SCHEMA_MAPS, "an object", {"type": "object"}),
    (REFERENCES | {"pattern"}, "a string", {"type": "string"}),
    (COUNTS, "a whole number, 0 or more", {"type": "integer", "minimum": 0}),
    (BOUNDS, "a number", {"type": "number"}),
    ({"multipleOf"}, "a number above 0", {"type": "number", "exclusiveMinimum": 0}),
    ({"uniqueItems", "x-grounded"}, "true or false", {"type": "boolean"}),
    ({"required"}, "a list of names", _NAMES),
    ({"x-check"}, "a list of equations", _NAMES),
    ({"dependentRequired"}, "lists of names, by name", {"type": "object", "additionalProperties": _NAMES}),
    ({"type"}, f"one or more of {', '.join(TYPES)}", {"type": "array", "items": {"enum": TYPES}}),
]
_VALUES = {keyword: (words, Draft202012Validator(form)) for keywords, words, form in _FORMS for keyword in keywords}

KEYWORDS = frozenset({*_VALUES, *OLDER, *TEXTS, "const", "definitions", "$defs"})

# How like a keyword an unknown one must be, from 0 to 1, to be taken for a misspelling.
_TYPO_LIKENESS = 0.8
# Too many words are like a shorter keyword: `note` is no misspelling of `not`.
_SHORTEST_MISSPELT = 4
_BY_LOWER_CASE = {keyword.lower(): keyword for keyword in sorted(KEYWORDS) if len(keyword) >= _SHORTEST_MISSPELT}


def wanted_instead(keyword: str, value: object) -> str | None:
    """What `keyword` takes, in words, if `value` is not that. Schemas within the value are not looked at."""
    if keyword not in _VALUES:
        return None
    words, validator = _VALUES[keyword]
    return None if validator.is_valid(value) else words


@lru_cache(maxsize=1024)
def meant_by(unknown: str) -> str | None:
    """The keyword that `unknown` is probably a misspelling of. A vendor's `x-` is compared only with our own."""
    written = unknown.lower()
    known = [name for name in _BY_LOWER_CASE if name.startswith("x-") or not written.startswith("x-")]
    # A longer word that holds a keyword, such as `tsType`, is a vendor's.
    known = [name for name in known if len(written) <= len(name) + 1]
    jumbled = [name for name in known if sorted(name) == sorted(written)]
    return next(
        (_BY_LOWER_CASE[name] for name in jumbled or get_close_matches(written, known, 1, _TYPO_LIKENESS)), None
    )
