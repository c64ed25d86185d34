"""The words put to the model. What calls have in common comes first, so that a replica computes it once."""

import re
from collections.abc import Iterator, Sequence

from extraction.schemas.ask.fitting import fit_text
from extraction.schemas.ask.targets import Target
from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.shapes import Either, Field, Leaf, Many, Record, Shape
from extraction.schemas.text.candidates import Excerpt, Value, to_json
from extraction.schemas.text.conversions.layouts import without_layout
from extraction.schemas.text.labels import GOOD_LABEL, shortlist
from extraction.schemas.text.names import letterhead, names_in, plain_name
from extraction.schemas.text.printout import Printout
from extraction.schemas.text.vocabulary import WORDS
from replica.protocol import Message

SHORTLIST_SIZE = 4
# In tokens: how much of a description a question of yes or no quotes.
_LONGEST_SUBJECT = 80

_TASK = "You extract data from a document as JSON. Copy values as they are printed. Use null for what is not there."
_LIST_EXAMPLE = """Example of a list:
id,city,size => null
id: K7 | city: New Delhi | size: 12 => {"id": "K7", "city": "New Delhi", "size": 12}
id: M1 | city: Rome | size: 7.5 => {"id": "M1", "city": "Rome", "size": 7.5}
sent id=B2 city=Oslo size=3m today => {"id": "B2", "city": "Oslo", "size": 3}
Site C4 => {"id": "C4", "city": "Lima", "size": 8}
In Lima, size 8 => null"""
# Every question about single values opens with these turns. Without them a small model says yes to everything.
_VALUE_TURNS = (
    "You extract data from a document. Copy values as they are printed. Some fields are not in the document.",
    "Document:\nElm Clinic\nPatient no: 4471\nSeen: 2 May 2024\n\nDoes the document state the patient's phone number?",
    "No",
    "Does the document state the name of the clinic?",
    "Yes",
    "Does the document state the date of the visit?",
    "Yes",
    "Does the document state the date of birth?",
    "No",
)
_KINDS = {"decimal": "number", "date-time": "date and time"}


def system_prompt(root: Field, targets: Sequence[Target], instructions: str | None, context: int) -> Message:
    """The system message of every call that reads lines: the task, each list's fields, and the instructions."""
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


def about(document: str, question: str, background: str = "") -> tuple[Message, ...]:
    """The messages of a question about `document`. `background` is what the user says of the whole task."""
    system, *turns = (*_VALUE_TURNS, "\n\n".join(filter(None, (background, document, question))))
    exchange = (Message(role="assistant" if at % 2 else "user", content=turn) for at, turn in enumerate(turns))
    return Message(role="system", content=system), *exchange


def presence_question(subject: str) -> str:
    return f"Does the document state {subject}?"


def subject(target: Target) -> str:
    """`target` as a sentence names it: "the date of purchase", "the company (name of the shop)"."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]+", " ", target.name).lower()
    described = re.sub(r"^(?:The |A |An )|\.$", "", fit_text(without_layout(target.description), _LONGEST_SUBJECT))
    described = described[:1].lower() + described[1:] if described[1:2].islower() else described
    if set(name.split()) <= set(re.findall(r"\w+", described.lower())):
        return f"the {described}"
    return f"the {name} ({described})" if described else f"the {name}"


def value_opening(target: Target) -> str:
    """The start of a single value's answer, which the grammar forces: `{"total": `."""
    return f"{{{to_json(target.name)}: "


def value_question(excerpt: Excerpt, target: Target) -> str:
    """The question for a single value or a list in prose, with a shortlist of likely candidates if there is one."""
    kind = _kind(Many(target.shape) if target.is_list else target.shape)
    lines = [f"Find {_titled(target)}, which is {kind}", *_legend(target.shape, "")]
    shape, likely = target.shape, []
    if isinstance(shape, Leaf) and not target.is_list:
        likely = shortlist(excerpt, shape, target.wording, SHORTLIST_SIZE)
    # An address is long, and any part of it will do.
    names = [] if target.name_kind == "address" else likely_names(excerpt, target)
    if names and not any(option.match >= GOOD_LABEL for option in likely):
        lines.append(f"Some candidates: {', '.join(to_json(name.data) for name in names)}")
    elif likely:
        lines.append("Some candidates, with their labels:")
        for option in likely:
            printed = " ".join(excerpt.printout.text[option.value.start : option.value.place[-1][1]].split())
            lines.append(f"{option.label}: {to_json(printed)}".removeprefix(": "))
    return "\n".join(lines)


def likely_names(excerpt: Excerpt, target: Target) -> list[Value]:
    """The first names of the target's kind, where those are likely answers. A buyer's is seldom a document's first."""
    kind = target.name_kind
    is_authors = not WORDS["author"].isdisjoint(target.wording.name + target.wording.description)
    if kind and (kind == "region" or is_authors or target.is_list):
        first: dict[str, Value] = {}
        names = names_in(excerpt.printout, excerpt.rows, kind)
        if not names and is_authors and kind == "organisation":
            names = letterhead(excerpt.printout, excerpt.rows)
        for name in names:
            first.setdefault(plain_name(name.data), name)
        return list(first.values())[:SHORTLIST_SIZE]
    return []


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
