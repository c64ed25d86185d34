import json
import re

import pytest

from replica.protocol import BATCH_TOKENS, Call, CallError, Constraint, Failure, Message, Sampling
from replica.scheduler import shared_length
from replica.speculation import StepCost


def chat(text, system="Answer briefly.", **options):
    return Call(messages=(Message(role="system", content=system), Message(role="user", content=text)), **options)


def regex(pattern):
    return Constraint(kind="regex", text=pattern)


def join(engine, call):
    events = []
    generation = engine.prepare(call, events.append)
    engine.scheduler.add(generation)
    return generation, events


def drain(engine):
    """Step until idle, and return how many steps computed something."""
    before = engine.scheduler.counters.steps
    while not engine.scheduler.idle:
        engine.scheduler.step()
    return engine.scheduler.counters.steps - before


def run(engine, *calls):
    joined = [join(engine, call) for call in calls]
    drain(engine)
    return [events[-1] for _, events in joined]


def test_the_converted_model_knows_things(engine):
    (reply,) = run(engine, chat("What is the capital of France?", max_tokens=40))
    assert "Paris" in reply.text and reply.finish == "end"


def test_calls_that_join_a_running_batch_answer_as_they_do_alone(engine):
    calls = [
        chat("What is the capital of France?", constraint=regex("The capital is (Rome|Paris|Oslo)")),
        chat("What is 2 + 2?", constraint=regex(r"2 \+ 2 = [0-9]")),
        chat("Say a word.", constraint=regex("[x-z]{9}"), sampling=Sampling(temperature=5)),
        chat("Name the colour of grass.", constraint=regex("Grass is (green|purple)")),
        chat("What is the capital of Italy?", constraint=regex("The capital is (Rome|Paris|Oslo)")),
    ]
    joined = []
    for call in calls:
        joined.append(join(engine, call)[1])
        engine.scheduler.step()
    drain(engine)
    paris, four, noise, green, rome = (events[-1].text for events in joined)
    assert (paris, four, green, rome) == ("The capital is Paris", "2 + 2 = 4", "Grass is green", "The capital is Rome")
    assert re.fullmatch("[x-z]{9}", noise)


def test_forced_tokens_take_no_step_of_their_own(engine):
    properties = {f"a_rather_long_property_name_{n}": {"type": "boolean"} for n in range(3)}
    schema = {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
    _, events = join(engine, chat("Yes.", constraint=Constraint(kind="schema", text=json.dumps(schema))))
    assert drain(engine) <= 6
    assert list(json.loads(events[-1].text)) == list(properties)
    assert events[-1].usage.completion_tokens > 30


def test_a_shared_prefix_is_computed_once_even_by_calls_that_arrive_together(engine):
    system = "Geography quiz. " + "Think before you answer. " * 20
    countries = {"France": "Paris", "Italy": "Rome", "Norway": "Oslo"}
    options = {"system": system, "constraint": regex("The capital is (Rome|Paris|Oslo)")}
    replies = run(engine, *(chat(f"What is the capital of {country}?", **options) for country in countries))
    assert [reply.text.split()[-1] for reply in replies] == list(countries.values())
    assert [reply.usage.cached_tokens > 100 for reply in replies] == [False, True, True]


def test_a_long_prompt_is_fed_in_chunks_while_others_go_on(engine):
    short, _ = join(engine, chat("Count.", constraint=regex("[0-9]{50}")))
    engine.scheduler.step()
    length = len(short.tokens)
    long, _ = join(engine, Call(prompt="word " * (BATCH_TOKENS + 50), max_tokens=5))
    engine.scheduler.step()
    assert len(short.tokens) > length and len(long.tokens) == long.prompt_length
    short.done = long.done = True  # as when their clients leave, one decoding and one in prefill
    assert drain(engine) == 0


def test_a_step_on_the_cpu_is_short_enough_not_to_pass_for_a_stall(engine):
    long, _ = join(engine, Call(prompt="other " * BATCH_TOKENS, max_tokens=5))
    before = engine.scheduler.counters.computed_tokens
    engine.scheduler.step()
    assert engine.scheduler.counters.computed_tokens - before == 128
    long.done = True
    drain(engine)


def test_running_out_of_room_fails_that_call_alone(engine):
    endless = {"constraint": regex("[0-9]{50}"), "max_tokens": 5}
    failed, cut, fine = run(
        engine, chat("a", **endless), chat("b", **endless, allow_unfinished=True), chat("c", constraint=regex("[ab]"))
    )
    assert isinstance(failed, Failure) and failed.code == "unfinished_output"
    assert (cut.finish, cut.usage.completion_tokens, fine.finish) == ("length", 5, "end")


def test_a_prompt_that_does_not_fit_is_refused_with_its_size(engine):
    with pytest.raises(CallError) as raised:
        join(engine, Call(prompt="1" * 2000))
    assert (raised.value.failure.prompt_tokens, raised.value.failure.context) == (2000, 1024)


@pytest.mark.parametrize(
    ("kind", "text"), [("schema", "{"), ("schema", '{"type": "thing"}'), ("regex", "("), ("grammar", "start: missing")]
)
def test_a_bad_constraint_is_refused(engine, kind, text):
    with pytest.raises(CallError) as raised:
        join(engine, chat("a", constraint=Constraint(kind=kind, text=text)))
    assert raised.value.failure.code == "bad_constraint"


def test_a_model_that_cannot_rewind_recomputes(engine, monkeypatch):
    call = chat("What is the capital of France?", constraint=regex("The capital is (Rome|Paris)"))
    run(engine, call)
    monkeypatch.setattr(engine.llama, "can_resume", lambda slot, length: False)
    assert {(reply.text, reply.usage.cached_tokens) for reply in run(engine, call, call)} == {
        ("The capital is Paris", 0)
    }


@pytest.mark.parametrize(("other", "length"), [([], 0), ([9], 0), ([1, 2], 2), ([1, 9, 3], 1), ([1, 2, 3, 4], 3)])
def test_shared_length(other, length):
    assert shared_length([1, 2, 3], other) == length


def test_speculation_saves_steps_and_changes_nothing(engine, monkeypatch):
    line = "Harbour Lights Bakery sold seven rye loaves to the ferry crew on Tuesday morning."
    call = Call(prompt=f"{line}\n{line}\n{line}\nHarbour", stop=("\n",))
    outcomes = []
    for break_even in (2, 0):  # never, and always
        monkeypatch.setattr(StepCost, "break_even", lambda *_, chance=break_even: chance)
        _, events = join(engine, call)
        outcomes.append((drain(engine), events[-1].text))
    (plain_steps, plain), (drafted_steps, drafted) = outcomes
    assert plain == drafted == line.removeprefix("Harbour")
    assert drafted_steps < plain_steps / 3


def test_wrong_guesses_leave_nothing_in_the_cache(engine, monkeypatch):
    monkeypatch.setattr(StepCost, "break_even", lambda *_: 0)
    counters = engine.scheduler.counters
    wasted = counters.drafted_tokens - counters.accepted_tokens
    prompt = "The capital of Italy is Rome, they say.\nThe capital of Norway is Oslo, they say.\nThe capital of France"
    (reply,) = run(engine, Call(prompt=prompt, stop=("\n",)))
    assert reply.text == " is Paris, they say."
    assert counters.drafted_tokens - counters.accepted_tokens > wasted


def test_nothing_is_streamed_before_the_prompt_is_computed(engine):
    _, events = join(engine, chat("A digit?", constraint=regex(r"The digit is \d"), stream=True))
    assert events == []
    drain(engine)
    assert re.fullmatch("The digit is [0-9]", "".join(delta.text for delta in events[:-1]))
