"""The whole path, over real replicas of the starter model."""

import asyncio
import io
import os
import signal

import aiohttp
import jsonschema

from tests.harness import EXAMPLES, eventually, wait_until

KINDS = [
    {"type": "boolean"},
    {"type": "integer", "minimum": 1, "maximum": 99},
    {"enum": ["red", "green"]},
    {"type": "string", "maxLength": 12},
]


def request_for(number):
    properties = {f"first_{number}": KINDS[number % 4], f"second_{number}": KINDS[number // 4]}
    schema = {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
    return {"text": f"Parcel {number + 1} is red.", "schema": schema, "grounded": False}


async def extract_all(live, requests):
    async with live.session() as session:
        responses = await asyncio.gather(*(session.post("/v1/extract", json=request) for request in requests))
        for request, response in zip(requests, responses, strict=True):
            assert response.status == 200, await response.text()
            jsonschema.validate((await response.json())["data"], request["schema"])


async def test_sixteen_schemas_at_once_on_two_replicas(live):
    before = live.status()["replicas"]
    await extract_all(live, [request_for(number) for number in range(16)])
    status = live.status()
    assert all(now["completed"] > then["completed"] for now, then in zip(status["replicas"], before, strict=True))
    assert status["slots"] == {"total": 8, "busy": 0, "free": 8}


async def test_no_request_fails_when_a_replica_is_killed(live):
    work = asyncio.create_task(extract_all(live, [request_for(number) for number in range(12)]))
    victim = await eventually(lambda: next((r for r in live.status()["replicas"] if r["slots"]["busy"]), None))
    os.kill(victim["pid"], signal.SIGKILL)
    await work
    wait_until(lambda: live.status()["status"] == "ok")
    assert live.logged("call replayed")


async def test_a_statement_is_read_by_the_model_and_stays_out_of_the_log(live):
    form = aiohttp.FormData({"strategy": "model", "password": "open-sesame"})
    form.add_field("file", io.BytesIO((EXAMPLES / "statement.pdf").read_bytes()), filename="statement.pdf")
    async with live.session() as session:
        result = await (await session.post("/v1/extract", data=form, headers={"X-Request-Id": "trace-me"})).json()
    rows = result["data"]["accounts"][0]["transactions"]
    assert result["usage"]["model_calls"] >= len(rows) > 5
    assert "trying things out" in result["notice"]
    wait_until(lambda: any(line["request_id"] == "trace-me" for line in live.logged("call")))
    assert "open-sesame" not in live.log_text
    assert not [row for row in rows if row["description"] in live.log_text]
