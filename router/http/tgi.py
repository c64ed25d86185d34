"""`POST /generate`, `/generate_stream` and `/`, for clients of Hugging Face's Text Generation Inference."""

import random
from typing import Annotated, Any, ClassVar, Literal

from aiohttp import web
from pydantic import BaseModel, Field, Json, RootModel

from replica.protocol import Call, Constraint, Delta, Reply, Sampling, Token
from router.errors import Code, RequestError
from router.http.completions import (
    Parameters,
    Penalty,
    RegexGrammar,
    Seed,
    Stops,
    TokenCount,
    read_body,
    schema_constraint,
    ticket_for,
)
from router.http.context import SERVICE, errors_shaped_by, respond
from router.http.event_stream import EventStream
from router.pool.dispatch import Ticket

routes = web.RouteTableDef()

FinishReason = Literal["eos_token", "stop_sequence", "length"]
_FINISH_REASONS: dict[str, FinishReason] = {"end": "eos_token", "stop": "stop_sequence", "length": "length"}


class JsonGrammar(BaseModel):
    type: Literal["json", "json_schema"]
    value: dict[str, Any] | Json[dict[str, Any]] = Field(
        description="A schema. With `json_schema` it may stand under `schema`, beside a `name`."
    )

    def constraint(self) -> Constraint:
        inner = self.value.get("schema") if self.type == "json_schema" else None
        return schema_constraint(inner if isinstance(inner, dict) else self.value)


class GenerateParameters(Parameters):
    IDLE: ClassVar = {
        "best_of": (1,),
        "watermark": (False,),
        "decoder_input_details": (False,),
        "top_n_tokens": (0,),
    }

    grammar: Annotated[JsonGrammar | RegexGrammar, Field(discriminator="type")] | None = None
    do_sample: bool = False
    temperature: float = Field(1, ge=0)
    top_k: int = Field(0, ge=0, lt=2**31)
    top_p: float = Field(1, gt=0, le=1)
    typical_p: float = Field(1, gt=0, le=1)
    repetition_penalty: float = Field(1, gt=0)
    frequency_penalty: Penalty = 0
    seed: Seed | None = None
    max_new_tokens: TokenCount | None = None
    stop: Stops = ()
    details: bool = True
    return_full_text: bool = False

    def sampling(self) -> Sampling:
        """The sampling settings: greedy unless `do_sample` is set or, as in TGI, a parameter reshapes the odds."""
        settings = Sampling(**self.model_dump(include=set(Sampling.model_fields)))
        if self.do_sample or (self.temperature, self.top_k, self.top_p, self.typical_p) != (1, 0, 1, 1):
            return settings.model_copy(update={"seed": random.getrandbits(53) if self.seed is None else self.seed})
        return settings.model_copy(update={"temperature": 0, "seed": None})


class GenerateRequest(Parameters):
    inputs: str = Field(min_length=1, description="The whole prompt: no chat template is applied.")
    parameters: GenerateParameters = GenerateParameters()
    model: str | None = None
    stream: bool = False

    def call(self, *, stream: bool) -> Call:
        parameters = self.parameters
        return Call(
            prompt=self.inputs,
            constraint=parameters.grammar.constraint() if parameters.grammar else None,
            sampling=parameters.sampling(),
            max_tokens=parameters.max_new_tokens,
            stop=parameters.stop,
            allow_unfinished=True,
            stream=stream,
            list_tokens=stream or parameters.details,
        )

    def generated_text(self, reply: Reply) -> str:
        # TGI leaves the stop sequence in the text.
        return (self.inputs if self.parameters.return_full_text else "") + reply.text + (reply.stopped_by or "")


class GeneratedToken(Token):
    logprob: None = Field(None, description="Always null: tokens that a grammar forces have no probability.")


class Details(BaseModel):
    finish_reason: FinishReason
    generated_tokens: int
    input_length: int
    seed: int | None
    prefill: list[object] = Field([], description="Always empty.")
    tokens: list[GeneratedToken]


class Generated(BaseModel):
    generated_text: str
    details: Details | None


class GeneratedList(RootModel[list[Generated]]):
    """A list of one."""


class TgiError(BaseModel):
    error: str
    error_type: str


def _error(error: RequestError) -> dict[str, object]:
    kind = "overloaded" if error.status == 429 else "generation" if error.status >= 500 else "validation"
    return TgiError(error=error.message, error_type=kind).model_dump()


_INVALID: tuple[Code, ...] = (
    "bad_request",
    "bad_constraint",
    "bad_messages",
    "unsupported_parameter",
    "prompt_too_long",
)


@routes.post("/")
@routes.post("/generate")
@routes.post("/generate_stream")
@errors_shaped_by(_error, statuses=dict.fromkeys(_INVALID, 422))
async def generate(request: web.Request) -> web.StreamResponse:
    service = request.app[SERVICE]
    with service.admission.admit():
        body = await read_body(request, GenerateRequest)
        ticket = ticket_for(request, body.model)
        call = body.call(stream=body.stream or request.path == "/generate_stream")
        if call.stream:
            return await _stream(request, ticket, body, call)
        reply = await service.dispatcher.run(ticket, call)
    details = _details(call, reply) if body.parameters.details else None
    generated = Generated(generated_text=body.generated_text(reply), details=details)
    return respond(GeneratedList([generated]) if request.path == "/" else generated)


async def _stream(request: web.Request, ticket: Ticket, body: GenerateRequest, call: Call) -> web.StreamResponse:
    """An event for each token. The last has the whole text and the details too."""
    events, sent = EventStream(request), 0

    async def send(token: Token, text: str | None = None, details: object = None) -> None:
        nonlocal sent
        sent += 1
        shown = GeneratedToken(**dict(token)).model_dump()
        await events.send({"index": sent, "token": shown, "generated_text": text, "details": details})

    async def forward(delta: Delta) -> None:
        for token in delta.tokens:
            await send(token)

    async with events.ending_on_error(_error):
        reply = await request.app[SERVICE].dispatcher.run(ticket, call, forward)
        # A grammar that admits only the empty text ends without a token.
        *others, last = reply.tokens[sent:] or [Token(id=0, text="", special=True)]
        for token in others:
            await send(token)
        details = _details(call, reply).model_dump(exclude={"prefill", "tokens"})
        await send(last, body.generated_text(reply), details if body.parameters.details else None)
    return events.response


def _details(call: Call, reply: Reply) -> Details:
    return Details(
        finish_reason=_FINISH_REASONS[reply.finish],
        generated_tokens=len(reply.tokens) or reply.usage.completion_tokens,
        input_length=reply.usage.prompt_tokens,
        seed=call.sampling.seed,
        tokens=[GeneratedToken(**dict(token)) for token in reply.tokens],
    )
