"""`POST /v1/chat/completions`, `POST /v1/completions` and `GET /v1/models`, for OpenAI's clients."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from aiohttp import web

from replica.protocol import Call, Delta, Reply
from router.errors import RequestError
from router.http.completions import read_body, ticket_for
from router.http.context import SERVICE, errors_shaped_by, respond
from router.http.event_stream import EventStream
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
    OpenAiRequest,
    PromptChoice,
    PromptCompletion,
    PromptRequest,
)
from router.http.tools import AnswerReader, FunctionCall, ToolCall
from router.pool.dispatch import Ticket

routes = web.RouteTableDef()

_ERROR_TYPES = {401: "authentication_error", 429: "rate_limit_error"}
# The codes that OpenAI's clients act on.
_THEIR_CODES = {
    "prompt_too_long": "context_length_exceeded",
    "unknown_model": "model_not_found",
    "unauthorized": "invalid_api_key",
}


def openai_error(error: RequestError) -> dict[str, object]:
    kind = _ERROR_TYPES.get(error.status, "server_error" if error.status >= 500 else "invalid_request_error")
    code = _THEIR_CODES.get(error.code, error.code)
    detail = OpenAiErrorDetail(message=error.message, type=kind, param=error.field, code=code)
    return OpenAiError(error=detail).model_dump()


@routes.get("/v1/models")
@errors_shaped_by(openai_error)
async def models(request: web.Request) -> web.Response:
    return respond(ModelList(data=[ModelCard(id=name) for name in request.app[SERVICE].fleet.models]))


@routes.post("/v1/chat/completions")
@errors_shaped_by(openai_error, statuses={"prompt_too_long": 400})
async def chat_completions(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    with service.admission.admit():
        chat = await read_body(request, ChatRequest)
        ticket, call, reader = ticket_for(request, chat.model), chat.call(), AnswerReader(chat.offered)
        if chat.stream:
            stream = _ChatStream(request, ticket, reader)
            async with stream.events.ending_on_error(openai_error):
                reply = await service.dispatcher.run(ticket, call, stream.add)
                await stream.finish(reply)
                await stream.close(chat, [reply])
            return stream.events.response
        reply = await service.dispatcher.run(ticket, call)
    text = reader.read(reply.text) + reader.rest(whole=reply.finish == "end")
    if reader.called:
        tool_call = ToolCall(function=FunctionCall(name=reader.called, arguments=text))
        message = AssistantMessage(content=None, tool_calls=[tool_call])
    else:
        message = AssistantMessage(content=text)
    choice = Choice(message=message, finish_reason=_finish_reason(reply, reader.called))
    return respond(ChatCompletion(**_head("chatcmpl", ticket), choices=[choice], usage=_usage([reply])))


@routes.post("/v1/completions")
@errors_shaped_by(openai_error, statuses={"prompt_too_long": 400})
async def completions(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    with service.admission.admit():
        body = await read_body(request, PromptRequest)
        ticket = ticket_for(request, body.model)
        stream = _Chunks(request, ticket, "cmpl", "text_completion")

        async def send(index: int, delta: Delta, finish_reason: FinishReason | None = None) -> None:
            await stream.send([PromptChoice(index=index, text=delta.text, finish_reason=finish_reason).model_dump()])

        async def complete(index: int, call: Call) -> Reply:
            reply = await service.dispatcher.run(ticket, call, partial(send, index))
            if body.stream:
                await send(index, Delta(text=""), _finish_reason(reply))
            return reply

        async with stream.events.ending_on_error(openai_error):
            try:
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(complete(index, call)) for index, call in enumerate(body.calls())]
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
            replies = [task.result() for task in tasks]
            if body.stream:
                await stream.close(body, replies)
    if body.stream:
        return stream.events.response
    choices = [
        PromptChoice(index=index, text=reply.text, finish_reason=_finish_reason(reply))
        for index, reply in enumerate(replies)
    ]
    return respond(PromptCompletion(**_head("cmpl", ticket), choices=choices, usage=_usage(replies)))


class _Chunks:
    """The events of one streamed completion."""

    def __init__(self, request: web.Request, ticket: Ticket, prefix: str, kind: str) -> None:
        self.events = EventStream(request)
        self._ticket = ticket
        self._head = _head(prefix, ticket) | {"object": kind}

    async def send(self, choices: list[dict[str, Any]], **fields: object) -> None:
        await self.events.send(self._head | {"model": self._ticket.model, "choices": choices, **fields})

    async def close(self, body: OpenAiRequest, replies: Sequence[Reply]) -> None:
        if body.stream_options.include_usage:
            await self.send([], usage=_usage(replies).model_dump())
        await self.events.send("[DONE]")


class _ChatStream(_Chunks):
    def __init__(self, request: web.Request, ticket: Ticket, reader: AnswerReader) -> None:
        super().__init__(request, ticket, "chatcmpl", "chat.completion.chunk")
        self._reader = reader

    async def add(self, delta: Delta) -> None:
        await self._text(self._reader.read(delta.text))

    async def finish(self, reply: Reply) -> None:
        await self._text(self._reader.rest(whole=reply.finish == "end"))
        await self._choice({}, _finish_reason(reply, self._reader.called))

    async def _text(self, text: str) -> None:
        name = self._reader.called
        if name and not self.events.response.prepared:
            opened = ToolCall(function=FunctionCall(name=name, arguments=""))
            await self._choice({"content": None, "tool_calls": [{"index": 0, **opened.model_dump()}]})
        if text:
            arguments = {"index": 0, "function": {"arguments": text}}
            await self._choice({"tool_calls": [arguments]} if name else {"content": text})

    async def _choice(self, delta: dict[str, object], finish_reason: FinishReason | None = None) -> None:
        if not self.events.response.prepared:
            delta = {"role": "assistant", "content": "", **delta}
        await self.send([{"index": 0, "delta": delta, "finish_reason": finish_reason}])


def _head(prefix: str, ticket: Ticket) -> dict[str, Any]:
    return {"id": f"{prefix}-{ticket.request_id}", "created": int(time.time()), "model": ticket.model}


def _finish_reason(reply: Reply, called: str | None = None) -> FinishReason:
    if reply.finish == "length":
        return "length"
    return "tool_calls" if called and reply.finish == "end" else "stop"


def _usage(replies: Sequence[Reply]) -> ChatUsage:
    prompt_tokens = sum(reply.usage.prompt_tokens for reply in replies)
    completion_tokens = sum(reply.usage.completion_tokens for reply in replies)
    return ChatUsage(
        prompt_tokens=prompt_tokens,
        completion_tokens=completion_tokens,
        total_tokens=prompt_tokens + completion_tokens,
        prompt_tokens_details=CachedTokens(cached_tokens=sum(reply.usage.cached_tokens for reply in replies)),
    )
