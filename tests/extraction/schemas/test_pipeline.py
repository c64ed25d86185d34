import datetime
import json
from decimal import Decimal
from enum import Enum
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, TypeAdapter

from extraction.reading.files import read_document
from extraction.result import Verification
from extraction.schemas.schema.accept import pointer
from replica.protocol import CallError, Failure, Reply
from tests.extraction.schemas.judge import Judge
from tests.extraction.schemas.reader import Reader, admits, array, begin, matching, on_lines, problems, record
from tests.harness import EXAMPLES


class Unit(Enum):
    BOX = "box"
    PIECE = "piece"


class Line(BaseModel):
    """Something that was sold"""

    description: str
    quantity: int = Field(gt=0)
    price: Decimal = Field(description="The price of one unit")
    amount: float = Field(multiple_of=0.01)
    unit: Unit


class Party(BaseModel):
    name: str
    phone: str | None = None


class Invoice(BaseModel):
    number: str = Field(description="As the seller wrote it")
    issued: datetime.date
    buyer: Party
    agent: Party | None
    lines: list[Line]
    total: Decimal = Field(ge=0, decimal_places=2)
    paid: bool | None
    summary: str = Field(json_schema_extra={"x-grounded": False})


CARDS = {"description": "Letterpress business cards, box of 250", "quantity": 4, "price": "38.50", "unit": "box"}
BOOKS = {"description": "Product catalogue, 32 pages", "quantity": 150, "price": "4.20", "unit": "piece"}
BANNER = {"description": "Exhibition banner, 2 m", "quantity": 2, "price": "86.00", "amount": 172, "unit": "piece"}
DELIVERY = {"description": "Delivery", "quantity": 1, "price": "24.00", "amount": 24, "unit": "piece"}
INVOICE = {
    "number": "FP-2025-0417",
    "issued": "14 April 2025",
    "buyer.name": "Halden Instruments Ltd",
    "total": "1,176.00",
    "summary": "Printed matter.",
}


@pytest.mark.parametrize("name", ["invoice.txt", "invoice.pdf"])
def test_a_pydantic_model_is_filled_and_every_printed_value_has_its_source(name):
    judge = Judge(INVOICE, verdict=lambda question: "box" if "box of" in question else "piece")
    result = judge.extract(read_document(EXAMPLES / name), Invoice.model_json_schema())
    assert result.data == {
        "number": "FP-2025-0417",
        "issued": "2025-04-14",
        "buyer": {"name": "Halden Instruments Ltd", "phone": None},
        "agent": None,
        "lines": [CARDS | {"amount": 154}, BOOKS | {"amount": 630}, BANNER, DELIVERY],
        "total": "1176.00",
        "paid": None,
        "summary": "Printed matter.",
    }
    Invoice.model_validate(result.data)
    checks = ["schema", "quantity * price = amount", "sum(lines.amount) + adjustments = total"]
    assert result.verification == Verification(status="unverified", checks=checks, problems=[])
    cells = {f"/lines/{n}/{key}" for n in range(4) for key in ("description", "quantity", "price", "amount")}
    assert result.sources.keys() == {"/number", "/issued", "/buyer/name", "/total", *cells}
    assert (result.sources["/total"].text, result.sources["/issued"].text) == ("1,176.00", "14 April 2025")
    assert result.sources["/lines/3/price"] != result.sources["/lines/3/amount"]


def test_calls_share_the_document_and_carry_descriptions_and_instructions():
    text = (EXAMPLES / "invoice.txt").read_text()
    reader, schema = Reader({}), Invoice.model_json_schema()
    del schema["properties"]["lines"]
    reader.extract(text, schema, instructions="Prefer the footer.")
    prompts = ["\n".join(message.content for message in call.messages) for call in reader.calls]
    [prefix] = {prompt.rpartition("\n\n")[0] for prompt in prompts if "Total due | 1,176.00" in prompt}
    assert "Prefer the footer." in prefix
    assert any("As the seller wrote it" in prompt for prompt in prompts)


def test_the_calls_about_a_list_carry_its_descriptions_and_the_instructions():
    schema = TypeAdapter(list[Line]).json_schema()
    [call] = begin("2 boxes of tea, 3.00 each", schema, instructions="Prefer the footer.").calls
    for words in ("Prefer the footer.", "Something that was sold", "The price of one unit"):
        assert words in call.messages[0].content


def test_what_is_absent_is_null_or_left_out_and_a_problem_only_if_required():
    schema = record(needed="number", nullable={"type": ["string", "null"]}, rows=array(record(n="number")))
    schema["properties"]["optional"] = {"type": "string"}
    result = Reader({}).extract("Nothing here", schema)
    assert result.data == {"needed": None, "nullable": None, "rows": []}
    assert (result.verification.status, problems(result)) == ("mismatch", [("missing_value", "/needed")])


def test_a_value_missing_inside_a_union_is_reported_once():
    schema = record(who={"anyOf": [record(name="string", age="integer"), {"type": "null"}]})
    assert problems(Reader({"who.name": "Ann"}).extract("Ann", schema)) == [("missing_value", "/who/age")]


def test_no_call_is_made_for_what_the_document_cannot_hold():
    assert begin("No figures at all", record(total="number", day="date")).data == {"total": None, "day": None}


def test_a_keyword_that_is_checked_afterwards_gives_a_mismatch():
    schema = record(tags=array({"type": "string"}) | {"maxItems": 1})
    result = Reader({"tags": lambda text: ["red"]}).extract("red\nred", schema)
    assert result.data == {"tags": ["red", "red"]}
    assert (result.verification.status, problems(result)) == ("mismatch", [("schema_violation", "/tags")])


@pytest.mark.parametrize("limit", [{"maxLength": 3}, {"pattern": "^N/A$"}])
@pytest.mark.parametrize("value", ["N/A", 1234.5])
def test_a_number_or_a_limited_string_is_no_decimal(limit, value):
    schema = record(x={"anyOf": [{"type": "number"}, {"type": "string"} | limit]})
    result = Reader({"x": value}).extract("N/A or 1,234.50", schema)
    assert (result.data, problems(result)) == ({"x": value}, [])


def test_a_set_keeps_the_first_of_equal_items():
    result = Reader({"result": lambda text: text.split()[:1]}).extract(
        "red\nred\nblue", TypeAdapter(set[str]).json_schema()
    )
    assert (result.data, problems(result)) == (["red", "blue"], [])
    assert {path: source.start for path, source in result.sources.items()} == {"/0": 0, "/1": 8}


def test_a_value_printed_twice_has_its_source_under_the_matching_label():
    text = "Deposit 50.00\nRent 50.00\nFee 50.00"
    source = Reader({"rent": "50.00"}).extract(text, record(rent="number")).sources["/rent"]
    assert source.start == text.index("Rent") + 5


def test_records_in_one_sentence_each_have_their_own_sources():
    text = "Ann is 30, Bob is 41 and Cy is 41."
    people = [{"name": "Ann", "age": 30}, {"name": "Cy", "age": 41}]
    result = Reader({"result": lambda _: people}).extract(text, array(record(name="string", age="integer")))
    assert (result.data, result.sources["/1/age"].start) == (people, text.rindex("41"))


def test_a_record_is_doubled_only_if_it_is_printed_twice():
    tea = [{"item": "Tea", "price": 3}]
    schema = array(record(item="string", price="number"))
    assert Reader({"result": lambda _: tea}).extract("Menu\nTea 3\nTea 3\nThanks", schema).data == tea * 2


def test_a_record_may_take_a_value_from_a_heading():
    rows = on_lines({"Tea": [{"day": "3 May 2024", "item": "Tea"}], "Bun": [{"day": "3 May 2024", "item": "Bun"}]})
    result = Reader({"result": rows}).extract("3 May 2024\nTea\nBun", array(record(day="date", item="string")))
    assert result.data == [{"day": "2024-05-03", "item": "Tea"}, {"day": "2024-05-03", "item": "Bun"}]


def test_like_records_are_kept_where_one_borrows_a_value_or_holds_only_a_judgement():
    tea = [{"day": "2024-05-03", "item": "Tea"}]
    schema = array(record(day="date", item="string"))
    assert Reader({"result": lambda _: tea}).extract("3 May 2024 Tea\nTea", schema).data == tea * 2
    assert Reader({"result": lambda _: [True]}).extract("Good\nFine", array({"type": "boolean"})).data == [True, True]


def test_a_string_may_wrap_within_its_column():
    text = "Ann Lee         Bo Chen\n3 Mill Road     9 High Street\nLeeds           York"
    assert Reader({"to": "9 High Street York"}).extract(text, record(to="string")).data == {"to": "9 High Street York"}


def test_unions_mappings_tuples_and_nested_arrays():
    class Cat(BaseModel):
        kind: Literal["cat"]
        name: str

    class Dog(BaseModel):
        kind: Literal["dog"]
        name: str

    class Home(BaseModel):
        pets: list[Cat | Dog]
        costs: dict[str, float]
        size: tuple[int, int]
        grid: list[list[int]]
        door: int | str

    pets = [{"kind": "dog", "name": "Rex"}, {"kind": "cat", "name": "Tom"}]
    answers = {
        "pets": on_lines({"Rex": pets}),
        "costs": matching(r"(?P<key>\w+/\w+): (?P<value>\S+)"),
        "size.0": 8,
        "size.1": 9,
        "grid": on_lines({"1, 2": [[1, 2]], "3, 4": [[3, 4]]}),
        "door": "7b",
    }
    result = Reader(answers).extract(
        "Rex and Tom\ngas/oil: 12.50\n8 by 9, door 7b\n1, 2\n3, 4", Home.model_json_schema()
    )
    expected = {"pets": pets, "costs": {"gas/oil": 12.5}, "size": [8, 9], "grid": [[1, 2], [3, 4]], "door": "7b"}
    assert (result.data, problems(result)) == (expected, [])
    assert result.sources["/costs/gas~1oil"].text == "12.50"


def test_ungrounded_a_short_text_is_one_call_whose_reply_is_the_data():
    schema = record(price=Line.model_json_schema()["properties"]["price"], tags=array({}) | {"uniqueItems": True})
    step = begin("Some text", schema, grounded=False)
    [call] = step.calls
    reply = json.dumps({"price": "1.50", "tags": ["new"]})
    assert (call.constraint.kind, call.messages[-1].content) == ("schema", "Some text")
    assert admits(call, reply)
    result = step.resume([Reply(text=reply)])
    assert (result.data, result.sources, result.verification.status) == (json.loads(reply), {}, "unverified")


def test_a_failure_of_the_pool_is_raised():
    with pytest.raises(CallError, match="gone"):
        begin("One\nTwo", record(x="string")).resume([Failure(code="no_replica", message="gone")])


def test_a_dict_whose_keys_have_a_pattern():
    schema = TypeAdapter(dict[Annotated[str, Field(pattern=r"^[A-Z]\d$")], int]).json_schema()
    result = Reader({"result": matching(r"(?P<key>\w+) (?P<value>\d+)")}).extract("A1 20\nB2 30", schema)
    assert (result.data, problems(result)) == ({"A1": 20, "B2": 30}, [])


@pytest.mark.parametrize("name", ['a"b', "~/", "é\n\\", "\x7f", "a => b"])
def test_an_awkward_name_survives_the_grammar_and_the_pointer(name):
    result = Reader({"result": lambda _: [{name: "Ann"}]}).extract("Ann", array(record(**{name: "string"})))
    assert (result.data, list(result.sources)) == ([{name: "Ann"}], [pointer("/0", name)])


@pytest.mark.parametrize(
    "schema",
    [
        {},
        {"type": "object"},
        {"type": "null"},
        {"enum": []},
        {"anyOf": [False]},
        {"anyOf": [False, {"type": "number"}]},
        {"type": "array", "items": False},
        {"type": "array", "prefixItems": [True, False]},
        {"properties": {"a": False}, "required": ["a"]},
        {"type": "string", "maxLength": 0},
        {"type": "string", "maxLength": 2.0, "x-grounded": False},
        {"type": "integer", "minimum": 5, "maximum": 1},
    ],
)
def test_an_odd_schema_gives_a_result(schema):
    assert Reader({}).extract("Ann 4\nBo 5", schema).sources == {}
