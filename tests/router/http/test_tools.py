"""What a request with tools is turned into, and how its answer is read back. No model runs here."""

import json

import pytest

from router.errors import RequestError
from router.http.context import validate
from router.http.openai_shapes import ChatRequest
from router.http.tools import AnswerReader, Function
from tests.router.http.grammars import admits


def tool(name, **function):
    return {"type": "function", "function": {"name": name, **function}}


def written(name, **arguments):
    return json.dumps({"tool": name, "arguments": arguments}, ensure_ascii=False)


def call_for(**fields):
    return validate(ChatRequest, json.dumps({"messages": [QUESTION], "tools": TOOLS} | fields).encode()).call()


def place(kind):
    return {"properties": {"city": {"$ref": "#/$defs/City"}}, "required": ["city"], "$defs": {"City": {"type": kind}}}


QUESTION = {"role": "user", "content": "Is it warm?"}
TOOLS = [tool("weather", parameters=place("string")), tool("weather_id", parameters=place("integer")), tool('é"\\')]
WEATHER, BY_ID, BARE = written("weather", city="Oslo"), written("weather_id", city=7), written('é"\\')
CALLS = [WEATHER, BY_ID, BARE]
TEXT, OBJECT = "It is {warm}.\n", '{"a": 1}'
WRONG = [written("weather", city=7), written("other"), written('é"\\', a=1), f"```json\n{WEATHER}\n```", f" {WEATHER}"]
ONLY_A = {"type": "json_object", "schema": {"properties": {"a": {}}}}


@pytest.mark.parametrize(
    ("fields", "admitted"),
    [
        ({}, [*CALLS, TEXT, OBJECT]),
        ({"response_format": ONLY_A}, [*CALLS, OBJECT]),
        (
            {"response_format": {"type": "json_object", "schema": ONLY_A["schema"] | {"required": ["a"]}}},
            [*CALLS, OBJECT],
        ),
        ({"tool_choice": "required"}, CALLS),
        ({"tool_choice": tool("weather_id")}, [BY_ID]),
    ],
)
def test_the_grammar_admits_what_tool_choice_allows(fields, admitted):
    constraint = call_for(**fields).constraint
    assert [text for text in [*CALLS, TEXT, OBJECT, *WRONG] if admits(constraint, text)] == admitted


def test_a_call_is_possible_beside_any_object():
    constraint = call_for(response_format={"type": "json_object"}).constraint
    assert all(admits(constraint, text) for text in [*CALLS, OBJECT, '{"tools": 1}'])
    assert not admits(constraint, written("weather", city=7))


def test_with_none_the_model_hears_of_no_tool():
    assert call_for(tool_choice="none") == call_for(tools=[])


def test_what_no_grammar_enforces_is_left_to_the_client_unless_the_tool_is_strict():
    properties = {"tags": {"type": "array", "uniqueItems": True}, "sum": {"type": "string", "pattern": r"^(?!x)\d+$"}}
    loose, strict = (tool("f", parameters={"properties": properties}, strict=strict) for strict in (None, True))
    assert admits(call_for(tools=[loose]).constraint, written("f", tags=[1], sum="12"))
    with pytest.raises(AssertionError, match="uniqueItems"):
        admits(call_for(tools=[strict]).constraint, "")


def test_calls_and_results_become_turns_that_alternate():
    calls = [
        {"id": "1", "type": "function", "function": {"name": "weather", "arguments": '{"city": "Oslo"}'}},
        {"id": "2", "type": "function", "function": {"name": "weather_id", "arguments": {"city": 7}}},
    ]
    messages = [
        {"role": "developer", "content": "Be brief."},
        QUESTION,
        {"role": "assistant", "content": None, "tool_calls": calls},
        {"role": "tool", "tool_call_id": "2", "name": "weather_id", "content": "rain"},
        {"role": "tool", "tool_call_id": "1", "content": [{"type": "text", "text": "sun"}]},
        {"role": "user", "content": "Well?"},
    ]
    results = (
        'You called the tool weather_id with {"city": 7}. Its result:\nrain\n\n'
        'You called the tool weather with {"city": "Oslo"}. Its result:\nsun'
    )
    rules, tools, *turns = call_for(messages=messages).messages
    assert (rules.content, tools.role) == ("Be brief.", "system") and "Tool: weather_id" in tools.content
    assert [(turn.role, turn.content) for turn in turns] == [
        ("user", "Is it warm?"),
        ("assistant", f"{WEATHER}\n{BY_ID}"),
        ("user", f"{results}\n\nWell?"),
    ]
    assert [turn.content for turn in call_for(messages=messages[:-1]).messages[2:]] == [f"Is it warm?\n\n{results}"]
    assert call_for(messages=messages[:-1], tool_choice="required").messages[3] == turns[1]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"tool_choice": tool("other")}, "not in `tools`"),
        ({"tool_choice": "required", "tools": []}, "not in `tools`"),
        ({"tools": [tool("a\x7f")]}, "tools.0.function.name"),
        ({"tools": TOOLS * 2}, "same name"),
        ({"tools": [{"type": "web_search"}]}, "tools.0.type"),
        ({"tools": [tool("f", parameters={"enum": list(range(60_000))})]}, "256 KB"),
        ({"response_format": {"type": "regex", "value": "a"}}, "regex"),
        ({"messages": [{"role": "tool", "tool_call_id": "9", "content": ""}]}, "no earlier call"),
        ({"messages": [{"role": "user"}]}, "lack `content`"),
    ],
)
def test_a_bad_request_is_told_why(fields, complaint):
    with pytest.raises(RequestError, match=complaint):
        call_for(**fields)


@pytest.mark.parametrize(
    ("answer", "whole", "called", "read"),
    [
        (BY_ID, True, "weather_id", '{"city": 7}'),
        (written("weather", city={"a": "}}"}), True, "weather", '{"city": {"a": "}}"}}'),
        (BY_ID[:-1], False, "weather_id", '{"city": 7}'),
        (BY_ID[:12], False, None, ""),
        ('{"to', True, None, '{"to'),
        (OBJECT, True, None, OBJECT),
        (f"Say {WEATHER}", True, None, f"Say {WEATHER}"),
    ],
)
def test_an_answer_is_read_alike_however_it_is_cut_into_pieces(answer, whole, called, read):
    for size in range(1, len(answer) + 1):
        reader = AnswerReader([Function(name="weather"), Function(name="weather_id")])
        pieces = [reader.read(answer[at : at + size]) for at in range(0, len(answer), size)]
        assert ("".join(pieces) + reader.rest(whole=whole), reader.called) == (read, called)
