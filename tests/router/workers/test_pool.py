import asyncio
import os
import time

import pytest

from router.errors import RequestError
from router.settings import LimitSettings
from router.workers.pool import Workers
from tests.harness import eventually, gone


@pytest.fixture
async def workers():
    workers = Workers(LimitSettings(read_workers=2, read_memory_mb=512))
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


async def test_a_bug_does_not_carry_document_text_out(workers):
    with pytest.raises(RuntimeError, match="ValueError in a worker") as raised:
        await workers.run(int, "salary of someone")
    assert "salary" not in str(raised.value)
