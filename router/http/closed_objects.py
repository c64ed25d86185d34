"""A client's JSON Schema as its author means it: an object has the keys that are listed, and no others."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any
from urllib.parse import unquote

Schema = dict[str, Any]

_COMBINERS = ("allOf", "anyOf", "oneOf")
_HOLD_SCHEMAS = (*_COMBINERS, "items", "prefixItems", "additionalProperties")
_HOLD_NAMED_SCHEMAS = ("properties", "patternProperties", "$defs", "definitions")
_OPENERS = ("additionalProperties", "unevaluatedProperties", "patternProperties", "minProperties")
# These bound the work. An object with more parts stays open, as does all of a schema with more composed objects.
_MOST_PARTS, _MOST_COMPOSED = 64, 128


def closed(schema: Schema) -> Schema:
    """A copy in which whatever has `properties` is an object, and takes no other keys unless it says so."""
    root: Schema = json.loads(json.dumps(schema))
    nodes = list(subschemas(root))
    for node in nodes:
        if "properties" in node:
            node.setdefault("type", "object")
    composed = list(filter(_is_composed, nodes))
    if len(composed) > _MOST_COMPOSED:
        return root
    # Two schemas that describe one value would, if each were closed, forbid each other's keys.
    overlapping = (part for node in composed for part in _overlapping(node, root))
    left_open = {id(node) for node in _reached(overlapping, lambda node: [*_children(node), *_target(node, root)])}
    for node in nodes:
        if id(node) not in left_open and ("properties" in node or _is_composed(node)):
            _close(node, root)
    return root


def subschemas(root: Schema) -> Iterator[Schema]:
    """`root` and every schema within it."""
    return _reached([root], _children)


def _close(node: Schema, root: Schema) -> None:
    parts = _whole(node, root)
    if len(parts) > _MOST_PARTS or any(keyword in part for part in parts for keyword in _OPENERS):
        return
    listed = [part["properties"] for part in parts if isinstance(part.get("properties"), dict)]
    if listed and isinstance(own := node.setdefault("properties", {}), dict):
        required = [part["required"] for part in parts if isinstance(part.get("required"), list)]
        for names in (*listed, *required):
            own |= {name: True for name in names if isinstance(name, str) and name not in own}
        node["additionalProperties"] = False


def _is_composed(node: Schema) -> bool:
    """Whether a value has to fit several schemas at once."""
    beside = sum(keyword in node for keyword in ("properties", "$ref", "anyOf", "oneOf"))
    return beside + len(_schemas_in(node.get("allOf"))) > 1


def _overlapping(node: Schema, root: Schema) -> list[Schema]:
    """The parts of a composed `node`, and those of its own properties that a part describes too."""
    own, others = _named(node, "properties"), _whole(node, root)[1:]
    twice = [own[name] for part in others for name in own.keys() & _named(part, "properties").keys()]
    return _parts(node, root) + _schemas_in(twice)


def _whole(node: Schema, root: Schema) -> list[Schema]:
    """`node` and the schemas that describe the same value, up to one more than `_MOST_PARTS`."""
    return list(islice(_reached([node], lambda part: _parts(part, root)[:_MOST_PARTS]), _MOST_PARTS + 1))


def _parts(node: Schema, root: Schema) -> list[Schema]:
    return _target(node, root) + [part for keyword in _COMBINERS for part in _schemas_in(node.get(keyword))]


def _children(node: Schema) -> list[Schema]:
    held = [node.get(keyword) for keyword in _HOLD_SCHEMAS]
    held += [list(_named(node, keyword).values()) for keyword in _HOLD_NAMED_SCHEMAS]
    return [child for value in held for child in _schemas_in(value)]


def _target(node: Schema, root: Schema) -> list[Schema]:
    """What the `$ref` of `node` points to, if it is a JSON pointer into `root`."""
    reference, found = node.get("$ref"), root
    if isinstance(reference, str) and reference.partition("/")[0] == "#":
        with suppress(LookupError, TypeError, ValueError):
            for step in unquote(reference).split("/")[1:]:
                found = found[int(step) if isinstance(found, list) else step.replace("~1", "/").replace("~0", "~")]
            return _schemas_in(found)
    return []


def _reached(starts: Iterable[Schema], following: Callable[[Schema], list[Schema]]) -> Iterator[Schema]:
    """`starts` and all that follow from them, each once, in the order in which they are written."""
    seen, waiting = set(), list(starts)[::-1]
    while waiting:
        if id(node := waiting.pop()) not in seen:
            seen.add(id(node))
            yield node
            waiting += following(node)[::-1]


# A malformed keyword is passed over here. The replica refuses it, and says why.
def _named(node: Schema, keyword: str) -> Schema:
    return value if isinstance(value := node.get(keyword), dict) else {}


def _schemas_in(value: object) -> list[Schema]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
