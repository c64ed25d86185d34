"""`POST /v1/responses`: a chat in the form of OpenAI's Responses API. Nothing is stored."""

import time
from itertools import count

from aiohttp import web
from pydantic_core import to_jsonable_python

from replica.protocol import Delta, Reply
from router.errors import RequestError
from router.http.completions import read_body, ticket_for
from router.http.context import SERVICE, errors_shaped_by, respond
from router.http.event_stream import EventStream
from router.http.openai import openai_error
from router.http.responses_shapes import (
    CallItem,
    InputTokens,
    ModelResponse,
    OutputMessage,
    OutputText,
    ResponseRequest,
    ResponseUsage,
)
from router.http.tools import AnswerReader, new_call_id

routes = web.RouteTableDef()


@routes.post("/v1/responses")
@errors_shaped_by(openai_error, statuses={"prompt_too_long": 400})
async def responses(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    with service.admission.admit():
        body = await read_body(request, ResponseRequest)
        chat, ticket, events = body.chat(), ticket_for(request, body.model), EventStream(request)
        response = ModelResponse(
            id=f"resp_{ticket.request_id}",
            created_at=int(time.time()),
            model=ticket.model,
            tool_choice=body.tool_choice,
            tools=body.tools,
        )
        writer = _Writer(response, AnswerReader(chat.offered), events if body.stream else None)
        async with events.ending_on_error(writer.error_event):
            reply = await service.dispatcher.run(ticket, chat.call(), writer.add)
            if not body.stream:
                await writer.add(Delta(text=reply.text))
            await writer.finish(reply)
    return events.response if body.stream else respond(response)


class _Writer:
    """Fills in a response with its one item, a message or a call, and tells `events` of each step."""

    def __init__(self, response: ModelResponse, reader: AnswerReader, events: EventStream | None) -> None:
        self._response = response
        self._reader = reader
        self._events = events
        self._numbers = count()
        self._item_id = f"item_{response.id}"

    async def add(self, delta: Delta) -> None:
        if text := self._reader.read(delta.text):
            await self._extend(text)

    async def finish(self, reply: Reply) -> None:
        await self._extend(self._reader.rest(whole=reply.finish == "end"))
        response, item, usage = self._response, self._response.output[0], reply.usage
        if isinstance(item, CallItem):
            await self._tell("function_call_arguments.done", name=item.name, arguments=item.arguments)
        else:
            await self._tell("output_text.done", content_index=0, text=item.content[0].text, logprobs=[])
            await self._tell("content_part.done", content_index=0, part=item.content[0])
        response.status = item.status = "incomplete" if reply.finish == "length" else "completed"
        response.incomplete_details = {"reason": "max_output_tokens"} if reply.finish == "length" else None
        response.usage = ResponseUsage(
            input_tokens=usage.prompt_tokens,
            input_tokens_details=InputTokens(cached_tokens=usage.cached_tokens),
            output_tokens=usage.completion_tokens,
            total_tokens=usage.prompt_tokens + usage.completion_tokens,
        )
        await self._tell("output_item.done", item=item)
        await self._send(response.status, response=response)

    def error_event(self, error: RequestError) -> dict[str, object]:
        head = {"type": "error", "sequence_number": next(self._numbers), "code": error.code, "message": error.message}
        return head | openai_error(error)

    async def _extend(self, text: str) -> None:
        item = self._response.output[0] if self._response.output else await self._open()
        if text and isinstance(item, CallItem):
            item.arguments += text
            await self._tell("function_call_arguments.delta", delta=text)
        elif text and isinstance(item, OutputMessage):
            item.content[0].text += text
            await self._tell("output_text.delta", content_index=0, delta=text, logprobs=[])

    async def _open(self) -> OutputMessage | CallItem:
        await self._send("created", response=self._response)
        item: OutputMessage | CallItem = OutputMessage(id=self._item_id, status="in_progress")
        if name := self._reader.called:
            item = CallItem(id=self._item_id, call_id=new_call_id(), name=name, arguments="", status="in_progress")
        self._response.output.append(item)
        await self._tell("output_item.added", item=item)
        if isinstance(item, OutputMessage):
            item.content.append(OutputText())
            await self._tell("content_part.added", content_index=0, part=item.content[0])
        return item

    async def _tell(self, kind: str, **fields: object) -> None:
        """Sends an event about the item."""
        await self._send(kind, item_id=self._item_id, output_index=0, **fields)

    async def _send(self, kind: str, **fields: object) -> None:
        if self._events:
            head = {"type": f"response.{kind}", "sequence_number": next(self._numbers)}
            await self._events.send(head | to_jsonable_python(fields))
