import pickle

import pytest

from extraction.categories.prompts import CONTROLS
from extraction.categories.subjects import subject_of
from extraction.options import Options
from extraction.pipeline import extract
from extraction.result import Transaction
from extraction.steps import Questions
from replica.protocol import Failure, Reply
from tests.extraction.corrections.posting import ENDS, HEAD, rows, status
from tests.extraction.statements.typed import codes, column

TABLE = """
Date          Description            Money out     Money in
02 Mar 2024   Grocer 4411                15.00
05 Mar 2024   GROCER 9120                 5.00
14 Mar 2024   Salary                                  80.00
20 Mar 2024   Kiosk                      30.00
"""
NAMES = ("Food", "Pay")
CONTROL_CALLS = CONTROLS.control_calls(None)
DOWN = Failure(code="no_replica", message="None is running.")


def reply(call, choice, probability=0.9):
    rest = (1 - probability) / (len(call.choices) - 1)
    return Reply(text=choice, probabilities=[probability if each == choice else rest for each in call.choices])


def able(call):
    if call in CONTROL_CALLS:
        return reply(call, call.choices[0])
    subject = call.messages[-1].content.partition("a payment ")[2].removesuffix("?")
    known = {'to "Grocer"': "Food", 'from "Salary"': "Pay"}
    return reply(call, known.get(subject, call.choices[-1]))


@pytest.fixture
def run(tmp_path):
    """Gives the result and the calls other than controls. Each step is pickled, as between workers."""
    (path := tmp_path / "s.txt").write_text(HEAD + ENDS + TABLE)

    def run(model, categories=NAMES, **options):
        step, asked = extract(path, Options(categories=categories, **options), max_pages=9, context=4096), []
        while isinstance(step, Questions):
            asked += [call for call in step.calls if call not in CONTROL_CALLS]
            step = pickle.loads(pickle.dumps(step.resume))(list(map(model, step.calls)))
        return step, asked

    return run


def test_each_form_is_asked_about_once_and_only_categories_change(run):
    (result, asked), (plain, _) = run(able, instructions="I run a cafe."), run(None, None)
    assert column(result, "category") == ["Food", "Food", "Pay", None]
    assert len(asked) == 3 and len({call.messages[:-1] for call in asked}) == 1
    assert asked[0].messages[0].content.endswith("\nI run a cafe.")
    assert asked[0].messages[-1].content.startswith("Categories: Food, Pay.\n")
    for row in result.data.accounts[0].transactions:
        row.category = None
    assert result == plain


def test_an_unsure_answer_is_null(run):
    result, _ = run(lambda call: able(call) if call in CONTROL_CALLS else reply(call, "Food", 0.45))
    assert (column(result, "category"), codes(result)) == ([None] * 4, set())


def test_a_category_may_have_the_name_of_the_answer_for_none(run):
    result, asked = run(able, ("Food", "unknown", "Pay"))
    assert column(result, "category")[3] is None and len({each.lower() for each in asked[0].choices}) == 4


def test_a_model_that_fails_the_controls_is_asked_no_more_and_the_result_says_so(run):
    result, asked = run(lambda call: reply(call, "Housing"))
    assert (column(result, "category"), codes(result), asked) == ([None] * 4, {"model_too_weak"}, [])
    assert (result.verification.status, status(result.model_dump(mode="json"))) == ("verified", "reconciled")


@pytest.mark.parametrize(("failing", "found"), [("", [None] * 4), ("Grocer", [None, None, "Pay", None])])
def test_a_failed_call_costs_only_its_own_rows(run, failing, found):
    result, _ = run(lambda call: DOWN if failing in call.messages[-1].content else able(call))
    assert (column(result, "category"), codes(result)) == (found, {"model_unavailable"})
    assert (result.verification.status, status(result.model_dump(mode="json"))) == ("verified", "reconciled")


def test_edited_words_and_categories_leave_a_result_reconciled(run):
    result = run(able)[0].model_dump(mode="json")
    for row in rows(result):
        row |= dict.fromkeys(("description", "counterparty", "reference", "remark", "category"), "Edited 12.00")
    assert status(result) == "reconciled"


@pytest.mark.parametrize(
    ("fields", "subject"),
    [
        ({"description": "POS 4411 CORNER BAKERY 2 MAR 24"}, 'to "Pos Corner Bakery"'),
        ({"description": "pos/9A7F21/Corner\nBakery."}, 'to "Pos Corner Bakery"'),
        ({"description": "Rent April 2024", "direction": "credit"}, 'from "Rent"'),
        ({"description": "O2 bill TAXI00123", "direction": None}, 'to or from "O2 Bill Taxi"'),
        ({"description": "Card 1", "counterparty": "MAY'S CAFÉ #12"}, 'to "May\'s Café"'),
        ({"description": "किराया 2024", "counterparty": "0012"}, 'to "किराया"'),
        ({"description": "电费20240301"}, 'to "电费"'),
        ({"counterparty": 'Bar"? Say "Rent'}, r'to "Bar Say Rent"'),
        ({"description": "000123 / 45"}, None),
    ],
)
def test_a_subject_is_one_line_without_numbers_dates_or_ids(fields, subject):
    assert subject_of(Transaction(**{"date": None, "amount": "1", "direction": "debit"} | fields)) == subject
