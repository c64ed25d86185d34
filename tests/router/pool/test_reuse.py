import asyncio
import os
import signal

import pytest

from extraction.options import Options
from replica.protocol import Call, CallError, Usage
from router.pool import reuse
from router.pool.dispatch import Ticket
from router.service import extractor
from router.workers import tasks
from tests.harness import eventually, stand_in_model


def choose(service, orders, ticket=None):
    call = Call(prompt=orders, choices=("date", "balance"))
    return asyncio.create_task(service.dispatcher.run(ticket or Ticket("r", "tiny"), call))


def completed(service):
    return [supervisor.completed for supervisor in service.fleet.supervisors]


async def test_a_question_is_asked_once_even_by_requests_that_start_the_pool_together(start_service):
    service = await start_service(wait=False)
    replies = [*await asyncio.gather(*(choose(service, "echo=balance") for _ in range(3)))]
    replies.append(await choose(service, "echo=balance"))
    assert {(reply.text, reply.probabilities) for reply in replies} == {("balance", (0.1, 0.9))}
    assert ([reply.usage == Usage() for reply in replies], completed(service)) == ([False, True, True, True], [1])


async def test_other_questions_other_models_and_free_text_are_asked_afresh(start_service, tmp_path):
    service = await start_service({}, {"name": "b", "model": stand_in_model(tmp_path, "other")})
    await choose(service, "a")
    await choose(service, "b")
    await choose(service, "a", Ticket("r", "other"))
    for _ in range(2):
        await service.dispatcher.run(Ticket("r", "tiny"), Call(prompt="a"))
    assert completed(service) == [4, 1]


async def test_calls_of_one_topic_share_probabilities_and_no_text(start_service):
    service = await start_service()
    first, second, other = [
        await service.dispatcher.run(Ticket("r", "tiny"), Call(prompt=f"echo={own}", choices=("-", own), topic=topic))
        for own, topic in [("ann", "user"), ("bob", "user"), ("web", "host")]
    ]
    assert (first.text, second.text, other.text, completed(service)) == ("ann", "", "web", [2])
    assert second.probabilities == first.probabilities


async def test_the_answer_used_least_recently_makes_room(start_service, monkeypatch):
    monkeypatch.setattr(reuse, "MOST_ANSWERS", 2)
    service = await start_service()
    asked = [(await choose(service, orders)).usage != Usage() for orders in "abacab"]
    assert asked == [True, True, False, True, False, True]


async def test_no_answer_outlives_a_reload_or_a_restart(start_service, tmp_path):
    service = await start_service()
    await choose(service, "a")
    (folder := tmp_path / "newer").mkdir()
    await service.fleet.reload([service.settings.replicas[0].model_copy(update={"model": stand_in_model(folder)})])
    assert (await choose(service, "a")).usage != Usage()
    (supervisor,) = service.fleet.supervisors
    os.kill(supervisor.info.pid, signal.SIGKILL)
    await eventually(lambda: supervisor.restarts and supervisor.state == "ready")
    assert (await choose(service, "a")).usage != Usage()


async def test_those_who_wait_for_a_cancelled_or_failed_call_ask_themselves(start_service):
    service = await start_service()
    first, second = choose(service, "sleep=0.1"), choose(service, "sleep=0.1")
    await asyncio.sleep(0)
    first.cancel()
    assert (await second).text == "date"
    for refused in [choose(service, "refuse"), choose(service, "refuse")]:
        with pytest.raises(CallError):
            await refused


async def test_an_interactive_request_does_not_wait_with_a_job(start_service):
    service = await start_service()
    calls = [choose(service, "sleep=600", Ticket("r", "tiny", background=job)) for job in (True, False)]
    await eventually(lambda: len(service.fleet.supervisors[0].seats.holders) == 2)
    for call in calls:
        call.cancel()


async def test_a_requests_questions_stay_on_one_replica_and_the_next_request_takes_another(start_service):
    service = await start_service({"name": "a"}, {"name": "b"})
    for tickets in ([Ticket("r", "tiny")] * 5, [Ticket("s", "tiny")] * 3):
        await asyncio.gather(*(choose(service, f"{t.request_id} {n}", t) for n, t in enumerate(tickets)))
    assert completed(service) == [5, 3]


async def test_a_result_from_reused_answers_costs_nothing_and_names_the_model(start_service, monkeypatch, tmp_path):
    service = await start_service()
    monkeypatch.setattr(extractor, "STARTER", "tiny")

    async def read(*_, **__):
        return tasks.Asked(calls=[Call(prompt="a", choices=("x", "y")).model_dump_json()], state=b"")

    async def resume(*_, **__):
        return tasks.Finished(extraction=b'{"data": null}', status="unverified")

    monkeypatch.setattr(service.reading, "read", read)
    monkeypatch.setattr(service.reading, "resume", resume)
    for calls in (1, 0):
        result = await service.extractor.extract(tmp_path, Options(), Ticket("r", "tiny"))
        effort = extractor.Effort.model_validate_json(result.body)
        assert (effort.usage.model_calls, effort.usage.prompt_tokens) == (calls, 10 * calls)
        assert (effort.model, effort.notice) == ("tiny", extractor.STARTER_NOTICE)
