"""Client libraries in their default modes, against the starter model, whose chat template knows nothing of tools."""

import json
import socket
from typing import Literal

import openai
import pytest
from pydantic import BaseModel, Field

TEXT = "Jason is 25 years old."
MESSAGES = [{"role": "user", "content": TEXT}]


class Person(BaseModel):
    """Bounded, so that no draw of so small a model runs on."""

    name: str = Field(max_length=12)
    age: int = Field(ge=0, le=120)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Turns telemetry and tracing off before the libraries load, and fails a test that looks up another host."""
    for name in ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")
    monkeypatch.setenv("OTEL_SDK_DISABLED", "true")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY", True)
    others, look_up = [], socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            others.append(host)
            raise socket.gaierror(host)
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    yield
    assert others == []


@pytest.fixture
def address(live):
    return {"base_url": f"{live.url}/v1", "api_key": "unused"}


def test_instructor(address):
    import instructor

    with openai.OpenAI(**address) as client:
        person = instructor.from_openai(client).create(model="any", messages=MESSAGES, response_model=Person)
    assert isinstance(person, Person)


@pytest.mark.parametrize("api", ["chat", "responses"])
async def test_pydantic_ai_streamed_and_with_a_tools_result(address, api):
    from pydantic_ai import Agent, ModelRetry
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider

    async with openai.AsyncOpenAI(**address) as client:
        model = OpenAIChatModel if api == "chat" else OpenAIResponsesModel
        agent = Agent(model("any", provider=OpenAIProvider(openai_client=client)), output_type=Person)
        async with agent.run_stream(TEXT) as streamed:
            assert isinstance(await streamed.get_output(), Person)

        @agent.output_validator
        def refuse_the_first(context, person):
            if not context.retry:
                raise ModelRetry("Look again.")
            return person

        result = await agent.run(TEXT)
    assert isinstance(result.output, Person) and len(result.all_messages()) == 5


@pytest.mark.parametrize("options", [{}, {"method": "function_calling"}], ids=["default", "tools"])
def test_langchain(address, options):
    from langchain_openai import ChatOpenAI

    assert isinstance(ChatOpenAI(model="any", **address).with_structured_output(Person, **options).invoke(TEXT), Person)


def test_openais_own_helper_streams_a_call_and_sends_it_back_with_its_result(address):
    class Weather(BaseModel):
        city: Literal["Rome", "Oslo"]

    messages = [{"role": "user", "content": "What is the weather in Oslo?"}]
    request = {"model": "any", "temperature": 0, "tools": [openai.pydantic_function_tool(Weather)]}
    with openai.OpenAI(**address) as client:
        with client.chat.completions.stream(**request, messages=messages, tool_choice="required") as stream:
            (choice,) = stream.get_final_completion().choices
        (call,) = choice.message.tool_calls
        assert (choice.finish_reason, call.function.parsed_arguments) == ("tool_calls", Weather(city="Oslo"))
        messages += [choice.message, {"role": "tool", "tool_call_id": call.id, "content": "Sunny."}]
        answer = client.chat.completions.create(**request, messages=messages, max_tokens=3)
    assert answer.choices[0].message.content and answer.choices[0].message.tool_calls is None


def test_huggingface_hub(live):
    from huggingface_hub import InferenceClient

    schema = {"properties": {"age": {"enum": [25, 52]}}, "required": ["age"]}
    named, expected = {"name": "age", "schema": schema}, '{"age": 25}'
    with InferenceClient(live.url, token="unused") as client:
        for kind, value in [("json", schema), ("json", json.dumps(schema)), ("json_schema", named)]:
            assert client.text_generation(TEXT, grammar={"type": kind, "value": value}) == expected
        grammar = {"type": "json", "value": schema}
        whole = client.text_generation(TEXT, grammar=grammar, details=True)
        *_, last = client.text_generation(TEXT, grammar=grammar, details=True, stream=True)
        assert (last.generated_text, last.details.finish_reason) == (expected, "eos_token")
        assert last.details.generated_tokens == len(whole.details.tokens)
        for form in (grammar, {"type": "json_schema", "json_schema": named}):
            chunks = client.chat_completion(MESSAGES, response_format=form, temperature=0, stream=True)
            assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == expected
