"""Takes out of the descriptions what only stands among them: fields with a place of their own, margins and footers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median

from extraction.statements.kinds import DATES, Role
from extraction.statements.line import Line
from extraction.statements.rows.lanes import letters
from extraction.statements.rows.row import Row
from extraction.statements.rows.texts import TIME, Text, is_amount
from extraction.statements.vocabulary import HEADINGS, is_word

Texts = Mapping[Row, Sequence[Text]]

_CODE = re.compile(r"[A-Z/-]{0,4}[0-9][0-9/-]{4,}[A-Z]?")
_SERIAL = re.compile(r"[0-9]{1,4}\.?")
# A field has a place of its own if this share of the rows print it there: beside the wording, or on a line by itself.
_MOST_ROWS, _NEARLY_ALL_ROWS, _MIN_ROWS = 0.5, 0.8, 2
_MAX_FIELD_WORDS = 7
# How closely a currency's name ends with its amount.
_UNIT_FLUSH = 0.17
# A line is set off from a row by this much more blank space than wrapped lines have; single spacing leaves this much.
_SET_OFF, _SINGLE_SPACING = 0.25, 0.3
# So many rows show how a table wraps its lines.
_MIN_WITNESSES = 4


def set_aside(texts: Texts) -> None:
    """Gives another role to each text that was taken for a description and is none."""
    for found in (_footers, _margins, _fields):
        described = {row: [text for text in own if text.role == "description"] for row, own in texts.items()}
        for text, role in list(found(described, texts)):
            text.role = role


def _fields(described: Texts, _: Texts) -> Iterator[tuple[Text, Role]]:
    """Dates, times and codes that stand apart from the wording, in the same place on most rows or under no heading.

    2 Mar    Grocer       Value date 3 Mar    -20.00
             884213
    """
    places: dict[tuple[Role, bool], list[tuple[Row, Text]]] = defaultdict(list)
    for row, own in described.items():
        if len(own) < 2:
            continue
        kinds = {text: _field(text, before) for before, text in pairwise([None, *own]) if text}
        if not any(letters(text) for text, kind in kinds.items() if not kind):
            continue
        for text, kind in kinds.items():
            if not kind:
                continue
            unheaded = text.line is row.line and not (text.heading and text.heading.role)
            beside = any(other.line is text.line for other in own if other is not text)
            if (kind == "value_date" and beside) or (unheaded and not _SERIAL.fullmatch(text.cell.text)):
                yield text, kind
                yield from ((unit, "other") for unit in own if _is_unit(unit, text))
            elif kind != "value_date":
                places[kind, beside].append((row, text))
    for (kind, beside), found in places.items():
        for group in _stacks(found):
            rows = len({row for row, _ in group})
            if rows >= max(_MIN_ROWS, (_MOST_ROWS if beside else _NEARLY_ALL_ROWS) * len(described)):
                yield from ((text, kind) for _, text in group)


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
    if len(cell.words) > _MAX_FIELD_WORDS or not any(map(str.isdigit, printed := cell.text)):
        return None
    if before and before.line is text.line and _is_label(before.cell.text):
        return None
    parts = [part for part in text.line.cells if part.words[0] in cell.words]
    if any(part.date for part in parts):
        rest = " ".join([part.text for part in parts if not part.date])
        if HEADINGS.whole(rest) in DATES or is_word("value_date", rest):
            return "value_date"
        return "other" if not rest or TIME.fullmatch(rest) else None
    if _CODE.fullmatch(printed):
        return "reference"
    return "other" if TIME.fullmatch(printed) or _SERIAL.fullmatch(printed) or is_amount(cell) else None


def _is_label(text: str) -> bool:
    return text.endswith((":", "#")) or HEADINGS.whole(text) == "reference"


def _is_unit(text: Text, field: Text) -> bool:
    """Whether `text` ends flush under a foreign amount, as the name of its currency does."""
    flush = abs(text.right - field.right) < _UNIT_FLUSH * text.cell.height
    return flush and text.cell.words[-1] is text.line.cells[-1].words[-1] and is_amount(field.cell)


def _margins(described: Texts, _: Texts) -> Iterator[tuple[Text, Role]]:
    """Notes beside a few rows, left of a table that begins with its descriptions."""
    outer = {row: [text for text in own if not text.lane] for row, own in described.items()}
    starts = [max(text.left for text in own if text.line is own[0].line) for own in outer.values() if own]
    if not starts:
        return
    edge = median(starts)
    notes = {
        row: found
        for row, own in outer.items()
        if (found := [t for t in own if t.right < min(edge, t.heading.left if t.heading else edge) - t.cell.height])
    }
    if len(notes) < _MOST_ROWS * len(starts):
        yield from ((text, "other") for row, found in notes.items() if found != described[row] for text in found)


def _footers(described: Texts, texts: Texts) -> Iterator[tuple[Text, Role]]:
    """What follows the last row of a page or a table, from the first line that is unlike the other rows' lines."""
    rows = list(texts)
    inner = {
        row: below for row, below in pairwise(rows) if row.table is below.table and row.line.page == below.line.page
    }
    lasts = [row for row in rows if row not in inner and row.lines[-1] is not row.line]
    if not lasts or len(inner) < _MIN_WITNESSES:
        return
    gaps = [upper.gap_to(lower) for row in inner for upper, lower in pairwise(row.lines)]
    spacing = median(row.lines[-1].gap_to(below.lines[0]) for row, below in inner.items())
    # Where no row wraps, a line that is as far off as the next row would be is no part of this one.
    widest = max(gaps) + _SET_OFF if gaps else max(spacing - _SET_OFF / 2, _SINGLE_SPACING + _SET_OFF)
    lanes = {text.lane for row in inner for text in texts[row]}
    reach = max((text.right for row in inner for text in described[row]), default=0)
    for row in lasts:
        amounts = min((column.left for column in row.layout.money if column.right > reach), default=float("inf"))
        after = row.lines[row.lines.index(row.line) :]
        for upper, line in pairwise(after):
            own = [text for text in texts[row] if text.line is line]
            strays = any(text.lane not in lanes and not _has_figure(line) for text in own)
            crosses = any(text.left < reach < amounts < text.right for text in own) and not _has_figure(line)
            if line.page == upper.page and (upper.gap_to(line) > widest or strays or crosses):
                yield from ((text, "other") for text in described[row] if text.line.index >= line.index)
                break


def _has_figure(line: Line) -> bool:
    return any(cell.money for cell in line.cells)
