"""Takes a document through the readers: a short one in one turn, and a long one by the page."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from extraction.options import Options
from extraction.steps import Answer
from router.errors import RequestError
from router.service.admission import QueueFull
from router.workers import tasks
from router.workers.books import Tab
from router.workers.page_plan import PagePlan
from router.workers.pool import Workers

# A step on this many bytes of pickled pages, which is some 50 full ones, takes about a second.
_LONG_STATE_BYTES = 2**20
# A place comes free only when a whole document is read, and each new attempt is an upload.
_RETRY_AFTER_S = 10


class Reading:
    def __init__(self, workers: Workers, max_long_documents: int) -> None:
        self.max_long_documents = max_long_documents
        self._workers = workers
        # None for a document that is read in one piece.
        self._long: dict[Tab, PagePlan | None] = {}

    @property
    def long_documents(self) -> int:
        """How many requests have a long document in the readers' queue. Jobs have their own bound."""
        return sum(not tab.background for tab in self._long)

    @property
    def pages_left(self) -> int:
        """How many pages of long documents are still to be read. A text counts as one."""
        return sum(plan.pages_left if plan else 1 for plan in self._long.values())

    async def read(
        self, path: Path, options: Options, context: int, *, background: bool
    ) -> tasks.Asked | tasks.Finished:
        """The extraction's first step. Raises `queue_full` for a document that proves long when too many are."""
        tab, run = Tab(background), self._workers.run_on
        begin = partial(tasks.begin, path, options, self._workers.limits.max_pages, context)
        match step := await run(tab, begin, long=False):
            case tasks.Unread():
                with self._place(tab, None):
                    return await run(tab, partial(tasks.read_whole, step.state), long=True)
            case tasks.Paged():
                with self._place(tab, plan := PagePlan(step.first, step.page_count)):
                    await self._read_pages(tab, plan)
                    return await run(tab, partial(tasks.assemble, step.state, plan.runs), long=_is_long(plan.runs))
            case _:
                return step

    async def resume(
        self, step: tasks.Asked, answers: Sequence[Answer], *, background: bool
    ) -> tasks.Asked | tasks.Finished:
        """The step that follows the model's `answers`."""
        task = partial(tasks.resume, step.state, answers)
        return await self._workers.run_on(Tab(background), task, long=_is_long([step.state]))

    @contextmanager
    def _place(self, tab: Tab, plan: PagePlan | None) -> Iterator[None]:
        if not tab.background and self.long_documents >= self.max_long_documents:
            raise QueueFull("Too many long documents wait to be read. Try again, or send a job.", _RETRY_AFTER_S)
        self._long[tab] = plan
        try:
            yield
        finally:
            del self._long[tab]

    async def _read_pages(self, tab: Tab, plan: PagePlan) -> None:
        """Reads what is left of `plan`, on as many readers as one request may have. A failure ends all of it."""
        spread = self._workers.books.spread
        running: dict[asyncio.Task[tasks.PagesRead], range] = {}
        try:
            while plan.pages_left:
                # One more than can run, so that the request keeps its place in the queue between two pages.
                while len(running) <= spread and (numbers := plan.take(spread)):
                    task = partial(tasks.read_pages, plan.latest.reader, numbers)
                    running[asyncio.create_task(self._workers.run_on(tab, task, long=True))] = numbers
                done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                for turn in done:
                    plan.record(running.pop(turn), turn.result())
                self._check_size(plan)
        finally:
            for turn in running:
                turn.cancel()
            await asyncio.gather(*running, return_exceptions=True)

    def _check_size(self, plan: PagePlan) -> None:
        """Refuses pages that one reader could not put together, before the router holds any more of them."""
        limit_mb = self._workers.limits.read_memory_mb
        # Pages take several times as much memory as their pickles.
        if 4 * sum(map(len, plan.runs)) > limit_mb << 20:
            message = f"Reading the document takes more than {limit_mb} MB (`read_memory_mb`)."
            raise RequestError("document_too_large", message)


def _is_long(state: Sequence[bytes]) -> bool:
    return sum(map(len, state)) >= _LONG_STATE_BYTES
