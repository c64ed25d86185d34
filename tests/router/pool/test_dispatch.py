import asyncio
import json
import os
import signal

import pytest

from replica.protocol import Call, CallError
from router.pool import supervisor as supervision
from router.pool.dispatch import Ticket
from tests.harness import eventually, gone, stand_in_model


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(supervision, "BACKOFF_S", (0,) * len(supervision.BACKOFF_S))


def ask(service, orders, model="tiny", on_delta=None):
    async def run():
        call = Call(prompt=orders, stream=on_delta is not None)
        return json.loads((await service.dispatcher.run(Ticket("r", model), call, on_delta)).text)["echo"]

    return asyncio.create_task(run())


async def replica_holds(supervisor, calls):
    async with asyncio.timeout(30):
        while (await supervisor.client.info(10)).busy != calls:
            await asyncio.sleep(0.01)


async def code_of(task):
    with pytest.raises(CallError) as raised:
        await task
    return raised.value.failure.code


async def test_ten_slow_calls_on_four_slots_outlast_the_queue_timeout(start_service):
    service = await start_service({"slots": 4}, queue={"timeout_s": 0.05})
    assert await asyncio.gather(*(ask(service, f"sleep=0.2 echo={n}") for n in range(10))) == list("0123456789")


async def test_calls_go_only_to_replicas_of_their_model(start_service, tmp_path):
    service = await start_service({}, {"name": "b", "model": stand_in_model(tmp_path, "other")})
    await asyncio.gather(*(ask(service, "echo=x", "other") for _ in range(5)))
    assert [supervisor.completed for supervisor in service.fleet.supervisors] == [0, 5]


async def test_cancelling_frees_a_place_in_the_queue_and_a_slot(start_service):
    service = await start_service({"slots": 1})
    (supervisor,) = service.fleet.supervisors
    running, queued = ask(service, "sleep=600"), ask(service, "sleep=600")
    await replica_holds(supervisor, 1)
    queued.cancel()
    running.cancel()
    assert await ask(service, "echo=next") == "next"
    assert not service.fleet.books.waiting and not supervisor.seats.holders


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
async def test_a_lost_replica_is_replaced_and_its_calls_replayed(start_service, fault):
    service = await start_service({"stall_s": 1})
    (supervisor,) = service.fleet.supervisors
    pid, calls = supervisor.info.pid, [ask(service, f"sleep=0.5 echo={n}") for n in range(3)]
    await replica_holds(supervisor, 2)
    os.kill(pid, fault)
    assert await asyncio.gather(*calls) == ["0", "1", "2"]
    assert supervisor.restarts == 1 and gone(pid)


async def test_a_long_call_is_not_a_hang(start_service):
    service = await start_service({"stall_s": 1})
    assert await ask(service, "sleep=2.5 echo=done") == "done"
    assert service.fleet.supervisors[0].restarts == 0


async def test_calls_that_kill_replicas_are_the_only_ones_to_fail(start_service):
    service = await start_service({"slots": 4})
    innocent = [ask(service, f"sleep=0.2 echo={n}") for n in range(2)]
    assert await code_of(ask(service, "sleep=0.05 crash")) == "replica_crashed"
    assert await asyncio.gather(*innocent) == ["0", "1"]
    assert await code_of(ask(service, "crash")) == "replica_crashed"
    assert await ask(service, "echo=after") == "after"


async def test_a_stream_that_has_begun_is_not_replayed_nor_taken_for_a_crash_loop(start_service):
    service, deltas = await start_service(), []

    async def collect(delta):
        deltas.append(delta)

    for _ in range(6):
        assert await code_of(ask(service, "sleep=0.05 crash", on_delta=collect)) == "replica_crashed"
    assert len(deltas) == 6
    assert await ask(service, "echo=after") == "after"


async def test_a_crash_loop_ends_in_failed_and_is_retried_slowly(start_service, monkeypatch):
    monkeypatch.setattr(supervision, "SLOW_RETRY_S", 0.2)
    service = await start_service({"name": "broken"}, wait=False)
    (supervisor,) = service.fleet.supervisors
    with pytest.raises(CallError, match="out of stand-in memory") as raised:
        await ask(service, "echo=x")
    assert (raised.value.failure.code, supervisor.state) == ("no_replica", "failed")
    restarts = supervisor.restarts
    await eventually(lambda: supervisor.restarts > restarts)


async def test_a_call_times_out_when_no_replica_gets_ready(start_service, monkeypatch):
    monkeypatch.setattr(supervision, "BACKOFF_S", (600,))
    service = await start_service({"name": "broken"}, wait=False, queue={"timeout_s": 0.2})
    assert await code_of(ask(service, "echo=x")) == "queue_timeout"
    assert not service.fleet.books.waiting
