"""The words put to the model. What calls have in common comes first, so that a replica computes it once."""

from collections.abc import Iterator, Sequence

from extraction.schemas.ask.fitting import fit_text
from extraction.schemas.ask.targets import Target
from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.shapes import Either, Field, Leaf, Many, Record, Shape
from extraction.schemas.text.candidates import Excerpt, to_json
from extraction.schemas.text.labels import shortlist
from extraction.schemas.text.printout import Printout
from replica.protocol import Message

SHORTLIST_SIZE = 4

_TASK = "You extract data from a document as JSON. Copy values as they are printed. Use null for what is not there."
_LIST_EXAMPLE = """Example of a list:
id,city,size => null
id: K7 | city: New Delhi | size: 12 => {"id": "K7", "city": "New Delhi", "size": 12}
id: M1 | city: Rome | size: 7.5 => {"id": "M1", "city": "Rome", "size": 7.5}
sent id=B2 city=Oslo size=3m today => {"id": "B2", "city": "Oslo", "size": 3}
Site C4 => {"id": "C4", "city": "Lima", "size": 8}
In Lima, size 8 => null"""
_KINDS = {"decimal": "number", "date-time": "date and time"}


def system_prompt(root: Field, targets: Sequence[Target], instructions: str | None, context: int) -> Message:
    """The system message of every call of a request: the task, the fields of each list, and the user's instructions."""
    lists = [
        "\n".join([f"Each item of {_titled(target)} is {_kind(target.shape)}", *_legend(target.shape, "")])
        for target in targets
        if target.is_list
    ]
    about = fit_text("\n\n".join(filter(None, [root.description, *lists])), context // 2)
    paragraphs = [_TASK, _LIST_EXAMPLE if lists else None, about, instructions]
    return Message(role="system", content="\n\n".join(filter(None, paragraphs)))


def document(excerpt: Excerpt) -> str:
    """The excerpt as the model sees it, with `[...]` where rows are left out."""
    lines = ["Document:"]
    for before, index in zip([-1, *excerpt.rows], excerpt.rows, strict=False):
        if index != before + 1:
            lines.append("[...]")
        elif index and excerpt.printout.rows[index].starts_paragraph:
            lines.append("")
        lines.append(_shown(excerpt.printout.line(index)))
    if excerpt.rows[-1] + 1 < len(excerpt.printout.rows):
        lines.append("[...]")
    return "\n".join(lines)


def value_opening(target: Target) -> str:
    """The start of a single value's answer, which the grammar forces: `{"total": `."""
    return f"{{{to_json(target.name)}: "


def value_question(excerpt: Excerpt, target: Target) -> str:
    """The question for a single value, with a shortlist of likely candidates if there is one."""
    lines = [f"Find {_titled(target)}, which is {_kind(target.shape)}", *_legend(target.shape, "")]
    if isinstance(target.shape, Leaf) and (likely := shortlist(excerpt, target.shape, target.wording, SHORTLIST_SIZE)):
        lines.append("Some candidates, with their labels:")
        for option in likely:
            printed = " ".join(excerpt.printout.text[option.value.start : option.value.place[-1][1]].split())
            lines.append(f"{option.label}: {to_json(printed)}".removeprefix(": "))
    return "\n".join(lines)


def list_question(target: Target) -> str:
    """The question for a list, which is answered line by line."""
    return (
        f'List {to_json(target.name)}. Quote each line, then write "=>" and the item that starts on that line, '
        'or null if none does. If several do, put "; " between them.'
    )


def whole_document(printout: Printout, schema: Schema, instructions: str | None) -> tuple[Message, Message]:
    """The messages of the one ungrounded call that writes the whole result."""
    task = f"Extract JSON that fits this schema from the document.\n{to_json(schema)}\n{instructions or ''}"
    return Message(role="system", content=task.strip()), Message(role="user", content=_shown(printout.text).strip())


def _shown(text: str) -> str:
    return text.replace("\t", " | ")


def _titled(target: Target) -> str:
    return to_json(target.name) + (f" ({target.description})" if target.description else "")


def _kind(shape: Shape) -> str:
    """`shape` in a few words, such as "a list, each number"."""
    match shape:
        case Leaf("choice", schema):
            return "one of " + ", ".join(map(to_json, schema["enum"]))
        case Leaf("free", schema):
            return f"{schema.get('format', schema['type'])} in your own words"
        case Leaf(kind):
            return _KINDS.get(kind, kind)
        case Record():
            return "an object"
        case Many(item):
            return f"a list, each {_kind(item)}"
        case Either(options):
            return " or ".join(dict.fromkeys(map(_kind, options)))


def _legend(shape: Shape, indent: str) -> Iterator[str]:
    """A line for each field within `shape`, with its kind and description."""
    match shape:
        case Record(fields):
            for field in fields:
                yield f"{indent}- {field.name} ({_kind(field.shape)}): {field.description}".removesuffix(": ")
                yield from _legend(field.shape, indent + "  ")
        case Many(item):
            yield from _legend(item, indent)
        case Either(options):
            for number, option in enumerate(options):
                if lines := list(_legend(option, indent)):
                    yield from [f"{indent}or", *lines] if number else lines
