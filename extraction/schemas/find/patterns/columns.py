"""The places at which the entries of a form print a value, and what stands there."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, groupby
from typing import Literal

from extraction.schemas.find.patterns.entries import LABEL, Entry, Form
from extraction.schemas.find.patterns.header import QUOTED, Header
from extraction.schemas.find.patterns.looks import TIMES, USUAL, look_of, share
from extraction.schemas.find.patterns.vocabulary import BLANKS
from extraction.schemas.text.printout import Extent

# A column with no more values than this names a kind of entry.
FEW_VALUES = 12
_MOST_KEYS = 60
# A cell is cut at these, and each piece once more.
_CUT_AT, _MOST_CUTS = " @:/#", 2
# What stands before a mark's last occurrence, after that, before its first occurrence, and after that.
_SIDES = ("(.*(?={0})|.*)", ".*{0}(.*)", "([^{0}]*)", "[^{0}]*{0}(.*)")
# A number with its name, within a cell: `[pid 71:tid 1402]`.
_NAMED_NUMBER = r"\b({})[ :=](\d+)\b"
# A message before the name in brackets that ends its line, and that name: `Log rolled (kafka.log.Log)`.
_TRAILER = (re.compile(r"(.*(?=\s[(\[][^\s()\[\]]+[)\]]$)|.*)"), re.compile(r".*\s[(\[]([^\s()\[\]]+)[)\]]$"))

_VALUE = rf'"({QUOTED})"|\[([^\[\]{{}}\n]*)\]|([^\s,;{{}}\[\]"]*)'
_PAIR = re.compile(rf'(?:"([^"\n]{{1,60}})"\s?:\s?|(?<![\w.@-])([\w.@-]{{1,60}})=)(?:{_VALUE})')
_LABELLED_LINE = re.compile(rf'^{LABEL}(?:"({QUOTED})",?|(.*?),?)$', re.MULTILINE)


@dataclass(frozen=True)
class Column:
    """A way to find one value in each entry."""

    # `cells` runs from cell `first` to `last`, and `attached` is the bracket on `last`. `rest` is all that follows
    # `last`. `continuation` is the entry without its first line.
    kind: Literal["cells", "attached", "rest", "key", "continuation"]
    first: int = -1
    last: int = -1
    # For cells, the name that is printed before the value.
    key: str = ""
    # Each keeps its last group of what the one before has kept.
    cuts: tuple[re.Pattern[str], ...] = ()

    def __str__(self) -> str:
        cells = f"cell {self.last + 1}" if self.first == self.last else f"cells {self.first + 1} to {self.last + 1}"
        return ("a piece of " if self.cuts else "") + {
            "cells": cells,
            "attached": f"the bracket on {cells}",
            "rest": f"all that follows cell {self.last + 1}",
            "key": f"the value of {self.key!r}",
            "continuation": "the lines below the first",
        }[self.kind]


class ParsedEntry:
    """An entry with its header's cells, as far as they fit."""

    def __init__(self, text: str, form: Form, entry: Entry) -> None:
        self.text, self.entry, self._is_labelled = text, entry, form.is_labelled
        self.cells = form.header.match(text, entry.start, entry.first_line_end)

    @cached_property
    def pairs(self) -> dict[str, Extent]:
        """Where the value of each key or label is. A key's further occurrences are `key 2`, `key 3` and so on."""
        pairs, seen = {}, Counter[str]()
        for found in (_LABELLED_LINE if self._is_labelled else _PAIR).finditer(
            self.text, self.entry.start, self.entry.end if self._is_labelled else self.entry.first_line_end
        ):
            key = found[1] or found[2]
            seen[key] += 1
            pairs[key if seen[key] == 1 else f"{key} {seen[key]}"] = found.span(found.lastindex or 0)
        return pairs

    def reaches(self, column: Column) -> bool:
        """Whether the entry fits the header as far as `column` needs."""
        return column.last < len(self.cells)

    def extent(self, column: Column) -> Extent | None:
        """Where the value of `column` is, or None if the entry has none."""
        if not self.reaches(column):
            return None
        match column.kind:
            case "cells":
                start, end = self.cells[column.first].start(1), self.cells[column.last].end(1)
            case "attached":
                start, end = self.cells[column.last].span(2)
            case "rest":
                start = self.cells[column.last].end() if column.last >= 0 else self.entry.start
                end = self.entry.first_line_end
            case "key":
                start, end = self.pairs.get(column.key, (0, 0))
            case "continuation":
                start, end = self.entry.first_line_end + 1, self.entry.end
        for cut in column.cuts:
            if not (found := cut.match(self.text, start, end)):
                return None
            start, end = found.span(cut.groups)
        return (start, end) if self.text[start:end].strip() else None

    def printed(self, column: Column) -> str:
        """The value of `column`, or "" if the entry has none."""
        return self.text[slice(*extent)] if (extent := self.extent(column)) else ""


@dataclass(frozen=True)
class Profile:
    """What a column is like over the whole file."""

    column: Column
    look: str
    # `attached`, `enclosed`, `tag` (a mark follows it), `dotted`, `tidy` (an identifier), `numbered` (`node-7`),
    # `constant`, `sparse`, and `inside` (the message).
    traits: frozenset[str]
    # Its key, or the word that always stands before it.
    label: str


def profiles_of(form: Form, probe: Sequence[ParsedEntry]) -> list[Profile]:
    """Each column that has values in `probe`. Of those that have the same values, the plainest is kept."""
    found: dict[tuple[Extent | None, ...], Profile] = {}
    for column, look in _columns(form, probe):
        extents = tuple(entry.extent(column) for entry in probe)
        if any(extents) and (extents not in found or column.kind == "rest"):
            # The last cell of a line is also its rest, and each of the two suits other fields.
            found[(*extents, None) if column.kind == "rest" else extents] = _profile(form.header, probe, column, look)
    return list(found.values())


def _columns(form: Form, probe: Sequence[ParsedEntry]) -> Iterator[tuple[Column, str | None]]:
    """Every column that the form may have, with its look if the values alone do not show that."""
    header = form.header
    keys = Counter(key for entry in probe for key in entry.pairs)
    fewest = 0 if header.is_keyed or form.is_labelled else USUAL * len(probe)
    for key in sorted(key for key, count in keys.most_common(_MOST_KEYS) if count >= fewest):
        yield Column("key", key=key), None
    for index, cell in enumerate(header.cells):
        yield Column("cells", index, index), cell.look
        if cell.pattern.groups > 1:
            yield Column("attached", index, index), None
    yield from _times(header)
    for index, cell in enumerate(header.cells[: header.length]):
        column = Column("cells", index, index)
        if cell.look == "stamp":
            yield from ((piece, _look_in_time(piece, probe)) for piece in _pieces(column, " T", probe))
        elif cell.look in ("name", "text"):
            yield from ((piece, None) for piece in (*_named_numbers(column, probe), *_pieces(column, _CUT_AT, probe)))
    for index in range(max(header.length - 3, 0), min(header.length + 2, len(header.cells)) + 1):
        yield Column("rest", index - 1, index - 1), "rest"
    message, trailer = (Column("rest", header.length - 1, header.length - 1, cuts=(cut,)) for cut in _TRAILER)
    if share(lambda entry: entry.extent(trailer), probe) >= USUAL:
        yield from ((message, "rest"), (trailer, None))
    yield Column("continuation"), "continuation"


def _times(header: Header) -> Iterator[tuple[Column, str]]:
    """The runs of cells that make a date, a time or both, such as `Jun 14` and `Jun 14 15:16:01`."""
    for is_time, group in groupby(enumerate(header.cells), key=lambda each: each[1].look in TIMES):
        run = [index for index, _ in group] if is_time else []
        for first, last in combinations(run, 2):
            looks = {cell.look for cell in header.cells[first : last + 1]}
            if looks >= {"month", "day"} and "clock" not in looks:
                yield Column("cells", first, last), "date"
            elif (first, last) == (run[0], run[-1]):
                yield Column("cells", first, last), "clock" if looks <= {"clock", "zone"} else "stamp"


def _pieces(column: Column, marks: str, probe: Sequence[ParsedEntry]) -> Iterator[Column]:
    """The pieces of a cell in which nearly every entry has the same mark: `GET /cart HTTP/1.1`, `db:Pool@77`."""
    values = [entry.printed(column) for entry in probe]
    mark = next((mark for mark in marks if share(re.compile(rf"\w{mark}.").search, values) >= USUAL), None)
    if mark and len(column.cuts) < _MOST_CUTS and look_of(values) not in ("path", "url", "protocol", "clock"):
        for side in _SIDES:
            yield (piece := replace(column, cuts=(*column.cuts, re.compile(side.format(mark)))))
            yield from _pieces(piece, marks, probe)


def _look_in_time(piece: Column, probe: Sequence[ParsedEntry]) -> str:
    """The look of a piece of a timestamp. Its numbers are a day or a year, and never some other field's."""
    values = [entry.printed(piece) for entry in probe]
    if (look := look_of(values)) in TIMES:
        return look
    return "stamp" if look != "integer" else "year" if max(map(len, values)) > 2 else "day"


def _named_numbers(column: Column, probe: Sequence[ParsedEntry]) -> Iterator[Column]:
    """The numbers that nearly every entry prints after the same word in this cell."""
    found = (dict(re.findall(_NAMED_NUMBER.format("[A-Za-z]+"), entry.printed(column))) for entry in probe)
    for name, count in Counter(name for numbers in found for name in numbers).items():
        if count >= USUAL * len(probe):
            yield replace(column, key=name, cuts=(re.compile(".*?" + _NAMED_NUMBER.format(name)),))


def _profile(header: Header, probe: Sequence[ParsedEntry], column: Column, look: str | None) -> Profile:
    values = list(filter(None, (entry.printed(column) for entry in probe)))
    cell = header.cells[column.last] if column.kind == "cells" and not column.cuts else None
    # Where the header has no tag, the first word of the message may yet be a logger's name.
    has_tag = any(cell.is_tag for cell in header.cells[: header.length])
    is_name = not has_tag and len(set(values)) <= FEW_VALUES and share(str.istitle, values) < 1 - USUAL
    traits = {
        "attached": column.kind == "attached",
        "enclosed": cell and cell.ending == "enclosed",
        "tag": column.kind == "cells" and header.cells[column.last].is_tag,
        "dotted": share(re.compile(r"[a-z]\.[A-Za-z]").search, values) >= USUAL / 2,
        "tidy": share(re.compile(r"[A-Za-z][\w.$()-]*").fullmatch, values) >= USUAL,
        "numbered": share(re.compile(r"[\W_]\d+$").search, values) > 1 / 2,
        "constant": len(set(values)) == 1,
        "sparse": share(lambda value: value.casefold() in BLANKS, values) > 1 / 2,
        "inside": column.kind != "rest" and column.last >= header.length + is_name,
    }
    before = Column("cells", column.first - 1, column.first - 1)
    labels = {entry.printed(before) for entry in probe} - {""} if column.kind == "cells" and column.first else set()
    label = column.key or (labels.pop() if len(labels) == 1 else "")
    return Profile(column, look or look_of(values), frozenset(name for name in traits if traits[name]), label)
