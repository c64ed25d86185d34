import asyncio
import json
import re

import jsonschema
import pytest

from router.http.tgi import GenerateParameters

# What a real client sends with every call.
USUAL = {
    "temperature": 0.5,
    "repetition_penalty": 1.03,
    "top_k": 10,
    "top_p": 0.95,
    "typical_p": 0.95,
    "do_sample": True,
    "max_new_tokens": 100,
    "stop": ["photographer"],
    "details": True,
    **dict.fromkeys(["return_full_text", "watermark", "decoder_input_details"], False),
    **dict.fromkeys(["best_of", "frequency_penalty", "truncate", "seed", "top_n_tokens"]),
}


async def generate(session, inputs, **parameters):
    response = await session.post("/generate", json={"inputs": inputs, "parameters": parameters})
    return response.status, await response.json()


async def test_fifty_staggered_calls_each_fit_their_own_grammar(live):
    async def check(session, n):
        await asyncio.sleep(n * 0.03)
        properties = {f"k{n}": {"type": "integer", "minimum": n, "maximum": n + 5}}
        schema = {"properties": properties, "required": [f"k{n}"], "additionalProperties": False}
        pattern = f"{n}-[a-f]{{{n % 4 + 1}}}"
        grammar = {"type": "json", "value": schema} if n % 2 else {"type": "regex", "value": pattern}
        status, body = await generate(session, f"Item {n}: ", **USUAL, grammar=grammar)
        assert (status, body["details"]["finish_reason"]) == (200, "eos_token")
        if n % 2:
            jsonschema.validate(json.loads(body["generated_text"]), schema | {"type": "object"})
        else:
            assert re.fullmatch(pattern, body["generated_text"])

    async with live.session() as session:
        await asyncio.gather(*(check(session, n) for n in range(50)))


async def test_ten_at_once_end_in_thirty_tokens_though_their_schema_does_not_close_its_object(live):
    grammar = {"type": "json", "value": {"properties": {"happy": {"type": "boolean"}}, "required": ["happy"]}}
    parameters = USUAL | {"max_new_tokens": 30, "grammar": grammar}
    async with live.session() as session:
        answers = await asyncio.gather(*(generate(session, word, **parameters) for word in ["glad", "sad"] * 5))
    assert [list(json.loads(body["generated_text"])) for _, body in answers] == [["happy"]] * 10


@pytest.mark.parametrize("parameters", [{"stop": [", 5"]}, {"grammar": {"type": "regex", "value": " 四é"}}])
async def test_a_stream_has_the_tokens_of_the_details_and_they_spell_the_text(live, parameters):
    async with live.session() as session:
        _, whole = await generate(session, "1, 2, 3,", **parameters)
        response = await session.post("/generate_stream", json={"inputs": "1, 2, 3,", "parameters": parameters})
        events = [json.loads(event.removeprefix("data: ")) for event in (await response.text()).split("\n\n")[:-1]]
    tokens = [event["token"] for event in events]
    assert tokens == whole["details"]["tokens"] and len(tokens) == events[-1]["details"]["generated_tokens"]
    assert [event["generated_text"] for event in events] == [None] * (len(events) - 1) + [whole["generated_text"]]
    assert "".join(token["text"] for token in tokens) == whole["generated_text"]


async def test_the_stop_sequence_stays_in_the_text(live):
    async with live.session() as session:
        _, body = await generate(session, "1, 2, 3,", stop=["5"], return_full_text=True)
    assert (body["generated_text"], body["details"]["finish_reason"]) == ("1, 2, 3, 4, 5", "stop_sequence")


async def test_what_is_not_supported_is_refused_by_name(live):
    async with live.session() as session:
        refusal = await generate(session, "a", truncate=5)
    assert refusal == (422, {"error": "`truncate` is not supported.", "error_type": "validation"})


@pytest.mark.parametrize(("given", "temperature"), [({}, 0), ({"do_sample": True}, 1), ({"top_k": 5}, 1)])
def test_greedy_unless_something_asks_for_sampling(given, temperature):
    assert GenerateParameters(**given).sampling().temperature == temperature
