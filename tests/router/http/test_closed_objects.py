import json

import pytest

from router.errors import RequestError
from router.http.closed_objects import closed
from router.http.completions import schema_constraint
from tests.router.http.grammars import admits

A, B = ({"properties": {name: {"type": "integer"}}, "required": [name]} for name in "ab")
ONE, BOTH = {"a": 1}, {"a": 1, "b": 2}
MORE = BOTH | {"z": 3}
TO_A = {"$ref": "#/$defs/a~1b"}
DEFS = {"$defs": {"a/b": A}}


@pytest.mark.parametrize(
    ("schema", "fitting", "unfitting"),
    [
        (A, ONE, BOTH),
        (A, ONE, 5),
        (A | {"additionalProperties": True}, BOTH, {}),
        (A | {"additionalProperties": B}, {"a": 1, "z": {"b": 2}}, {"a": 1, "z": {"b": 2, "z": 3}}),
        (A | {"patternProperties": {"^b": {"type": "integer"}}}, BOTH, {"a": 1, "b": "2"}),
        (A | {"minProperties": 2}, BOTH, ONE),
        (A | {"required": ["a", "b"]}, BOTH, MORE),
        ({"type": "object"}, MORE, 5),
        ({"type": "array", "items": TO_A} | DEFS, [ONE], [BOTH]),
        ({"anyOf": [A, {"type": "null"}]}, None, BOTH),
        ({"allOf": [TO_A]} | DEFS, ONE, BOTH),
        ({"allOf": [TO_A, B]} | DEFS, BOTH, MORE),
        (A | {"anyOf": [B]}, BOTH, MORE),
        (B | TO_A | DEFS, {"b": 2, "a": 1}, {"b": 2, "a": 1, "z": 3}),
        ({"properties": {"x": A}, "allOf": [{"properties": {"x": B}}]}, {"x": BOTH}, {"x": ONE}),
        ({"properties": {"next": {"$ref": "#"}}}, {"next": {"next": {}}}, {"next": ONE}),
        ({"properties": {"properties": {"const": {"properties": {}}}}}, {"properties": {"properties": {}}}, ONE),
    ],
)
def test_an_object_takes_only_the_listed_keys_unless_its_schema_opens_it(schema, fitting, unfitting):
    constraint = schema_constraint(schema)
    assert admits(constraint, json.dumps(fitting))
    assert not admits(constraint, json.dumps(unfitting))


@pytest.mark.parametrize("keyword", ["properties", "required", "allOf", "$ref", "items", "$defs"])
@pytest.mark.parametrize("value", [5, "#/x/0", [[]], {"a": 5}])
def test_a_malformed_keyword_is_left_for_the_replica_to_refuse(keyword, value):
    assert closed(A | {"anyOf": [B], keyword: value})[keyword]


def test_a_huge_schema_is_refused_before_it_is_walked():
    with pytest.raises(RequestError, match="256 KB"):
        schema_constraint({"enum": list(range(60_000))})
