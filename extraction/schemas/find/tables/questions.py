"""What the model is asked about a table. Each kind of question has controls, by which a weak model is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from extraction.schemas.find.tables.cells import ItemField
from extraction.schemas.find.tables.contents import Content
from extraction.steps import Answer, Asking, Questions, replies
from replica.protocol import Call, Message

NONE, YES, NO = "none", "Yes", "No"
# In characters.
_LONGEST_CELL, _LONGEST_DESCRIPTION = 40, 300
_SHOWN_CELLS = 2
# The least probability that a model gives to the right answer of each control.
_PASS_MARK = 0.55


class Query(NamedTuple):
    text: str
    choices: tuple[str, ...]


class Verdicts(NamedTuple):
    # For each query, and each of its choices.
    probabilities: Sequence[Sequence[float]]
    # Whether the model passed the controls.
    is_credible: bool


@dataclass(frozen=True)
class Subject:
    task: str
    # Each a question and its answer.
    examples: Sequence[tuple[str, str]]
    # The first choice of each is right.
    controls: Sequence[Query]

    def ask(self, queries: Sequence[Query], instructions: str | None) -> Asking[Verdicts]:
        if not queries:
            return Verdicts([], False)
        opening = [Message(role="system", content="\n".join(filter(None, (self.task, instructions))))]
        for asked, answer in self.examples:
            opening += [Message(role="user", content=asked), Message(role="assistant", content=answer)]
        calls = [
            Call(messages=(*opening, Message(role="user", content=text)), choices=choices)
            for text, choices in (*self.controls, *queries)
        ]
        return Questions(calls, partial(_verdicts, len(self.controls)))


def _verdicts(controls: int, answers: Sequence[Answer]) -> Verdicts:
    found = [reply.probabilities for reply in replies(answers)]
    return Verdicts(found[controls:], all(each[0] >= _PASS_MARK for each in found[:controls]))


COLUMNS = Subject(
    "You are shown the columns of a table, in any language, with some cells. Name the column that holds a field.",
    (
        ("Ort: Rome; Oslo\nGewicht: 12; 7\nField: weight", "Gewicht"),
        ("Ort: Rome; Oslo\nGewicht: 12; 7\nField: colour", NONE),
    ),
    (
        Query("Job: Cook; Pilot\nWho: Ann Lee; Bo Park\nField: name", ("Who", "Job", NONE)),
        Query("Job: Cook; Pilot\nWho: Ann Lee; Bo Park\nField: phone", (NONE, "Job", "Who")),
    ),
)
ROWS = Subject(
    "You are shown a row of a table, in any language. Answer the question about it.",
    (
        ("Row: Rome, Italy\nDoes it belong in: cities of Asia?", NO),
        ("Row: Violin\nWhat is its family: wind, strings?", "strings"),
        ("Row: Oak, 12 m\nDoes it belong in: trees?", YES),
    ),
    (
        Query("Row: Hammer\nDoes it belong in: tools?", (YES, NO)),
        Query("Row: Banana\nDoes it belong in: tools?", (NO, YES)),
    ),
)


def column_names(contents: Sequence[Content]) -> dict[Content, str]:
    """A name for each column by which the model can choose it: its heading, if no other has that."""
    headings = [content.column.heading[:_LONGEST_CELL].strip() for content in contents]
    return {
        content: heading if heading and heading != NONE and headings.count(heading) == 1 else f"{heading} #{at}".strip()
        for at, (content, heading) in enumerate(zip(contents, headings, strict=True), 1)
    }


def column_query(field: ItemField, names: dict[Content, str], options: Sequence[Content]) -> Query:
    """Which of `options` holds `field`, or none. All columns in `names` are shown, so that queries begin alike."""
    shown = [
        f"{name}: {'; '.join(text[:_LONGEST_CELL] for text in content.texts[:_SHOWN_CELLS])}"
        for content, name in names.items()
    ]
    text = "\n".join([*shown, f"Field: {titled(field.name, field.description)}"])
    return Query(text, (*(names[content] for content in options), NONE))


def row_text(cells: Sequence[tuple[str, str]]) -> str:
    """A row as the model sees it, from the headings and texts of its cells."""
    return "Row: " + ", ".join(f"{name} {text[: 3 * _LONGEST_CELL]}".strip() for name, text in cells if text)


def member_query(row: str, wanted: str) -> Query:
    return Query(f"{row}\nDoes it belong in: {wanted}?", (YES, NO))


def choice_query(row: str, field: ItemField) -> Query:
    """Which of its options a field has in this row. One that may be absent has `NONE` after them."""
    options, name = field.leaf.schema["enum"], titled(field.name, field.description)
    if all(isinstance(option, bool) for option in options):
        return Query(f"{row}\nIs this true of it: {name}?", tuple(YES if option else NO for option in options))
    texts = [str(option) for option in options]
    if len(set(texts)) < len(texts) or not all(map(str.strip, texts)):
        texts = list(map(repr, options))
    texts += [] if field.is_needed or NONE in texts else [NONE]
    return Query(f"{row}\nWhat is its {name}: {', '.join(texts)}?", tuple(texts))


def titled(name: str, description: str) -> str:
    words = name.replace("_", " ")
    return f"{words} ({description[:_LONGEST_DESCRIPTION]})" if description else words
