"""`POST /v1/combine`."""

from aiohttp import web

from extraction.ledger.formats import LedgerOptions
from router.http.context import SERVICE, validate
from router.http.extract import headers_for
from router.http.uploads import receive
from router.workers import tasks

routes = web.RouteTableDef()


@routes.post("/v1/combine")
async def combine(request: web.Request) -> web.Response:
    service = request.app[SERVICE]
    with service.admission.admit():
        async with receive(request, unpack=False) as upload:
            wanted = validate(LedgerOptions, upload.document_fields())
            body = await service.workers.run(tasks.combine_file, upload.path, wanted)
    return web.Response(body=body, headers=headers_for(wanted.format, "ledger"))
