"""Answers that today's router does not give at will: a proxy's, a later release's, and none. Time is simulated."""

import email.utils
import io
import json
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from slotwise_client import Client, SlotwiseError, _exchange, _operations, _sync
from tests.harness import ROOT

RESULT = {"data": {"accounts": []}, "verification": {"status": "verified"}}
JOB = {"id": "j", "state": "done", "created_at": "2024-03-01T00:00:00Z"}
DOWN = httpx.ConnectError("refused")


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: 1000 + sum(slept), time=lambda: 1e9)
    for module in (_exchange, _operations, _sync):
        monkeypatch.setattr(module, "time", clock)
    return slept


def answering(*answers, **options):
    """A client that gets these answers in turn, the last for ever; and the requests that it sends."""
    requests = []

    def answer(request):
        requests.append(request)
        given = answers[min(len(requests), len(answers)) - 1]
        if isinstance(given, Exception):
            raise given
        return httpx.Response(200, json=given) if isinstance(given, dict) else given

    return Client(
        "http://127.0.0.1/prefix", http=httpx.Client(transport=httpx.MockTransport(answer)), **options
    ), requests


def busy(status, after):
    body = {"error": {"code": "no_replica", "message": "Later.", "request_id": "r"}}
    return httpx.Response(status, json=body, headers={"Retry-After": after})


def test_a_retry_waits_as_asked_and_sends_the_same_job(pauses):
    in_a_minute = email.utils.formatdate(1e9 + 60, usegmt=True)
    client, requests = answering(busy(429, "7"), busy(503, in_a_minute), busy(503, "nan"), httpx.Response(503), JOB)
    assert client.submit(b"content").id == "j"
    assert all(asked <= pause <= 1.25 * asked for asked, pause in zip([7, 60, 1, 1], pauses, strict=True))
    assert len({(each.url.path, each.headers["Idempotency-Key"]) for each in requests}) == 1
    assert all(b"content" in each.content and each.url.path == "/prefix/v1/jobs" for each in requests)


@pytest.mark.parametrize(("answer", "tries"), [(busy(503, "4"), 3), (busy(429, "3600"), 1), (busy(500, "1"), 1)])
def test_retries_end_with_the_services_error(answer, tries):
    client, requests = answering(answer, retry_s=11)
    with pytest.raises(SlotwiseError, match="no_replica: Later"):
        client.extract(b"x")
    assert len(requests) == tries


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (DOWN, "unreachable"),
        (httpx.ReadTimeout(""), "timeout"),
        (httpx.Response(502, text="<html>"), "bad_response"),
        (httpx.Response(200, text="<html>"), "bad_response"),
        (httpx.Response(302, headers={"Location": "/login"}), "bad_response"),
    ],
)
def test_what_is_not_the_service_has_a_code_too(answer, code):
    with pytest.raises(SlotwiseError, match=f"^{code}: "):
        answering(answer)[0].extract(b"x")


def test_waiting_outlasts_a_restart_but_not_a_service_that_stays_down(pauses):
    answers = JOB | {"state": "paused"}, DOWN, httpx.Response(502), busy(503, "5"), JOB | {"result": RESULT}
    assert answering(*answers)[0].wait("j").verification.status == "verified"
    pauses.clear()
    with pytest.raises(SlotwiseError, match="unreachable"):
        answering(DOWN, retry_s=30)[0].wait("j")
    assert 30 <= sum(pauses) <= 32


def test_jobs_come_from_every_page():
    client, requests = answering({"jobs": [JOB], "next": 7}, {"jobs": [JOB | {"id": "k"}], "next": None})
    assert [job.id for job in client.jobs("done")] == ["j", "k"]
    assert requests[1].url.query == b"state=done&cursor=7"


def test_new_fields_and_kinds_are_kept_and_sent_back():
    row = {"date": None, "amount": "0.00000001", "direction": "sideways", "fee": {"amount": "1"}}
    later = {
        "data": {"accounts": [{"kind": "loan", "transactions": [row]}]},
        "verification": {"status": "audited", "figures": []},
        "sources": {"/bank": {"second": 12.5}},
        "signature": "abc",
    }
    client, requests = answering(later)
    result = client.verify(client.extract(b"x"))
    assert (result.signature, result.sources["/bank"].second) == ("abc", 12.5)
    assert json.loads(requests[1].content) == later


def test_a_mistake_in_the_arguments_is_named_before_anything_is_sent(tmp_path):
    client, requests = answering(RESULT)
    for document, schema in [(io.BytesIO(b"a\nb"), None), ([], None), (b"x", "schema.json"), (b"x", dict)]:
        with pytest.raises(TypeError, match=r"document is|`schema` is"):
            client.extract(document, schema)
    with pytest.raises(FileNotFoundError):
        client.extract(tmp_path / "none.pdf")
    with pytest.raises(ValueError, match="not a URL"):
        Client("localhost:8080")
    assert requests == []


def test_the_client_imports_nothing_of_the_service():
    code = "import sys, slotwise_client; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "client", text=True).split())
    assert "httpx" in loaded and not loaded & {"router", "extraction", "replica", "aiohttp", "llama_cpp"}
