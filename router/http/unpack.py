"""`POST /v1/unpack`: the files of a ZIP, for a client that shows or reads each of them by itself."""

import asyncio
import secrets
from pathlib import Path

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field

from extraction.options import Options
from extraction.reading.archives import Archive
from router.http.archives import send, unpacked
from router.http.context import SERVICE, validate
from router.http.envelope import explain_error
from router.http.uploads import receive

routes = web.RouteTableDef()


class UnpackFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    password: str | None = Field(None, repr=False)


class ListedFile(BaseModel):
    name: str
    error: dict[str, str] | None = None


class Listing(BaseModel):
    files: list[ListedFile]
    ignored: list[str]


@routes.post("/v1/unpack")
async def unpack(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    with service.admission.admit():
        async with receive(request) as upload:
            fields = validate(UnpackFields, upload.document_fields())
            async with unpacked(service, upload.path, Options(password=fields.password)) as archive:
                return await _stream_form(request, archive) if archive else web.Response(status=204)


async def _stream_form(request: web.Request, archive: Archive) -> web.StreamResponse:
    """A form with the `listing`, and a part for each sound file that is named by its position there."""
    boundary = secrets.token_hex(16)
    response = web.StreamResponse(headers={"Content-Type": f"multipart/form-data; boundary={boundary}"})
    await response.prepare(request)

    async def send_part(naming: str, content: bytes) -> None:
        head = f"--{boundary}\r\nContent-Disposition: form-data; {naming}\r\n\r\n"
        await send(request, response, b"".join([head.encode(), content, b"\r\n"]))

    await send_part('name="listing"', _listing(archive).model_dump_json().encode())
    for at, member in enumerate(archive.members):
        if isinstance(member.content, Path):
            await send_part(f'name="{at}"; filename="{at}"', await asyncio.to_thread(member.content.read_bytes))
    await send(request, response, f"--{boundary}--\r\n".encode())
    return response


def _listing(archive: Archive) -> Listing:
    files = [ListedFile(name=member.name) for member in archive.members]
    for file, member in zip(files, archive.members, strict=True):
        if not isinstance(member.content, Path):
            error = explain_error(member.content)
            file.error = {"code": error.code, "message": error.message}
    return Listing(files=files, ignored=archive.litter)
