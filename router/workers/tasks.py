"""What workers run. What is large comes back as bytes that the router never parses."""

import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from extraction import pipeline
from extraction.corrections.verdict import verify
from extraction.exports.formats import export_posted
from extraction.exports.options import ExportOptions
from extraction.ledger.formats import LedgerOptions, write_ledger
from extraction.ledger.posted import combine_posted
from extraction.options import Options
from extraction.reading import previews
from extraction.reading.archives import Archive, is_archive, unpack
from extraction.reading.files import file_type, unlock_file
from extraction.reading.page_runs import PageReader, PageRun
from extraction.reading.photo import bind_photos
from extraction.result import AuditStatus, Status
from extraction.schemas.pipeline import check_request
from extraction.steps import Answer, PagesLeft, Postponed, Questions, Step
from router.errors import RequestError

# The processor time after which a reader turns to no further page, so that others get their turn.
TURN_S = 1.0
# A ZIP may unpack to this many times the size of the largest upload.
UNPACKED_PER_UPLOAD = 10


@dataclass(frozen=True)
class Asked:
    calls: list[str]  # each a `Call` as JSON
    state: bytes


@dataclass(frozen=True)
class Finished:
    extraction: bytes  # an `Extraction` as JSON
    status: Status


@dataclass(frozen=True)
class PagesRead:
    pages: bytes  # pickled
    count: int
    # How many pages like these fit in a turn.
    pace: int
    reader: bytes  # a pickled `PageReader`, which knows the pictures that it has seen


@dataclass(frozen=True)
class Paged:
    """A document whose other pages are for `read_pages`, after which `assemble` takes `state`."""

    first: PagesRead
    page_count: int
    state: bytes


@dataclass(frozen=True)
class Unread:
    """A document that `read_whole` takes from `state`."""

    state: bytes


def begin(path: Path, options: Options, max_pages: int, context: int) -> Asked | Finished | Paged | Unread:
    match step := pipeline.begin(path, options, max_pages=max_pages, context=context, seconds=TURN_S):
        case PagesLeft():
            return Paged(_pack_run(step.first, step.reader), step.first.page_count, pickle.dumps(step.resume))
        case Postponed():
            return Unread(pickle.dumps(step.resume))
        case _:
            return _pack(step)


def read_pages(state: bytes, numbers: range) -> PagesRead:
    """As many of these pages as fit in a turn, and at least the first."""
    reader: PageReader = pickle.loads(state)
    return _pack_run(reader.read(numbers, seconds=TURN_S), reader)


def assemble(state: bytes, runs: Sequence[bytes]) -> Asked | Finished:
    return _pack(pickle.loads(state)([page for run in runs for page in pickle.loads(run)]))


def read_whole(state: bytes) -> Asked | Finished:
    return _pack(pickle.loads(state)())


def resume(state: bytes, answers: Sequence[Answer]) -> Asked | Finished:
    return _pack(pickle.loads(state)(answers))


def unpack_archive(path: Path, folder: Path, max_file_bytes: int, options: Options) -> Archive | None:
    """The files of a ZIP, or None if it is a document. A bad schema is refused once, and not for each file."""
    if not is_archive(path):
        return None
    if options.json_schema is not None:
        check_request(options)
    max_bytes = UNPACKED_PER_UPLOAD * max_file_bytes
    return unpack(path, folder, max_bytes=max_bytes, max_file_bytes=max_file_bytes, password=options.password)


def digest_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def make_storable(path: Path, options: Options) -> bytes:
    """Check a job's schema, and unlock its PDFs in place: the password is not kept. Returns the upload's digest."""
    digest = digest_of(path)
    if options.json_schema is not None:
        check_request(options)
    file_type(path)  # Refuses a type that is known not to be read.
    if options.password and (unlocked := unlock_file(path, options.password)):
        path.write_bytes(unlocked)
    return digest


def bind_pages(first: Path, others: Sequence[Path]) -> None:
    """Replace the photo `first` by a PDF of it and the `others`."""
    if any(file_type(path) != "picture" for path in (first, *others)):
        raise RequestError("bad_request", "Send one document in each request, or photos of its pages.")
    bind_photos([first, *others], bound := bound_path(first))
    bound.replace(first)


def bound_path(first: Path) -> Path:
    """Where `bind_pages` writes until it is done."""
    return first.with_suffix(".pdf")


def preview(path: Path, page: int, password: str | None, attachment: str | None, cells: bool) -> previews.Preview:
    try:
        return previews.preview(path, page, password, attachment, cells)
    except IndexError as error:
        raise RequestError("bad_request", str(error)) from None


def export_file(path: Path, wanted: ExportOptions) -> bytes:
    return export_posted(path.read_bytes(), wanted)


def combine_file(path: Path, wanted: LedgerOptions) -> bytes:
    return write_ledger(combine_posted(path.read_bytes()), wanted)


def verify_file(path: Path) -> tuple[bytes, AuditStatus]:
    return verify(path.read_bytes())


def _pack_run(run: PageRun, reader: PageReader) -> PagesRead:
    pace = int(len(run.pages) * TURN_S / max(run.seconds, 0.01))  # That clock ticks 100 times a second.
    return PagesRead(pickle.dumps(run.pages), len(run.pages), max(1, pace), pickle.dumps(reader))


def _pack(step: Step) -> Asked | Finished:
    if isinstance(step, Questions):
        return Asked([call.model_dump_json(exclude_defaults=True) for call in step.calls], pickle.dumps(step.resume))
    return Finished(step.model_dump_json().encode(), step.verification.status)
