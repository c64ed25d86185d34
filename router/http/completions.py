"""What the OpenAI and TGI routes share: a call out of a request, with a model name that may mean nothing."""

import json
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field, model_validator

from replica.protocol import MAX_SCHEMA_CHARS, Constraint
from router.errors import RequestError
from router.http.closed_objects import closed
from router.http.context import REQUEST_ID, SERVICE, validate
from router.http.uploads import arriving_within
from router.pool.dispatch import Ticket

M = TypeVar("M", bound=BaseModel)

Stops = Annotated[tuple[Annotated[str, Field(max_length=200)], ...], Field(max_length=16, fail_fast=True)]
Penalty = Annotated[float, Field(ge=-2, le=2)]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**64)]
TokenCount = Annotated[int, Field(ge=1, lt=2**31)]


class Parameters(BaseModel):
    """A parameter that would change the answer and is not supported is refused by name.

    Clients send every parameter that they know, so a null is the same as none, and so is an idle value.
    """

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, validate_by_name=True)

    # Parameters that are not supported, each with the values at which it does nothing.
    IDLE: ClassVar[dict[str, tuple[object, ...]]] = {}
    # Parameters that never change an answer.
    IGNORED: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _drop_idle(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        kept = {name: value for name, value in given.items() if value is not None and name not in cls.IGNORED}
        known = {field.alias or name for name, field in cls.model_fields.items()}
        for name in kept.keys() - known:
            if kept.pop(name) not in cls.IDLE.get(name, ()):
                raise RequestError("unsupported_parameter", f"`{name[:100]}` is not supported.", name[:100])
        return kept


async def read_body(request: web.Request, model: type[M]) -> M:
    async with arriving_within(request.app[SERVICE].settings.limits.upload_timeout_s):
        return validate(model, await request.read())


def ticket_for(request: web.Request, model: str | None) -> Ticket:
    """The request's ticket for `model`. A pool with one model answers to any name, since clients hard-code one."""
    service = request.app[SERVICE]
    return service.dispatcher.ticket(request[REQUEST_ID], model if len(service.fleet.models) > 1 else None)


def refuse_large(schemas: object) -> None:
    if len(json.dumps(schemas)) > MAX_SCHEMA_CHARS:
        raise RequestError("bad_constraint", f"A request's schemas may take {MAX_SCHEMA_CHARS >> 10} KB.")


def schema_constraint(schema: dict[str, Any]) -> Constraint:
    refuse_large(schema)
    return Constraint(kind="schema", text=json.dumps(closed(schema)))


class RegexGrammar(BaseModel):
    type: Literal["regex"]
    value: str

    def constraint(self) -> Constraint:
        return Constraint(kind="regex", text=self.value)
