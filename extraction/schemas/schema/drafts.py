"""Rewrites a schema of any draft as one of draft 2020-12 with the same meaning, so that the rest knows one draft."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from extraction.errors import ExtractionError
from extraction.result import Problem
from extraction.schemas.schema import keywords
from extraction.schemas.schema.accept import Schema, check_size, pointer, refusal
from extraction.schemas.schema.patterns import searcher
from extraction.schemas.schema.references import References

_DRAFT = re.compile(r"json-schema\.org/(?:draft-0([3-7])|draft/(2019|2020))")
# The first and last draft of the keywords that not all drafts have. In another draft, such a keyword is followed if it
# can be, but is no reason to refuse the schema.
_LIFETIMES = {
    **dict.fromkeys(("extends", "disallow", "divisibleBy"), (3, 3)),
    **dict.fromkeys(("allOf", "anyOf", "oneOf", "not", "multipleOf", "minProperties", "maxProperties"), (4, 2020)),
    **dict.fromkeys(("contains", "propertyNames"), (6, 2020)),
    **dict.fromkeys(("if", "then", "else"), (7, 2020)),
    **dict.fromkeys(("additionalItems", "dependencies"), (3, 2019)),
}
_RENAMED = {"divisibleBy": "multipleOf", "dependencies": "dependentSchemas"}
# The schemas of these apply to the same value as the schema that holds them.
_IN_PLACE = frozenset({"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"})
# In characters.
_SHOWN_VALUE = 60


@dataclass(frozen=True)
class Upgraded:
    # It has only keywords with an effect, and vendors' `x-` ones. Each `$ref` is `#` or names one of its `$defs`.
    schema: Schema
    # A problem for each keyword that was ignored, though it was probably meant to count.
    problems: list[Problem]


def upgrade(schema: Schema) -> Upgraded:
    """`schema` in draft 2020-12. Raises `bad_schema` if a part that is in use is invalid or lies in another file."""
    check_size(schema)
    return _Upgrader(schema).upgraded()


def resolve(root: Schema, reference: str) -> Schema | bool:
    """What a `$ref` of an upgraded schema points to."""
    target: Schema | bool = root if reference == "#" else root["$defs"][reference.rpartition("/")[2]]
    return target


def references_in(schema: Schema | bool, under: frozenset[str] = keywords.KEYWORDS) -> Iterator[str]:
    """The references within a part of an upgraded schema that can be reached through the keywords `under`."""
    for keyword, value in schema.items() if isinstance(schema, dict) else ():
        if keyword == "$ref":
            yield value
        elif keyword in under and keyword in keywords.ONE_SCHEMA:
            yield from references_in(value, under)
        elif keyword in under and keyword in keywords.SCHEMA_LISTS | keywords.SCHEMA_MAPS:
            for child in value.values() if isinstance(value, dict) else value:
                yield from references_in(child, under)


class _Upgrader:
    def __init__(self, root: Schema) -> None:
        declared = _DRAFT.search(str(root.get("$schema")))
        self._draft = int(declared[1] or declared[2]) if declared else None
        self._references = References(root, self._draft)
        # The new `$ref` of each place that is referred to.
        self._names = {"#": "#"}
        self._waiting = ["#"]
        # By the keyword's name, so that a mistake made throughout is told once.
        self._ignored: dict[str, str] = {}

    def upgraded(self) -> Upgraded:
        parts: dict[str, Any] = {}
        for place in self._waiting:
            parts[self._names[place]] = self._schema(self._references.parts[place], place)
        self._refuse_circles(parts)
        root = parts.pop("#")
        definitions = {name.rpartition("/")[2]: part for name, part in parts.items()}
        problems = [Problem(code="ignored_keyword", message=message) for message in self._ignored.values()]
        return Upgraded(root | {"$defs": definitions} if definitions else root, problems)

    def _schema(self, node: Any, place: str) -> Schema | bool:
        if isinstance(node, bool):
            return node
        if not isinstance(node, dict):
            raise refusal(
                f"The schema is not valid at {place}: {node!r:.{_SHOWN_VALUE}} must be an object or a boolean."
            )
        schema: Schema = {}
        is_only_reference = "$ref" in node and (self._draft or 2020) <= 7
        for keyword, value in node.items():
            if keyword not in keywords.KEYWORDS and (meant := keywords.meant_by(keyword)) and meant not in node:
                self._ignored.setdefault(keyword, f"`{keyword}` at {place} is no keyword. Did you mean `{meant}`?")
            if keyword in keywords.TEXTS:
                schema |= {keyword: value} if isinstance(value, str) else {}
            elif (
                keyword.startswith("x-")
                or (keyword in keywords.KEYWORDS and not is_only_reference)
                or keyword == "$ref"
            ):
                for name, rewritten in self._keyword(keyword, node, place):
                    _add(schema, name, rewritten)
        if node.get("nullable") is True and self._draft is None:
            texts = {name: schema.pop(name) for name in ("title", "description") if name in schema}
            return texts | {"anyOf": [schema, {"type": ["null"]}]}
        return schema

    def _keyword(self, keyword: str, node: Schema, place: str) -> list[tuple[str, Any]]:
        """The keywords of draft 2020-12, with their values, that stand for one keyword of `node`."""
        try:
            return [(name, self._value(name, value, place, keyword)) for name, value in _modern(keyword, node).items()]
        except ExtractionError as error:
            first, last = _LIFETIMES.get(keyword, (3, 2020))
            if first <= (self._draft or 2020) <= last:
                raise
            self._ignored.setdefault(keyword, f"`{keyword}` at {place} was ignored. {error.message}")
            return []

    def _value(self, keyword: str, value: Any, place: str, written: str) -> Any:
        """`value` checked, and with the schemas in it upgraded. `written` is the keyword that the user wrote."""
        here = pointer(place, written)
        if wanted := keywords.wanted_instead(keyword, value):
            shown = f"{self._references.parts.get(here, value)!r:.{_SHOWN_VALUE}}"
            raise refusal(f"The schema is not valid at {here}: {shown} must be {wanted}.")
        for pattern in [value] if keyword == "pattern" else value if keyword == "patternProperties" else ():
            try:
                searcher(pattern)
            except re.error as error:
                raise refusal(f"The pattern at {here} is not valid: {error}") from error
        if keyword in keywords.REFERENCES:
            return self._name(self._references.target(keyword, value, place))
        if keyword in keywords.ONE_SCHEMA:
            return self._schema(value, here)
        if keyword in keywords.SCHEMA_LISTS:
            return [self._schema(child, pointer(here, index)) for index, child in enumerate(value)]
        if keyword in keywords.SCHEMA_MAPS:
            return {name: self._schema(child, pointer(here, name)) for name, child in value.items()}
        # A count may be written as 2.0.
        return int(value) if keyword in keywords.COUNTS else value

    def _name(self, place: str) -> str:
        if place not in self._names:
            self._names[place] = f"#/$defs/{len(self._names)}"
            self._waiting.append(place)
        return self._names[place]

    def _refuse_circles(self, parts: dict[str, Any]) -> None:
        """Refuses a reference that leads back to itself without entering an object or array: no check would end."""
        try:
            TopologicalSorter({name: set(references_in(part, _IN_PLACE)) for name, part in parts.items()}).prepare()
        except CycleError as error:
            place = next(place for place, name in self._names.items() if name == error.args[1][0])
            raise refusal(
                f"The schema at {place} leads only to further references, and back to itself. Remove one of them."
            ) from None


def _modern(keyword: str, node: Schema) -> Schema:
    """How draft 2020-12 writes one keyword of `node`. The schemas within stay as they are."""
    modern: Schema
    match keyword, node[keyword]:
        case ("definitions" | "$defs" | "nullable", _) | ("required" | "exclusiveMinimum" | "exclusiveMaximum", bool()):
            modern = {}
        case "type", value:
            modern = _modern_type(value if isinstance(value, list) else [value])
        case "disallow", value:
            modern = {"not": {"type": value}}
        case "extends", value:
            modern = {"allOf": value if isinstance(value, list) else [value]}
        case "minimum" | "maximum", value if node.get(exclusive := f"exclusive{keyword.title()}") is True:
            modern = {exclusive: value}
        case "items", list(members):
            modern = {"prefixItems": members}
        case "additionalItems", value:
            modern = {"items": value} if isinstance(node.get("items"), list) else {}
        case "properties", dict(properties):
            marked = [
                name for name, each in properties.items() if isinstance(each, dict) and each.get("required") is True
            ]
            modern = {keyword: properties, "required": marked} if marked else {keyword: properties}
        case "dependencies", dict(needs):
            names = {name: [need] if isinstance(need, str) else need for name, need in needs.items()}
            lists = {name: need for name, need in names.items() if isinstance(need, list)}
            schemas = {name: need for name, need in names.items() if name not in lists}
            modern = {"dependentRequired": lists, "dependentSchemas": schemas}
        case _, value:
            modern = {_RENAMED.get(keyword, keyword): value}
    return modern


def _modern_type(types: list[Any]) -> Schema:
    """Draft 3 also has the type `any`, and allows schemas among the names of types."""
    if any(isinstance(each, dict) for each in types):
        return {"anyOf": [each if isinstance(each, dict) else {"type": each} for each in types]}
    return {} if "any" in types else {"type": types}


def _add(schema: Schema, keyword: str, value: Any) -> None:
    """Puts a keyword into `schema`. Two old keywords may have the same new name, and both then hold."""
    keyword = "$ref" if keyword in keywords.REFERENCES else keyword
    if keyword not in schema:
        schema[keyword] = value
    elif keyword in ("allOf", "required"):
        schema[keyword] = [*schema[keyword], *value]
    else:
        _add(schema, "allOf", [{keyword: value}])
