"""The bodies of OpenAI's chat API, as far as it is served."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field

from replica.protocol import Call, Constraint, Message, Sampling
from router.http.completions import Parameters, Penalty, Seed, Stops, TokenCount, schema_constraint

FinishReason = Literal["stop", "length"]


class TextPart(BaseModel):
    type: Literal["text"]
    text: str


class ChatMessage(Parameters):
    IDLE: ClassVar = {"tool_calls": ([],)}
    # A client may send back the message that it received, with what its library added.
    IGNORED = ("annotations", "parsed", "refusal")

    role: Literal["system", "developer", "user", "assistant"]
    content: str | Annotated[list[TextPart], Field(fail_fast=True)]

    def plain(self) -> Message:
        text = self.content if isinstance(self.content, str) else "\n".join(part.text for part in self.content)
        return Message(role="system" if self.role == "developer" else self.role, content=text)


class NamedSchema(BaseModel):
    json_schema: dict[str, Any] = Field(alias="schema")


class SchemaFormat(BaseModel):
    type: Literal["json_schema"]
    json_schema: NamedSchema


class ObjectFormat(BaseModel):
    type: Literal["json_object"]
    json_schema: dict[str, Any] = Field({"type": "object"}, alias="schema", description="As llama-cpp-python takes it.")


class TextFormat(BaseModel):
    type: Literal["text"]


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(Parameters):
    IDLE: ClassVar = {
        "n": (1,),
        "logprobs": (False,),
        "top_logprobs": (0,),
        "logit_bias": ({},),
        "tools": ([],),
        "functions": ([],),
        "tool_choice": ("none", "auto"),
        "function_call": ("none", "auto"),
        "modalities": (["text"],),
        "reasoning_effort": ("none",),
        "min_p": (0,),
    }
    IGNORED = (
        "metadata",
        "parallel_tool_calls",
        "prediction",
        "prompt_cache_key",
        "prompt_cache_retention",
        "safety_identifier",
        "service_tier",
        "store",
        "user",
    )

    messages: list[ChatMessage] = Field(min_length=1, max_length=2048, fail_fast=True)
    model: str | None = None
    response_format: Annotated[SchemaFormat | ObjectFormat | TextFormat, Field(discriminator="type")] | None = None
    stream: bool = False
    stream_options: StreamOptions = StreamOptions()
    stop: Annotated[str, Field(max_length=200)] | Stops = ()
    seed: Seed | None = None
    temperature: float = Field(1, ge=0, le=2)
    top_p: float = Field(1, ge=0, le=1)
    top_k: int = Field(0, ge=-1, lt=2**31)
    frequency_penalty: Penalty = 0
    presence_penalty: Penalty = 0
    typical_p: float = Field(1, gt=0, le=1)
    repetition_penalty: float = Field(1, gt=0)
    max_tokens: TokenCount | None = None
    max_completion_tokens: TokenCount | None = None

    def call(self) -> Call:
        return Call(
            messages=tuple(message.plain() for message in self.messages),
            constraint=self._constraint(),
            sampling=Sampling(**self.model_dump(include=set(Sampling.model_fields))),
            max_tokens=self.max_completion_tokens or self.max_tokens,
            stop=(self.stop,) if isinstance(self.stop, str) else self.stop,
            allow_unfinished=True,
            stream=self.stream,
        )

    def _constraint(self) -> Constraint | None:
        match self.response_format:
            case SchemaFormat(json_schema=named):
                return schema_constraint(named.json_schema)
            case ObjectFormat(json_schema=schema):
                return schema_constraint(schema)
        return None


class CachedTokens(BaseModel):
    cached_tokens: int


class ChatUsage(BaseModel):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    prompt_tokens_details: CachedTokens


class AssistantMessage(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str


class Choice(BaseModel):
    index: int = 0
    message: AssistantMessage
    finish_reason: FinishReason


class ChatCompletion(BaseModel):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: ChatUsage


class ModelCard(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "slotwise"


class ModelList(BaseModel):
    object: Literal["list"] = "list"
    data: list[ModelCard]


class OpenAiErrorDetail(BaseModel):
    message: str
    type: str
    param: str | None
    code: str


class OpenAiError(BaseModel):
    error: OpenAiErrorDetail
