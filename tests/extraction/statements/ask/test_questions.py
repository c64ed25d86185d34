"""When the model is asked, what it may answer, and what becomes of its answers."""

import pickle
import re

import pytest

from extraction.options import Options
from extraction.result import Extraction
from extraction.statements.pipeline import extract_statement
from extraction.steps import Questions
from replica.protocol import CallError, Failure, Reply
from tests.extraction.statements.typed import MOVES, codes, column, document, march, rows
from tests.generator.wrong_hints import CONTROLS

PROVEN = document("""
    Opening balance    100.00
    Closing balance    160.00
    Date          Description         Amount    Balance
    2024-03-02    Grocer (a|b) *      -20.00      80.00
    2024-03-14    Wages                80.00     160.00
""")
UNSIGNED = """
    Date          Description    Amount
    2024-03-02    Aaa             20.00
    2024-03-14    Bbb             80.00
"""
TWO_COLUMNS = """
    Dyddiad       Disgrifiad    Derbyniadau    Taliadau
    2024-03-02    Siop                            20.00
    2024-03-14    Cyflog              80.00
    2024-03-20    Rhent                           30.00
"""
NO_REPLICA = Failure(code="no_replica", message="No replica is ready.")


def ask(typed, strategy):
    step = extract_statement(typed, Options(strategy=strategy))
    assert isinstance(step, Questions)
    return pickle.loads(pickle.dumps(step))


def test_what_geometry_proves_needs_no_model():
    assert isinstance(extract_statement(PROVEN, Options()), Extraction)


def test_the_model_strategy_asks_about_each_row_behind_one_prefix():
    first, second = ask(PROVEN, "model").calls
    assert first.messages[:-1] == second.messages[:-1]
    assert "Grocer" in first.messages[-1].content
    assert "Grocer" not in second.messages[-1].content


def test_an_answer_can_hold_only_the_rows_own_cells():
    pattern = ask(PROVEN, "model").calls[0].constraint.text
    assert re.fullmatch(pattern, "2024-03-02|-20.00|Grocer (a/b)")
    assert not re.fullmatch(pattern, "2024-03-02|20.00|Grocer")
    assert not re.fullmatch(pattern, "2024-03-14|-20.00|Grocer")
    assert not re.fullmatch(pattern, "2024-03-02|-20.00|Wages")


def test_answers_are_checked_like_any_other_reading():
    answers = [Reply(text="2024-03-02|-20.00|Grocer (a/b)"), Reply(text="2024-03-14|80.00|none")]
    result = ask(PROVEN, "model").resume(answers)
    assert (rows(result), result.verification.status) == (["03-02 -20.00", "03-14 +80.00"], "verified")
    assert column(result, "counterparty") == ["Grocer (a|b)", None]


def answered(typed, answers, *, capable=True):
    """The result and the questions, with a model that gives `answers` by the words asked about, or else has no idea."""
    step, asked = extract_statement(document(typed), Options()), []
    while isinstance(step, Questions):
        replies = []
        for call in step.calls:
            question = call.messages[-1].content
            words = question.splitlines()[0].partition(": ")[2]
            asked += [words] * (question not in CONTROLS)
            answer = (capable and call.choices[0]) if question in CONTROLS else answers.get(words)
            weights = [50 if choice == answer else 1 for choice in call.choices]
            replies.append(Reply(text=call.choices[0], probabilities=[each / sum(weights) for each in weights]))
        step = pickle.loads(pickle.dumps(step)).resume(replies)
    return step, asked


def test_the_models_word_directs_a_form_of_narration_and_proves_nothing():
    result, _ = answered(UNSIGNED, {"Aaa": "expense", "Bbb": "income"})
    assert rows(result) == ["03-02 -20.00", "03-14 +80.00"]
    assert "direction_unproven" in codes(result)


def test_the_questions_follow_the_forms_and_not_the_rows():
    def table(count):
        lines = (f"    2024-03-02    {'AB'[at % 2] * 3} {at:03}        2{at % 10}.00\n" for at in range(count))
        return "    Date          Description    Amount\n" + "".join(lines)

    assert len(answered(table(400), {})[1]) == len(answered(table(10), {})[1])


@pytest.mark.parametrize(
    ("answers", "signs"),
    [
        ({"Derbyniadau": "deposits", "Taliadau": "withdrawals"}, "-+-"),
        ({"Derbyniadau": "withdrawals", "Taliadau": "deposits"}, "+-+"),
    ],
)
def test_a_columns_role_directs_all_its_rows_and_proves_nothing(answers, signs):
    result, _ = answered(TWO_COLUMNS, answers)
    assert "".join(row[6] for row in rows(result)) == signs
    assert "direction_unproven" in codes(result)


def test_a_model_that_fails_the_controls_is_not_believed():
    result, _ = answered(TWO_COLUMNS, {"Derbyniadau": "withdrawals", "Taliadau": "deposits"}, capable=False)
    assert rows(result) == MOVES


@pytest.mark.parametrize("capable", [True, False])
@pytest.mark.parametrize("answer", ["fees", "balance"])
def test_what_the_figures_prove_is_verified_whatever_the_model_thinks(answer, capable):
    table = """
        Date      Details     Amount    Ffi
        2 Mar     Grocer      -19.00    1.00
        14 Mar    Wages        80.00    0.00
        20 Mar    Rent        -30.00    0.00
    """
    result, _ = answered(march(table), {"Ffi": answer}, capable=capable)
    assert result.verification.status == "verified"
    assert {"heading": "Ffi", "role": "fee"} in result.hints.model_dump()["columns"]


def test_columns_that_the_balances_tell_apart_are_not_asked_about():
    assert isinstance(extract_statement(document(march(TWO_COLUMNS)), Options()), Extraction)


@pytest.mark.parametrize("answer", ["other", "total", "closing"])
def test_no_answer_hides_that_the_balances_fail(answer):
    table = """
        Date      Details     Amount
        2 Mar     Grocer      -20.00
        14 Mar    Wages        81.00
        20 Mar    Rent        -30.00
    """
    result, asked = answered(march(table), {"Grocer": answer, "Rent": answer})
    assert (asked, len(rows(result)), codes(result)) == (["Grocer", "Rent"], 3, {"closing_mismatch"})


def test_auto_without_a_model_returns_what_geometry_found():
    questions = ask(document(UNSIGNED), "auto")
    result = questions.resume([NO_REPLICA] * len(questions.calls))
    assert rows(result) == ["03-02 ?20.00", "03-14 ?80.00"]
    assert "model_unavailable" in codes(result)


def test_the_model_strategy_without_a_model_fails():
    with pytest.raises(CallError, match="No replica"):
        ask(PROVEN, "model").resume([NO_REPLICA] * 2)
