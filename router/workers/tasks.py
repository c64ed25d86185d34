"""What workers run. What is large comes back as bytes that the router never parses."""

import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from extraction.exports.formats import Format, export
from extraction.options import Options
from extraction.pipeline import extract
from extraction.reading.files import file_type, render_page
from extraction.reading.pdf import unlock
from extraction.result import Status
from extraction.schemas.pipeline import check_request
from extraction.steps import Answer, Questions, Step
from router.errors import RequestError


@dataclass(frozen=True)
class Asked:
    calls: list[str]  # each a `Call` as JSON
    state: bytes


@dataclass(frozen=True)
class Finished:
    extraction: bytes  # an `Extraction` as JSON
    status: Status


def begin(path: Path, options: Options, max_pages: int, context: int) -> Asked | Finished:
    return _pack(extract(path, options, max_pages=max_pages, context=context))


def resume(state: bytes, answers: Sequence[Answer]) -> Asked | Finished:
    return _pack(pickle.loads(state)(answers))


def make_storable(path: Path, options: Options) -> bytes:
    """Check a job's schema, and unlock its PDF in place: the password is not kept. Returns the upload's digest."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").digest()
    if options.json_schema is not None:
        check_request(options)
    if file_type(path) == "pdf" and options.password:
        path.write_bytes(unlock(path, options.password))
    return digest


def preview(path: Path, page: int, password: str | None) -> bytes:
    try:
        return render_page(path, page, password, scale=2)
    except IndexError as error:
        raise RequestError("bad_request", str(error)) from None


def export_file(path: Path, form: Format, *, force: bool) -> bytes:
    return export(path.read_bytes(), form, force=force)


def _pack(step: Step) -> Asked | Finished:
    if isinstance(step, Questions):
        return Asked([call.model_dump_json(exclude_defaults=True) for call in step.calls], pickle.dumps(step.resume))
    return Finished(step.model_dump_json().encode(), step.verification.status)
