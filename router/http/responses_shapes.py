"""The bodies of OpenAI's Responses API, as far as a chat can stand for them."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field

from router.http.completions import Parameters, TokenCount
from router.http.context import validate
from router.http.openai_shapes import CachedTokens, ChatRequest, NamedSchema
from router.http.tools import Function

Status = Literal["in_progress", "completed", "incomplete"]


class InputText(BaseModel):
    type: Literal["input_text", "output_text"]
    text: str


Content = str | Annotated[list[InputText], Field(fail_fast=True)]


class InputMessage(BaseModel):
    type: Literal["message"] = "message"
    role: Literal["system", "developer", "user", "assistant"]
    content: Content


class CallItem(BaseModel):
    type: Literal["function_call"] = "function_call"
    id: str | None = None
    call_id: str
    name: str
    arguments: str
    status: Status | None = None


class CallResult(BaseModel):
    type: Literal["function_call_output"]
    call_id: str
    output: Content


class FunctionTool(Function):
    type: Literal["function"]


class ChosenFunction(BaseModel):
    type: Literal["function"]
    name: str


class SchemaText(NamedSchema):
    type: Literal["json_schema"]


class OtherText(BaseModel):
    type: Literal["text", "json_object"]


class TextOptions(Parameters):
    format: SchemaText | OtherText = Field(OtherText(type="text"), discriminator="type")


class ResponseRequest(Parameters):
    IDLE: ClassVar = {
        "background": (False,),
        "include": ([], ["reasoning.encrypted_content"]),
        "reasoning": ({}, {"effort": "none"}),
        "top_logprobs": (0,),
        "truncation": ("disabled",),
    }
    IGNORED = (*ChatRequest.IGNORED, "stream_options")

    input: str | Annotated[list[InputMessage | CallItem | CallResult], Field(max_length=2048, fail_fast=True)]
    instructions: str = ""
    model: str | None = None
    tools: list[FunctionTool] = Field([], max_length=128, fail_fast=True)
    tool_choice: Literal["auto", "required", "none"] | ChosenFunction = "auto"
    text: TextOptions = TextOptions()
    stream: bool = False
    temperature: float = 1
    top_p: float = 1
    max_output_tokens: TokenCount | None = None

    def chat(self) -> ChatRequest:
        """The chat request that asks the same."""
        form, choice = self.text.format, self.tool_choice
        fields = self.model_dump(include={"model", "stream", "temperature", "top_p"}) | {
            "messages": self._messages(),
            "tools": [{"type": "function", "function": tool} for tool in self.tools],
            "tool_choice": choice if isinstance(choice, str) else {"function": {"name": choice.name}},
            "response_format": {"type": form.type, "json_schema": form},
            "max_tokens": self.max_output_tokens,
        }
        return validate(ChatRequest, fields)

    def _messages(self) -> list[dict[str, Any]]:
        messages: list[dict[str, Any]] = [{"role": "system", "content": self.instructions}] if self.instructions else []
        for item in [InputMessage(role="user", content=self.input)] if isinstance(self.input, str) else self.input:
            if isinstance(item, InputMessage):
                messages.append({"role": item.role, "content": _text(item.content)})
            elif isinstance(item, CallResult):
                messages.append({"role": "tool", "tool_call_id": item.call_id, "content": _text(item.output)})
            else:
                if not messages or messages[-1]["role"] != "assistant":
                    messages.append({"role": "assistant"})
                call = {"id": item.call_id, "function": {"name": item.name, "arguments": item.arguments}}
                messages[-1].setdefault("tool_calls", []).append(call)
        return messages


def _text(content: Content) -> str:
    return content if isinstance(content, str) else "\n".join(part.text for part in content)


class OutputText(BaseModel):
    type: Literal["output_text"] = "output_text"
    text: str = ""
    annotations: list[object] = []


class OutputMessage(BaseModel):
    type: Literal["message"] = "message"
    id: str
    role: Literal["assistant"] = "assistant"
    content: list[OutputText] = []
    status: Status


class InputTokens(CachedTokens):
    cache_write_tokens: int = 0


class ResponseUsage(BaseModel):
    input_tokens: int
    input_tokens_details: InputTokens
    output_tokens: int
    output_tokens_details: dict[str, int] = {"reasoning_tokens": 0}
    total_tokens: int


class ModelResponse(BaseModel):
    id: str
    object: Literal["response"] = "response"
    created_at: int
    model: str
    status: Status = "in_progress"
    incomplete_details: dict[str, str] | None = None
    output: list[OutputMessage | CallItem] = []
    parallel_tool_calls: bool = False
    tool_choice: str | ChosenFunction
    tools: list[FunctionTool]
    usage: ResponseUsage | None = None
