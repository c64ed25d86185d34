"""`POST /v1/verify`."""

from aiohttp import web

from router.errors import RequestError
from router.http.context import SERVICE, STATUS_HEADER
from router.http.extract import headers_for
from router.http.uploads import receive
from router.workers import tasks

routes = web.RouteTableDef()


@routes.post("/v1/verify")
async def verify(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    with service.admission.admit():
        async with receive(request, unpack=False) as upload:
            if upload.document_fields():
                raise RequestError("bad_request", "This route takes a result and no other field.")
            body, status = await service.workers.run(tasks.verify_file, upload.path)
    return web.Response(body=body, headers={**headers_for("json"), STATUS_HEADER: status})
