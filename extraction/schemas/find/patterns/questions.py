"""The questions about one entry. Each has fixed choices, and follows the entry, which a replica so computes once."""

from collections.abc import Sequence
from dataclasses import dataclass

from extraction.schemas.ask.targets import Target
from extraction.schemas.find.patterns.fields import ItemField
from extraction.schemas.text.candidates import to_json
from replica.protocol import Call, Message

# In characters: how much of an entry is shown, and how much of a choice is spelt out.
LONGEST_SHOWN, _LONGEST_CHOICE = 600, 80

_TASK = "You answer questions about one entry of a file. Copy values as they are printed."
_YES_OR_NO = ("Yes", "No")


@dataclass(frozen=True)
class Asker:
    target: Target
    instructions: str | None

    def which(self, entry: str, field: ItemField, choices: Sequence[str]) -> Call:
        """Which of `choices`, each from `choice_of`, is the field's value."""
        return self._call(entry, f"Give its {_titled(field)} as JSON.", choices)

    def states(self, entry: str, field: ItemField) -> Call:
        """Yes or No: whether the entry prints the field."""
        return self._call(entry, f"Does the entry state the {_titled(field)}? Answer Yes or No.", _YES_OR_NO)

    def judge(self, entry: str, field: ItemField) -> Call:
        """Which option of an enum holds for the entry."""
        options = field.leaf.schema["enum"]
        question = f"Give its {_titled(field)} as JSON. It is one of {', '.join(map(to_json, options))}."
        return self._call(entry, question, [f"{{{to_json(field.name)}: {to_json(option)}}}" for option in options])

    def belongs(self, entry: str) -> Call:
        """Yes or No: whether the entry is an item of the list."""
        return self._call(entry, f"Is this entry one of the {_titled(self.target)}? Answer Yes or No.", _YES_OR_NO)

    def reusable(self, call: Call, *about: object) -> Call:
        """`call`, with an answer that holds for every file in which the question is `about` the same."""
        return call.model_copy(update={"topic": repr((self.instructions, *about))})

    def _call(self, entry: str, question: str, choices: Sequence[str]) -> Call:
        system = Message(role="system", content="\n\n".join(filter(None, [_TASK, self.instructions])))
        shown = entry[:LONGEST_SHOWN].replace("\t", " ")
        return Call(
            messages=(system, Message(role="user", content=f"Entry:\n{shown}\n\n{question}")), choices=tuple(choices)
        )


def choice_of(field: ItemField, printed: str | None) -> str:
    """The answer that gives `printed` as the field's value. A long one is cut off, and so has no closing quote."""
    value = to_json(printed and " ".join(printed.split()))
    if field.leaf.kind in ("integer", "number") and printed and printed.isdigit():
        value = printed
    return f"{{{to_json(field.name)}: " + f"{value}}}"[:_LONGEST_CHOICE]


def _titled(subject: ItemField | Target) -> str:
    return to_json(subject.name) + (f" ({subject.description})" if subject.description else "")
