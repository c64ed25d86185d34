"""Finds what a reference points to within a schema: by JSON pointer, by `id` or `$id`, or by anchor."""

from typing import Any
from urllib.parse import unquote, urljoin

from extraction.schemas.schema.accept import Schema, pointer, refusal
from extraction.schemas.schema.keywords import SCHEMA_MAPS

_BY_NAME = SCHEMA_MAPS | {"definitions", "$defs", "dependencies"}
# An `id` within these is a value like any other.
_DATA = ("enum", "const", "default", "examples", "example")


class References:
    """Every part of a schema by its place, which is `#` and a JSON pointer, and the names that lead there."""

    def __init__(self, root: Schema, draft: int | None) -> None:
        self.parts: dict[str, Any] = {}
        self._draft = draft
        self._bases: dict[str, str] = {}
        # By URI and anchor. The anchor of a whole resource is empty.
        self._named: dict[tuple[str, str], str] = {("", ""): "#"}
        self._index(root, "#", "", is_schema=True)

    def target(self, keyword: str, reference: str, place: str) -> str:
        """The place that `reference`, which stands at `place`, points to. Raises `bad_schema` if there is none."""
        # Generators give each property an `id`, and still mean `#/definitions` from the top. So that is tried second.
        bases = [self._base(place), self._bases["#"]]
        found = [target for base in bases if (target := self._find(*_joined(base, reference)))]
        if not found and reference.startswith("#"):
            raise refusal(f"The `{keyword}` {reference!r} at {place} is not in this schema. Define it, or correct it.")
        if not found:
            raise refusal(
                f"The `{keyword}` {reference!r} at {place} leads outside this schema, and references are never "
                "fetched. Copy its target into `$defs`, and refer to that."
            )
        # A dynamic reference goes to the outermost schema that has its anchor, which is taken to be the top.
        anchor = {"$dynamicRef": "$dynamicAnchor", "$recursiveRef": "$recursiveAnchor"}.get(keyword)
        dynamic = [each for each in found if isinstance(self.parts[each], dict) and self.parts[each].get(anchor)]
        if found[0] not in dynamic:
            return found[0]
        outermost = self._find(self._bases["#"], reference.partition("#")[2])
        return outermost if outermost and self.parts[outermost].get(anchor) else found[0]

    def _base(self, place: str) -> str:
        """The URI that a reference at `place` starts from. The place may be one that only a rewritten keyword has."""
        return self._bases[place] if place in self._bases else self._base(place.rpartition("/")[0])

    def _find(self, uri: str, fragment: str) -> str | None:
        if fragment.startswith("/") and (resource := self._named.get((uri, ""))) and resource + fragment in self.parts:
            return resource + fragment
        return self._named.get((uri, fragment))

    def _index(self, part: Any, place: str, base: str, *, is_schema: bool, is_data: bool = False) -> None:
        self.parts[place] = part
        if isinstance(part, dict) and is_schema and not is_data:
            base = self._register(part, place, base)
        self._bases[place] = base
        for step, child in (
            part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ()
        ):
            holds_names, holds_data = is_schema and step in _BY_NAME, is_schema and step in _DATA
            self._index(child, pointer(place, step), base, is_schema=not holds_names, is_data=is_data or holds_data)

    def _register(self, schema: Schema, place: str, base: str) -> str:
        """Notes the names that `schema` gives itself, and returns the URI that references within it start from."""
        has_plain_id = place == "#" or (self._draft or 4) <= 4
        name = schema.get("$id", schema.get("id") if has_plain_id else None)
        is_only_reference = "$ref" in schema and (self._draft or 2020) <= 7 and place != "#"
        if isinstance(name, str):
            uri, anchor = _joined(base, name)
            self._named.setdefault((uri, anchor), place)
            if not is_only_reference:
                self._named.setdefault((base := uri, ""), place)
        for keyword in ("$anchor", "$dynamicAnchor"):
            if isinstance(schema.get(keyword), str):
                self._named.setdefault((base, schema[keyword]), place)
        return base


def _joined(base: str, reference: str) -> tuple[str, str]:
    """The URI and the fragment that `reference` stands for."""
    uri, _, fragment = reference.partition("#")
    try:
        return urljoin(base, uri), unquote(fragment)
    except ValueError:  # Not a URL, so only a name.
        return uri, unquote(fragment)
