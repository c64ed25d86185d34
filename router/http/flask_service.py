"""`POST /bank_pdf_to_json`: the route of the single-model Flask service, so that its clients work unchanged."""

import asyncio
import re
from itertools import count
from pathlib import Path, PureWindowsPath

from aiohttp import web

from extraction.exports.flask_service import flask_json
from router.errors import RequestError
from router.http.context import REQUEST_ID, SERVICE, STATUS_HEADER, errors_shaped_by, validate
from router.http.extract import ExtractFields
from router.http.uploads import receive

routes = web.RouteTableDef()

# The Flask service ignores fields that it does not know, and so does this route.
_HEEDED = ("file", "password", "date_order", "strategy", "words", "model")


@routes.post("/bank_pdf_to_json")
@errors_shaped_by(lambda error: {"error": error.message})
async def bank_pdf_to_json(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    if request.content_type != "multipart/form-data":
        raise RequestError("bad_request", "No file part")
    with service.admission.admit():
        async with receive(request, only=_HEEDED) as upload:
            if not upload.filename:
                raise RequestError("bad_request", "No file part" if upload.filename is None else "No selected file")
            fields = validate(ExtractFields, upload.fields)
            ticket = service.dispatcher.ticket(request[REQUEST_ID], fields.model)
            result = await service.extractor.extract(upload.path, fields.options, ticket)
        body = await service.workers.run(flask_json, result.body, service.settings.statements.flask_remark)
        if folder := service.settings.server.output_dir:
            await asyncio.to_thread(keep_copy, body, folder, upload.filename)
        return web.json_response(body=body, headers={STATUS_HEADER: result.status})


def keep_copy(body: bytes, folder: Path, filename: str) -> None:
    """Write `NAME_bank.json`, or `NAME-2_bank.json` and so on: never outside `folder`, and never over a file."""
    name = re.sub(r"[^\w.-]+", "_", PureWindowsPath(filename).stem).lstrip(".-")[:50] or "statement"
    folder.mkdir(parents=True, exist_ok=True)
    for attempt in count(1):
        path = folder / f"{name}{f'-{attempt}' if attempt > 1 else ''}_bank.json"
        try:
            with path.open("xb") as file:
                file.write(body)
            return
        except FileExistsError:
            continue
        except OSError:
            path.unlink(missing_ok=True)
            raise
