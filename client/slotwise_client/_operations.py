"""What each of the client's methods sends, and what it makes of the answer."""

import math
import os
import time
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pydantic_core
from pydantic import BaseModel, ValidationError

from slotwise_client._errors import SlotwiseError
from slotwise_client._exchange import Operation, Service, faults, parse
from slotwise_client._options import Document, Exportable, ExportOptions, File, Format, Options, Schema, Statements
from slotwise_client._results import Failure, Job, Ledger, Result, Statement, result_of

_FIRST_POLL_S, _LONGEST_POLL_S = 0.1, 2.0


class _JobPage(BaseModel):
    jobs: list[Job]
    next: int | str | None = None


class _Member(BaseModel):
    name: str
    result: Any = None
    error: Failure | None = None


class _ZipAnswer(BaseModel):
    """Both are None in the answer to a document."""

    results: list[_Member] | None = None
    jobs: list[Job] | None = None


def extract(service: Service, document: Document, schema: Schema, options: Options) -> Operation[Result[Any]]:
    body = yield from service.call("POST", "/v1/extract", **_form(document, schema, options))
    if parse(_ZipAnswer, body).results is not None:
        raise SlotwiseError("unexpected_zip", "A ZIP has a result for each of its files. Use `extract_zip`.")
    return _result(body, schema)


def extract_zip(
    service: Service, file: File, schema: Schema, options: Options
) -> Operation[dict[str, Result[Any] | SlotwiseError]]:
    body = yield from service.call("POST", "/v1/extract", **_form(file, schema, options))
    if (members := parse(_ZipAnswer, body).results) is None:
        return {_name(file): _result(body, schema)}
    return {member.name: _outcome(member, schema) for member in members}


def verify(service: Service, result: Result[Statement]) -> Operation[Result[Statement]]:
    return parse(Result[Statement], (yield from service.call("POST", "/v1/verify", **_json(_sent(result)))))


def combine(service: Service, results: Statements) -> Operation[Ledger]:
    return parse(Ledger, (yield from service.call("POST", "/v1/combine", **_json(_named(results)))))


def export(service: Service, source: Exportable, form: Format, options: ExportOptions) -> Operation[bytes]:
    query = _fields({"format": form, **options})
    if isinstance(source, Job):
        return (yield from service.call("GET", _path(source), params=query))
    path, body = ("/v1/export", _sent(source)) if isinstance(source, Result) else ("/v1/combine", _named(source))
    return (yield from service.call("POST", path, params=query, **_json(body)))


def submit(service: Service, document: Document, schema: Schema, key: str | None, options: Options) -> Operation[Job]:
    body = yield from _post_job(service, document, schema, key, options)
    if (made := parse(_ZipAnswer, body).jobs) is not None:
        message = f"The ZIP became {len(made)} jobs, which `jobs` lists. Use `submit_zip` to have them returned."
        raise SlotwiseError("unexpected_zip", message)
    return parse(Job, body)


def submit_zip(service: Service, file: File, schema: Schema, key: str | None, options: Options) -> Operation[list[Job]]:
    body = yield from _post_job(service, file, schema, key, options)
    made = parse(_ZipAnswer, body).jobs
    return [parse(Job, body)] if made is None else made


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


def _post_job(
    service: Service, document: Document, schema: Schema, key: str | None, options: Options
) -> Operation[bytes]:
    # Even without the caller's key, a retry after a proxy's 503 must not make a second job.
    headers = {"Idempotency-Key": key or uuid.uuid4().hex}
    return service.call("POST", "/v1/jobs", headers=headers, **_form(document, schema, options))


def _outcome(member: _Member, schema: Schema) -> Result[Any] | SlotwiseError:
    if member.error:
        return SlotwiseError(member.error.code, member.error.message)
    try:
        return _result(pydantic_core.to_json(member.result), schema)
    except SlotwiseError as error:
        return error


def _job_and_result(body: bytes) -> tuple[Job, object]:
    found = parse(Job, body)
    return found, (found.model_extra or {}).pop("result", None)


def _result(body: bytes, schema: Schema) -> Result[Any]:
    """The result with `data` as a `Statement`, as the schema's model, or for a JSON Schema as it is."""
    if isinstance(schema, Mapping):
        return parse(Result[Any], body)
    model = schema or Statement
    try:
        return result_of(model).model_validate_json(body)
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
    return _name(file), file if isinstance(file, bytes) else Path(file).read_bytes()


def _name(file: File) -> str:
    return "document" if isinstance(file, bytes) else Path(file).name.encode(errors="replace").decode()


def _fields(values: Mapping[str, object]) -> dict[str, str]:
    """The values that are given, as a form or a query carries them: text as it is, and anything else as JSON."""
    return {
        name: value if isinstance(value, str) else pydantic_core.to_json(value, fallback=dict).decode()
        for name, value in values.items()
        if value is not None
    }


def _sent(result: Result[Statement]) -> object:
    """The result as it came, but for edits."""
    return result.model_dump(mode="json", exclude_unset=True)


def _named(results: Statements) -> object:
    return {
        "results": [
            {"name": name, "error": {"message": each.message}}
            if isinstance(each, SlotwiseError)
            else {"name": name, "result": _sent(each)}
            for name, each in results.items()
        ]
    }


def _json(body: object) -> dict[str, Any]:
    return {"content": pydantic_core.to_json(body), "headers": {"Content-Type": "application/json"}}


def _path(which: Job | str) -> str:
    return f"/v1/jobs/{quote(which.id if isinstance(which, Job) else which, safe='')}"
