"""Drives one extraction: its steps run in workers, and its questions go to the replicas."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field

from extraction.options import Options, Words
from extraction.result import Status
from extraction.steps import Answer
from replica.protocol import Call, CallError, Failure
from router.metrics import Metrics
from router.models.references import STARTER, STARTER_NOTICE
from router.pool.dispatch import Dispatcher, Ticket
from router.pool.fleet import Fleet
from router.service.reading import Reading
from router.workers import tasks

# After one of these, asking the remaining questions would only take time, or crash more replicas.
_HOPELESS = ("no_replica", "queue_timeout", "replica_crashed")


class Usage(BaseModel):
    model_calls: int
    prompt_tokens: int
    cached_tokens: int
    completion_tokens: int


class Timings(BaseModel):
    queue_ms: int = Field(description="The wait for a first slot.")
    read_ms: int = Field(description="Reading the document and checking the result.")
    model_ms: int
    total_ms: int


class Effort(BaseModel):
    """The part of a result that the router knows."""

    usage: Usage
    timings: Timings
    model: str | None = Field(description="Null if no model's answer was used.")
    notice: str | None = Field(description="Set if the starter model worked on the result.")


@dataclass(frozen=True)
class Result:
    body: bytes  # the fields of an `Extraction` and an `Effort`, as one JSON object
    status: Status


class Extractor:
    def __init__(
        self,
        reading: Reading,
        fleet: Fleet,
        dispatcher: Dispatcher,
        metrics: Metrics,
        default_words: Callable[[str], Words],
    ) -> None:
        self._default_words = default_words
        self._metrics = metrics
        self._reading = reading
        self._fleet = fleet
        self._dispatcher = dispatcher

    async def extract(self, path: Path, options: Options, ticket: Ticket) -> Result:
        if options.words is None and options.strategy != "layout":
            options = options.model_copy(update={"words": self._default_words(ticket.model)})
        total, asking = _Stopwatch(), _Stopwatch()
        with total.running():
            context = self._fleet.context(ticket.model)
            step = await self._reading.read(path, options, context, background=ticket.background)
            while isinstance(step, tasks.Asked):
                with asking.running():
                    answers = await self._ask(step.calls, ticket)
                step = await self._reading.resume(step, answers, background=ticket.background)
        self._metrics.verifications.labels(step.status).inc()
        effort = _effort(ticket, total.seconds, asking.seconds).model_dump_json().encode()
        # Joined as text: parsing a long statement's result here would stall every other request.
        return Result(b",".join([step.extraction[:-1], effort[1:]]), step.status)

    async def _ask(self, calls: list[str], ticket: Ticket) -> list[Answer]:
        """An answer for each call, in order. Only enough calls to fill the pool are outstanding at once."""
        answers: dict[int, Answer] = {}
        unasked = enumerate(calls)
        hopeless: list[Failure] = []
        ticket.planned_calls += len(calls)

        async def ask_in_turn() -> None:
            for index, call in unasked:
                try:
                    answers[index] = await self._dispatcher.run(ticket, Call.model_validate_json(call))
                except CallError as error:
                    answers[index] = error.failure
                    if error.failure.code in _HOPELESS:
                        hopeless.append(error.failure)
                        for asker in askers:
                            asker.cancel()
                        return

        slots = sum(supervisor.seats.total for supervisor in self._fleet.serving(ticket.model))
        try:
            async with asyncio.TaskGroup() as group:
                askers = [group.create_task(ask_in_turn()) for _ in range(min(len(calls), slots + 1))]
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        return [answers.get(index) or hopeless[0] for index in range(len(calls))]


class _Stopwatch:
    seconds = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds += time.perf_counter() - started


def _effort(ticket: Ticket, total_s: float, asking_s: float) -> Effort:
    queued_s = ticket.queued_s or 0
    model = ticket.model if ticket.answered_calls else None
    return Effort(
        usage=Usage(
            model_calls=len(ticket.usages),
            prompt_tokens=sum(usage.prompt_tokens for usage in ticket.usages),
            cached_tokens=sum(usage.cached_tokens for usage in ticket.usages),
            completion_tokens=sum(usage.completion_tokens for usage in ticket.usages),
        ),
        timings=Timings(
            queue_ms=round(queued_s * 1000),
            read_ms=round((total_s - asking_s) * 1000),
            model_ms=round((asking_s - queued_s) * 1000),
            total_ms=round(total_s * 1000),
        ),
        model=model,
        notice=STARTER_NOTICE if model == STARTER else None,
    )
