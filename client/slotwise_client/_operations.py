"""What each of the client's methods sends, and what it makes of the answer."""

import math
import os
import time
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

import pydantic_core
from pydantic import BaseModel, ValidationError

from slotwise_client._errors import SlotwiseError
from slotwise_client._exchange import Operation, Service, faults, parse
from slotwise_client._options import Document, ExportOptions, File, Format, Options, Schema
from slotwise_client._results import Job, Result, Statement

_FIRST_POLL_S, _LONGEST_POLL_S = 0.1, 2.0


class _JobPage(BaseModel):
    jobs: list[Job]
    next: int | str | None = None


def extract(service: Service, document: Document, schema: Schema, options: Options) -> Operation[Result[Any]]:
    return _result((yield from service.call("POST", "/v1/extract", **_form(document, schema, options))), schema)


def verify(service: Service, result: Result[Statement]) -> Operation[Result[Statement]]:
    return parse(Result[Statement], (yield from service.call("POST", "/v1/verify", **_json(result))))


def export(service: Service, source: Result[Statement] | Job, form: Format, options: ExportOptions) -> Operation[bytes]:
    query = _fields({"format": form, **options})
    if isinstance(source, Job):
        return (yield from service.call("GET", _path(source), params=query))
    return (yield from service.call("POST", "/v1/export", params=query, **_json(source)))


def submit(service: Service, document: Document, schema: Schema, key: str | None, options: Options) -> Operation[Job]:
    # Even without the caller's key, a retry after a proxy's 503 must not make a second job.
    headers = {"Idempotency-Key": key or uuid.uuid4().hex}
    return parse(
        Job, (yield from service.call("POST", "/v1/jobs", headers=headers, **_form(document, schema, options)))
    )


def job(service: Service, which: Job | str) -> Operation[Job]:
    return _job_and_result((yield from service.call("GET", _path(which))))[0]


def jobs(service: Service, state: str | None) -> Operation[list[Job]]:
    found: list[Job] = []
    cursor = None
    while True:
        query = _fields({"state": state, "cursor": cursor})
        page = parse(_JobPage, (yield from service.call("GET", "/v1/jobs", params=query)))
        found += page.jobs
        if (cursor := page.next) is None:
            return found


def delete(service: Service, which: Job | str) -> Operation[None]:
    yield from service.call("DELETE", _path(which))


def wait(service: Service, which: Job | str, schema: Schema, timeout: float | None) -> Operation[Result[Any]]:
    """The job's result. A job outlives a restart of the service, so one of up to `retry_s` is waited out."""
    last_answer, pause = time.monotonic(), _FIRST_POLL_S
    deadline = math.inf if timeout is None else last_answer + timeout
    while True:
        patience = min(deadline, last_answer + service.retry_s)
        try:
            found, result = _job_and_result((yield from service.call("GET", _path(which), deadline=patience)))
        except SlotwiseError as error:
            # A proxy answers 502 or 504 for a service that is down.
            if (error.code != "unreachable" and error.status not in (502, 504)) or time.monotonic() >= patience:
                raise
        else:
            last_answer = time.monotonic()
            if found.state == "done":
                return _result(pydantic_core.to_json(result), schema)
            if found.error:
                raise SlotwiseError(found.error.code, found.error.message)
            if found.state == "cancelled":
                raise SlotwiseError("job_cancelled", f"Job {found.id} was cancelled.")
            if last_answer >= deadline:
                raise SlotwiseError("timeout", f"Job {found.id} is still {found.state} after {timeout:g} s.")
        yield max(0.0, min(pause, deadline - time.monotonic()))
        pause = min(1.5 * pause, _LONGEST_POLL_S)


def _job_and_result(body: bytes) -> tuple[Job, object]:
    found = parse(Job, body)
    return found, (found.model_extra or {}).pop("result", None)


def _result(body: bytes, schema: Schema) -> Result[Any]:
    """The result with `data` as a `Statement`, as the schema's model, or for a JSON Schema as it is."""
    if isinstance(schema, Mapping):
        return parse(Result[Any], body)
    model = schema or Statement
    try:
        return cast(type[Result[Any]], Result.__class_getitem__(model)).model_validate_json(body)
    except ValidationError as error:
        plain = parse(Result[Any], body)
        message = f"What was read does not fit {model.__name__}. {faults(error)}"
        raise SlotwiseError("invalid_data", message, result=plain) from None


def _form(document: Document, schema: Schema, options: Options) -> dict[str, Any]:
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        schema = schema.model_json_schema()
    elif not isinstance(schema, Mapping | None):
        raise TypeError(f"`schema` is a pydantic model's class or a JSON Schema as a dict, not {type(schema).__name__}")
    files = [document] if isinstance(document, str | bytes | os.PathLike) else document
    # An open file would be taken for a list of its lines.
    if not (isinstance(files, list | tuple) and files):
        raise TypeError("a document is a path or bytes, or a list of them with at least one")
    return {"files": [("file", _part(file)) for file in files], "data": _fields({"schema": schema, **options})}


def _part(file: File) -> tuple[str, bytes]:
    """A file's name and content. It is read once, so that a retry sends the same, even from a pipe."""
    if isinstance(file, bytes):
        return "document", file
    return Path(file).name.encode(errors="replace").decode(), Path(file).read_bytes()


def _fields(values: Mapping[str, object]) -> dict[str, str]:
    """The values that are given, as a form or a query carries them: text as it is, and anything else as JSON."""
    return {
        name: value if isinstance(value, str) else pydantic_core.to_json(value, fallback=dict).decode()
        for name, value in values.items()
        if value is not None
    }


def _json(result: Result[Statement]) -> dict[str, Any]:
    return {"content": result.model_dump_json(exclude_unset=True), "headers": {"Content-Type": "application/json"}}


def _path(which: Job | str) -> str:
    return f"/v1/jobs/{quote(which.id if isinstance(which, Job) else which, safe='')}"
