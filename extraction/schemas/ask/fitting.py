"""Keeps the questions and answers for a large schema within a slot."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace

from extraction.schemas.schema.shapes import (
    CUT,
    MAX_NESTING,
    Either,
    Many,
    Record,
    Shape,
    entry_of,
    is_cut,
    record_of,
    union_of,
)
from extraction.schemas.text.chunks import estimate_tokens

# An answer spells out every field of its item. It may have one field for so many tokens of a slot.
_TOKENS_PER_FIELD = 24
# In characters: about a field's name and kind.
_SHORTEST_LINE = 40


def fit_shape(shape: Shape, context: int) -> Shape:
    """`shape` with each list's item and each union cut to the depth at which one answer has room for its fields."""
    if isinstance(shape, Record):
        return _with_fields(shape, lambda inner: fit_shape(inner, context))
    most = context // _TOKENS_PER_FIELD
    if _answer_fields(shape) <= most:
        return shape
    shallower = (_cut(shape, levels) for levels in range(MAX_NESTING, 1, -1))
    return next((each for each in shallower if _answer_fields(each) <= most), _cut(shape, 1))


def fit_text(text: str, tokens: int) -> str:
    """`text` within about so many tokens. Long lines are shortened, and if need be the last ones are left out."""
    if estimate_tokens(text) <= tokens:
        return text
    lines = text.split("\n")

    def shortened(width: int, count: int = len(lines)) -> str:
        return "\n".join(line if len(line) <= width else f"{line[:width]}..." for line in lines[:count])

    widths = range(_SHORTEST_LINE, max(map(len, lines)))
    if fitting := bisect_right(widths, tokens, key=lambda width: estimate_tokens(shortened(width))):
        return shortened(widths[fitting - 1])
    counts = range(1, len(lines) + 1)
    count = bisect_right(counts, tokens, key=lambda count: estimate_tokens(shortened(_SHORTEST_LINE, count)))
    return shortened(_SHORTEST_LINE, count)


def _answer_fields(shape: Shape) -> int:
    match shape:
        case Record(fields):
            return sum(1 + _answer_fields(field.shape) for field in fields)
        case Many(item):
            return _answer_fields(item)
        case Either(options):
            return max(map(_answer_fields, options))
    return 0


def _with_fields(record: Record, change: Callable[[Shape], Shape]) -> Record:
    fields = [replace(field, shape=change(field.shape)) for field in record.fields]
    is_whole = record.positional or not any(is_cut(field.shape) for field in fields)
    return replace(record, fields=tuple(fields)) if is_whole else record_of([*fields, *record.unasked])


def _cut(shape: Shape, levels: int) -> Shape:
    """`shape` with so many levels of objects. The entries of a mapping are no level."""
    match shape:
        case Record() if not levels:
            return CUT
        case Record():
            return _with_fields(shape, lambda inner: _cut(inner, levels - 1))
        case Many(Record((key, value)), keyed=True):
            return replace(shape, item=entry_of(key, replace(value, shape=_cut(value.shape, levels))))
        case Many(item):
            return replace(shape, item=_cut(item, levels))
        case Either(options):
            return union_of([_cut(option, levels) for option in options])
    return shape
