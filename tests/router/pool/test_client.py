import json
from unittest.mock import Mock

import aiohttp
import pytest
from aioresponses import aioresponses
from yarl import URL

from replica.protocol import Call, CallError, Delta, Failure, Reply
from router.errors import SetupError
from router.pool.client import ReplicaClient, ReplicaLost

BASE = "http://127.0.0.1:9001"
CALL = Call(prompt="hello")


class Response(aiohttp.ClientResponse):
    """aioresponses does not yet pass the `stream_writer` that aiohttp 3.14 requires."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **{"stream_writer": Mock(output_size=0)} | kwargs)


@pytest.fixture
def replica():
    with aioresponses() as mocked:
        yield mocked


@pytest.fixture
async def client():
    client = ReplicaClient(BASE, token="secret")
    yield client
    await client.aclose()


def answer(replica, *events, tail=""):
    body = "".join(event.model_dump_json() + "\n" for event in events) + tail
    replica.post(f"{BASE}/call", body=body, response_class=Response)


async def test_deltas_are_passed_on_before_the_reply(replica, client):
    answer(replica, Delta(text="a"), Delta(text="b"), Reply(text="ab"))
    deltas = []

    async def collect(delta):
        deltas.append(delta.text)

    assert await client.call(CALL, "r1", collect) == Reply(text="ab")
    assert deltas == ["a", "b"]
    (sent,) = replica.requests["POST", URL(f"{BASE}/call")]
    assert json.loads(sent.kwargs["data"]) == {"prompt": "hello"}
    assert sent.kwargs["headers"]["X-Request-Id"] == "r1"


async def test_a_failure_keeps_its_token_count(replica, client):
    answer(replica, Failure(code="prompt_too_long", message="long", prompt_tokens=5000, context=4096))
    with pytest.raises(CallError) as raised:
        await client.call(CALL, "r")
    assert raised.value.failure.prompt_tokens == 5000


@pytest.mark.parametrize("tail", ["", '{"event": "reply", "te'])
async def test_an_answer_that_breaks_off_is_a_death_with_the_call_taken(replica, client, tail):
    answer(replica, Delta(text="a"), tail=tail)
    with pytest.raises(ReplicaLost) as raised:
        await client.call(CALL, "r")
    assert raised.value.taken


async def test_a_refused_connection_is_not_held_against_the_call(replica, client):
    replica.post(f"{BASE}/call", exception=aiohttp.ClientConnectionError("refused"))
    with pytest.raises(ReplicaLost) as raised:
        await client.call(CALL, "r")
    assert not raised.value.taken


async def test_a_wrong_token_is_named(replica, client):
    replica.get(f"{BASE}/info", status=401, response_class=Response)
    with pytest.raises(SetupError, match="token_file"):
        await client.info(1)
