"""An upload that is a ZIP: its files on disk, and an answer with a result or an error for each."""

import asyncio
import json
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from extraction.options import Options
from extraction.reading.archives import Archive, Member, starts_like_zip
from router.http.context import REQUEST_ID, SERVICE
from router.http.envelope import explain_error
from router.service.admission import QueueFull
from router.service.wiring import Service
from router.workers import tasks


@asynccontextmanager
async def unpacked(service: Service, upload: Path, options: Options) -> AsyncIterator[Archive | None]:
    """The files of the ZIP, which are erased on leaving. None if the upload is a document."""
    if not starts_like_zip(upload):
        yield None
        return
    (folder := upload.with_suffix(".files")).mkdir()
    try:
        limit = int(service.settings.limits.max_upload_mb * 2**20)
        yield await service.workers.run(tasks.unpack_archive, upload, folder, limit, options)
    finally:
        await asyncio.shield(asyncio.to_thread(_erase, folder))


async def stream_results(
    request: web.Request, archive: Archive, options: Options, model: str | None
) -> web.StreamResponse:
    """One JSON object, sent as its results come. Files are read one at a time, since the request holds one place."""
    response = web.StreamResponse(headers={"Content-Type": "application/json; charset=utf-8"})
    await response.prepare(request)
    await send(request, response, b'{"ignored":%s,"results":[' % json.dumps(archive.litter).encode())
    for at, member in enumerate(archive.members):
        outcome = await _outcome(request, member, options, model)
        await send(
            request, response, b'%s{"name":%s,%s}' % (b"," * bool(at), json.dumps(member.name).encode(), outcome)
        )
    await send(request, response, b"]}")
    return response


async def _outcome(request: web.Request, member: Member, options: Options, model: str | None) -> bytes:
    """The file's `result` or `error`, as a field of a JSON object."""
    service = request.app[SERVICE]
    while True:
        try:
            ticket = service.dispatcher.ticket(request[REQUEST_ID], model)
            return b'"result":' + (await service.extractor.extract(member.path(), options, ticket)).body
        except QueueFull as full:
            await asyncio.sleep(full.retry_after_s)
        except Exception as raised:
            error = explain_error(raised)
            return b'"error":' + json.dumps({"code": error.code, "message": error.message}).encode()


async def send(request: web.Request, response: web.StreamResponse, text: bytes) -> None:
    """A client that stops reading is dropped, so that it does not keep its place for ever."""
    try:
        async with asyncio.timeout(request.app[SERVICE].settings.limits.upload_timeout_s):
            await response.write(text)
    except TimeoutError:
        if request.transport:
            request.transport.abort()
        raise ConnectionResetError from None


def _erase(folder: Path) -> None:
    """It is moved first, so that a worker that is still unpacking can add no file to it."""
    shutil.rmtree(folder.rename(folder.with_suffix(".erased")), ignore_errors=True)
