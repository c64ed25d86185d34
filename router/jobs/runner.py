"""Runs stored jobs, oldest first, on the slots and readers that interactive requests leave."""

import asyncio
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Concatenate, NoReturn, ParamSpec, TypeVar

import structlog

from extraction.options import Options
from router.errors import RequestError, as_request_error
from router.jobs.store import Job, Store, StoreDamaged, StoreInUse, means_damage
from router.pool.dispatch import Ticket
from router.service.wiring import Service

P = ParamSpec("P")
T = TypeVar("T")

log = structlog.get_logger()

# A job that has seen the service die this often runs with no other job. It fails only after several deaths alone:
# the service also dies of power cuts and of operators.
ALONE_AFTER, FAIL_AFTER = 2, 5
# Not the job's fault, and likely to pass.
_PASSING = ("no_replica", "queue_timeout", "disk_full")
RETRY_S = 30.0
_EXPIRE_EVERY_S = 60


class Jobs:
    def __init__(self, service: Service, store: Store, thread: ThreadPoolExecutor) -> None:
        self.tickets: dict[str, Ticket] = {}
        self._service = service
        self._store = store
        self._thread = thread
        self._running: dict[str, asyncio.Task[None]] = {}
        self._postponed: set[str] = set()
        self._changed = asyncio.Event()

    async def ask(self, method: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a method of the store in its thread. Calls run in the order in which they are made.

        Once one has found the database damaged, no more are made.
        """
        if not self._service.jobs_problem:
            try:
                return await asyncio.wrap_future(self._thread.submit(method, self._store, *args, **kwargs))
            except sqlite3.DatabaseError as error:
                if not means_damage(error):
                    raise
                _turn_off(self._service, str(StoreDamaged(self._service.settings.server.state_dir)))
        raise RequestError("jobs_unavailable", self._service.jobs_problem or "")

    async def add(self, jobs: Sequence[tuple[Job, Path | None]]) -> list[Job]:
        try:
            return await self.ask(Store.add, jobs, self._service.settings.jobs.max_pending)
        finally:
            self._changed.set()  # Even if the client has left, the job may have been stored.

    async def erase(self, owner: str, job_id: str) -> Job:
        job = await self.ask(Store.erase, owner, job_id)
        if task := self._running.get(job_id):
            task.cancel()
        return job

    async def run(self) -> NoReturn:
        """Starts queued jobs until cancelled, which puts those that are running back in the queue."""
        try:
            while True:
                self._changed.clear()
                try:
                    await self._start_what_fits()
                except Exception:
                    if not self._service.jobs_problem:
                        log.exception("jobs cannot start")
                    await asyncio.sleep(RETRY_S)
                else:
                    await self._changed.wait()
        finally:
            interrupted = dict(self._running)
            for task in interrupted.values():
                task.cancel()
            await asyncio.gather(*interrupted.values(), return_exceptions=True)
            for job_id in interrupted if not self._service.jobs_problem else ():
                await self.ask(Store.move, job_id, "running", "queued")

    async def expire(self) -> NoReturn:
        while True:
            keep_s = self._service.settings.jobs.keep_hours * 3600
            try:
                await self.ask(Store.expire, time.time() - keep_s)
            except Exception:
                if not self._service.jobs_problem:
                    log.exception("old jobs cannot be erased")
            await asyncio.sleep(min(_EXPIRE_EVERY_S, keep_s))

    async def _start_what_fits(self) -> None:
        # One more than the slots, so that a job is being read while the others use them.
        while len(self._running) <= self._service.fleet.slots:
            if (job := await self.ask(Store.next_queued, [*self._postponed, *self._running])) is None:
                return
            alone = job.interruptions >= ALONE_AFTER
            if job.interruptions >= FAIL_AFTER:
                message = f"The service died {job.interruptions} times while running this job, at last with no other."
                await self.ask(Store.fail, job.id, RequestError("service_crashed", message))
            elif alone and self._running:
                return
            elif await self.ask(Store.move, job.id, "queued", "running"):
                task = self._running[job.id] = asyncio.create_task(self._see_through(job))
                task.add_done_callback(partial(self._forget, job.id))
                if alone:
                    await asyncio.wait([task])

    def _forget(self, job_id: str, _: object) -> None:
        del self._running[job_id]
        self.tickets.pop(job_id, None)
        self._changed.set()

    async def _see_through(self, job: Job) -> None:
        structlog.contextvars.bind_contextvars(request_id=job.id)
        try:
            await self._attempt(job)
        except Exception as error:
            # Back in the queue, it neither holds up the jobs behind it nor is blamed if the service dies.
            log.warning("job postponed", reason=str(error))
            self._postponed.add(job.id)
            asyncio.get_running_loop().call_later(RETRY_S, self._end_postponement, job.id)
            while not self._service.jobs_problem:
                with suppress(OSError, RequestError):
                    await self.ask(Store.move, job.id, "running", "queued")
                    return
                await asyncio.sleep(RETRY_S)

    def _end_postponement(self, job_id: str) -> None:
        self._postponed.discard(job_id)
        self._changed.set()

    async def _attempt(self, job: Job) -> None:
        """Ends the job, or raises what keeps it from ending for now."""
        try:
            request = json.loads(job.request or "{}")
            ticket = self._service.dispatcher.ticket(job.id, request.pop("model", None), background=True)
            self.tickets[job.id] = ticket
            options = Options.model_validate(request)
            result = await self._service.extractor.extract(self._store.document(job.id), options, ticket)
        except Exception as raised:
            if (error := as_request_error(raised)) is None:
                log.exception("unexpected error")
                error = RequestError("internal_error", "Something went wrong in the server. Its log has the job's id.")
            if error.code in _PASSING:
                raise
            await self.ask(Store.fail, job.id, error)
            log.info("job failed", error=error.code)
        else:
            await self.ask(Store.finish, job.id, result.body, result.status)
            log.info("job done", verification=result.status)


@asynccontextmanager
async def running_jobs(service: Service) -> AsyncIterator[Jobs | None]:
    """The running job queue, or None if its store is in use or damaged. Everything else is served even then."""
    folder = service.settings.server.state_dir
    async with AsyncExitStack() as stack:
        thread = stack.enter_context(ThreadPoolExecutor(1, "jobs"))
        jobs = None
        try:
            store = await asyncio.wrap_future(thread.submit(Store, folder))
        except StoreInUse:
            _turn_off(service, "Another slotwise uses this one's `state_dir`, so jobs are off here.")
        except StoreDamaged as error:
            _turn_off(service, str(error))
        else:
            stack.callback(thread.submit, store.close)
            jobs = Jobs(service, store, thread)
            for work in (jobs.run(), jobs.expire()):
                stack.push_async_callback(_cancel, asyncio.create_task(work))
        yield jobs


def _turn_off(service: Service, reason: str) -> None:
    service.jobs_problem = reason
    log.warning("jobs are off", reason=reason)


async def _cancel(task: asyncio.Task[NoReturn]) -> None:
    task.cancel()
    await asyncio.wait([task])
