"""The bodies of OpenAI's chat and completion APIs, as far as they are served."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AliasChoices, BaseModel, Field, Json, model_validator

from replica.protocol import Call, Constraint, Message, Sampling
from router.errors import RequestError
from router.http.completions import Parameters, Penalty, RegexGrammar, Seed, Stops, TokenCount, schema_constraint
from router.http.tools import (
    Function,
    NamedTool,
    SentFunctionCall,
    SentToolCall,
    Tool,
    ToolCall,
    tool_constraint,
    tool_instructions,
)

FinishReason = Literal["stop", "length", "tool_calls"]
# OpenAI's default for a prompt's `max_tokens`.
_SHORT_COMPLETION = 16


class TextPart(BaseModel):
    type: Literal["text"]
    text: str


class ChatMessage(Parameters):
    # A client may send back the message that it received, with what its library added.
    IGNORED = ("annotations", "name", "parsed", "refusal")

    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | Annotated[list[TextPart], Field(fail_fast=True)] = ""
    tool_calls: list[SentToolCall] = Field([], fail_fast=True)
    tool_call_id: str | None = None

    @model_validator(mode="after")
    def _suits_its_role(self) -> Self:
        if self.role != "assistant" and (self.tool_calls or "content" not in self.model_fields_set):
            raise ValueError("only the assistant's messages may have `tool_calls`, or lack `content`")
        return self

    def plain(self, called: dict[str | None, SentFunctionCall], *, with_calls: bool) -> Message:
        """The message as text, in a role that every template knows. `called` has the earlier calls by their ids."""
        text = self.content if isinstance(self.content, str) else "\n".join(part.text for part in self.content)
        if self.role == "tool":
            if self.tool_call_id not in called:
                raise RequestError("bad_messages", "A tool's `tool_call_id` is that of no earlier call.", "messages")
            return Message(role="user", content=called[self.tool_call_id].told(text))
        text = "\n".join(filter(None, [text, *(call.function.written() for call in self.tool_calls if with_calls)]))
        return Message(role="system" if self.role == "developer" else self.role, content=text)


class NamedSchema(BaseModel):
    json_schema: dict[str, Any] = Field(alias="schema")


class SchemaFormat(BaseModel):
    type: Literal["json_schema"]
    json_schema: NamedSchema

    def constraint(self) -> Constraint:
        return schema_constraint(self.json_schema.json_schema)


class ObjectFormat(BaseModel):
    type: Literal["json_object", "json"]
    json_schema: dict[str, Any] | Json[dict[str, Any]] = Field(
        {"type": "object"},
        validation_alias=AliasChoices("schema", "value"),
        description="As llama-cpp-python takes it. TGI's clients call it `value`.",
    )

    def constraint(self) -> Constraint:
        return schema_constraint(self.json_schema)


class TextFormat(BaseModel):
    type: Literal["text"]

    def constraint(self) -> None:
        return None


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class OpenAiRequest(Parameters):
    """What a chat and a prompt have in common."""

    IDLE: ClassVar = {"n": (1,), "logit_bias": ({},), "min_p": (0,)}
    IGNORED: ClassVar[tuple[str, ...]] = ("user",)

    model: str | None = None
    response_format: SchemaFormat | ObjectFormat | RegexGrammar | TextFormat = Field(
        TextFormat(type="text"), discriminator="type"
    )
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

    def _call(self, **fields: Any) -> Call:
        return Call(
            sampling=Sampling(**self.model_dump(include=set(Sampling.model_fields))),
            stop=(self.stop,) if isinstance(self.stop, str) else self.stop,
            allow_unfinished=True,
            stream=self.stream,
            **fields,
        )


class PromptRequest(OpenAiRequest):
    IDLE: ClassVar = OpenAiRequest.IDLE | {"best_of": (1,), "echo": (False,), "suffix": ("",)}

    prompt: str | Annotated[list[str], Field(min_length=1, max_length=64, fail_fast=True)] = Field(
        description="The whole prompt, or several: no chat template is applied."
    )

    def calls(self) -> list[Call]:
        constraint = self.response_format.constraint()
        max_tokens = self.max_tokens or (None if constraint else _SHORT_COMPLETION)
        prompts = [self.prompt] if isinstance(self.prompt, str) else self.prompt
        return [self._call(prompt=prompt, constraint=constraint, max_tokens=max_tokens) for prompt in prompts]


class ChatRequest(OpenAiRequest):
    IDLE: ClassVar = OpenAiRequest.IDLE | {
        "logprobs": (False,),
        "top_logprobs": (0,),
        "functions": ([],),
        "function_call": ("none", "auto"),
        "modalities": (["text"],),
        "reasoning_effort": ("none",),
    }
    IGNORED = (
        *OpenAiRequest.IGNORED,
        "metadata",
        "parallel_tool_calls",
        "prediction",
        "prompt_cache_key",
        "prompt_cache_retention",
        "safety_identifier",
        "service_tier",
        "store",
    )

    messages: list[ChatMessage] = Field(min_length=1, max_length=2048, fail_fast=True)
    tools: list[Tool] = Field([], max_length=128, fail_fast=True)
    tool_choice: Literal["auto", "required", "none"] | NamedTool = "auto"
    max_completion_tokens: TokenCount | None = None

    @model_validator(mode="after")
    def _has_sound_tools(self) -> Self:
        if len({tool.function.name for tool in self.tools}) < len(self.tools):
            raise RequestError("bad_request", "Two of the `tools` have the same name.", "tools")
        if self.tool_choice not in ("auto", "none") and not self.offered:
            raise RequestError("bad_request", "`tool_choice` asks for a tool that is not in `tools`.", "tool_choice")
        if self.offered and self.tool_choice == "auto" and isinstance(self.response_format, RegexGrammar):
            raise RequestError("unsupported_parameter", "A regex cannot be combined with `tools`.", "response_format")
        return self

    @property
    def offered(self) -> list[Function]:
        """The functions that the model may call."""
        if isinstance(self.tool_choice, NamedTool):
            return [tool.function for tool in self.tools if tool.function.name == self.tool_choice.function.name]
        return [] if self.tool_choice == "none" else [tool.function for tool in self.tools]

    def call(self) -> Call:
        messages, constraint = self._conversation(), self.response_format.constraint()
        if functions := self.offered:
            required = self.tool_choice != "auto"
            constraint = tool_constraint(functions, required=required, otherwise=constraint)
            after_rules = next((at for at, each in enumerate(messages) if each.role != "system"), len(messages))
            messages.insert(
                after_rules, Message(role="system", content=tool_instructions(functions, required=required))
            )
        max_tokens = self.max_completion_tokens or self.max_tokens
        return self._call(messages=messages, constraint=constraint, max_tokens=max_tokens)

    def _conversation(self) -> list[Message]:
        """The messages as text. Tools' results share one turn, since some templates insist that roles alternate."""
        roles = [message.role for message in self.messages]
        # A small model that sees its own call makes it again. So where it may now answer in text, the calls since the
        # last question appear only in their results.
        shown = len(roles)
        if roles[-1] == "tool" and self.tool_choice in ("auto", "none"):
            shown = max((at for at, role in enumerate(roles) if role == "user"), default=0)
        turns: list[list[Message]] = []
        called: dict[str | None, SentFunctionCall] = {}
        for at, message in enumerate(self.messages):
            called |= {call.id: call.function for call in message.tool_calls}
            plain = message.plain(called, with_calls=at < shown)
            if turns and plain.role == turns[-1][0].role == "user" and "tool" in roles[at - 1 : at + 1]:
                turns[-1].append(plain)
            elif plain.content or not message.tool_calls:
                turns.append([plain])
        return [Message(role=turn[0].role, content="\n\n".join(each.content for each in turn)) for turn in turns]


class CachedTokens(BaseModel):
    cached_tokens: int


class ChatUsage(BaseModel):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int
    prompt_tokens_details: CachedTokens


class AssistantMessage(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str | None
    tool_calls: list[ToolCall] | None = None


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


class PromptChoice(BaseModel):
    index: int
    text: str
    logprobs: None = None
    finish_reason: FinishReason | None


class PromptCompletion(BaseModel):
    id: str
    object: Literal["text_completion"] = "text_completion"
    created: int
    model: str
    choices: list[PromptChoice]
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
