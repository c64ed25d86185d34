"""The thread that owns the model, and the way in for calls from the event loop."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import NoReturn

from replica.choices import Weighing
from replica.generation import Generation
from replica.grammar import Grammars
from replica.llama import Llama
from replica.prompt import Prompter
from replica.protocol import Call, CallError, Delta, Event, Launch
from replica.scheduler import Scheduler


class Engine:
    def __init__(self, launch: Launch) -> None:
        self.llama = Llama(launch)
        self._context = launch.context
        self._prompter = Prompter(
            self.llama.vocabulary, launch.chat_template or self.llama.chat_template, launch.context
        )
        self._grammars = Grammars(self.llama.vocabulary)
        speculates = launch.speculation and self.llama.can_rewind
        self.scheduler = Scheduler(self.llama, launch.slots, self._grammars.tokenize if speculates else None)
        self._arrivals: SimpleQueue[Generation] = SimpleQueue()
        # When each thread began its present step, or its preparation of a call.
        self._busy_since: dict[int, float] = {}

    @property
    def stalled_s(self) -> float:
        """How long the slowest piece of work in hand has taken so far."""
        now = time.monotonic()
        return now - min(self._busy_since.copy().values(), default=now)

    @contextmanager
    def _busy(self) -> Iterator[None]:
        self._busy_since[threading.get_ident()] = time.monotonic()
        try:
            yield
        finally:
            del self._busy_since[threading.get_ident()]

    def run(self) -> NoReturn:
        """Step for as long as there are calls, then wait for the next."""
        while True:
            while self.scheduler.idle or not self._arrivals.empty():
                self.scheduler.add(self._arrivals.get())
            with self._busy():
                self.scheduler.step()

    async def events(self, call: Call) -> AsyncGenerator[Event]:
        """Run `call`. Closing the iterator frees the slot before the next step."""
        events: asyncio.Queue[Event] = asyncio.Queue()
        loop = asyncio.get_running_loop()
        try:
            generation = await asyncio.to_thread(
                self.prepare, call, lambda event: loop.call_soon_threadsafe(events.put_nowait, event)
            )
        except CallError as error:
            yield error.failure
            return
        self._arrivals.put(generation)
        try:
            while isinstance(event := await events.get(), Delta):
                yield event
            yield event
        finally:
            generation.done = True

    def prepare(self, call: Call, emit: Callable[[Event], object]) -> Generation:
        """Tokenize and compile. This is slow and needs no slot, so it runs beside the engine's thread."""
        with self._busy():
            prompt = self._prompter.tokens(call)
            spaced, preamble = self._prompter.is_spaced(call), self._prompter.preamble(call)
            if call.choices:
                return Weighing(call, prompt, self.llama.vocabulary, self._context, emit, preamble)
            grammar = self._grammars.start(call.constraint, spaced=spaced) if call.constraint else None
            generation = Generation(call, prompt, grammar, self.llama.vocabulary, self._context, emit, preamble)
            generation.begin()
        return generation
