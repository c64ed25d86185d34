import asyncio
import os
import time
from functools import partial

import pytest

from router.errors import RequestError
from router.metrics import Metrics
from router.settings import LimitSettings
from router.workers.books import Tab
from router.workers.pool import Workers
from tests.harness import eventually, gone


@pytest.fixture
async def workers():
    workers = Workers(LimitSettings(read_workers=2, read_memory_mb=512), Metrics())
    yield workers
    await workers.aclose()


@pytest.mark.parametrize(
    ("work", "code"), [((os.abort,), "reading_crashed"), ((bytearray, 2**30), "document_too_large")]
)
async def test_a_crash_or_too_much_memory_costs_only_its_request(workers, work, code):
    beside = asyncio.create_task(workers.run(time.sleep, 0.5))
    with pytest.raises(RequestError) as raised:
        await workers.run(*work)
    assert raised.value.code == code
    assert await beside is None
    assert await workers.run(abs, -3) == 3


async def test_a_hung_worker_is_killed(workers):
    pid = await workers.run(os.getpid)
    workers.limits = LimitSettings(read_timeout_s=0.1)
    with pytest.raises(RequestError, match="read_timeout_s"):
        await workers.run(time.sleep, 600)
    assert gone(pid)


async def test_abandoned_work_is_stopped(workers):
    pid = await workers.run(os.getpid)
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.1):
            await workers.run(time.sleep, 600)
    await eventually(lambda: gone(pid))


async def test_the_tasks_of_one_document_share_its_time_limit(workers):
    tab = Tab()
    pid = await workers.run_on(tab, os.getpid, long=False)
    assert tab.used_s > 0
    tab.used_s = workers.limits.read_timeout_s
    with pytest.raises(RequestError, match="read_timeout_s"):
        await workers.run_on(tab, os.getpid, long=False)
    assert await workers.run(os.getpid) == pid


async def test_short_work_takes_the_reader_that_comes_free_while_another_starts(workers, monkeypatch):
    pid = await workers.run(os.getpid)
    monkeypatch.setattr("router.workers.pool.start_worker", lambda _: asyncio.Event().wait())
    page = asyncio.create_task(workers.run_on(Tab(), partial(time.sleep, 600), long=True))
    await eventually(lambda: workers.books.waiting)
    assert await asyncio.gather(workers.run(os.getpid), workers.run(os.getpid)) == [pid, pid]
    page.cancel()
    await eventually(lambda: not workers.books.waiting)


async def test_work_fails_where_no_reader_can_start(workers, monkeypatch):
    monkeypatch.setattr("router.workers.process.python_command", lambda _: ["sh", "-c", "exit 1"])
    errors = await asyncio.gather(workers.run(int), workers.run(int), return_exceptions=True)
    assert [str(error) for error in errors] == ["A reader did not start (exited with status 1)."] * 2


async def test_a_bug_does_not_carry_document_text_out(workers):
    with pytest.raises(RuntimeError, match="ValueError in a worker") as raised:
        await workers.run(int, "salary of someone")
    assert "salary" not in str(raised.value)
