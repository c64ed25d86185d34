"""A call's input as tokens, through the model's own chat template."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NoReturn

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from replica.protocol import Call, CallError, Message
from replica.vocabulary import Vocabulary

# A noncharacter. It is put inside each control token that a message spells, and the prompt is tokenized in pieces
# cut there. Turning special tokens off would not do: llama.cpp still matches added ones such as `<tool_call>`.
_CUT = "\ufdd0"


class Prompter:
    def __init__(self, vocabulary: Vocabulary, template: str | None) -> None:
        self._vocabulary = vocabulary
        self._template = _compile(template) if template else None
        self._control = re.compile("|".join(map(re.escape, vocabulary.control_spellings)) or "(?!)")

    def tokens(self, call: Call) -> list[int]:
        """A raw prompt may spell control tokens, since its author does the template's job. A message may not."""
        text = call.prompt if call.prompt is not None else self._render([self._defuse(m) for m in call.messages])
        tokens = self._vocabulary.with_bos([t for piece in text.split(_CUT) for t in self._vocabulary.tokenize(piece)])
        if not tokens:
            raise CallError.of("bad_messages", "The prompt is empty.")
        return tokens

    def _defuse(self, message: Message) -> Message:
        content, found = message.content, 1
        while found:
            content, found = self._control.subn(lambda match: match[0][0] + _CUT + match[0][1:], content)
        return Message(role=message.role, content=content)

    def _render(self, messages: list[Message]) -> str:
        first = messages[0]
        if first.role != "system" or len(messages) == 1:
            return self._apply(messages)
        # Some templates refuse a system message, and some leave it out without a word.
        try:
            if first.content.strip() in (text := self._apply(messages)):
                return text
        except CallError:
            pass
        merged = Message(role=messages[1].role, content=f"{first.content}\n\n{messages[1].content}")
        return self._apply([merged, *messages[2:]])

    def _apply(self, messages: Sequence[Message]) -> str:
        if self._template is None:
            raise CallError.of("bad_messages", "The model has no chat template. Set `chat_template` for its replica.")
        try:
            return self._template.render(
                messages=[message.model_dump() for message in messages],
                add_generation_prompt=True,
                enable_thinking=False,
                tools=None,
                bos_token=self._vocabulary.spelling(self._vocabulary.bos),
                eos_token=self._vocabulary.spelling(self._vocabulary.eos),
            )
        except (jinja2.TemplateError, TypeError, ValueError) as error:
            raise CallError.of("bad_messages", f"The model's chat template refused the messages: {error}") from error


def _compile(template: str) -> jinja2.Template:
    """Compile in the environment that Hugging Face gives chat templates, which come from strangers."""
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.globals |= {"raise_exception": _refuse, "strftime_now": lambda form: datetime.now().strftime(form)}
    environment.filters["tojson"] = _to_json
    # `generation` blocks only mark text for training; an always-true block trims whitespace in the same way.
    template = re.sub(r"(\{%-?\s*)generation(\s*-?%\})", r"\1if true\2", template)
    return environment.from_string(re.sub(r"(\{%-?\s*)endgeneration(\s*-?%\})", r"\1endif\2", template))


def _refuse(message: str) -> NoReturn:
    raise jinja2.TemplateError(message)


def _to_json(value: object, ensure_ascii: bool = False, **options: Any) -> str:
    return json.dumps(value, ensure_ascii=ensure_ascii, **options)
