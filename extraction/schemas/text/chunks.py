"""Cuts a document into chunks that fit a slot, between pages or paragraphs where possible."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from extraction.schemas.text.printout import Printout

# Small models take a token for each digit and mark, and for about five letters.
_TOKEN = re.compile(r"[A-Za-z]{1,5}|[^ ]")
# How far back the start of a table or section is looked for, in rows.
_LONGEST_SECTION = 500
# How many of the first rows of the document, and of a section, are shown as its headings.
_HEADING_ROWS = 2


@dataclass(frozen=True)
class Chunk:
    """Rows that are asked about together. Others are shown around them, up to `margin` tokens on each side."""

    rows: range
    margin: int


def estimate_tokens(text: str) -> int:
    """About how many tokens a small model needs for `text`."""
    return len(_TOKEN.findall(text))


def cut_rows(printout: Printout, rows: range, costs: Sequence[int], budget: int) -> list[range]:
    """`rows` in runs that each cost at most `budget`, or are a single row. `costs` has an entry for each of `rows`.

    A run ends at the best boundary in its latter half.
    """
    totals = list(accumulate(costs, initial=0))
    runs = []
    first = 0
    while first < len(rows):
        stop = max(bisect_right(totals, totals[first] + budget) - 1, first + 1)
        if stop < len(rows):
            latter_half = range((first + stop) // 2 + 1, stop + 1)
            stop = max(latter_half, key=lambda at: (printout.rows[rows[at]].boundary, at))
        runs.append(rows[first:stop])
        first = stop
    return runs


def runs_of(rows: Sequence[int]) -> list[range]:
    """`rows` in runs of consecutive indexes."""
    gaps = [at for at in range(1, len(rows)) if rows[at] != rows[at - 1] + 1]
    return [range(rows[start], rows[stop - 1] + 1) for start, stop in pairwise([0, *gaps, len(rows)]) if stop]


def split_chunk(printout: Printout, chunk: Chunk, ways: int) -> list[Chunk]:
    """About `ways` smaller chunks in place of `chunk`. A single row loses its margin; after that the list is empty."""
    if len(chunk.rows) == 1:
        return [replace(chunk, margin=0)] if len(shown_rows(printout, chunk)) > 1 else []
    costs = [estimate_tokens(printout.line(index)) for index in chunk.rows]
    budget = min(sum(costs) // ways + max(costs), sum(costs) - 1)
    return [replace(chunk, rows=rows) for rows in cut_rows(printout, chunk.rows, costs, budget)]


def shown_rows(printout: Printout, chunk: Chunk) -> list[int]:
    """The rows that a call shows: the chunk, its neighbours, and the first rows of its section and of the document."""
    start, stop = chunk.rows.start, chunk.rows.stop
    earlier = range(start, max(start - _LONGEST_SECTION, -1), -1)
    section = next((index for index in earlier if printout.rows[index].starts_paragraph), 0)
    around = [
        *_within(printout, range(min(start, _HEADING_ROWS)), chunk.margin // 3),
        *_within(printout, range(section, min(start, section + _HEADING_ROWS)), chunk.margin // 3),
        *_within(printout, range(start - 1, -1, -1), chunk.margin // 2),
        *_within(printout, range(stop, len(printout.rows)), chunk.margin),
    ]
    # Whatever their length, since a sentence may run over the boundary.
    neighbours = [index for index in (start - 1, stop) if chunk.margin and 0 <= index < len(printout.rows)]
    return sorted({*around, *neighbours, *chunk.rows})


def _within(printout: Printout, rows: Iterable[int], budget: int) -> list[int]:
    """As many of the first `rows` as fit `budget` tokens."""
    taken = []
    for index in rows:
        if (budget := budget - estimate_tokens(printout.line(index)) - 1) < 0:
            break
        taken.append(index)
    return taken
