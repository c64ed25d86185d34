"""The running service's parts, wired together."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from importlib.util import find_spec
from pathlib import Path

from extraction.options import Words
from router.errors import SetupError
from router.host.gpus import GpuMonitor
from router.metrics import Metrics
from router.pool.dispatch import Dispatcher
from router.pool.fleet import Fleet
from router.pool.places import ChildProcesses, Place, Running, at_url
from router.service.admission import Admission
from router.service.extractor import Extractor
from router.service.kept_files import KeptFiles
from router.service.reading import Reading
from router.service.words import default_words
from router.settings import ReplicaSettings, Settings
from router.system.keys import Keys
from router.system.scratch import scratch_folder
from router.workers.pool import Workers


class Service:
    def __init__(
        self, settings: Settings, scratch: Path, cluster: Place | None, replica_command: list[str] | None
    ) -> None:
        self.settings = settings
        self.scratch = scratch
        self.kept_files = KeptFiles(scratch)
        self.draining = False
        # Why jobs are off, if they are.
        self.jobs_problem: str | None = None
        self.monitor = GpuMonitor()
        self.keys = Keys()
        self.metrics = Metrics()
        self._children = ChildProcesses(scratch, self.monitor, replica_command)
        self._cluster = cluster
        self.fleet = Fleet(settings.replicas, self._place)
        self.dispatcher = Dispatcher(self.fleet, settings.queue.timeout_s, self.metrics)
        self.admission = Admission(self.fleet, settings.queue.max_waiting)
        self.workers = Workers(settings.limits, self.metrics)
        self.reading = Reading(self.workers, settings.queue.max_long_documents)
        self.extractor = Extractor(self.reading, self.fleet, self.dispatcher, self.metrics, self.default_words)

    def default_words(self, model: str) -> Words:
        return default_words(self.settings.statements, self.fleet, model)

    def _place(self, replica: ReplicaSettings) -> AbstractAsyncContextManager[Running]:
        if self._cluster and replica.copies:
            return self._cluster(replica)
        return at_url(replica) if replica.url else self._children(replica)

    async def apply(self, settings: Settings) -> None:
        """Change over to new settings while serving, or raise `SetupError` and keep the old ones."""
        if settings.cluster != self.settings.cluster:
            raise SetupError("a change of [cluster] takes a restart")
        for replica in settings.replicas:
            # Before anything is drained: a download is slow, and a wrong path should cost no capacity.
            if replica not in self.settings.replicas and replica.is_local:
                await self._children.prepare(replica)
        await self.fleet.reload(settings.replicas)
        self.settings = settings
        self.dispatcher.timeout_s = settings.queue.timeout_s
        self.admission.max_waiting = settings.queue.max_waiting
        self.reading.max_long_documents = settings.queue.max_long_documents
        self.workers.limits = settings.limits


@asynccontextmanager
async def open_service(settings: Settings, replica_command: list[str] | None = None) -> AsyncIterator[Service]:
    """The service, with no replica started: `fleet.start()` does that, and so does the first call to a model."""
    async with AsyncExitStack() as stack:
        cluster = None
        if settings.cluster:
            if not find_spec("ray"):
                raise SetupError("[cluster] needs Ray: install slotwise with its `ray` extra")
            # Ray would print a stack trace on SIGTERM, which here is an orderly stop. It reads this on import.
            os.environ.setdefault("RAY_DISABLE_FAILURE_SIGNAL_HANDLER", "1")
            from router.pool.cluster import join_cluster

            cluster = await stack.enter_async_context(join_cluster(settings.cluster.address))
        service = Service(settings, stack.enter_context(scratch_folder()), cluster, replica_command)
        stack.callback(asyncio.create_task(service.monitor.run()).cancel)
        stack.push_async_callback(service.fleet.aclose)
        stack.push_async_callback(service.workers.aclose)
        yield service
