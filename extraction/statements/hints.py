"""Matches hints to what is printed, and takes a set of them apart so that each can be tried by itself."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from extraction.hints import ColumnHint, Hints, LabelHint, LineHint, SectionHint
from extraction.statements.line import Line
from extraction.statements.vocabulary import tokens

Phrase = tuple[str, ...]

NO_HINTS = Hints()
_LISTS = ("columns", "labels", "sections", "lines")


class Hint(NamedTuple):
    """A field of `Hints` and its value, or one item of that if it is a list."""

    field: str
    value: Any

    def __str__(self) -> str:
        if self.field not in _LISTS:
            return f"The hint {self.field}={self.value}"
        item = self.value
        name = item.text if not isinstance(item, ColumnHint) else item.heading
        place = f'"{name}"' if name else f"position {item.position}"
        return f"The hint in {self.field} for {place} ({item.role})"

    @property
    def subject(self) -> object:
        """What it is about. Two hints with one subject exclude each other."""
        item = self.value
        if isinstance(item, ColumnHint):
            return self.field, phrase(item.heading) if item.heading else item.position
        if isinstance(item, LabelHint | SectionHint):
            return self.field, phrase(item.text)
        return (self.field, item.text.casefold()) if isinstance(item, LineHint) else self.field


def apart(hints: Hints) -> list[Hint]:
    return [
        Hint(field, item)
        for field, value in hints
        for item in (value if field in _LISTS else [value])
        if item is not None
    ]


def together(hints: Iterable[Hint]) -> Hints:
    fields: dict[str, Any] = {}
    for field, value in hints:
        fields[field] = (*fields.get(field, ()), value) if field in _LISTS else value
    return Hints.model_construct(**fields)


def phrase(text: str) -> Phrase:
    """The form in which headings, labels and titles are compared: their words, or else their signs."""
    return tokens(text) or tuple(text.split())


def is_meant(hint: LineHint, line: Line) -> bool:
    """Whether `line` has an amount, and all the words of the hint in their order."""
    words = iter(line.text.casefold().split())
    return any(cell.number for cell in line.cells) and all(word in words for word in hint.text.casefold().split())


def with_line_hints(lines: list[Line], hints: Sequence[LineHint]) -> list[Line]:
    """The lines, each with the role of the longest hint that means it."""
    if not hints:
        return lines
    ordered = sorted(hints, key=lambda hint: -len(hint.text))
    roles = (next((hint.role for hint in ordered if is_meant(hint, line)), None) for line in lines)
    return [replace(line, hint=role) if role else line for line, role in zip(lines, roles, strict=True)]
