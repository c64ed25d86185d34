"""The real `openai` package and Outlines, against real replicas where the answer matters."""

import json
from typing import Literal

import openai
import outlines
import pytest
from pydantic import BaseModel, Field

from tests.harness import stand_in_model


class Capital(BaseModel):
    city: Literal["Rome", "Paris", "Oslo"]
    letters: int = Field(ge=1, le=20)


def user(text):
    return [{"role": "user", "content": text}]


FRANCE = {"model": "Qwen", "messages": user("What is the capital of France?"), "temperature": 0}


@pytest.fixture
async def client(live):
    async with openai.AsyncOpenAI(base_url=f"{live.url}/v1", api_key="unused", max_retries=0) as client:
        yield client


@pytest.fixture
def stand_in_client(start_http, stack):
    async def start(*replicas):
        _, session = await start_http(*replicas)
        base_url = (await session.get("/v1/models")).url.parent
        return await stack.enter_async_context(openai.AsyncOpenAI(base_url=str(base_url), api_key="-", max_retries=0))

    return start


async def test_any_model_name_and_a_ceiling_above_the_slot(client):
    completion = await client.chat.completions.create(**FRANCE, max_tokens=5000, n=1, user="someone")
    assert "Paris" in completion.choices[0].message.content
    assert (completion.choices[0].finish_reason, completion.model) == ("stop", "starter")
    assert [model.id async for model in client.models.list()] == ["starter"]


async def test_a_stream_adds_up_to_the_same_answer_and_stops_short_of_its_stop_string(client):
    whole = await client.chat.completions.create(**FRANCE, stop="is Par")
    stream = await client.chat.completions.create(
        **FRANCE, stop=["is Par"], stream=True, stream_options={"include_usage": True}
    )
    *chunks, last = [chunk async for chunk in stream]
    text = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert text == whole.choices[0].message.content == "The capital of France "
    assert (chunks[-1].choices[0].finish_reason, last.usage.total_tokens) == ("stop", whole.usage.total_tokens)


async def test_parse_and_json_object(client):
    parsed = await client.chat.completions.parse(**FRANCE, response_format=Capital)
    assert parsed.choices[0].message.parsed.city == "Paris"
    request = FRANCE | {"messages": user('Repeat this JSON: {"a": 1}'), "max_tokens": 80}
    loose = await client.chat.completions.create(**request, response_format={"type": "json_object"})
    assert isinstance(json.loads(loose.choices[0].message.content), dict)


async def test_a_cut_answer_says_length(client):
    completion = await client.chat.completions.create(**FRANCE, max_completion_tokens=2)
    assert (completion.choices[0].finish_reason, completion.usage.completion_tokens) == ("length", 2)


async def test_a_seed_repeats(client):
    request = FRANCE | {"temperature": 2, "top_p": 0.9, "max_tokens": 4, "messages": user("Say something.")}
    texts = [(await client.chat.completions.create(**request, seed=n)).choices[0].message.content for n in (1, 2, 3, 3)]
    assert texts[2] == texts[3] and len(set(texts)) > 1


async def test_prompts_are_completed_in_their_order_streamed_or_not(client):
    request = {"model": "any", "prompt": ["1, 2, 3,", "5, 6, 7,"], "temperature": 0, "max_tokens": 2}
    whole = await client.completions.create(**request)
    assert [(choice.text, choice.finish_reason) for choice in whole.choices] == [(" 4", "length"), (" 8", "length")]
    stream = await client.completions.create(**request, stream=True, stream_options={"include_usage": True})
    *chunks, last = [chunk async for chunk in stream]
    texts = ["".join(chunk.choices[0].text for chunk in chunks if chunk.choices[0].index == n) for n in (0, 1)]
    assert (texts, last.usage.completion_tokens) == ([" 4", " 8"], 4)


async def test_a_prompt_takes_a_schema_and_a_bad_one_of_several_fails_the_request(client):
    fitting = {"response_format": {"type": "json_object", "schema": Capital.model_json_schema()}}
    completion = await client.completions.create(model="any", prompt="Paris: ", temperature=0, extra_body=fitting)
    assert Capital.model_validate_json(completion.choices[0].text).city == "Paris"
    with pytest.raises(openai.BadRequestError, match="3000 tokens"):
        await client.completions.create(model="any", prompt=["a", "1" * 3000])


async def test_a_response_is_the_same_chat_in_another_form(client):
    request = {"model": "any", "input": FRANCE["messages"][0]["content"], "temperature": 0}
    async with client.responses.stream(**request, text_format=Capital) as stream:
        response = await stream.get_final_response()
    assert (response.status, response.output_parsed.city) == ("completed", "Paris")
    cut = await client.responses.create(**request, max_output_tokens=2)
    assert (cut.output_text, cut.status, cut.usage.output_tokens) == ("The capital", "incomplete", 2)
    with pytest.raises(openai.BadRequestError, match="previous_response_id"):
        await client.responses.create(**request, previous_response_id=cut.id)


async def test_outlines(client):
    answer = await outlines.from_openai(client, "Qwen")("What is the capital of France?", Capital, temperature=0)
    assert Capital.model_validate_json(answer).city == "Paris"


@pytest.mark.parametrize(
    ("request_", "code", "param"),
    [
        ({"n": 2}, "unsupported_parameter", "n"),
        ({"logit_bias": {"1": 5}}, "unsupported_parameter", "logit_bias"),
        ({"messages": user("1" * 3000), "stream": True}, "context_length_exceeded", None),
        ({"response_format": {"type": "json_object", "schema": {"type": "thing"}}}, "bad_constraint", None),
    ],
)
async def test_errors_have_openais_shape(client, request_, code, param):
    with pytest.raises(openai.BadRequestError) as raised:
        await client.chat.completions.create(**FRANCE | request_)
    assert (raised.value.code, raised.value.param, raised.value.type) == (code, param, "invalid_request_error")


async def test_with_several_models_the_name_picks(stand_in_client, tmp_path):
    client = await stand_in_client({}, {"name": "b", "model": stand_in_model(tmp_path, "big"), "aliases": ["Qwen"]})
    assert (await client.chat.completions.create(**FRANCE)).model == "big"
    with pytest.raises(openai.NotFoundError):
        await client.chat.completions.create(**FRANCE | {"model": "other"})


async def test_a_stream_whose_replica_dies_ends_with_an_error_event(stand_in_client):
    client = await stand_in_client()
    stream = await client.chat.completions.create(model="m", messages=user("sleep=0.1 crash"), stream=True)
    with pytest.raises(openai.APIError, match="died"):
        _ = [chunk async for chunk in stream]
    with pytest.raises(openai.APIError, match="died"):
        _ = [event async for event in await client.responses.create(model="m", input="sleep=0.1 crash", stream=True)]


async def test_a_reader_that_stalls_loses_its_slot(start_http, monkeypatch):
    monkeypatch.setattr("router.http.event_stream.STALLED_READER_S", 0.1)
    service, session = await start_http()
    async with session.post("/v1/chat/completions", json={"messages": user("flood"), "stream": True}) as unread:
        assert unread.status == 200
        await service.admission.emptied()
    assert not service.fleet.supervisors[0].seats.holders
