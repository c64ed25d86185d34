"""Takes out of the descriptions what only stands among them: fields with a place of their own, and margins."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median

from extraction.statements.kinds import DATES, Role
from extraction.statements.line import Cell
from extraction.statements.rows.foreign_lines import foreign_lines
from extraction.statements.rows.lanes import letters
from extraction.statements.rows.row import Row
from extraction.statements.rows.texts import TIME, Text, is_amount
from extraction.statements.vocabulary import HEADINGS, is_word

Texts = Mapping[Row, Sequence[Text]]

_NUMBER = re.compile(r"[A-Z/-]{0,4}[0-9][0-9/-]{4,}[A-Z]?")
_CODE = re.compile(r"(?=(?:[A-Z]*[0-9]){3})[A-Z0-9]{5,}")
_SERIAL = re.compile(r"[0-9]{1,4}\.?")
# A field has a place of its own if this share of the rows print it there: beside the wording, or in its place.
_MOST_ROWS, _NEARLY_ALL_ROWS, _MIN_ROWS = 0.5, 0.8, 2
_MAX_FIELD_WORDS = 7
# The kinds of word that only say which way a row went, or that it went through.
_FLAGS = ("debit_mark", "credit_mark", "booked")
# How closely a currency's name ends with its amount.
_UNIT_FLUSH = 0.17


def set_aside(texts: Texts) -> None:
    """Gives another role to each text that was taken for a description and is none."""
    for row, line in foreign_lines(texts):
        for text in texts[row]:
            if text.line is line:
                text.role = "other"
    for find in (_margins, _fields):
        described = {row: [text for text in own if text.role == "description"] for row, own in texts.items()}
        for text, role in list(find(described)):
            text.role = role
    _drop_times([first for own in texts.values() if (first := next((t for t in own if t.role == "description"), None))])
    for row, own in texts.items():
        if all(heading.role != "description" for heading in row.layout.headings):
            for text in own:
                if not text.role and text.line is row.line and _NUMBER.fullmatch(text.cell.text):
                    text.role = "reference"


def _drop_times(openings: Sequence[Text]) -> None:
    """Takes the time of day off the descriptions, if nearly all of them open with one."""
    times = {text: len(time[0].split()) for text in openings if (time := TIME.match(text.cell.text))}
    if len(times) >= max(_MIN_ROWS, _NEARLY_ALL_ROWS * len(openings)):
        for text, count in times.items():
            if rest := text.cell.words[count:]:
                text.cell = Cell.of(rest)


def _fields(described: Texts) -> Iterator[tuple[Text, Role]]:
    """Dates, times and codes that stand apart from the wording, in the same place on most rows or under no heading.

    2 Mar    Grocer       Value date 3 Mar    -20.00
             884213
    """
    places: dict[tuple[Role, bool], list[tuple[Row, Text]]] = defaultdict(list)
    for row, own in described.items():
        if len(own) < 2:
            continue
        kinds = {text: kind for before, text in pairwise([None, *own]) if text and (kind := _field(text, before))}
        if not kinds or not any(letters(text) for text in own if text not in kinds):
            continue
        for text, kind in kinds.items():
            beside = any(other.line is text.line for other in own if other is not text)
            unheaded = text.line is row.line and not (text.heading and text.heading.role)
            if (kind == "value_date" and beside) or (unheaded and _is_figure(text.cell)):
                yield text, kind
                yield from ((unit, "other") for unit in own if _is_unit(unit, text))
            if kind != "value_date":
                places[kind, beside].append((row, text))
    fields = {text for found in places.values() for _, text in found}
    worded = {round(text.left) for own in described.values() for text in own if text not in fields} if fields else ()
    for (kind, beside), found in places.items():
        for stack in _stacks(found):
            # A merchant's phone number stands where another's town does.
            own_place = beside and not any(round(text.left) in worded for _, text in stack)
            rows = len({row for row, _ in stack})
            if rows >= max(_MIN_ROWS, (_MOST_ROWS if own_place else _NEARLY_ALL_ROWS) * len(described)):
                yield from ((text, kind) for _, text in stack)


def _is_figure(cell: Cell) -> bool:
    return bool(cell.date or is_amount(cell) or _NUMBER.fullmatch(cell.text))


def _stacks(found: Sequence[tuple[Row, Text]]) -> list[list[tuple[Row, Text]]]:
    """The texts in groups that stand one above the other."""
    stacks: list[list[tuple[Row, Text]]] = []
    for row, text in sorted(found, key=lambda pair: pair[1].left):
        if not stacks or text.left > stacks[-1][0][1].right:
            stacks.append([])
        stacks[-1].append((row, text))
    return stacks


def _field(text: Text, before: Text | None) -> Role | None:
    """What `text` is if it has no wording, and follows no label. A value date may bring its own."""
    cell = text.cell
    if len(cell.words) > _MAX_FIELD_WORDS:
        return None
    if not any(map(str.isdigit, printed := cell.text)):
        return "other" if any(is_word(kind, printed) for kind in _FLAGS) else None
    if before and before.line is text.line and _is_label(before.cell.text):
        return None
    parts = [part for part in text.line.cells if part.words[0] in cell.words]
    if any(part.date for part in parts):
        rest = " ".join([part.text for part in parts if not part.date])
        if HEADINGS.whole(rest) in DATES or is_word("value_date", rest):
            return "value_date"
        return "other" if not rest or TIME.fullmatch(rest) else None
    if _NUMBER.fullmatch(printed) or _CODE.fullmatch(printed):
        return "reference"
    return "other" if TIME.fullmatch(printed) or _SERIAL.fullmatch(printed) or is_amount(cell) else None


def _is_label(text: str) -> bool:
    return text.endswith((":", "#")) or HEADINGS.whole(text) == "reference"


def _is_unit(text: Text, field: Text) -> bool:
    """Whether `text` ends flush under a foreign amount, as the name of its currency does."""
    flush = abs(text.right - field.right) < _UNIT_FLUSH * text.cell.height
    return flush and text.cell.words[-1] is text.line.cells[-1].words[-1] and is_amount(field.cell)


def _margins(described: Texts) -> Iterator[tuple[Text, Role]]:
    """Notes left of a table that begins with its descriptions."""
    outer = {row: [text for text in own if not text.lane] for row, own in described.items()}
    starts = [max(lefts) for row, own in outer.items() if (lefts := [t.left for t in own if t.line is row.line])]
    if not starts:
        return
    edge = median(starts)
    notes = {
        row: found
        for row, own in outer.items()
        if (found := [t for t in own if t.right < min(edge, t.heading.left if t.heading else edge) - t.cell.height])
    }
    # A column keeps step with the rows, and a margin does not.
    if sum(any(text.line is row.line for text in found) for row, found in notes.items()) < _MOST_ROWS * len(starts):
        yield from ((text, "other") for row, found in notes.items() if found != described[row] for text in found)
