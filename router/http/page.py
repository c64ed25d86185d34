"""The web page's files, and the route that converts a result."""

from pathlib import Path

from aiohttp import web

from extraction.exports.options import ExportOptions
from router.http.context import SERVICE, validate
from router.http.extract import headers_for
from router.http.uploads import receive
from router.workers import tasks

routes = web.RouteTableDef()

# A browser refuses a module of the wrong type, so this is not left to the host's table of types.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FILES = {path.name: path for path in (Path(__file__).parents[1] / "page").iterdir() if path.suffix in _MEDIA_TYPES}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@routes.get("/")
@routes.get("/static/{name}")
async def page_file(request: web.Request) -> web.FileResponse:
    if (path := _FILES.get(request.match_info.get("name", "index.html"))) is None:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers=_HEADERS | {"Content-Type": f"{_MEDIA_TYPES[path.suffix]}; charset=utf-8"})


@routes.post("/v1/export")
async def export_result(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    with service.admission.admit():
        async with receive(request, unpack=False) as upload:
            wanted = validate(ExportOptions, upload.document_fields())
            body = await service.workers.run(tasks.export_file, upload.path, wanted)
    return web.Response(body=body, headers=headers_for(wanted.format))
