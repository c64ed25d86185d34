import pytest

from extraction.schemas.schema.drafts import upgrade
from extraction.schemas.schema.validation import violations

DRAFT_3, DRAFT_4, DRAFT_7 = ({"$schema": f"http://json-schema.org/draft-0{n}/schema#"} for n in (3, 4, 7))
TEXT, NUMBER = {"type": "string"}, {"type": "number"}


@pytest.mark.parametrize(
    ("schema", "fitting", "unfitting"),
    [
        (DRAFT_3 | {"properties": {"a": {"type": "any", "required": True}, "b": {"required": False}}}, {"a": 1}, {}),
        (DRAFT_3 | {"extends": {"minimum": 2}, "divisibleBy": 2}, 2, 0),
        (DRAFT_3 | {"type": ["null", {"maxLength": 1}], "disallow": "integer"}, "a", 1),
        (DRAFT_3 | {"dependencies": {"a": "b"}}, {"a": 1, "b": 1}, {"a": 1}),
        (DRAFT_4 | {"minimum": 0, "exclusiveMinimum": True}, 1, 0),
        (DRAFT_4 | {"maximum": 5, "exclusiveMaximum": False}, 5, 6),
        (DRAFT_4 | {"items": [TEXT], "additionalItems": NUMBER}, ["a", 1], ["a", "b"]),
        (DRAFT_4 | {"items": TEXT, "additionalItems": False}, ["a", "b"], [1]),
        (DRAFT_4 | {"dependencies": {"a": {"required": ["b"]}}}, {"b": 1}, {"a": 1}),
        (DRAFT_4 | {"items": {"$ref": "#n"}, "definitions": {"x": {"id": "#n"} | NUMBER}}, [1], ["a"]),
        (DRAFT_4 | {"items": {"id": "line", "items": {"$ref": "#/parts/n"}}, "parts": {"n": NUMBER}}, [[1]], [["a"]]),
        (DRAFT_7 | {"$ref": "#/definitions/a%20b", "maxLength": 1, "definitions": {"a b": TEXT}}, "long", 1),
        ({"$ref": "#/$defs/t", "maxLength": 1, "$defs": {"t": TEXT, "unused": {"$ref": "other.json"}}}, "a", "long"),
        ({"$id": "https://a.test/s", "items": {"$ref": "https://a.test/s#/$defs/t"}, "$defs": {"t": TEXT}}, ["a"], [1]),
        ({"$ref": "#t", "$defs": {"t": {"$anchor": "t"} | TEXT}}, "a", 1),
        ({"$id": "Node", "type": "array", "items": {"$ref": "Node"}}, [[]], [[1]]),
        ({"$dynamicAnchor": "n", "type": "array", "items": {"$dynamicRef": "#n"}}, [[]], [[1]]),
        ({"nullable": True, "enum": ["a"]} | TEXT, None, "b"),
        (DRAFT_7 | {"nullable": True} | TEXT, "a", None),
        ({"if": {"minimum": 10}, "then": {"multipleOf": 10}, "else": {"not": {"const": 3}}}, 4, 3),
        ({"contains": NUMBER, "minContains": 2}, [1, "a", 2], [1, "a"]),
        ({"allOf": [{"properties": {"a": True}}], "unevaluatedProperties": False}, {"a": 1}, {"b": 1}),
        ({"patternProperties": {r"^\p{Lu}": NUMBER}, "additionalProperties": False}, {"É": 1}, {"é": 1}),
        ({"pattern": r"^[\w-.]+$"}, "a-b.c", "a b"),
        ({"pattern": r"^(?<q>.)[^]\k<q>$"}, "a\na", "a\nb"),
        ({"pattern": r"^\<[a&&b]\>$"}, "<&>", "&"),
        ({"pattern": r"^(?!x)\p{L}+$"}, "é", "xé"),
    ],
)
def test_a_schema_keeps_the_meaning_that_its_draft_gives_it(schema, fitting, unfitting):
    upgraded = upgrade(schema)
    assert (violations(fitting, upgraded.schema), upgraded.problems) == ([], [])
    assert violations(unfitting, upgraded.schema)


@pytest.mark.parametrize(
    ("written", "meant"),
    [("maxLenght", "maxLength"), ("propertes", "properties"), ("tpye", "type"), ("x-grouned", "x-grounded")],
)
def test_a_likely_misspelling_is_pointed_out_once(written, meant):
    [problem] = upgrade({"items": {written: 1}, "contains": {written: 1}}).problems
    assert problem.message == f"`{written}` at #/items is no keyword. Did you mean `{meant}`?"


def test_annotations_and_vendors_keywords_are_ignored_in_silence():
    names = "example readonly tsType self note name links options enumNames x-nullable x-type markdownDescription"
    assert upgrade(dict.fromkeys(names.split(), 1) | {"description": None}).problems == []


def test_another_drafts_keyword_that_cannot_be_followed_is_reported_and_no_reason_to_refuse():
    upgraded = upgrade(DRAFT_4 | {"extends": {"$ref": "base.json"}} | TEXT)
    assert upgraded.schema == {"type": ["string"]}
    assert [problem.message.partition(".")[0] for problem in upgraded.problems] == ["`extends` at # was ignored"]
