"""`/v1/preview`: what a result's sources point into."""

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field

from extraction.reading.previews import Preview
from router.errors import RequestError
from router.http.context import CALLER, SERVICE, validate
from router.http.uploads import receive
from router.workers import tasks

routes = web.RouteTableDef()


class PreviewFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    page: int = Field(1, ge=1, lt=2**31)
    password: str | None = Field(None, repr=False)
    attachment: str | None = Field(None, description="In an email: the name that a source gives.")
    cells: bool = Field(False, description="Give a spreadsheet's cells, as JSON.")
    keep: bool = Field(False, description="Keep the file for further pages. Its id comes in X-Preview-Id.")
    kept: str | None = Field(None, description="That id, instead of the file.")


@routes.post("/v1/preview")
async def preview(request: web.Request) -> web.Response:
    service, caller = request.app[SERVICE], request[CALLER]
    with service.admission.admit():
        async with receive(request) as upload:
            fields = validate(PreviewFields, upload.fields if "kept" in upload.fields else upload.document_fields())
            if fields.kept is not None:
                if upload.received and upload.path.stat().st_size:
                    raise RequestError("bad_request", "Send either a file or `kept`.")
                upload.path.unlink(missing_ok=True)
                service.kept_files.lend(fields.kept, caller, upload.path)
            shown = await service.workers.run(
                tasks.preview, upload.path, fields.page, fields.password, fields.attachment, fields.cells
            )
            name = fields.kept or (service.kept_files.keep(upload.path, caller) if fields.keep else None)
    return web.Response(body=shown.body, headers=_headers(shown) | ({"X-Preview-Id": name} if name else {}))


@routes.delete("/v1/preview/{id}")
async def release(request: web.Request) -> web.Response:
    request.app[SERVICE].kept_files.release(request.match_info["id"], request[CALLER])
    return web.Response(status=204)


def _headers(shown: Preview) -> dict[str, str]:
    headers = {"Content-Type": shown.media_type}
    if shown.size:
        headers |= {"X-Page-Size": "{:.2f} {:.2f}".format(*shown.size), "X-Page-Count": str(shown.pages)}
    return headers
