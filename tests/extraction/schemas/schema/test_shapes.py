import pytest

from bench.schemas import extract, hides_a_violation
from extraction.schemas.ask.fitting import fit_shape
from extraction.schemas.ask.targets import targets_of
from extraction.schemas.schema.shapes import is_cut, shape_of
from tests.extraction.schemas.reader import array, problems, record
from tests.extraction.schemas.schema.test_accept import doubling, nested

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
PAIR = {"properties": {"a": TEXT, "b": NUMBER}}
CHAIN = record(name="string", next={"$ref": "#"})
BASE = {"$ref": "#/$defs/base"}

CASES = [
    (PAIR, ["a: text", "b: number"]),
    (record(a={"anyOf": [{"anyOf": [{"not": {}}, NUMBER]}, {"type": "null"}]}), ["a: number"]),
    (record(a={"minimum": 0}, b=True, c=False, d={"type": "null"}), ["a: number", "b: text"]),
    (record(a={"oneOf": [{"const": n, "title": str(n)} for n in range(3)]}), ["a: choice"]),
    (record(a={"type": ["string", "number"], "allOf": [{"type": "integer"}]}), ["a: integer"]),
    (PAIR | {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}, ["a: text", "b: number"]),
    (PAIR | {"if": {"required": ["a"]}, "then": record(c="date")}, ["a: text", "b: number", "c: date"]),
    ({"if": TEXT, "then": NUMBER}, ["result: number"]),
    ({"extends": record(a="string"), "properties": {"b": NUMBER}}, ["a: text", "b: number"]),
    ({"items": [TEXT, NUMBER]}, ["0: text", "1: number"]),
    ({"items": [NUMBER]}, ["result: list of number"]),
    ({"items": [NUMBER], "additionalItems": False}, ["0: number"]),
    ({"contains": NUMBER}, ["result: list of number"]),
    (record(a={"type": "integer", "minimum": -(2**63), "maximum": 2**63}), ["a: integer"]),
    (record(a=TEXT | {"pattern": r"^\bA|^B$", "maxLength": 2**31}), ["a: text"]),
    (record(a=NUMBER | {"minimum": 2, "maximum": 1}), ["a: number"]),
    (record(a=NUMBER | {"multipleOf": 0.123456789}), ["a: number"]),
    (CHAIN, ["name: text", "next.name: text", "next.next.name: text"]),
]


def asked(schema):
    targets = targets_of(shape_of(schema))
    return [f"{target.name}: {'list of ' * target.is_list}{target.shape.kind}" for target in targets]


@pytest.mark.parametrize(("schema", "expected"), CASES)
def test_what_a_schema_asks_for(schema, expected):
    assert asked(schema) == expected


@pytest.mark.parametrize("grounded", [True, False])
@pytest.mark.parametrize("schema", [schema for schema, _ in CASES])
def test_any_answers_give_a_result_that_fits_or_says_where_it_does_not(schema, grounded):
    result = extract(schema, grounded=grounded)
    assert not hides_a_violation(schema, result)
    assert result.verification.status == "unverified" or result.verification.problems


def test_a_recursive_schema_says_where_reading_stopped():
    result = extract(record(name="string", parts=array({"$ref": "#"}), next={"$ref": "#"}), grounded=True)
    assert result.data["next"]["next"]["parts"] == []
    assert [code for code, _ in problems(result)].count("depth_limit") == 1
    assert ("depth_limit", "/next/next/next") in problems(extract(CHAIN, grounded=True))


def test_a_definition_that_is_shared_by_many_levels_is_not_recursive():
    schema = TEXT
    for _ in range(5):
        schema = {"allOf": [BASE, record(inner=schema)]}
    assert len(asked(schema | {"$defs": {"base": record(id="string")}})) == 6


@pytest.mark.parametrize("schema", [nested(17), doubling(14, lambda ref: record(a=ref, b=ref))])
def test_a_schema_too_deep_or_large_to_read_in_full_says_so(schema):
    assert "depth_limit" in dict(problems(extract(schema, grounded=True)))


def test_a_misspelling_reaches_the_result_either_way():
    for grounded in (True, False):
        assert ("ignored_keyword", "") in problems(extract(record(a={"maxLenght": 3}), grounded=grounded))


def test_an_optional_list_that_may_not_be_empty_is_left_out():
    times = array({"type": "string", "format": "time"})
    assert extract({"properties": {"a": times | {"minItems": 1}, "b": times}}, grounded=True).data == {"b": []}


def test_long_descriptions_and_long_lists_of_values_are_shortened_to_fit_a_slot():
    wordy = {"type": "string", "format": "time", "description": "Some more words. " * 500}
    codes = {"enum": [f"code {n}" for n in range(2000)]}
    result = extract(record(rows=array(record(a=wordy, b=wordy, c="date")), code=codes), grounded=True)
    assert result.data["code"] in [*codes["enum"], None]


def test_an_item_too_large_for_one_answer_loses_its_deepest_fields():
    wide = record(**{f"f{n}": "string" for n in range(200)})
    shape = shape_of(array(record(name="string", details=wide))).shape
    small, large = fit_shape(shape, 4096), fit_shape(shape, 32768)
    assert ([field.name for field in small.item.fields], is_cut(small), large) == (["name"], True, shape)
