"""`POST /v1/chat/completions` and `GET /v1/models`, for OpenAI's clients."""

import asyncio
import json
import time

from aiohttp import web

from replica.protocol import Reply
from router.errors import RequestError, as_request_error
from router.http.completions import read_body, ticket_for
from router.http.context import SERVICE, errors_shaped_by, respond
from router.http.openai_shapes import (
    AssistantMessage,
    CachedTokens,
    ChatCompletion,
    ChatRequest,
    ChatUsage,
    Choice,
    FinishReason,
    ModelCard,
    ModelList,
    OpenAiError,
    OpenAiErrorDetail,
)
from router.pool.dispatch import Ticket

routes = web.RouteTableDef()

# A reader that takes nothing for this long is dropped, so that it does not keep a slot.
STALLED_READER_S = 30.0
_ERROR_TYPES = {401: "authentication_error", 429: "rate_limit_error"}
# The codes that OpenAI's clients act on.
_THEIR_CODES = {
    "prompt_too_long": "context_length_exceeded",
    "unknown_model": "model_not_found",
    "unauthorized": "invalid_api_key",
}


def _error(error: RequestError) -> dict[str, object]:
    kind = _ERROR_TYPES.get(error.status, "server_error" if error.status >= 500 else "invalid_request_error")
    code = _THEIR_CODES.get(error.code, error.code)
    detail = OpenAiErrorDetail(message=error.message, type=kind, param=error.field, code=code)
    return OpenAiError(error=detail).model_dump()


@routes.get("/v1/models")
@errors_shaped_by(_error)
async def models(request: web.Request) -> web.Response:
    return respond(ModelList(data=[ModelCard(id=name) for name in request.app[SERVICE].fleet.models]))


@routes.post("/v1/chat/completions")
@errors_shaped_by(_error, statuses={"prompt_too_long": 400})
async def chat_completions(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    with service.admission.admit():
        chat = await read_body(request, ChatRequest)
        ticket = ticket_for(request, chat.model)
        if chat.stream:
            return await _Stream(request, ticket).serve(chat)
        reply = await service.dispatcher.run(ticket, chat.call())
    choice = Choice(message=AssistantMessage(content=reply.text), finish_reason=_finish_reason(reply))
    return respond(
        ChatCompletion(
            id=_id(ticket), created=int(time.time()), model=ticket.model, choices=[choice], usage=_usage(reply)
        )
    )


class _Stream:
    """Server-sent events. Nothing is sent before the first text, so until then an error has its HTTP status."""

    def __init__(self, request: web.Request, ticket: Ticket) -> None:
        self._request = request
        self._ticket = ticket
        self._created = int(time.time())
        self._response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
        )

    async def serve(self, chat: ChatRequest) -> web.StreamResponse:
        try:
            reply = await self._request.app[SERVICE].dispatcher.run(self._ticket, chat.call(), self._text)
        except Exception as raised:
            if not self._response.prepared or (error := as_request_error(raised)) is None:
                raise
            await self._send(json.dumps(_error(error)))
            return self._response
        await self._choice({}, _finish_reason(reply))
        if chat.stream_options.include_usage:
            await self._chunk(choices=[], usage=_usage(reply).model_dump())
        await self._send("[DONE]")
        return self._response

    async def _text(self, text: str) -> None:
        await self._choice({"content": text})

    async def _choice(self, delta: dict[str, str], finish_reason: FinishReason | None = None) -> None:
        if not self._response.prepared:
            await self._response.prepare(self._request)
            delta = {"role": "assistant", "content": ""} | delta
        await self._chunk(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}])

    async def _chunk(self, **fields: object) -> None:
        head = {"id": _id(self._ticket), "object": "chat.completion.chunk", "created": self._created}
        await self._send(json.dumps({**head, "model": self._ticket.model, **fields}))

    async def _send(self, data: str) -> None:
        try:
            async with asyncio.timeout(STALLED_READER_S):
                await self._response.write(f"data: {data}\n\n".encode())
        except TimeoutError:
            if self._request.transport:
                self._request.transport.abort()
            raise ConnectionResetError("the client stopped reading") from None


def _id(ticket: Ticket) -> str:
    return f"chatcmpl-{ticket.request_id}"


def _finish_reason(reply: Reply) -> FinishReason:
    return "length" if reply.finish == "length" else "stop"


def _usage(reply: Reply) -> ChatUsage:
    usage = reply.usage
    return ChatUsage(
        prompt_tokens=usage.prompt_tokens,
        completion_tokens=usage.completion_tokens,
        total_tokens=usage.prompt_tokens + usage.completion_tokens,
        prompt_tokens_details=CachedTokens(cached_tokens=usage.cached_tokens),
    )
