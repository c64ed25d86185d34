"""What a replica is started with, what it is asked and what it answers.

A replica reads a `Launch` from standard input and, once it is ready, prints its address on standard output. It serves
`GET /info` and `POST /call`. The answer to a call is a line of JSON for each `Event`: any number of deltas if the
call streams, then one reply or one failure. Closing the connection cancels the call. It logs JSON lines on
standard error; a `critical` one is its last, and says why it is ending.
"""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

REQUEST_ID_HEADER = "X-Request-Id"
# Tokens computed in one step. A longer prompt is fed over several, so that it never stalls the other slots for long.
BATCH_TOKENS = 512
# Tokens that one slot may guess ahead in a step.
MAX_DRAFT = 12
MAX_SCHEMA_CHARS = 256 * 2**10
# For llguidance. With fixed separators the model cannot loop on whitespace, and all punctuation and keys are forced.
JSON_OPTIONS: dict[str, Any] = {
    "whitespace_flexible": False,
    "whitespace_pattern": None,
    "item_separator": ", ",
    "key_separator": ": ",
    "coerce_one_of": True,
}

KvType = Literal["f16", "q8_0", "q4_0"]

CallCode = Literal[
    # From a replica.
    "prompt_too_long",
    "bad_constraint",
    "bad_messages",
    "unfinished_output",
    "replica_full",
    # From the pool, on the way to one.
    "no_replica",
    "queue_timeout",
    "replica_crashed",
]


def most_outputs(slots: int) -> int:
    """The most rows of logits that one step can ask for: one for each slot, and one for each of its guesses."""
    return min(BATCH_TOKENS, slots * (1 + MAX_DRAFT))


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Launch(Frozen):
    """Everything a replica process needs. It arrives on standard input, where `ps` does not show the token."""

    name: str
    model_path: str
    slots: int
    context: int
    threads: int
    gpus: int = 0
    gpu_layers: int | None = None
    tensor_split: tuple[float, ...] | None = None
    kv_type: KvType = "f16"
    kv_unified: bool = True
    chat_template: str | None = None
    speculation: bool = True
    stall_s: float = 120
    socket: str | None = None
    host: str = "127.0.0.1"
    port: int = 0
    token: str | None = None
    # A child exits when its standard input closes, which is when its parent has gone.
    child: bool = False


class Counters(BaseModel):
    """Totals since the replica started."""

    steps: int = 0
    computed_tokens: int = 0
    drafted_tokens: int = 0
    accepted_tokens: int = 0
    decode_s: float = 0
    own_s: float = 0


class Info(Frozen):
    slots: int
    context: int
    busy: int = 0
    pid: int | None = None
    # What llama.cpp says it allocated, in MiB, by kind of buffer: "model", "KV", "RS", "compute", "output".
    memory_mib: dict[str, float] = {}
    # The same by llama.cpp's name for where a buffer is, such as "CUDA0" for the first of the replica's `gpus`.
    buffers_mib: dict[str, dict[str, float]] = {}
    counters: Counters = Counters()


class Message(Frozen):
    role: Literal["system", "user", "assistant"]
    content: str


class Constraint(Frozen):
    """`text` is a JSON Schema as JSON, a regular expression, or a grammar in llguidance's Lark dialect."""

    kind: Literal["schema", "regex", "grammar"]
    text: str


class Sampling(Frozen):
    """The defaults are greedy."""

    temperature: float = 0
    top_k: int = 0
    top_p: float = 1
    typical_p: float = 1
    repetition_penalty: float = 1
    frequency_penalty: float = 0
    presence_penalty: float = 0
    seed: int | None = None


class Call(Frozen):
    """One completion, of `messages` through the model's chat template or of a raw `prompt`."""

    messages: tuple[Message, ...] = ()
    prompt: str | None = None
    constraint: Constraint | None = None
    sampling: Sampling = Sampling()
    # A ceiling: the slot's context may end the output sooner.
    max_tokens: int | None = None
    stop: tuple[str, ...] = ()
    # Whether output that runs out of room is a reply that ends on "length", rather than an error.
    allow_unfinished: bool = False
    stream: bool = False
    # Instead of a constraint: the only answers allowed. The reply is the likeliest, with the probability of each.
    # Nothing is drawn, so `sampling` and `stop` do not apply.
    choices: tuple[str, ...] = ()
    # With `choices`: calls of one topic ask the same thing of different examples, with choices that correspond. The
    # router may so give one the `probabilities` of another, with no `text`.
    topic: str | None = None
    # Whether the reply is to have `chances`.
    weigh: bool = False
    # Whether deltas and the reply are to have `tokens`. Such deltas stop short of the last token, and hold back no
    # stop string.
    list_tokens: bool = False

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if bool(self.messages) == (self.prompt is not None):
            raise ValueError("a call has either messages or a prompt")
        return self

    @model_validator(mode="after")
    def _has_sound_choices(self) -> Self:
        if self.choices and (self.constraint or self.stream):
            raise ValueError("a call with choices has no constraint and does not stream")
        if len(set(self.choices)) < len(self.choices) or not all(map(str.strip, self.choices)):
            raise ValueError("choices differ from each other, and none is blank")
        return self


class Usage(Frozen):
    prompt_tokens: int = 0
    cached_tokens: int = 0
    completion_tokens: int = 0


class Token(Frozen):
    id: int
    # The whole characters that it adds to the output.
    text: str
    special: bool = False


class Delta(Frozen):
    event: Literal["delta"] = "delta"
    text: str
    tokens: tuple[Token, ...] = ()


class Reply(Frozen):
    event: Literal["reply"] = "reply"
    text: str
    finish: Literal["end", "stop", "length"] = "end"
    # With "stop": the stop string, which is not part of the text.
    stopped_by: str | None = None
    # For each of the call's `choices`, in their order. They add up to 1.
    probabilities: tuple[float, ...] = ()
    # For each token that was in doubt: its offset in `text`, and its probability among those that were allowed.
    chances: tuple[tuple[int, float], ...] = ()
    # All of the output, with its stop string or the token that ended it.
    tokens: tuple[Token, ...] = ()
    usage: Usage = Usage()

    def chance(self, start: int, end: int) -> float:
        """The probability of `text[start:end]`, given what comes before it."""
        return math.prod(chance for offset, chance in self.chances if start <= offset < end)


class Failure(Frozen):
    event: Literal["failure"] = "failure"
    code: CallCode
    message: str
    # With "prompt_too_long": the true size of the prompt, and of a slot.
    prompt_tokens: int | None = None
    context: int | None = None


Event = Delta | Reply | Failure
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])


class CallError(Exception):
    """A `Failure`, raised."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure

    def __str__(self) -> str:
        return self.failure.message

    @classmethod
    def of(cls, code: CallCode, message: str) -> Self:
        return cls(Failure(code=code, message=message))
