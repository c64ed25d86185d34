import pytest

from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.pipeline import extract
from extraction.schemas.schema.keywords import KEYWORDS
from tests.extraction.schemas.reader import admits, array, begin, record, value_calls
from tests.harness import ROOT

TREE = {"$defs": {"Node": record(children=array({"$ref": "#/$defs/Node"}))}, "$ref": "#/$defs/Node"}


def nested(levels):
    return record(inner=nested(levels - 1)) if levels else {"type": "string"}


def doubling(levels, join):
    parts = {f"d{n}": join({"$ref": f"#/$defs/d{n + 1}"}) for n in range(levels)}
    return {"$defs": parts | {f"d{levels}": {"type": "string"}}, "$ref": "#/$defs/d0"}


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        (record(a={"type": "thing"}), "not valid at #/properties/a/type: 'thing' must be one or more of array"),
        ({"properties": {"a": "string"}}, "not valid at #/properties/a: 'string' must be an object"),
        ({"items": {"maxLength": "3"}}, "#/items/maxLength: '3' must be a whole number"),
        ({"pattern": "("}, "pattern at #/pattern is not valid"),
        ({"minimum": float("inf")}, "not valid"),
        ({"x-grounded": "no"}, "true or false"),
        (
            record(a={"$ref": "other.json"}),
            "#/properties/a leads outside this schema, and references are never fetched",
        ),
        ({"$ref": "#/$defs/gone"}, "not in this schema"),
        ({"anyOf": [{"$ref": "#"}]}, "only to further references"),
        (nested(300), "more than 64 levels"),
        ({"description": "x" * 250_000}, "the limit is 250,000"),
        (doubling(30, lambda ref: {"anyOf": [ref, ref]}), "combines too many"),
        ({"allOf": [{}] * 1500}, "combines too many"),
    ],
)
def test_a_bad_schema_is_refused_by_name_before_the_document_is_opened(tmp_path, schema, message):
    with pytest.raises(ExtractionError) as refusal:
        extract(tmp_path / "absent", Options(schema=schema), max_pages=1, context=2048)
    assert refusal.value.code == "bad_schema"
    assert message in refusal.value.message


def test_a_property_may_have_any_name():
    assert len(value_calls("x", record(maxLenght="string", pattern="string", properties="string"))) == 3


def test_a_recursive_schema_works_ungrounded():
    [call] = begin("x", TREE, grounded=False).calls
    assert admits(call, '{"children": [{"children": []}]}')


def test_every_keyword_is_published():
    page = (ROOT / "docs/schema-keywords.md").read_text()
    assert [keyword for keyword in KEYWORDS if f"`{keyword}`" not in page] == []


def test_ungrounded_a_tuple_admits_no_items_of_the_models_own():
    [pair] = begin("x", {"items": [{"type": "string"}, {"type": "number"}]}, grounded=False).calls
    [numbers] = begin("x", {"items": [{"type": "number"}]}, grounded=False).calls
    assert (admits(pair, '["a", 1]'), admits(pair, '["a", 1, 2]')) == (True, False)
    assert (admits(numbers, "[1, 2]"), admits(numbers, '[1, "a"]')) == (True, False)
