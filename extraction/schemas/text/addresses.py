"""Postal addresses that stand in a block of short lines."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from extraction.schemas.text.organisations import organisations_in
from extraction.schemas.text.printout import Extent, Place, Printout, TextCell
from extraction.schemas.text.vocabulary import any_of

_STREET = re.compile(
    rf"\b{any_of('street')}\b|\w{any_of('street_ending')}\b|^(?i:no)\W{{0,2}}\d{{1,4}}(?!\d)|^\d{{1,4}}\w?, ?\w"
)
# Five or six digits beside a word, or a code of Britain, Canada or the Netherlands.
_POSTCODE = re.compile(
    r"(?<![\w/#-])\d{5,6}(?: |, ?)[^\W\d]{2}|[^\W\d]{2}[ ,]{1,2}\d{5,6}(?:-\d{4})?(?![\w/-])|^\d{4} [^\W\d]{2}"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\b|\b\d{4} ?[A-Z]{2} [A-Z]"
)
_AFTER = re.compile(rf"\(?\b{any_of('after_address')}\b|\S+@|\d+[.,]\d\d\b|\d+[-/.]\d+[-/.]\d{{4}}")
_LABEL = re.compile(r"[^\W\d][^\d:]{4,}: ?")
# In characters: the longest line of an address. In words: the longest line that only names a region or a country.
_LONGEST_LINE, _LONGEST_REGION = 110, 3
# A neighbouring column's line may come between two lines of an address.
_ROWS_APART = 2


class _Line(NamedTuple):
    # The part of a cell that may belong to an address.
    extent: Extent
    kind: Literal["street", "postcode", "plain"]
    text: str


def addresses_in(printout: Printout, rows: Sequence[int]) -> Iterator[Place]:
    """Each run of lines from a street to a postcode, with the region under it."""
    for stack in _stacks(printout, rows):
        marked = [at for at, line in enumerate(stack) if line.kind != "plain"]
        while marked:
            # A street under a postcode begins another address.
            own = next((n for n in range(1, len(marked)) if _begins_anew(stack, marked[n - 1], marked[n])), len(marked))
            lines, marked = _widened(stack, marked[0], marked[own - 1]), marked[own:]
            is_whole = len(lines) > 1 or (_STREET.search(lines[0].text) and _POSTCODE.search(lines[0].text))
            if is_whole and any(letter.isdigit() for line in lines for letter in line.text):
                yield tuple(line.extent for line in lines)


def _begins_anew(stack: Sequence[_Line], above: int, below: int) -> bool:
    return below - above > _ROWS_APART + 1 or (stack[above].kind == "postcode" and below > above + 1)


def _widened(stack: Sequence[_Line], first: int, last: int) -> Sequence[_Line]:
    """The lines from `first` to `last`, with the plain lines around them that belong to the address."""
    above = stack[first - 1].text if first else ""
    if above.endswith(",") or (stack[first].kind == "postcode" and re.search(r"[^\W\d]{3}.* \d{1,4}\w?$", above)):
        first -= not _STREET.search(stack[first].text) or above.endswith(",")
    if below := stack[last + 1].text if last + 1 < len(stack) else "":
        is_region = len(below.split()) <= _LONGEST_REGION and not re.search(r"[\d:]", below)
        last += is_region or (stack[last].text.endswith(",") and stack[last].kind == "street")
    return stack[first : last + 1]


def _stacks(printout: Printout, rows: Sequence[int]) -> list[list[_Line]]:
    """The runs of cells under each other that may be lines of an address."""
    stacks: list[list[_Line]] = []
    growing: list[tuple[int, TextCell, list[_Line]]] = []
    for index in rows:
        growing = [each for each in growing if index - each[0] <= _ROWS_APART]
        for cell in printout.cells(index):
            above = [e for e in growing if e[0] < index and e[1].left < cell.right and cell.left < e[1].right]
            growing = [each for each in growing if each not in above]
            over = max(above, key=lambda each: each[0], default=None)
            if not (line := _line(printout.text, cell)):
                continue
            if not over or line.extent[0] > cell.start or printout.rows[index].starts_paragraph:
                stacks.append([])
                over = (index, cell, stacks[-1])
            over[2].append(line)
            if line.extent[1] == cell.end:
                growing.append((index, cell, over[2]))
    return stacks


def _line(text: str, cell: TextCell) -> _Line | None:
    """`cell` without a label or a firm's name before the address, and without a telephone number or the like after."""
    start, end = cell.start, cell.end
    if end - start > _LONGEST_LINE:
        return None
    if label := _LABEL.match(text, start, end):
        start = start if _STREET.search(label[0]) else label.end()
    for _, last in organisations_in(text, start, end):
        if not _STREET.search(text[start:last]) and text[last:end] != ",":
            # Without a number, what follows a firm's name is its branch.
            start = last if re.search(r"\d", text[last:end]) else end
    if after := _AFTER.search(text, cell.start, end):
        end = after.start()
    if not (kept := re.search(r"\(?[\w#].*\w\)?[.,]?", text[start:end])) or not re.search(r"[^\W\d]{2}", kept[0]):
        return None
    extent = (start + kept.start(), start + kept.end())
    return _Line(
        extent, "postcode" if _POSTCODE.search(kept[0]) else "street" if _STREET.search(kept[0]) else "plain", kept[0]
    )
