"""The words put to the model. What calls have in common comes first, so that a replica computes it once."""

from collections.abc import Iterator, Sequence

from extraction.schemas.candidates import Excerpt, spell
from extraction.schemas.keywords import Schema
from extraction.schemas.labels import shortlist
from extraction.schemas.printout import PARAGRAPH, Printout
from extraction.schemas.shapes import Either, Field, Leaf, Many, Record, Shape
from extraction.schemas.topics import Topic
from replica.protocol import Message

SHORTLIST_SIZE = 4

_TASK = "You extract data from a document as JSON. Copy values as they are printed. Use null for what is not there."
_KINDS = {"decimal": "number", "date-time": "date and time"}


def briefing(root: Field, topics: Sequence[Topic], instructions: str | None) -> Message:
    """The same for every call of a request."""
    lists = [
        "\n".join([f"Each item of {_titled(topic)} is {_kind(topic.shape)}", *_legend(topic.shape, "")])
        for topic in topics
        if topic.is_list
    ]
    return Message(role="system", content="\n\n".join(filter(None, [_TASK, root.description, *lists, instructions])))


def document(excerpt: Excerpt, *, numbered: bool) -> str:
    lines = ["Document:"]
    for before, index in zip([-1, *excerpt.rows], excerpt.rows, strict=False):
        if index != before + 1:
            lines.append("[...]")
        elif index and excerpt.printout.rows[index].seam >= PARAGRAPH:
            lines.append("")
        text = excerpt.printout.line(index).replace("\t", " | ")
        lines.append(row_opening(excerpt, index) + text if numbered else text)
    if excerpt.rows[-1] + 1 < len(excerpt.printout.rows):
        lines.append("[...]")
    return "\n".join(lines)


def row_opening(excerpt: Excerpt, index: int) -> str:
    """Rows are numbered within the excerpt, since every digit is a token."""
    return f"{excerpt.rows.index(index) + 1}: "


def value_opening(topic: Topic) -> str:
    return f"{{{spell(topic.name)}: "


def value_question(excerpt: Excerpt, topic: Topic) -> str:
    lines = [f"Find {_titled(topic)}, which is {_kind(topic.shape)}", *_legend(topic.shape, "")]
    if isinstance(topic.shape, Leaf) and (likely := shortlist(excerpt, topic.shape, topic.wording, SHORTLIST_SIZE)):
        lines.append("Some candidates, with their labels:")
        for option in likely:
            printed = " ".join(excerpt.printout.text[option.value.start : option.value.place[-1][1]].split())
            lines.append(f"{spell(option.label)}: {spell(printed)}")
    return "\n".join(lines)


def list_question(excerpt: Excerpt, topic: Topic, rows: range) -> str:
    first, last = (excerpt.rows.index(index) + 1 for index in (rows[0], rows[-1]))
    return (
        f"For each line from {first} to {last}, write its number and the item of {spell(topic.name)} that starts on "
        'that line, or null if none does. If several do, put "; " between them.'
    )


def whole_document(printout: Printout, schema: Schema, instructions: str | None) -> tuple[Message, Message]:
    """For one call that writes the whole result, ungrounded."""
    task = f"Extract JSON that fits this schema from the document.\n{spell(schema)}\n{instructions or ''}"
    text = printout.text.replace("\t", " | ")
    return Message(role="system", content=task.strip()), Message(role="user", content=text.strip())


def _titled(topic: Topic) -> str:
    return spell(topic.name) + (f" ({topic.description})" if topic.description else "")


def _kind(shape: Shape) -> str:
    match shape:
        case Leaf("choice", schema):
            return "one of " + ", ".join(map(spell, schema["enum"]))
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
