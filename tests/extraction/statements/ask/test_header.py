"""The model chooses among the printed candidates for the header's open fields."""

import pickle

from extraction.options import Options
from extraction.statements.ask.header import HEADER
from extraction.statements.pipeline import extract_statement
from extraction.steps import Questions
from replica.protocol import Failure, Reply
from tests.extraction.statements.typed import codes, document, march

TWO_ADDRESSES = """
    Elm Bank               Account number: 55120987

    Zoltan Okwu            Ida Varga
    4 Mill Road            9 Pond Lane
"""
TABLE = march("""
    Date          Description    Amount
    2024-03-02    Fee            -20.00
    2024-03-14    Interest        50.00
""")


def ask():
    step = extract_statement(document(TWO_ADDRESSES + TABLE), Options(strategy="layout", words="model"))
    return pickle.loads(pickle.dumps(step))


def finished(step):
    while isinstance(step, Questions):
        step = step.resume([Failure(code="no_replica", message="No replica is ready.")] * len(step.calls))
    return step


def answered(probabilities, control=(0.9, 0.1)):
    step = ask()
    answers = [(1.0, 0.0)] * (len(HEADER.controls) - 1) + [control, probabilities]
    return finished(step.resume([Reply(text="", probabilities=each) for each in answers]))


def test_only_the_open_field_is_asked_about():
    (call,) = ask().calls[len(HEADER.controls) :]
    assert call.choices == ("Zoltan Okwu", "Ida Varga", "none")
    assert "4 Mill Road" in call.messages[-1].content


def test_a_sure_answer_is_taken_with_its_source():
    result = answered((0.05, 0.9, 0.05))
    assert result.data.accounts[0].holder == result.sources["/accounts/0/holder"].text == "Ida Varga"


def test_a_doubtful_answer_or_none_leaves_null():
    assert answered((0.5, 0.4, 0.1)).data.accounts[0].holder is None
    assert answered((0.0, 0.1, 0.9)).data.accounts[0].holder is None


def test_a_model_that_fails_one_control_is_not_believed_and_the_result_says_so():
    result = answered((0.05, 0.9, 0.05), control=(0.4, 0.6))
    assert (result.data.accounts[0].holder, result.verification.status) == (None, "verified")
    assert "model_too_weak" in codes(result)


def test_without_a_model_the_rules_result_stands():
    result = finished(ask())
    assert (result.data.bank, result.data.accounts[0].holder) == ("Elm Bank", None)
    assert codes(result) == {"model_unavailable"}
