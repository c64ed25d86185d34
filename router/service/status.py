"""What `/status` says."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import BaseModel, Field

from extraction.options import Words
from router.host.gpus import Gpu
from router.models.references import STARTER, STARTER_NOTICE
from router.pool.supervisor import State, Supervisor
from router.service.wiring import Service


class Slots(BaseModel):
    total: int
    busy: int
    free: int

    @classmethod
    def of(cls, supervisors: Iterable[Supervisor]) -> Self:
        """Only ready replicas count as capacity."""
        ready = [supervisor.seats for supervisor in supervisors if supervisor.state == "ready"]
        return cls(
            total=sum(seats.total for seats in ready),
            busy=sum(len(seats.holders) for seats in ready),
            free=sum(seats.total - len(seats.holders) for seats in ready),
        )


class Queue(BaseModel):
    waiting: int = Field(description="Requests that wait for a slot or for a reader.")
    max_waiting: int


class Readers(BaseModel):
    total: int = Field(description="The most reader processes that run at once.")
    busy: int
    waiting: int = Field(description="Requests and jobs that wait for a reader and have none.")
    long_documents: int = Field(description="Scans and other long documents of requests, being read or waiting.")
    max_long_documents: int = Field(description="The next is refused with 429.")
    pages_left: int = Field(description="Still to be read in long documents, those of jobs included.")

    @classmethod
    def of(cls, service: Service) -> Self:
        books, reading = service.workers.books, service.reading
        return cls(
            total=books.total,
            busy=len(books.holders),
            waiting=books.waiting_requests,
            long_documents=reading.long_documents,
            max_long_documents=reading.max_long_documents,
            pages_left=reading.pages_left,
        )


class ReplicaStatus(BaseModel):
    name: str
    state: State
    reason: str | None = Field(description="Why it last failed, until it is ready again.")
    last_failure: str | None = Field(description="Why it last failed, even if it is ready again.")
    model: str
    pid: int | None
    gpus: list[str]
    host: str | None
    host_gpus: list[Gpu] | None = Field(description="Every GPU of its host; null for a replica at a `url`.")
    restarts: int
    completed: int = Field(description="Model calls.")
    slots: Slots

    @classmethod
    def of(cls, supervisor: Supervisor) -> Self:
        running, seats = supervisor.running, supervisor.seats
        busy = len(seats.holders)
        return cls(
            name=supervisor.settings.name,
            state=supervisor.state,
            reason=supervisor.reason,
            last_failure=supervisor.last_failure,
            model=seats.model,
            pid=supervisor.info.pid if running and supervisor.info else None,
            gpus=list(running.gpus) if running else [],
            host=running.host if running else None,
            host_gpus=running.host_gpus() if running and running.host_gpus else None,
            restarts=supervisor.restarts,
            completed=supervisor.completed,
            slots=Slots(total=seats.total, busy=busy, free=seats.total - busy if seats.open else 0),
        )


class ServiceStatus(BaseModel):
    status: Literal["ok", "degraded", "unavailable"]
    slots: Slots
    queue: Queue
    readers: Readers
    replicas: list[ReplicaStatus]
    gpus: list[Gpu]
    gpus_age_s: float | None = Field(description="How old the reading of the GPUs is.")
    words: dict[str, Words] = Field(description="For each model, the default of a request's `words`.")
    notice: str | None = Field(description="Set while the starter model is served.")
    jobs_problem: str | None = Field(description="Why jobs are off, and what to do, while they are.")

    @classmethod
    def of(cls, service: Service, model: str | None = None) -> Self:
        """With a `model`, `slots` counts only its replicas."""
        fleet, readers = service.fleet, Readers.of(service)
        ready = [supervisor.state == "ready" for supervisor in fleet.supervisors]
        return cls(
            status="unavailable" if service.draining or not any(ready) else "ok" if all(ready) else "degraded",
            slots=Slots.of(fleet.serving(model) if model else fleet.supervisors),
            queue=Queue(
                waiting=fleet.books.waiting_requests + readers.waiting,
                max_waiting=service.admission.max_waiting,
            ),
            readers=readers,
            replicas=[ReplicaStatus.of(supervisor) for supervisor in fleet.supervisors],
            gpus=service.monitor.gpus,
            gpus_age_s=service.monitor.age_s,
            words={name: service.default_words(name) for name in fleet.models},
            notice=STARTER_NOTICE if STARTER in fleet.models else None,
            jobs_problem=service.jobs_problem,
        )
