"""`/v1/jobs`: extraction that survives the connection, and the service."""

import hashlib
import time
import uuid
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web
from pydantic import BaseModel, Field

from extraction.errors import ExtractionError
from extraction.exports.options import ExportOptions
from extraction.options import Options
from extraction.reading.archives import Member
from extraction.result import Status
from router.errors import RequestError
from router.http.archives import unpacked
from router.http.context import CALLER, JOBS, SERVICE, respond, validate
from router.http.extract import ExtractFields, deliver
from router.http.uploads import receive
from router.jobs.runner import Jobs
from router.jobs.store import Job, State, Store
from router.service.extractor import Result
from router.service.wiring import Service
from router.workers import tasks

routes = web.RouteTableDef()


class Progress(BaseModel):
    calls_done: int
    calls_planned: int = Field(description="May grow, as one round of questions leads to the next.")


class JobError(BaseModel):
    code: str
    message: str


class JobView(BaseModel):
    id: str
    state: State
    filename: str | None
    created_at: datetime
    finished_at: datetime | None
    progress: Progress | None = Field(description="Model calls, while the job runs.")
    verification: Status | None
    error: JobError | None


class JobList(BaseModel):
    jobs: list[JobView]
    next: int | None = Field(description="Pass this as `cursor` for the next page; null on the last.")


class ArchiveJobs(BaseModel):
    """The answer to a ZIP."""

    jobs: list[JobView] = Field(description="One for each file, whose name in the ZIP is its `filename`.")
    ignored: list[str] = Field(description="What macOS, Windows and Office keep for themselves.")


class JobQuery(BaseModel):
    state: State | None = None
    limit: int = Field(100, ge=1, le=1000)
    cursor: int | None = Field(None, ge=0, lt=2**63)


@routes.post("/v1/jobs")
async def create(request: web.Request) -> web.Response:
    service, jobs = request.app[SERVICE], _jobs(request)
    key = request.headers.get("Idempotency-Key") or None
    if key and not (len(key) <= 255 and key.isascii()):
        raise RequestError("bad_request", "An Idempotency-Key is at most 255 ASCII characters.")
    with service.admission.admit():
        async with receive(request) as upload:
            fields = validate(ExtractFields, upload.document_fields())
            service.fleet.find_model(fields.model)
            stored = fields.model_dump_json(exclude={"password", *ExportOptions.model_fields}, exclude_defaults=True)
            job = Job(
                id=uuid.uuid4().hex,
                owner=request[CALLER],
                created_at=time.time(),
                idempotency_key=key,
                filename=upload.filename and upload.filename[:255],
                request=stored,
            )
            async with unpacked(service, upload.path, fields.options) as archive:
                if archive:
                    job = _with_fingerprint(job, await service.workers.run(tasks.digest_of, upload.path))
                    made = [await _job_for(service, job, *each, fields.options) for each in enumerate(archive.members)]
                    views = [_view(each, jobs) for each in await jobs.add(made)]
                    return respond(ArchiveJobs(jobs=views, ignored=archive.litter), 202)
            job = _with_fingerprint(job, await service.workers.run(tasks.make_storable, upload.path, fields.options))
            (job,) = await jobs.add([(job, upload.path)])
    response = respond(_view(job, jobs), 202)
    response.headers["Location"] = f"/v1/jobs/{job.id}"
    return response


@routes.get("/v1/jobs")
async def list_jobs(request: web.Request) -> web.Response:
    jobs, query = _jobs(request), validate(JobQuery, dict(request.query))
    found = await jobs.ask(Store.page, request[CALLER], query.state, query.cursor, query.limit + 1)
    page = found[: query.limit]
    return respond(JobList(jobs=[_view(job, jobs) for job in page], next=page[-1].number if page != found else None))


@routes.get("/v1/jobs/{id}")
async def show(request: web.Request) -> web.Response:
    service, jobs = request.app[SERVICE], _jobs(request)
    wanted = validate(ExportOptions, dict(request.query))
    job, result = await jobs.ask(Store.result, request[CALLER], request.match_info["id"])
    if wanted.format == "json":
        # Joined as text, so that a long result is not parsed here.
        view = _view(job, jobs).model_dump_json().encode()
        return web.json_response(body=b'%s,"result":%s}' % (view[:-1], result or b"null"))
    if result is None or job.verification is None:
        raise RequestError("job_not_done", f"The job is {job.state}, so it has no result.")
    with service.admission.admit():
        return await deliver(service, Result(result, job.verification), wanted)


@routes.delete("/v1/jobs/{id}")
async def erase(request: web.Request) -> web.Response:
    jobs = _jobs(request)
    return respond(_view(await jobs.erase(request[CALLER], request.match_info["id"]), jobs))


def _with_fingerprint(job: Job, digest: bytes) -> Job:
    return replace(job, fingerprint=hashlib.sha256(digest + (job.request or "").encode()).hexdigest())


async def _job_for(service: Service, whole: Job, at: int, member: Member, options: Options) -> tuple[Job, Path | None]:
    """A job for one file of a ZIP, with its document. One that would be refused alone is failed from the start."""
    key = whole.idempotency_key
    # No header holds a line break, so these keys are no other request's.
    job = replace(
        whole, id=uuid.uuid4().hex, filename=member.name, idempotency_key=f"{key}\n{at}" if key and at else key
    )
    try:
        await service.workers.run(tasks.make_storable, path := member.path(), options)
    except (ExtractionError, RequestError) as error:
        ended = replace(job, state="failed", finished_at=job.created_at, request=None)
        return replace(ended, error_code=error.code, error_message=error.message), None
    return job, path


def _jobs(request: web.Request) -> Jobs:
    if (jobs := request.app.get(JOBS)) is None:
        raise RequestError("jobs_unavailable", request.app[SERVICE].jobs_problem or "Jobs are off here.")
    return jobs


def _view(job: Job, jobs: Jobs) -> JobView:
    ticket = jobs.tickets.get(job.id) if job.state == "running" else None
    return JobView(
        id=job.id,
        state=job.state,
        filename=job.filename,
        created_at=datetime.fromtimestamp(job.created_at, UTC),
        finished_at=datetime.fromtimestamp(job.finished_at, UTC) if job.finished_at else None,
        progress=ticket and Progress(calls_done=ticket.answered_calls, calls_planned=ticket.planned_calls),
        verification=job.verification,
        error=JobError(code=job.error_code, message=job.error_message or "") if job.error_code else None,
    )
