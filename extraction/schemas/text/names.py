"""Names that code can tell by their look. They guide the model, and mend the ends of what it copies."""

import re
from collections.abc import Sequence

from extraction.schemas.text.addresses import addresses_in
from extraction.schemas.text.candidates import Value
from extraction.schemas.text.chunks import runs_of
from extraction.schemas.text.organisations import organisations_in
from extraction.schemas.text.printout import Place, Printout
from extraction.schemas.text.vocabulary import NameKind, any_of

# As in "the laws of the State of New York".
_REGION = re.compile(rf"\b(?:{any_of('before_region')}\s)+(?<=[Oo][Ff]\s)([A-Z][A-Za-z]+(?:\s[A-Z][A-Za-z]+)?)")
_PLAIN_NAME = re.compile(r"[^\W\d][^\s\d:]*(?: [^\s\d:]+){0,5}")
_LETTERHEAD_ROWS = 10


def names_in(printout: Printout, rows: Sequence[int], kind: NameKind) -> list[Value]:
    """The names of that kind in `rows`, in order."""
    if kind == "address":
        return [_value(printout, place) for place in addresses_in(printout, rows)]
    blocks = [(printout.rows[run[0]].start, printout.rows[run[-1]].end) for run in runs_of(rows)]
    if kind == "organisation":
        extents = [extent for block in blocks for extent in organisations_in(printout.text, *block)]
    else:
        extents = [found.span(1) for block in blocks for found in _REGION.finditer(printout.text, *block)]
    return [_value(printout, (extent,)) for extent in extents]


def letterhead(printout: Printout, rows: Sequence[int]) -> list[Value]:
    """The name that stands over the first address, if that is at the top. A line of numbers may come between."""
    top = [index for index in rows if index < _LETTERHEAD_ROWS]
    if not (address := next(addresses_in(printout, top), None)):
        return []
    index = printout.row_at(address[0][0])
    own = next(cell for cell in printout.cells(index) if cell.end > address[0][0])
    for above in reversed(range(max(0, index - 2), index)):
        for cell in printout.cells(above):
            is_over = cell.left < own.right and own.left < cell.right
            if is_over and _PLAIN_NAME.fullmatch(printout.text, cell.start, cell.end):
                return [_value(printout, ((cell.start, cell.end),))]
    return []


def whole_name(printout: Printout, copied: Sequence[Value], names: Sequence[Value], kind: NameKind) -> Value | None:
    """The name that the model meant by a text that is printed as `copied`: one that overlaps it, or else None."""
    pairs = [(value, name) for name in names for value in copied if _overlap(value.place, name.place)]
    if not pairs:
        return None
    value, name = pairs[0]
    if kind == "region":
        # The next word may be in capitals without being part of the name.
        return _value(printout, ((name.start, min(value.place[-1][1], name.place[-1][1])),))
    if kind == "organisation":
        if printout.text[value.start : name.start].lower().split()[-1:] == ["and"]:
            return _value(printout, ((value.start, name.place[-1][1]),))
        # The same name with its legal form.
        return max((other for _, other in pairs if other.data.startswith(name.data)), key=lambda each: len(each.data))
    return name


def plain_name(name: str) -> str:
    """The letters and digits by which two mentions of a name are compared."""
    return re.sub(r"^the\b|\W", "", name.casefold())


def _overlap(one: Place, other: Place) -> bool:
    return any(start < stop and first < end for start, end in one for first, stop in other)


def _value(printout: Printout, place: Place) -> Value:
    return Value(" ".join(word for start, end in place for word in printout.text[start:end].split()), place)
