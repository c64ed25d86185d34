"""What surrounds every route: a request id, errors as JSON, and a line in the log."""

import asyncio
import re
import time
import uuid

import structlog
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from aiohttp.typedefs import Handler
from pydantic import BaseModel

from replica.protocol import REQUEST_ID_HEADER
from router.errors import RequestError, as_request_error
from router.http.context import CALLER, ERROR_SHAPES, REQUEST_ID, SERVICE, respond
from router.service.admission import QueueFull

log = structlog.get_logger()

# Polled all day, so they are logged only when they fail.
_QUIET = ("/health", "/ready", "/status", "/metrics")
_CLIENT_LEFT = 499  # as nginx logs it


class ErrorDetail(BaseModel):
    code: str
    message: str
    request_id: str


class ErrorBody(BaseModel):
    error: ErrorDetail


@web.middleware
async def envelope(request: web.Request, handler: Handler) -> web.StreamResponse:
    given = request.headers.get(REQUEST_ID_HEADER, "")
    request[REQUEST_ID] = given if re.fullmatch(r"[\w.:-]{1,64}", given, re.ASCII) else uuid.uuid4().hex[:16]
    started, status, code = time.perf_counter(), _CLIENT_LEFT, None
    with structlog.contextvars.bound_contextvars(request_id=request[REQUEST_ID]):
        try:
            response = await handler(request)
            status = response.status
        except ConnectionError:
            raise asyncio.CancelledError from None
        except Exception as raised:
            error = explain_error(raised)
            response = _refusal(request, error, raised)
            status, code = response.status, error.code
            if isinstance(error, QueueFull):
                response.headers["Retry-After"] = str(error.retry_after_s)
            del error  # Through its traceback it would keep this frame, and the request, until a collection.
        finally:
            # The route's pattern, not the path or query, which are the client's text.
            route = resource.canonical if (resource := request.match_info.route.resource) else "unknown"
            seconds, metrics = time.perf_counter() - started, request.app[SERVICE].metrics
            metrics.requests.labels(route, status).inc()
            metrics.latency.labels(route).observe(seconds)
            # Refusals of a full queue are only counted: they come in floods.
            if (route not in _QUIET or code) and code != "queue_full":
                facts = {"method": request.method, "route": route, "status": status, "ms": round(seconds * 1000)}
                log.info("request", **facts, error=code, key=request.get(CALLER) or None)
    # For the page: a browser logs each error status as a fault, even one that is expected and handled.
    if code and request.headers.get("Prefer") == "status-in-header":
        response.headers.update({"X-Status": str(response.status), "Cache-Control": "no-store"})
        response.set_status(200)
    if request.app[SERVICE].draining:
        response.force_close()
    return response


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers[REQUEST_ID_HEADER] = request.get(REQUEST_ID, "")
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if response.status in (429, 503):
        response.headers.setdefault("Retry-After", "1" if response.status == 429 else "5")


def explain_error(raised: Exception) -> RequestError:
    """What the sender is told of `raised`. A bug is logged."""
    match raised:
        case web.HTTPNotFound():
            return RequestError("not_found", "There is no such route.")
        case web.HTTPMethodNotAllowed():
            return RequestError("method_not_allowed", f"This route takes {', '.join(sorted(raised.allowed_methods))}.")
        case web.HTTPRequestEntityTooLarge():
            return RequestError("upload_too_large", raised.text or "The body is too large.")
        case HttpProcessingError() | web.RequestPayloadError():
            return RequestError("bad_request", "The body is malformed, or not encoded as its headers say.")
    if error := as_request_error(raised):
        return error
    log.error("unexpected error", exc_info=raised)
    return RequestError("internal_error", "Something went wrong in the server. Its log has this request's id.")


def _refusal(request: web.Request, error: RequestError, raised: Exception) -> web.Response:
    if refuse := ERROR_SHAPES.get(request.match_info.handler):
        return refuse(error)
    detail = ErrorDetail(code=error.code, message=error.message, request_id=request[REQUEST_ID])
    response = respond(ErrorBody(error=detail), error.status)
    if isinstance(raised, web.HTTPMethodNotAllowed):
        response.headers["Allow"] = raised.headers["Allow"]
    return response
