"""A document and its fields out of a request, in any of three forms. The document goes to disk as it arrives."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Container
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from email.message import Message
from email.utils import collapse_rfc2231_value
from functools import partial
from pathlib import Path

import pydantic_core
from aiohttp import BodyPartReader, web

from extraction.category_names import MAX_CATEGORIES
from extraction.errors import ExtractionError
from extraction.reading.text import decode
from router.errors import RequestError
from router.http.context import SERVICE
from router.workers import tasks

Read = Callable[[], Awaitable[bytes]]

_CHUNK_BYTES = 2**16
_MAX_FIELDS = 32
_MAX_FIELDS_BYTES = 2**18
# The one field that may be given more than once.
_REPEATED = "categories"
# A JSON body beyond this is parsed by a worker.
_INLINE_JSON_BYTES = 2**18


@dataclass
class Upload:
    path: Path
    received: bool = False
    # Further `file` parts: the pages after the first, until they are bound into `path`.
    more_pages: list[Path] = field(default_factory=list)
    # As the client gave it: for display, never for a path.
    filename: str | None = None
    fields: dict[str, object] = field(default_factory=dict)

    def document_fields(self) -> dict[str, object]:
        """The fields, provided that a document came with them."""
        if not self.received:
            raise RequestError("bad_request", "The form has no `file` part.")
        return self.fields

    def add_field(self, name: str, value: object) -> None:
        if name in self.fields and name != _REPEATED:
            raise RequestError("bad_request", f"`{name[:100]}` is given twice.")
        if len(self.fields) == _MAX_FIELDS:
            raise RequestError("bad_request", f"There are more than {_MAX_FIELDS} fields.")
        # A form sends an input that was left empty.
        if value is None or value == "":
            return
        if name in self.fields:
            earlier = self.fields[name]
            value = [*earlier, value] if isinstance(earlier, list) else [earlier, value]
        self.fields[name] = value


@asynccontextmanager
async def receive(
    request: web.Request, *, only: Container[str] | None = None, unpack: bool = True
) -> AsyncIterator[Upload]:
    """The request's upload, which is erased on leaving.

    With `only`, fields and parts of other names are ignored. Without `unpack`, a JSON body is itself the document.
    """
    service = request.app[SERVICE]
    limits = service.settings.limits
    limit = int(limits.max_upload_mb * 2**20)
    if "password" in request.query:
        raise RequestError("bad_request", "`password` is not accepted in a query, which gets logged. Use a form field.")
    if (request.content_length or 0) > limit + _MAX_FIELDS_BYTES:
        raise _too_large(limit)
    upload = Upload(service.scratch / uuid.uuid4().hex)
    try:
        for name, value in request.query.items():
            if only is None or name in only:
                upload.add_field(name, value)
        async with arriving_within(limits.upload_timeout_s):
            if request.content_type == "multipart/form-data":
                await _receive_form(request, upload, limit, only)
            else:
                await _spool(partial(request.content.read, _CHUNK_BYTES), upload, limit)
        if upload.more_pages:
            await service.workers.run(tasks.bind_pages, upload.path, upload.more_pages)
        if unpack and request.content_type == "application/json":
            small = upload.path.stat().st_size <= _INLINE_JSON_BYTES
            fields = unpack_json(upload.path) if small else await service.workers.run(unpack_json, upload.path)
            for name, given in fields.items():
                upload.add_field(name, given)
        yield upload
    finally:
        for path in (upload.path, tasks.bound_path(upload.path), *upload.more_pages):
            path.unlink(missing_ok=True)


@asynccontextmanager
async def arriving_within(seconds: float) -> AsyncIterator[None]:
    """Bounds the reading of a body, so that a slow sender cannot keep its place for ever."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise RequestError("upload_timeout", f"The body took more than {seconds:g} s (`upload_timeout_s`).") from None


def unpack_json(path: Path) -> dict[str, object]:
    """Replace a JSON body by its `text`, and return its other fields."""
    try:
        fields = pydantic_core.from_json(decode(path.read_bytes()), allow_inf_nan=False)
    except (ValueError, ExtractionError) as error:
        raise RequestError("bad_request", f"The body is not valid JSON: {error}") from None
    if not isinstance(fields, dict) or not isinstance(text := fields.pop("text", None), str):
        raise RequestError("bad_request", "A JSON body is an object with the document as a string in `text`.")
    if len(pydantic_core.to_json(fields)) > _MAX_FIELDS_BYTES:
        raise _fields_too_large()
    # The byte order mark keeps a text that begins like a PDF from being taken for one.
    path.write_text(text, "utf-8-sig", newline="")
    return fields


async def _receive_form(request: web.Request, upload: Upload, limit: int, only: Container[str] | None) -> None:
    room, parts, repeats = _MAX_FIELDS_BYTES, 0, 0
    try:
        form = await request.multipart()
        while parts < _MAX_FIELDS:
            if (part := await form.next()) is None:
                return
            name, filename = _names(part.headers.get("Content-Disposition", ""))
            if not isinstance(part, BodyPartReader) or not name:
                raise ValueError("a part has no name")
            repeats += name == _REPEATED
            parts += name != _REPEATED or repeats > MAX_CATEGORIES
            if only is not None and name not in only:
                await part.release()
            elif name in ("file", "text"):
                await _receive_document(part, filename, upload, limit)
            else:
                value = b""
                while chunk := await part.read_chunk():
                    value += chunk
                    if (room := room - len(chunk)) < 0:
                        raise _fields_too_large()
                upload.add_field(name, decode(value))
    except (
        ValueError,
        AssertionError,
        RuntimeError,
        ExtractionError,
    ) as error:  # aiohttp's parser raises the first three.
        raise RequestError("bad_request", "The multipart form is malformed.") from error
    raise RequestError(
        "bad_request", f"The form has {_MAX_FIELDS} parts or more, beside up to {MAX_CATEGORIES} `categories`."
    )


def _names(disposition: str) -> tuple[str | None, str | None]:
    """A part's field name and file name. aiohttp gives up on some that browsers send, such as `a;b;c.pdf`."""
    header = Message()
    header["Content-Disposition"] = disposition.encode(errors="replace").decode()
    name = header.get_param("name", header="Content-Disposition")
    return collapse_rfc2231_value(name) if name else None, header.get_filename()


async def _receive_document(part: BodyPartReader, filename: str | None, upload: Upload, limit: int) -> None:
    """Spools `part` as the document, or as one more page of it.

    Empty parts are ignored: a form that offers both a file and a text also sends the one that was left empty.
    """
    if not (upload.received and upload.path.stat().st_size):
        upload.filename = filename
        await _spool(partial(part.read_chunk, _CHUNK_BYTES), upload, limit)
    else:
        upload.more_pages.append(page := upload.path.with_suffix(f".{len(upload.more_pages)}"))
        await _spool(partial(part.read_chunk, _CHUNK_BYTES), upload, limit)
        if not page.stat().st_size:
            upload.more_pages.pop().unlink()


async def _spool(read: Read, upload: Upload, limit: int) -> None:
    """Writes the body to the upload's last file. Each chunk lands in the page cache, so none holds up the loop."""
    upload.received = True
    *earlier, path = upload.path, *upload.more_pages
    room = limit - sum(page.stat().st_size for page in earlier)
    with path.open("wb") as file:
        while chunk := await read():
            if file.tell() + len(chunk) > room:
                raise _too_large(limit)
            file.write(chunk)


def _too_large(limit: int) -> RequestError:
    return RequestError("upload_too_large", f"The document is larger than {limit / 2**20:.3g} MB (`max_upload_mb`).")


def _fields_too_large() -> RequestError:
    return RequestError("upload_too_large", f"The fields beside the document exceed {_MAX_FIELDS_BYTES >> 10} KB.")
