"""The model is asked once for each form that the rules leave open, and is believed only if it passes the controls."""

import pickle

from extraction.options import Options
from extraction.result import Extraction
from extraction.statements.parties.ask import ask_about_parties
from extraction.statements.pipeline import NO_HINTS, open_case
from replica.protocol import Failure, Reply
from tests.extraction.statements.parties.test_find import TABLE
from tests.extraction.statements.typed import codes, column, document, march, read, rows

UNKNOWN = march("""
    Date          Description                        Amount    Balance
    2024-03-02    UTALAS/Ski Weekend/Kiss Anna       -20.00      80.00
    2024-03-14    UTALAS/Roof Tiles/Nagy Peter        80.00     160.00
    2024-03-20    UTALAS/Spare Keys/Toth Eva         -30.00     130.00
""")


def ask(text):
    reading = open_case(document(text), NO_HINTS).reading()
    return pickle.loads(pickle.dumps(ask_about_parties(reading, Options(words="model"), read(text))))


def reply(call, control):
    """A model that takes the second part for the name and the first for the purpose, and `control` otherwise."""
    question = call.messages[-1].content
    chosen = question.endswith("Name?") if "UTALAS" in question else control
    return Reply(text=call.choices[chosen], probabilities=[float(at == chosen) for at in range(len(call.choices))])


def test_forms_that_the_rules_settle_need_no_model():
    assert isinstance(ask(march(TABLE)), Extraction)


def test_an_answer_about_a_form_is_applied_to_every_row():
    step = ask(UNKNOWN)
    assert not any("Toth Eva" in call.messages[-1].content for call in step.calls)
    result = step.resume([reply(call, control=0) for call in step.calls])
    assert column(result, "counterparty") == ["Kiss Anna", "Nagy Peter", "Toth Eva"]
    assert column(result, "remark") == ["Ski Weekend", "Roof Tiles", "Spare Keys"]
    assert result.sources["/accounts/0/transactions/2/counterparty"].text == "Toth Eva"
    assert (rows(result), result.verification) == (rows(read(UNKNOWN)), read(UNKNOWN).verification)


def test_a_model_that_fails_the_controls_changes_nothing_and_the_result_says_so():
    step = ask(UNKNOWN)
    result = step.resume([reply(call, control=1) for call in step.calls])
    assert (result.data, codes(result)) == (read(UNKNOWN).data, {"model_too_weak"})


def test_without_a_model_the_rules_result_stands_with_a_note():
    step = ask(UNKNOWN)
    result = step.resume([Failure(code="no_replica", message="No replica is ready.")] * len(step.calls))
    assert (result.data, result.verification.status) == (read(UNKNOWN).data, "verified")
    assert codes(result) == {"model_unavailable"}


def test_more_rows_of_the_same_forms_need_no_more_calls():
    more = "".join(
        f"    2024-03-21    UTALAS/Old Sofa/Kovacs {letter}ed          0.00     130.00\n" for letter in "BFNRZ"
    )
    assert len(column(read(UNKNOWN + more), "counterparty")) == 8
    assert len(ask(UNKNOWN + more).calls) == len(ask(UNKNOWN).calls)
