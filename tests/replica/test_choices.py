import math

import numpy as np
import pytest
from pydantic import ValidationError

from replica.protocol import Call, Message
from replica.speculation import StepCost
from tests.replica.test_opening import IDS
from tests.replica.test_scheduler import chat, drain, join, regex, run


def weighed(engine, choices, *steps, **options):
    """The reply and the spellings written, from a model whose tokens have the probabilities of each step in turn."""
    events, call = [], Call(messages=(Message(role="user", content="Q"),), choices=choices, **options)
    generation = engine.prepare(call, events.append)
    for step in steps:
        assert not generation.done
        logits = np.full(len(IDS), -50, np.float32)
        logits[[IDS[spelling] for spelling in step]] = np.log(list(step.values()))
        generation.advance(logits)
    (reply,) = events
    written = [list(IDS)[token] for token in generation.tokens[generation.prompt_length :]]
    assert reply.usage.completion_tokens == len(written)
    return reply, written


def test_every_token_that_begins_a_choice_counts_and_no_other(tiny):
    step = {"x": 0.5, "▁n": 0.2, "▁y": 0.1, "y": 0.1, "▁Y": 0.05, "<0x79>": 0.05}
    reply, written = weighed(tiny("phi3"), ("no", "yes"), step)
    assert (reply.text, reply.probabilities, written) == ("yes", pytest.approx([0.4, 0.6]), [])


def test_choices_that_begin_alike_are_followed_until_they_part(tiny):
    reply, written = weighed(tiny("phi3"), ("b", "m in", "m out"), {"▁b": 0.2, "▁m": 0.5, "M": 0.3}, {"▁i": 1, "▁o": 3})
    assert (reply.text, reply.probabilities, written) == ("m out", pytest.approx([0.2, 0.2, 0.6]), ["▁m"])


@pytest.mark.parametrize(("share", "options"), [(0.02, {}), (0.8, {"max_tokens": 1})], ids=["unlikely", "no room"])
def test_choices_that_get_no_further_step_share_evenly(tiny, share, options):
    reply, _ = weighed(tiny("phi3"), ("b", "m in", "m out"), {"▁b": 1 - share, "▁m": share}, **options)
    assert reply.probabilities == pytest.approx([1 - share, share / 2, share / 2])


def test_a_choice_that_begins_another_gets_whatever_does_not_go_on(tiny):
    steps = {"▁": 1}, {"1": 0.8, "2": 0.2}, {"</s>": 0.5, ".": 0.25, "0": 0.25}
    reply, written = weighed(tiny("phi3"), ("1", "2", "10"), *steps)
    assert (reply.probabilities, written) == (pytest.approx([0.6, 0.2, 0.2]), ["▁", "1"])


def test_choices_that_differ_only_in_case_are_told_apart(tiny):
    assert weighed(tiny("phi3"), ("a", "A"), {"▁a": 0.3, "▁A": 0.7})[0].probabilities == pytest.approx([0.3, 0.7])


def test_a_thought_that_the_model_opens_is_closed_before_the_choices_are_weighed(tiny):
    reply, written = weighed(tiny("phi3"), ("no", "yes"), {"<think>": 0.99, "n": 0.01}, {"<0x0A>": 1}, {"y": 1})
    assert (reply.text, written) == ("yes", ["<think>", "</think>", "<0x0A>"])


def test_a_model_that_only_writes_blank_lines_still_answers(tiny):
    assert weighed(tiny("phi3"), ("no", "yes"), *[{"<0x0A>": 0.9, "y": 0.1}] * 4)[0].text == "yes"


def test_logits_that_are_no_numbers_still_give_probabilities(tiny):
    reply, _ = weighed(tiny("phi3"), ("no", "yes"), {"n": math.nan, "y": math.inf})
    assert sum(reply.probabilities) == pytest.approx(1)


@pytest.mark.parametrize(
    "fields", [{"constraint": regex("a")}, {"stream": True}, {"choices": ("a", "a")}, {"choices": ("a", " ")}]
)
def test_choices_that_cannot_be_weighed_are_refused(fields):
    with pytest.raises(ValidationError, match="choices"):
        Call(**{"prompt": "Q", "choices": ("a", "b")} | fields)


def test_the_starter_chooses_in_one_step(engine):
    _, events = join(engine, Call(prompt="The capital of France is", choices=("Rome", "Paris", "Oslo")))
    assert drain(engine) == 1
    (reply,) = events
    assert (reply.text, reply.usage.completion_tokens, sum(reply.probabilities)) == ("Paris", 0, pytest.approx(1))
    assert reply.probabilities[1] > 0.9


def test_the_starter_tells_phrases_apart_and_nothing_is_drafted(engine, monkeypatch):
    monkeypatch.setattr(StepCost, "break_even", lambda *_: 0)
    drafted = engine.scheduler.counters.drafted_tokens
    prompt = "Auckland is in New Zealand. Wellington is the capital of"
    (reply,) = run(engine, Call(prompt=prompt, choices=("New York", "New Zealand", "Spain")))
    assert (reply.text, reply.usage.completion_tokens) == ("New Zealand", 1)
    assert engine.scheduler.counters.drafted_tokens == drafted


def test_more_questions_than_slots_compute_their_prefix_once(engine):
    system = "Name a column's role. " + "Read its heading with care. " * 12
    before = engine.scheduler.counters.computed_tokens
    replies = run(engine, *(chat(f"Column {n}?", system, choices=("date", "balance")) for n in range(7)))
    computed = [r.usage.prompt_tokens - r.usage.cached_tokens + r.usage.completion_tokens for r in replies]
    assert computed[0] > 70 and max(computed[1:]) < 15
    assert sum(computed) == engine.scheduler.counters.computed_tokens - before
