import asyncio
import json

import pytest

from tests.harness import ECHO_SCHEMA, echo_request, eventually
from tests.router.http.exchanges import form, refusal

FIELDS = {"schema": json.dumps(ECHO_SCHEMA), "grounded": "false"}


async def test_the_three_forms_give_the_same_result(start_http):
    _, client = await start_http()
    for request in (
        {"json": echo_request("echo=hi")},
        {"json": echo_request("echo=hi" + " " * 2**19)},
        {"data": form(b"echo=hi", **FIELDS, instructions="", text="")},
        {"data": b"echo=hi", "params": FIELDS},
    ):
        result = await (await client.post("/v1/extract", **request)).json()
        assert (result["data"], result["model"], result["pages"]) == ({"echo": "hi"}, "tiny", 1)
        assert result["usage"] == {"model_calls": 1, "prompt_tokens": 10, "cached_tokens": 4, "completion_tokens": 3}
        assert result["verification"]["status"] == "unverified"


async def test_bad_requests_get_their_own_code_and_leave_nothing_behind(start_http):
    service, client = await start_http(limits={"max_upload_mb": 0.01})

    async def endless():
        for _ in range(100):
            yield b"x" * 1000

    broken_form = {"data": b"--x\r\nnonsense", "headers": {"Content-Type": "multipart/form-data; boundary=x"}}
    for request, expected in [
        ({"data": form(None, strategy="auto")}, (400, "bad_request")),
        ({"data": form(b"x", stratgy="auto")}, (400, "bad_request")),
        ({"data": b"x", "params": {"password": "p"}}, (400, "bad_request")),
        ({"data": b"{", "headers": {"Content-Type": "application/json"}}, (400, "bad_request")),
        ({"json": ["text"]}, (400, "bad_request")),
        (broken_form, (400, "bad_request")),
        ({"data": form(b"x", schema="{")}, (400, "bad_schema")),
        ({"json": {"text": "x", "schema": {"type": "thing"}}}, (400, "bad_schema")),
        ({"data": form(b"x", model="other")}, (404, "unknown_model")),
        ({"data": form(b"x" * 20_000)}, (413, "upload_too_large")),
        ({"data": endless()}, (413, "upload_too_large")),
        ({"data": form(b"\x7fELF" + bytes(range(256)))}, (415, "unsupported_file_type")),
        ({"data": form(b"PK\x03\x04" + bytes(range(256)))}, (422, "unreadable_document")),
        ({"data": form(b"")}, (422, "empty_document")),
        ({"data": form(b"%PDF-1.7\n1 0 obj")}, (422, "unreadable_document")),
        ({"data": form(b"Dear reader, this is a letter.")}, (422, "not_a_statement")),
        ({"json": echo_request("refuse")}, (422, "unfinished_output")),
    ]:
        assert await refusal(await client.post("/v1/extract", **request)) == expected, request
    assert {path.suffix or path.name for path in service.scratch.iterdir()} == {"lock", ".sock"}


async def test_a_full_queue_refuses_until_clients_leave(start_http):
    service, client = await start_http({"slots": 1}, queue={"max_waiting": 1})
    held = [asyncio.create_task(client.post("/v1/extract", json=echo_request("sleep=600"))) for _ in range(2)]
    await eventually(lambda: service.fleet.books.waiting)
    refused = await client.post("/v1/extract", json=echo_request("echo=x"))
    assert (await refusal(refused), refused.headers["Retry-After"]) == ((429, "queue_full"), "1")
    busy = await client.get("/status?min_free=1")
    status = await busy.json()
    assert (busy.status, status["slots"]["busy"], status["queue"]["waiting"]) == (503, 1, 1)
    for request in held:
        request.cancel()
    await service.admission.emptied()
    assert (await client.get("/status?min_free=1&model=tiny")).status == 200
    assert (await client.post("/v1/extract", json=echo_request("echo=x"))).status == 200


async def test_a_stalled_upload_loses_its_place(start_http):
    _, client = await start_http(limits={"upload_timeout_s": 0.2})

    async def stalled():
        yield b"start"
        await asyncio.Future()

    assert await refusal(await client.post("/v1/extract", data=stalled())) == (408, "upload_timeout")


@pytest.mark.parametrize(("wait", "ready"), [(False, 503), (True, 200)])
async def test_health_is_liveness_and_ready_needs_a_replica(start_http, wait, ready):
    _, client = await start_http(wait=wait)
    assert [(await client.get(path)).status for path in ("/health", "/ready", "/nowhere")] == [200, ready, 404]
