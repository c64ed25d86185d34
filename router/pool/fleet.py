"""The set of replicas, kept in line with the settings."""

import asyncio
import contextvars
import os
from collections.abc import Callable, Sequence

import psutil

from router.errors import RequestError
from router.pool.books import Books
from router.pool.places import Place, at_url
from router.pool.supervisor import Supervisor
from router.settings import ReplicaSettings


class Fleet:
    def __init__(self, replicas: Sequence[ReplicaSettings], place: Place) -> None:
        self.books = Books()
        self.supervisors: list[Supervisor] = []
        # Called after any change in a replica's state or load.
        self.listeners: list[Callable[[], None]] = []
        self.reloading = False
        self._wanted = share_cores(replicas, usable_cores())
        self._place = place
        self._tasks: dict[Supervisor, asyncio.Task[None]] = {}
        for settings in self._wanted:
            self._add(settings)

    @property
    def ready(self) -> bool:
        return any(supervisor.state == "ready" for supervisor in self.supervisors)

    @property
    def settled(self) -> bool:
        """Whether every replica has either loaded or been given up on."""
        return all(supervisor.state != "starting" for supervisor in self.supervisors)

    @property
    def models(self) -> list[str]:
        """The default comes first."""
        return list(dict.fromkeys(settings.model_name for settings in self._wanted))

    def find_model(self, name: str | None) -> str:
        if name is None:
            return self.models[0]
        for settings in self._wanted:
            if name in (settings.model_name, f"{settings.model_name}.gguf", settings.model, *settings.aliases):
                return settings.model_name
        raise RequestError("unknown_model", f"There is no model `{name[:100]}`. Served: {', '.join(self.models)}.")

    def serving(self, model: str) -> list[Supervisor]:
        return [supervisor for supervisor in self.supervisors if supervisor.seats.model == model]

    def context(self, model: str) -> int:
        """The tokens that fit any slot of `model`."""
        sizes = (s.info.context if s.info else s.settings.context for s in self.serving(model))
        return min(sizes, default=ReplicaSettings.model_fields["context"].default)

    def start(self) -> None:
        """Start every replica that has not been started."""
        for supervisor in self.supervisors:
            if supervisor not in self._tasks:
                # In a fresh context: the request that happens to start a replica does not own its log lines.
                self._tasks[supervisor] = asyncio.create_task(supervisor.run(), context=contextvars.Context())

    async def aclose(self) -> None:
        await asyncio.gather(*(self._stop(supervisor) for supervisor in list(self._tasks)))

    def changed(self) -> None:
        for listener in list(self.listeners):
            listener()

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for a condition on the replicas' states or loads."""
        event = asyncio.Event()
        self.listeners.append(event.set)
        try:
            while not condition():
                await event.wait()
                event.clear()
        finally:
            self.listeners.remove(event.set)

    def _add(self, settings: ReplicaSettings) -> Supervisor:
        supervisor = Supervisor(settings, at_url if settings.url else self._place, self.changed)
        self.supervisors.append(supervisor)
        self.books.replicas.append(supervisor.seats)
        return supervisor

    async def _stop(self, supervisor: Supervisor) -> None:
        supervisor.drain()
        task = self._tasks.pop(supervisor)
        task.cancel()
        await asyncio.wait([task])


def usable_cores() -> int:
    """Physical cores that this process may use. llama.cpp gains nothing from a core's second thread."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)


def share_cores(replicas: Sequence[ReplicaSettings], cores: int) -> list[ReplicaSettings]:
    """Give local replicas that name no `threads` an even share of the cores that the others leave.

    llama.cpp's threads spin while they wait for each other, so more threads than cores is many times slower.
    """
    local = [replica for replica in replicas if not replica.url]
    sharing = [replica for replica in local if replica.threads is None and replica.uses_cpu]
    taken = sum(replica.threads or 1 for replica in local if replica not in sharing)
    share = max(1, (cores - taken) // max(1, len(sharing)))
    return [replica.model_copy(update={"threads": share}) if replica in sharing else replica for replica in replicas]
