"""The answers to calls with `choices`, kept so that a question about a layout is asked once."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from replica.protocol import Call, Reply, Usage
from router.pool.client import ReplicaClient
from router.pool.fleet import Fleet

# An answer takes about 2 KB.
MOST_ANSWERS = 4096


class Question(NamedTuple):
    model: str
    digest: bytes
    # Whether it stands for calls about other documents too, which must not get this one's text.
    is_topic: bool = False

    @classmethod
    def of(cls, model: str, call: Call) -> "Question":
        asked = f"{len(call.choices)} {call.topic}" if call.topic else call.model_dump_json()
        return cls(model, hashlib.sha256(asked.encode()).digest(), bool(call.topic))


class KeptAnswers:
    """The one used least recently makes room.

    An answer holds while the replica process that gave it is ready: the next may load another file of the same name.
    """

    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self._answers: OrderedDict[Question, tuple[Reply, ReplicaClient]] = OrderedDict()
        # By whether a job asks, too: a job's call may wait for long, and no interactive request is to wait with it.
        self._in_flight: dict[tuple[Question, bool], asyncio.Event] = {}

    async def find(self, question: Question, *, background: bool) -> Reply | None:
        """The answer that is kept, or on its way. None if there is neither, or if its call fails or is cancelled."""
        if not self._kept(question) and (ended := self._in_flight.get((question, background))):
            await ended.wait()
        return self._kept(question)

    @contextmanager
    def asking(self, question: Question, *, background: bool) -> Iterator[None]:
        """Has those who look for the answer meanwhile wait for it."""
        ended = self._in_flight[question, background] = asyncio.Event()
        try:
            yield
        finally:
            ended.set()
            if self._in_flight.get((question, background)) is ended:
                del self._in_flight[question, background]

    def keep(self, question: Question, reply: Reply, source: ReplicaClient) -> Reply:
        """Returns `reply`, or with its usage the answer that came first: replicas may differ in the last digits."""
        if first := self._kept(question):
            return first.model_copy(update={"usage": reply.usage})
        text = "" if question.is_topic else reply.text
        self._answers[question] = reply.model_copy(update={"usage": Usage(), "text": text}), source
        self._answers.move_to_end(question)
        if len(self._answers) > MOST_ANSWERS:
            self._answers.popitem(last=False)
        return reply

    def _kept(self, question: Question) -> Reply | None:
        reply, source = self._answers.get(question, (None, None))
        if not (reply and any(s.client is source and s.state == "ready" for s in self._fleet.serving(question.model))):
            return None
        self._answers.move_to_end(question)
        return reply
