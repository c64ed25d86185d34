import json

import pytest

from extraction.evaluation.equality import comparable
from extraction.evaluation.expected import read_expected
from extraction.evaluation.score import Miss, accuracy, f1, score_failure, score_result, separation


def expected_of(data, statement=False):
    return read_expected(json.dumps(data).encode(), statement=statement)


def score(want, got, confidence=None, statement=False):
    return score_result(expected_of(want, statement), got, confidence or {})


def entries(count):
    return [{"level": "WARN" if at % 7 else "INFO", "text": f"job {at % 50}", "id": at} for at in range(count)]


@pytest.mark.parametrize(
    ("one", "other"),
    [(42, 42.0), ("10.50", 10.5), ("Elm Tools, Inc.", "ELM  TOOLS inc"), ("4342 3780", "43423780"), ("-0.00", 0)],
)
def test_values_that_differ_only_in_form_are_equal(one, other):
    assert comparable(one) == comparable(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("1.50", "150"), (100, 1), ("-5 kg", "5 kg"), ("007", "7"), (True, 1), ("C++", "C"), ("-", "?"), ("कि", "की")],
)
def test_signs_decimal_marks_and_vowels_count(one, other):
    assert comparable(one) != comparable(other)


def test_each_value_gets_a_mark_and_absent_ones_count():
    want = {"a": 1, "b": "x", "c": 3, "d": None, "e": None, "f": []}
    found = score(want, {"a": 1.0, "b": "y", "c": None, "e": "z", "f": [], "g": 7}, {"/a": 0.4, "/b": 0.2, "/e": 0.5})
    assert found.marks == {"right": 1, "wrong": 1, "missing": 1, "null": 2, "filled": 1}
    assert (accuracy(found.marks), f1(found.marks)) == (3 / 6, 2 / 6)
    assert found.misses == [
        Miss("wrong", "/b", "x", "y", 0.2),
        Miss("missing", "/c", 3, None),
        Miss("extra", "/e", None, "z", 0.5),
    ]
    assert found.flags == {(True, 0.4): 1, (False, 0.2): 1, (False, 0.5): 1}
    assert separation(found.flags) == 1 / 2
    assert found.unscored == {"g"}


def test_a_key_that_a_corrected_result_lacks_is_absent():
    result = {"data": {"a": 1}, "verification": {"status": "unverified"}, "sources": {}}
    assert score(result, {"a": 1, "b": 2}).misses == [Miss("extra", "/b", None, 2)]


def test_a_lost_row_and_an_added_one_are_a_miss_each():
    rows, stray = entries(300), {"level": "DEBUG", "text": "stray", "id": -1, "unlabelled": 1}
    found = score(rows, [*rows[:3], *rows[4:200], stray, *rows[200:]], {"/199/id": 0.1})
    assert found.misses == [Miss("missing", "/3", rows[3], None), Miss("extra", "/199", None, stray)]
    assert found.marks == {"right": 3 * 299, "missing": 3, "extra": 3}
    assert found.flags == {(False, 0.1): 1}
    assert separation(found.flags) is None


def test_rows_stay_in_step_when_one_field_is_wrong_throughout_and_many_are_lost():
    rows = entries(1000)
    found = score(rows, [row | {"level": "?"} for row in rows[:100] + rows[600:]])
    assert found.fields["level"] == {"wrong": 500, "missing": 500}
    assert found.fields["id"] == found.fields["text"] == {"right": 500, "missing": 500}


def test_order_does_not_matter_and_a_different_item_in_an_items_place_is_one_miss():
    assert score(["a", "b", "b"], ["b", "a", "b"]).misses == []
    assert score(["a", "b", "c"], ["a", "x", "c"]).misses == [Miss("wrong", "/1", "b", "x")]
    assert score(["a", "a"], ["a"]).marks == {"right": 1, "missing": 1}


@pytest.mark.parametrize(("want", "got"), [({"a": 1}, "text"), ([1], {"a": 1}), ("text", ["text"])])
def test_a_value_of_another_shape_is_wrong(want, got):
    assert score({"x": want}, {"x": got}).misses == [Miss("wrong", "/x", want, got)]


def test_a_failure_earns_nothing_for_absent_values():
    assert score_failure(expected_of({"a": [1, 2], "b": None})).marks == {"missing": 2}


def test_a_statement_may_have_signed_amounts_and_a_header():
    rows = [{"date": "2025-03-03", "amount": "-9.50"}, {"date": "2025-03-04", "amount": 12}]
    want = {"note": "March", "header": {"bank": "Elm", "holder": "Ann"}, "accounts": [{"transactions": rows}]}
    read = [row | {"amount": amount, "direction": "debit"} for row, amount in zip(rows, ("9.50", "12.00"), strict=True)]
    found = score(want, {"bank": "Elm", "accounts": [{"holder": "Ann", "transactions": read}]}, statement=True)
    assert found.misses == [Miss("wrong", "/accounts/0/transactions/1/direction", "credit", "debit")]
    assert found.marks["right"] == 7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"accounts": [', "not valid JSON"),
        (b'{"bank": NaN}', "not valid JSON"),
        (b"[" * 100 + b"]" * 100, "nested"),
        (b'{"total": 3}', "give --schema"),
        (b'{"accounts": {}}', "`accounts` must be a list"),
        (b'{"accounts": [{"transactions": [{"amount": "1,50"}]}]}', "'1,50' is not a number"),
    ],
)
def test_an_expected_file_that_cannot_be_used_says_why(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_expected(content, statement=True)
