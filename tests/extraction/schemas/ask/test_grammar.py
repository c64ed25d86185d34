import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.extraction.schemas.reader import Reader, admits, array, begin, record, value_calls, written

TEXT = 'Paid -1,234.56 to Zoë "Z" O\'Neil (ref AB-12/7) on 3 May 2024.\nPath C:\\temp, user=ann@example.com 東京都'


def allows(schema, answer, text=TEXT):
    [call] = value_calls(text, record(x=schema))
    return admits(call, f'{{"x": {answer}}}')


@pytest.mark.parametrize(
    "value", ["-1,234.56", 'Zoë "Z" O\'Neil', "AB-12/7", "2024. Path", "C:\\temp", "ann@example.com", "東京", None]
)
def test_a_string_may_be_any_run_of_whole_words(value):
    assert allows("string", written(value))


@pytest.mark.parametrize("value", ["", " ", "234.56", "1,234.56", "-1", "Pai", "Paid ", "Paid to", "paid", "12"])
def test_a_string_is_never_empty_a_fragment_or_invented(value):
    assert not allows("string", written(value))


@pytest.mark.parametrize("answer", ['"-1,234.56"', "-1234.56", "2024", "null"])
def test_a_number_may_be_written_as_printed_or_plainly(answer):
    assert allows("number", answer)


@pytest.mark.parametrize("answer", ['"234.56"', "234.56", "1234.56", "-1234.5", "-1", '""', "0"])
def test_a_number_is_never_a_fragment(answer):
    assert not allows("number", answer)


@pytest.mark.parametrize("text", ["Balance-234.56", "余额-234.56元", "合计1,234.56元", "[1,234.56]", "Due   ($234.56)"])
def test_a_number_that_touches_other_text_is_still_whole(text):
    assert not allows("number", "234.56", text + " 7")


@pytest.mark.parametrize("answer", ["1200", "1200.00", '"1,200.00"'])
def test_trailing_zeros_may_be_left_out(answer):
    assert allows("number", answer, "Total 1,200.00")


def test_a_pattern_is_read_as_pydantic_reads_it_and_never_backtracks():
    assert allows({"type": "string", "pattern": r"^\p{L}{3}$"}, '"Zoë"')
    assert allows({"type": "string", "pattern": r"^(?!Paid)\w{4}$"}, '"Path"')
    assert allows({"type": "string", "pattern": "^(a+)+$"}, '"aa"', "a" * 80 + "b aa")


@pytest.mark.parametrize(("text", "items"), [("张三和李四签字", ["张三", "李四"]), ("red/green", ["red", "green"])])
def test_one_word_may_hold_several_items(text, items):
    assert Reader({"result": lambda _: items}).extract(text, array({"type": "string"})).data == items


@pytest.mark.parametrize("kind", ["string", "number"])
def test_a_space_between_groups_does_not_end_a_number(kind):
    assert allows(kind, '"1 234,56"', "Total 1 234,56 €")
    assert not allows(kind, '"234,56"', "Total 1 234,56 €")


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"type": "integer"}, "2024", "-1234.56"),
        ({"type": "number", "minimum": 0}, "3", "-1234.56"),
        ({"type": "number", "exclusiveMaximum": 2024}, "3", "2024"),
        ({"type": "number", "multipleOf": 0.02}, "-1234.56", "2"),
        ({"type": "string", "maxLength": 3}, '"Zoë"', '"Paid"'),
        ({"type": "string", "minLength": 4}, '"Paid"', '"Zoë"'),
        ({"type": "string", "pattern": r"^[A-Z]+-\d"}, '"AB-12/7"', '"Paid"'),
        ({"type": "string", "format": "email"}, '"ann@example.com"', '"ann"'),
        ({"type": "string", "format": "date"}, '"2024-05-03"', '"2024-05-04"'),
        ({"enum": ["in", "out", 2]}, '"out"', '"Paid"'),
        ({"type": "boolean"}, "false", '"Paid"'),
        ({"type": "string", "x-grounded": False, "maxLength": 9}, '"A payment"', '"A long payment"'),
    ],
)
def test_the_schema_narrows_the_choice(schema, good, bad):
    assert allows(schema, good)
    assert not allows(schema, bad)


def test_a_list_answers_for_every_line_once_and_cannot_loop():
    [call] = begin("red green\nblue", array({"type": "string"})).calls
    first, second = 'red green => "red"; "green"', '\nblue => "blue"'
    assert admits(call, first + second)
    for answer in (first, second.strip(), first + second + '; "blue"', first + second + second):
        assert not admits(call, answer)


@settings(max_examples=60)
@given(st.lists(st.text(st.characters(exclude_categories=("C", "Z")), min_size=1, max_size=8), min_size=1, max_size=6))
def test_any_printed_line_can_be_copied(words):
    line = " ".join(["x", *words])
    result = Reader({"x": line}).extract(line, record(x="string", n="number", d="date-time"))
    assert result.data["x"] == result.sources["/x"].text == line
