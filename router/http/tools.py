"""Tool calls for any model: described in the prompt, held to a grammar, and read back from the answer.

A call is written `{"tool": "weather", "arguments": {"city": "Oslo"}}`, so the chat template need know nothing of tools.
"""

import json
import re
import uuid
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from replica.protocol import JSON_OPTIONS, Constraint
from router.http.closed_objects import closed, subschemas
from router.http.completions import refuse_large

_FORM = '{"tool": NAME, "arguments": {...}}'
_MUST_CALL = f"Answer with a call of one of these tools, as JSON: {_FORM}"
_MAY_CALL = (
    f"You can use these tools. To call one, answer with only this JSON: {_FORM}\n"
    "You will then get its result. If you need no tool, or have the results that you need, answer in plain text."
)
# An answer that is no call may not start like one, however a model would dress it up.
_PLAIN_TEXT = r'/(?s:.+)/ & ~/(\s|``|<tool_call|<think|\{\s|\{"tool")(?s:.*)/'
_JSON_PIECE = re.compile(r'"(?:\\.|[^"\\])*"|[:,] |\{')
_LOOKAROUND = re.compile(r"\(\?<?[=!]")


class Function(BaseModel):
    name: str = Field(max_length=256, pattern=r"^[^\x00-\x1f\x7f]+$")
    description: str | None = None
    parameters: dict[str, Any] | None = None
    strict: bool | None = Field(None, description="Whether to refuse parameters that a grammar cannot wholly enforce.")

    @property
    def opening(self) -> str:
        """How a call of this function is written, up to its arguments."""
        return _opening(self.name)

    def described(self) -> str:
        # Not as one JSON object, whose `name` a small model copies into an argument of that name.
        schema = json.dumps(self.parameters or {}, ensure_ascii=False)
        return "\n".join(filter(None, [f"Tool: {self.name}", self.description, f"Schema of its arguments: {schema}"]))

    def arguments_rule(self) -> str:
        """The grammar of its arguments, in llguidance's Lark dialect."""
        schema = closed({"type": "object"} | (self.parameters or {"properties": {}}))
        if not self.strict:
            for node in subschemas(schema):
                if _LOOKAROUND.search(str(node.get("pattern"))):
                    del node["pattern"]
        return _json_rule(schema, lenient=not self.strict)


class Tool(BaseModel):
    type: Literal["function"]
    function: Function


class FunctionName(BaseModel):
    name: str


class NamedTool(BaseModel):
    type: Literal["function"] = "function"
    function: FunctionName


class FunctionCall(FunctionName):
    arguments: str


class SentFunctionCall(FunctionName):
    arguments: str | dict[str, Any] = "{}"

    @property
    def _arguments_text(self) -> str:
        arguments = self.arguments or "{}"
        return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)

    def written(self) -> str:
        """The call as the model would have written it."""
        return _opening(self.name) + self._arguments_text + "}"

    def told(self, result: str) -> str:
        """The call and its result, as they are told to the model."""
        return f"You called the tool {self.name} with {self._arguments_text}. Its result:\n{result}"


class SentToolCall(BaseModel):
    id: str | None = None
    function: SentFunctionCall


def new_call_id() -> str:
    return f"call_{uuid.uuid4().hex[:24]}"


class ToolCall(BaseModel):
    id: str = Field(default_factory=new_call_id)
    type: Literal["function"] = "function"
    function: FunctionCall


def tool_instructions(functions: Sequence[Function], *, required: bool) -> str:
    return "\n\n".join([_MUST_CALL if required else _MAY_CALL, *(function.described() for function in functions)])


def tool_constraint(functions: Sequence[Function], *, required: bool, otherwise: Constraint | None) -> Constraint:
    """The grammar of one call or, unless one is `required`, of an answer within `otherwise`."""
    refuse_large([function.parameters for function in functions])
    rules = {}
    for number, function in enumerate(functions):
        # The lexer takes the longest match and never goes back. So beside a schema, an opening is cut where JSON is;
        # beside plain text it is one piece.
        pieces = _JSON_PIECE.findall(function.opening) if otherwise else [function.opening]
        opening = " ".join(json.dumps(piece, ensure_ascii=False) for piece in pieces)
        rules[f"call_{number}"] = f'{opening} {function.arguments_rule()} "}}"'
    if not required:
        if otherwise:
            rules["answer"] = _json_rule(_unlike_a_call(json.loads(otherwise.text)), lenient=False)
        else:
            rules["TEXT"] = _PLAIN_TEXT
    lines = [f"start: {' | '.join(rules)}", *(f"{name}: {rule}" for name, rule in rules.items())]
    return Constraint(kind="grammar", text="\n".join(lines))


class AnswerReader:
    """Tells a call from plain text as an answer arrives, and holds back what could still be either."""

    def __init__(self, functions: Sequence[Function]) -> None:
        # The name of the function, once the answer has turned out to be a call.
        self.called: str | None = None
        self._names = {function.opening: function.name for function in functions}
        self._held = ""

    def read(self, text: str) -> str:
        """What `text` adds to the content or, if a function is `called`, to its arguments."""
        text, self._held = self._held + text, ""
        if opening := next(filter(text.startswith, self._names), None):
            self.called, text = self._names[opening], text.removeprefix(opening)
        elif any(opening.startswith(text) for opening in self._names):
            self._held = text
            return ""
        self._names = {}
        if self.called and text.endswith("}"):
            # It may be the brace that ends the call, which is no part of the arguments.
            text, self._held = text[:-1], "}"
        return text

    def rest(self, *, whole: bool) -> str:
        """What was held back and belongs to the answer, which has ended `whole` or was cut."""
        is_kept = not whole if self.called else whole
        return self._held if is_kept else ""


def _opening(name: str) -> str:
    return f'{{"tool": {json.dumps(name, ensure_ascii=False)}, "arguments": '


def _unlike_a_call(schema: dict[str, Any]) -> dict[str, Any]:
    """`schema` without the key `tool` unless it lists that: an open object would admit a call with wrong arguments."""
    if schema.get("type") == "object" and isinstance(listed := schema.get("properties", {}), dict):
        return schema | {"properties": listed | {"tool": listed.get("tool", False)}}
    return schema


def _json_rule(schema: dict[str, Any], *, lenient: bool) -> str:
    return "%json " + json.dumps(schema | {"x-guidance": JSON_OPTIONS | {"lenient": lenient}})
