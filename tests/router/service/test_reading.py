"""Scans beside other work. ONNX Runtime's stand-in holds each page until the test lets it go, and then fails."""

import asyncio
import io
import os
import shutil
import signal

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.extraction.reading.drawing import encoded, pdf_bytes, picture, scan, table
from tests.harness import EXAMPLES, eventually, gone
from tests.standins import held_onnxruntime


class HeldOcr:
    def __init__(self, folder):
        self._folder = folder
        shutil.copy(held_onnxruntime.__file__, folder / "onnxruntime.py")

    @property
    def running(self):
        return [pid for path in self._folder.glob("*.pid") if not gone(pid := int(path.stem))]

    def let_go(self):
        (self._folder / "go").touch()


@pytest.fixture
def ocr(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr("router.workers.pool._cores", lambda: 2)
    return HeldOcr(tmp_path)


def post(client, content, **fields):
    form = aiohttp.FormData({"strategy": "layout", **fields})
    form.add_field("file", io.BytesIO(content), filename="upload")
    return asyncio.ensure_future(client.post("/v1/extract", data=form))


async def test_scans_share_the_readers_and_stop_no_statement(start_http, ocr):
    service, client = await start_http(limits={"read_workers": 4}, queue={"max_long_documents": 2})
    locked = post(client, pdf_bytes(table, scan, scan, scan, encrypt="sesame"), password="sesame")
    await eventually(lambda: len(ocr.running) == 2)
    of_locked = ocr.running
    abandoned = post(client, pdf_bytes(scan, scan))
    await eventually(lambda: len(ocr.running) == 3)

    statement = await post(client, (EXAMPLES / "statement.pdf").read_bytes())
    assert statement.headers["X-Verification-Status"] == "verified"
    refused = await post(client, pdf_bytes(scan))
    assert (refused.status, refused.headers["Retry-After"]) == (429, "10")
    assert (await refused.json())["error"]["code"] == "queue_full"

    readers = (await (await client.get("/status")).json())["readers"]
    assert readers == {
        "total": 4,
        "busy": 3,
        "waiting": 0,
        "long_documents": 2,
        "max_long_documents": 2,
        "pages_left": 5,
    }
    families = text_string_to_metric_families(await (await client.get("/metrics")).text())
    found = {(s.name.removeprefix("slotwise_"), *s.labels.values()): s.value for f in families for s in f.samples}
    assert found == found | {
        ("readers", "busy"): 3,
        ("long_documents",): 2,
        ("pages_left",): 5,
        ("reader_wait_seconds_count", "long"): 3,
    }

    abandoned.cancel()
    await eventually(lambda: sorted(ocr.running) == sorted(of_locked))
    ocr.let_go()
    result = await (await locked).json()
    assert (result["pages"], len(result["data"]["accounts"][0]["transactions"])) == (4, 3)
    photo = await (await post(client, encoded(picture()))).json()
    assert "OCR did not run" in photo["error"]["message"]
    books = service.workers.books
    assert (books.holders, books.waiting, service.reading.long_documents) == ([], [], 0)


async def test_a_page_that_crashes_its_reader_ends_its_other_pages_and_nothing_else(start_http, ocr):
    service, client = await start_http(limits={"read_workers": 4})
    doomed = post(client, pdf_bytes(scan, scan, scan, scan))
    await eventually(lambda: len(ocr.running) == 2)
    os.killpg(os.getpgid(ocr.running[0]), signal.SIGKILL)
    assert (await (await doomed).json())["error"]["code"] == "reading_crashed"
    await eventually(lambda: not ocr.running and not service.workers.books.holders)
    assert (service.workers.books.waiting, service.reading.pages_left) == ([], 0)
    assert (await post(client, (EXAMPLES / "statement.pdf").read_bytes())).status == 200
