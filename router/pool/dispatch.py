"""Runs calls on the fleet: waits for a slot, sends the call, and replays it if its replica dies."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import structlog

from replica.protocol import Call, CallError, Delta, Reply, Usage
from router.metrics import Metrics
from router.pool.books import Claim
from router.pool.client import OnDelta, ReplicaClient, ReplicaLost
from router.pool.fleet import Fleet
from router.pool.reuse import KeptAnswers, Question
from router.pool.supervisor import Supervisor

log = structlog.get_logger()

# A call that has seen this many replicas die runs alone, to find out whether it is the cause.
_DEATHS_BEFORE_ALONE = 2
# A replica is full when it has yet to notice a cancelled call, or when another router uses it too.
_FULL_RETRY_S = 0.02
_MID_STREAM = "The replica died in the middle of the answer."
_ALONE = "This request crashed three replicas, the last of which was running nothing else."


@dataclass(eq=False)
class Ticket:
    """One request's dealings with the pool."""

    request_id: str
    model: str
    # The name that the request gave, if any. A reload may make it mean another model.
    named: str | None = None
    background: bool = False
    planned_calls: int = 0
    # One for each call that a replica answered.
    usages: list[Usage] = field(default_factory=list)
    # Calls that got the answer to an earlier one.
    reused_calls: int = 0
    # Until its first call got a slot.
    queued_s: float | None = None

    @property
    def answered_calls(self) -> int:
        return len(self.usages) + self.reused_calls


class Dispatcher:
    def __init__(self, fleet: Fleet, timeout_s: float, metrics: Metrics) -> None:
        self._metrics = metrics
        self.timeout_s = timeout_s
        self._fleet = fleet
        self._books = fleet.books
        self._kept = KeptAnswers(fleet)
        self._grants: dict[Claim, asyncio.Future[None]] = {}
        # When a replica of each model was last seen working.
        self._worked_at: dict[str, float] = {}
        fleet.listeners.append(self._hand_out)

    def ticket(self, request_id: str, model: str | None, *, background: bool = False) -> Ticket:
        return Ticket(request_id, self._fleet.find_model(model), model, background)

    async def run(self, ticket: Ticket, call: Call, on_delta: OnDelta | None = None) -> Reply:
        """The reply to `call`, or `CallError`. Cancelling frees its place in the queue or its slot."""
        try:
            if call.choices:
                return await self._reuse_or_run(ticket, call)
            reply, _ = await self._run(ticket, call, on_delta)
        except CallError as error:
            if error.failure.code != "no_replica" or ticket.model in self._fleet.models:
                raise
            ticket.model = self._fleet.find_model(ticket.named)
            return await self.run(ticket, call, on_delta)
        return reply

    async def _reuse_or_run(self, ticket: Ticket, call: Call) -> Reply:
        question = Question.of(ticket.model, call)
        if reply := await self._kept.find(question, background=ticket.background):
            ticket.reused_calls += 1
            self._metrics.reused_answers.labels(ticket.model).inc()
            return reply
        with self._kept.asking(question, background=ticket.background):
            reply, source = await self._run(ticket, call, None)
            return self._kept.keep(question, reply, source)

    async def _run(self, ticket: Ticket, call: Call, on_delta: OnDelta | None) -> tuple[Reply, ReplicaClient]:
        """A replica's reply, which is counted, and the client of that replica."""
        streamed = False

        async def forward(delta: Delta) -> None:
            nonlocal streamed
            streamed = True
            if on_delta:
                await on_delta(delta)

        deaths: list[Supervisor] = []
        try:
            while True:
                alone, shuns = len(deaths) >= _DEATHS_BEFORE_ALONE, tuple(dead.seats for dead in deaths)
                claim = Claim(ticket, ticket.model, ticket.background, alone, shuns, _prefix(call), bool(call.choices))
                async with self._slot(ticket, claim) as supervisor:
                    try:
                        if (client := supervisor.client) is None:
                            raise ReplicaLost("it ended before the call was sent")
                        if reply := await _send(supervisor, client, ticket, call, forward):
                            ticket.usages.append(reply.usage)
                            self._metrics.count_tokens(ticket.model, reply.usage)
                            return reply, client
                    except ReplicaLost as lost:
                        deaths += [supervisor] * lost.taken
                        if streamed or (lost.taken and alone):
                            raise CallError.of("replica_crashed", _MID_STREAM if streamed else _ALONE) from None
                        self._metrics.replays.labels(ticket.model).inc()
                        log.warning("call replayed", replica=supervisor.settings.name, deaths=len(deaths))
        except BaseException:
            # The call never proved harmless, so these deaths may be its doing and no sign of a crash loop.
            for dead in deaths:
                dead.acquit()
            raise

    @asynccontextmanager
    async def _slot(self, ticket: Ticket, claim: Claim) -> AsyncIterator[Supervisor]:
        asked_at = time.monotonic()
        self._fleet.start()  # A pool that starts on demand does so here.
        grant = self._grants[claim] = asyncio.Future()
        self._books.enqueue(claim)
        try:
            self._hand_out()
            while not grant.done():
                await asyncio.wait([grant], timeout=self._patience_s(claim.model, asked_at))
            grant.result()
            waited_s = time.monotonic() - asked_at
            self._metrics.queue_wait.labels(claim.model).observe(waited_s)
            if ticket.queued_s is None:
                ticket.queued_s = waited_s
            yield next(supervisor for supervisor in self._fleet.supervisors if supervisor.seats is claim.seats)
        finally:
            del self._grants[claim]
            if grant.done():
                grant.exception()  # Marks it as seen, for a caller that left just as it was refused.
            if claim.seats:
                self._worked_at[claim.model] = time.monotonic()
            self._books.release(claim)
            self._fleet.changed()

    def _patience_s(self, model: str, asked_at: float) -> float:
        """How much longer to wait. A replica that holds calls is working: a hung one is soon replaced."""
        now = time.monotonic()
        if self._fleet.reloading or any(supervisor.seats.holders for supervisor in self._fleet.serving(model)):
            self._worked_at[model] = now
        left = max(asked_at, self._worked_at.get(model, 0)) + self.timeout_s - now
        if left <= 0:
            raise CallError.of("queue_timeout", f"No replica of `{model}` has been ready for {self.timeout_s:g} s.")
        return left

    def _hand_out(self) -> None:
        for claim in self._books.assign():
            self._grants[claim].set_result(None)
        if not self._fleet.reloading:
            hopeful = {s.seats.model for s in self._fleet.supervisors if s.state != "failed"}
            for claim in self._books.waiting:
                if claim.model not in hopeful:
                    self._books.release(claim)
                    message = f"No replica of `{claim.model}` is running: {self._reason(claim.model)}"
                    self._grants[claim].set_exception(CallError.of("no_replica", message))

    def _reason(self, model: str) -> str:
        return next((s.reason for s in self._fleet.serving(model) if s.reason), "it is no longer in the settings")


async def _send(
    supervisor: Supervisor, client: ReplicaClient, ticket: Ticket, call: Call, on_delta: OnDelta
) -> Reply | None:
    """The replica's reply to `call`, or None if it had no room after all."""
    try:
        reply = await client.call(call, ticket.request_id, on_delta)
    except ReplicaLost as lost:
        supervisor.report_lost(client, str(lost))
        raise
    except CallError as error:
        if error.failure.code != "replica_full":
            raise
        await asyncio.sleep(_FULL_RETRY_S)
        return None
    supervisor.completed += 1
    supervisor.acquit()
    return reply


def _prefix(call: Call) -> int | None:
    """A hash of the part of a prompt that calls tend to share: all but the last message."""
    return hash(call.messages[:-1]) if len(call.messages) > 1 else None
