"""Finds the lines that lie close under a row and are no part of it: footers, notices and subtitles."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median

from extraction.statements.line import Line
from extraction.statements.rows.row import Row
from extraction.statements.rows.texts import Text
from extraction.statements.vocabulary import LABELS, WORDS, tokens

# Gaps that differ by this much are set differently on purpose. Single spacing leaves no more than the second.
_SET_OFF, _SINGLE_SPACING = 0.3, 0.5
# So many rows show how a table is spaced.
_MIN_WITNESSES = 2
# What is set off under more than this share of the rows is their own.
_RARE = 0.2
# *** No more entries ***
_FRAMED = re.compile(r"([*=-]{2,}) ?[^\W\d_].*\1")


def foreign_lines(texts: Mapping[Row, Sequence[Text]]) -> Iterator[tuple[Row, Line]]:
    """Each row's lines from the first under its amount that is unlike the lines of the table's other rows."""
    inner = {a: b for a, b in pairwise(texts) if a.table is b.table and a.line.page == b.line.page}
    gaps = [upper.gap_to(lower) for row in inner for upper, lower in pairwise(row.lines)]
    among_rows = at_end = math.inf
    if len(inner) >= _MIN_WITNESSES:
        spacing = median(row.lines[-1].gap_to(below.lines[0]) for row, below in inner.items())
        as_far_as_a_row = max(spacing - _SET_OFF / 2, _SINGLE_SPACING)
        wraps_tightly = len(gaps) >= _MIN_WITNESSES and median(gaps) < spacing - _SET_OFF
        among_rows = as_far_as_a_row if wraps_tightly else max(spacing, _SINGLE_SPACING) + _SET_OFF
        if sum(gap > among_rows for gap in gaps) > _RARE * len(inner):
            among_rows = math.inf
        at_end = max(gaps) + _SET_OFF if gaps else as_far_as_a_row
    usual = [text for row, own in texts.items() for text in own if row in inner or text.line is row.line]
    lanes = {text.lane for text in usual}
    reach = max((text.right for text in usual if text.role == "description"), default=math.inf)
    for row, own in texts.items():
        lines = row.lines[row.lines.index(row.line) :]
        for at, (upper, line) in enumerate(pairwise(lines), 1):
            gap = upper.gap_to(line) if line.page == upper.page else 0
            if row in inner:
                foreign = gap > among_rows and not line.amounts
            else:
                on_line = [text for text in own if text.line is line]
                foreign = gap > at_end or _closes(line) or (not line.amounts and _strays(on_line, row, lanes, reach))
            if foreign:
                yield from ((row, rest) for rest in lines[at:])
                break


def _closes(line: Line) -> bool:
    """Whether `line` is a label that lacks its figure, or says that the table ends or goes on."""
    if any(map(str.isdigit, line.text)):
        return False
    goes_on = any(not match.start for match in WORDS["continued"].matches(tokens(line.text)))
    return goes_on or bool(LABELS.whole(line.text) or _FRAMED.fullmatch(line.text))


def _strays(texts: Sequence[Text], row: Row, lanes: set[int], reach: float) -> bool:
    """Whether a line's texts leave the `lanes` of the other rows, or run past their `reach` and into the amounts."""
    amounts = min((column.left for column in row.layout.money if column.left > reach), default=math.inf)
    return any(
        text.left < reach < amounts < text.right or (text.lane not in lanes and not text.lane % 2) for text in texts
    )
