"""`POST /v1/extract`."""

from typing import Self

import pydantic_core
from aiohttp import web
from pydantic import Field, field_validator, model_validator

from extraction.exports.formats import MEDIA_TYPES, ending, export
from extraction.exports.options import ExportOptions, Format
from extraction.options import Options
from router.errors import RequestError
from router.http.archives import stream_results, unpacked
from router.http.context import REQUEST_ID, SERVICE, STATUS_HEADER, validate
from router.http.uploads import receive
from router.service.extractor import Result
from router.service.hints import parse_hints
from router.service.wiring import Service

routes = web.RouteTableDef()


class ExtractFields(Options, ExportOptions):
    model: str | None = Field(None, description="The default is the first replica's.")

    @field_validator("json_schema", mode="before")
    @classmethod
    def _parse_schema(cls, schema: object) -> object:
        """Forms and queries carry it as text."""
        try:
            return pydantic_core.from_json(schema, allow_inf_nan=False) if isinstance(schema, str) else schema
        except ValueError as error:
            raise RequestError("bad_schema", f"`schema` is not valid JSON: {error}") from None

    @field_validator("hints", mode="before")
    @classmethod
    def _parse_hints(cls, hints: object) -> object:
        return None if hints is None else parse_hints(hints)

    @model_validator(mode="after")
    def _check_format(self) -> Self:
        if self.json_schema is not None and self.format != "json":
            raise ValueError(f"`format={self.format}` is for statements; with a `schema` the result is JSON")
        return self

    @property
    def options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in Options.model_fields})

    @property
    def export(self) -> ExportOptions:
        return ExportOptions(**{name: getattr(self, name) for name in ExportOptions.model_fields})


@routes.post("/v1/extract")
async def extract(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    with service.admission.admit():
        async with receive(request) as upload:
            fields = validate(ExtractFields, upload.document_fields())
            ticket = service.dispatcher.ticket(request[REQUEST_ID], fields.model)
            async with unpacked(service, upload.path, fields.options) as archive:
                if archive and fields.format != "json":
                    message = "The results of a ZIP are JSON. Send that answer to /v1/combine for one file of them all."
                    raise RequestError("bad_request", message)
                if archive:
                    return await stream_results(request, archive, fields.options, fields.model)
            result = await service.extractor.extract(upload.path, fields.options, ticket)
        return await deliver(service, result, fields.export)


async def deliver(service: Service, result: Result, wanted: ExportOptions) -> web.Response:
    body = result.body
    if wanted.format != "json":
        body = await service.workers.run(export, body, wanted)
    return web.Response(body=body, headers={**headers_for(wanted.format), STATUS_HEADER: result.status})


def headers_for(form: Format, name: str = "statement") -> dict[str, str]:
    download = {} if form == "json" else {"Content-Disposition": f'attachment; filename="{name}.{ending(form)}"'}
    return {"Content-Type": MEDIA_TYPES[form], **download}
