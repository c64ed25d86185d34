"""A stand-in model that knows the right answers, and must get each of them through the real grammar."""

import json
import pickle
import re
from dataclasses import dataclass, field

from llguidance import LLMatcher, LLTokenizer

from extraction.options import Options
from extraction.reading.text import read_text
from extraction.schemas.pipeline import check_request, extract_schema
from extraction.steps import Questions
from replica.protocol import Failure, Reply

BYTES = LLTokenizer("byte")
UNSTATED = ("the bank account number", "the delivery date")


def admits(call, text):
    if call.choices:
        return text in call.choices
    compile_ = LLMatcher.grammar_from_lark if call.constraint.kind == "grammar" else LLMatcher.grammar_from_json_schema
    matcher = LLMatcher(BYTES, compile_(call.constraint.text), log_level=0)
    assert not matcher.is_error(), matcher.get_error()
    return matcher.consume_tokens(list(text.encode())) and matcher.is_accepting()


def written(value):
    return json.dumps(value, ensure_ascii=False)


def record(**properties):
    """A schema that requires each property. A string stands for a type or a format."""
    short = {name: {"type": "string", "format": name} for name in ("date", "time", "date-time")}
    schemas = {name: short.get(s, {"type": s}) if isinstance(s, str) else s for name, s in properties.items()}
    return {"type": "object", "properties": schemas, "required": list(schemas)}


def array(item):
    return {"type": "array", "items": item}


def begin(document, schema, context=4096, **options):
    options = Options(schema=schema, **options)
    check_request(options)
    document = read_text(document.encode(), 1000) if isinstance(document, str) else document
    return extract_schema(document, options, context)


def value_calls(document, schema, **options):
    """The calls that ask for values, once each has been said to be there."""
    step = begin(document, schema, **options)
    return step.resume([Reader({}).answer(call) for call in step.calls]).calls if step.calls[0].choices else step.calls


@dataclass
class Reader:
    """`answers` has, by target, a value or a function of the lines shown. For a list, of those from one line on."""

    answers: dict
    # In characters.
    longest_prompt: int = 10**9
    longest_reply: int = 10**9
    unstated: tuple = ()
    calls: list = field(default_factory=list)

    def extract(self, document, schema, context=4096, **options):
        step = begin(document, schema, context, **options)
        while isinstance(step, Questions):
            step = pickle.loads(pickle.dumps(step.resume))([self.answer(call) for call in step.calls])
        return step

    def answer(self, call):
        self.calls.append(call)
        if (size := sum(len(message.content) for message in call.messages)) > self.longest_prompt:
            return Failure(code="prompt_too_long", message="", prompt_tokens=size, context=self.longest_prompt)
        if call.choices:
            chosen = self.choose(call)
            assert chosen in call.choices, f"{chosen} is not among {call.choices}"
            return Reply(text=chosen, probabilities=[choice == chosen for choice in call.choices])
        text = self.reply(call)
        if len(text) > self.longest_reply:
            return Failure(code="unfinished_output", message="")
        assert admits(call, text), f"the grammar refuses {text}"
        return Reply(text=text)

    def choose(self, call):
        """Every value is said to be stated, except the controls' and those that are `unstated`."""
        question = call.messages[-1].content.rpartition("\n\n")[2]
        if call.choices != ("Yes", "No"):
            return self.reply(call)
        return "No" if any(words in question for words in (*UNSTATED, *self.unstated)) else "Yes"

    def reply(self, call):
        shown, _, question = call.messages[-1].content.rpartition("\n\n")
        name = json.loads(re.search(r'"[^"]*"', question)[0])
        answer = self.answers.get(name)
        if question.startswith("Find") and "a list, each" in question.partition("\n")[0]:
            lines = shown.partition("Document:\n")[2].split("\n")
            items = [item for at in range(len(lines)) for item in answer("\n".join(lines[at:])) or []] if answer else []
            return written({name: items})
        if question.startswith("Find"):
            return written({name: answer(shown) if callable(answer) else answer})
        lines = [line for line in shown.split("\n") if line]
        quotes = quoted(call)
        first = next(at for at in range(len(lines)) if all(map(is_quote_of, quotes, lines[at:])))
        items = (answer and answer("\n".join(lines[first + at :])) for at in range(len(quotes)))
        return "\n".join(quote + "; ".join(map(written, next(items) or [None])) for quote in quotes)


def quoted(call):
    """What the grammar of a list forces ahead of each line's items."""
    start = call.constraint.text.partition("\n")[0]
    return [json.loads(literal) for literal in re.findall(r'("(?:[^"\\]|\\.)*") items_', start)]


def is_quote_of(quote, line):
    quote = quote.removesuffix(" => ").removesuffix(" ...")
    cells = [cell.partition(": ")[2] for cell in quote.split(" | ")]
    return line.startswith(quote) or (len(cells) > 1 and all(cell and cell in line for cell in cells))


def matching(pattern):
    """Answers for a list: the named groups of `pattern`, where it matches from the start of a line."""
    return lambda text: [found.groupdict()] if (found := re.match(pattern, text)) else []


def on_lines(items):
    """Answers for a list, by how their lines start."""
    return lambda text: next((found for start, found in items.items() if text.startswith(start)), [])


def problems(result):
    return [(problem.code, problem.path) for problem in result.verification.problems]
