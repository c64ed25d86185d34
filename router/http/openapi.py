"""`GET /openapi.json`, generated from the models that the routes validate and answer with."""

import json
from dataclasses import dataclass, field
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, RootModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from extraction.corrections.posted import PostedResult
from extraction.exports.formats import MEDIA_TYPES
from extraction.exports.options import ExportOptions
from extraction.ledger.formats import LedgerOptions
from extraction.ledger.overview import Overview
from extraction.ledger.posted import PostedResults
from extraction.result import AuditedVerification, Extraction, Statement
from router.http.access import is_public
from router.http.caller import Caller
from router.http.envelope import ErrorBody
from router.http.extract import ExtractFields
from router.http.jobs import ArchiveJobs, JobError, JobList, JobQuery, JobView
from router.http.monitoring import Alive, StatusQuery
from router.http.openai_shapes import (
    ChatCompletion,
    ChatRequest,
    ModelList,
    OpenAiError,
    PromptCompletion,
    PromptRequest,
)
from router.http.preview import PreviewFields
from router.http.responses_shapes import ModelResponse, ResponseRequest
from router.http.tgi import Generated, GeneratedList, GenerateRequest, TgiError
from router.http.unpack import UnpackFields
from router.service.extractor import Effort
from router.service.status import ServiceStatus

routes = web.RouteTableDef()

JSON, FORM, EVENTS = "application/json", "multipart/form-data", "text/event-stream"
Schema = dict[str, Any]
# By media type: a model, or None for a body that is not JSON.
Content = dict[str, type[BaseModel] | None]


class ExtractText(ExtractFields):
    text: str


class ExtractForm(ExtractFields):
    file: bytes = Field(description="A document of any type that is read. Repeat it for photos of pages.")
    json_schema: str | None = Field(None, alias="schema", description="A JSON Schema, as JSON.")  # type: ignore[assignment]
    hints: str | None = Field(None, description="`Hints`, as JSON.")  # type: ignore[assignment]
    categories: str | None = Field(  # type: ignore[assignment]
        None, description="A JSON array, a name on each line, or names with commas. Or repeat it, with a name in each."
    )


class ExtractResult(Effort, Extraction):
    data: Statement | Any = Field(description="A statement, or a value that fits the request's schema.")


class FileResult(BaseModel):
    name: str = Field(description="Its path in the ZIP.")
    result: ExtractResult | None = None
    error: JobError | None = None


class ArchiveResults(BaseModel):
    """The answer to a ZIP."""

    results: list[FileResult]
    ignored: list[str] = Field(description="What macOS, Windows and Office keep for themselves.")


class ExtractAnswer(RootModel[ExtractResult | ArchiveResults]):
    """A result or, for a ZIP, one for each file."""


class JobsAnswer(RootModel[JobView | ArchiveJobs]):
    """A job or, for a ZIP, one for each file."""


class JobWithResult(JobView):
    result: ExtractResult | None


class VerifyResult(BaseModel):
    """The result that was sent, with only its `verification` replaced."""

    model_config = ConfigDict(extra="allow")

    data: Statement
    verification: AuditedVerification


class UnpackForm(UnpackFields):
    file: bytes


class PreviewForm(PreviewFields):
    file: bytes | None = None


class FlaskForm(BaseModel):
    file: bytes


class FlaskResult(BaseModel):
    Data: list[dict[str, str | float | None]]


class FlaskError(BaseModel):
    error: str


@dataclass(frozen=True)
class Operation:
    summary: str
    answers: dict[int, Content]
    takes: Content = field(default_factory=dict)
    query: type[BaseModel] | None = None
    error: type[BaseModel] = ErrorBody


_DOCUMENT: Content = {FORM: ExtractForm, JSON: ExtractText, "application/pdf": None, "text/plain": None}
_EXPORTS: Content = {media.partition(";")[0]: None for media in MEDIA_TYPES.values()}

OPERATIONS = {
    ("post", "/v1/extract"): Operation(
        "Extract a document. With a raw body, the form's fields go in the query.",
        {200: _EXPORTS | {JSON: ExtractAnswer}},
        _DOCUMENT,
    ),
    ("post", "/v1/jobs"): Operation(
        "Store an extraction for later. An Idempotency-Key header makes a retry safe.",
        {202: {JSON: JobsAnswer}},
        _DOCUMENT,
    ),
    ("get", "/v1/jobs"): Operation("Your jobs, newest first.", {200: {JSON: JobList}}, query=JobQuery),
    ("get", "/v1/jobs/{id}"): Operation(
        "A job, or its result as an export.", {200: _EXPORTS | {JSON: JobWithResult}}, query=ExportOptions
    ),
    ("delete", "/v1/jobs/{id}"): Operation("Cancel and erase a job.", {200: {JSON: JobView}}),
    ("post", "/v1/verify"): Operation(
        "Check a statement's result again, after any edits.", {200: {JSON: VerifyResult}}, {JSON: PostedResult}
    ),
    ("post", "/v1/export"): Operation(
        "A statement's result, checked again, in another format.", {200: _EXPORTS}, {JSON: PostedResult}, ExportOptions
    ),
    ("post", "/v1/combine"): Operation(
        "Statements' results, checked again, as one ledger.",
        {200: _EXPORTS | {JSON: Overview}},
        {JSON: PostedResults},
        LedgerOptions,
    ),
    ("post", "/v1/unpack"): Operation(
        "The files of a ZIP, as a form. Anything else gets no content.",
        {200: {FORM: None}, 204: {}},
        {FORM: UnpackForm},
    ),
    ("get", "/v1/caller"): Operation("Whose key was sent.", {200: {JSON: Caller}}),
    ("post", "/v1/preview"): Operation(
        "A page as a picture, or the text or the cells that sources point into.",
        {200: {"image/png": None, "text/plain": None, JSON: None}},
        {FORM: PreviewForm},
    ),
    ("delete", "/v1/preview/{id}"): Operation("Erase a file that is kept for previews.", {204: {}}),
    ("post", "/bank_pdf_to_json"): Operation(
        "Read a statement as the Flask service did.", {200: {JSON: FlaskResult}}, {FORM: FlaskForm}, error=FlaskError
    ),
    ("post", "/v1/chat/completions"): Operation(
        "OpenAI's chat completion.",
        {200: {JSON: ChatCompletion, EVENTS: None}},
        {JSON: ChatRequest},
        error=OpenAiError,
    ),
    ("post", "/v1/completions"): Operation(
        "OpenAI's completion of a prompt.",
        {200: {JSON: PromptCompletion, EVENTS: None}},
        {JSON: PromptRequest},
        error=OpenAiError,
    ),
    ("post", "/v1/responses"): Operation(
        "OpenAI's response, which is not stored.",
        {200: {JSON: ModelResponse, EVENTS: None}},
        {JSON: ResponseRequest},
        error=OpenAiError,
    ),
    ("get", "/v1/models"): Operation("The models, the default first.", {200: {JSON: ModelList}}, error=OpenAiError),
    ("post", "/generate"): Operation(
        "TGI's completion.", {200: {JSON: Generated, EVENTS: None}}, {JSON: GenerateRequest}, error=TgiError
    ),
    ("post", "/generate_stream"): Operation(
        "TGI's completion, token by token.", {200: {EVENTS: None}}, {JSON: GenerateRequest}, error=TgiError
    ),
    ("post", "/"): Operation(
        "TGI's completion, as huggingface_hub asks for it.",
        {200: {JSON: GeneratedList, EVENTS: None}},
        {JSON: GenerateRequest},
        error=TgiError,
    ),
    ("get", "/status"): Operation(
        "Slots, queue, readers, replicas and GPUs.",
        {200: {JSON: ServiceStatus}, 503: {JSON: ServiceStatus}},
        query=StatusQuery,
    ),
    ("get", "/health"): Operation("Whether the service answers.", {200: {JSON: Alive}}),
    ("get", "/ready"): Operation("Whether a replica is ready.", {200: {JSON: Alive}}),
    ("get", "/metrics"): Operation("Prometheus metrics.", {200: {"text/plain": None}}),
}


@routes.get("/openapi.json")
async def openapi(_: web.Request) -> web.Response:
    return web.json_response(text=_description())


@cache
def _description() -> str:
    used: list[tuple[type[BaseModel], JsonSchemaMode]] = []
    for operation in OPERATIONS.values():
        used += [(model, "validation") for model in operation.takes.values() if model]
        answers = [operation.error, *(model for content in operation.answers.values() for model in content.values())]
        used += [(model, "serialization") for model in answers if model]
    references, definitions = models_json_schema(list(dict.fromkeys(used)), ref_template="#/components/schemas/{model}")

    def content(models: Content, mode: JsonSchemaMode) -> Schema:
        return {media: {"schema": references[model, mode]} if model else {} for media, model in models.items()}

    paths: dict[str, Schema] = {}
    for (method, path), operation in OPERATIONS.items():
        answers_by_status: list[tuple[int | str, Content]] = [
            *operation.answers.items(),
            ("default", {JSON: operation.error}),
        ]
        described = paths.setdefault(path, {})[method] = {
            "summary": operation.summary,
            "parameters": _parameters(path, operation.query),
            "responses": {
                status: {"description": _meaning(status), "content": content(models, "serialization")}
                for status, models in answers_by_status
            },
            # The empty requirement is a service without keys.
            "security": [] if is_public(method, path) else [{"key": []}, {}],
        }
        if operation.takes:
            described["requestBody"] = {"required": True, "content": content(operation.takes, "validation")}
    components = {"schemas": definitions["$defs"], "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}}
    info = {"title": "slotwise", "version": version("slotwise")}
    return json.dumps({"openapi": "3.1.0", "info": info, "paths": paths, "components": components})


def _meaning(status: int | str) -> str:
    return HTTPStatus(status).phrase if isinstance(status, int) else "An error."


def _parameters(path: str, query: type[BaseModel] | None) -> list[Schema]:
    in_query = query.model_json_schema()["properties"] if query else {}
    return [
        *({"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in _names_in(path)),
        *({"name": name, "in": "query", "schema": schema} for name, schema in in_query.items()),
    ]


def _names_in(path: str) -> list[str]:
    return [part[1:-1] for part in path.split("/") if part.startswith("{")]
