"""Parts a table's width into lanes: its columns of dates and money, and the room between and beside them."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from extraction.statements.line import FLUSH
from extraction.statements.rows.row import Row
from extraction.statements.rows.texts import Text
from extraction.statements.tables.column_roles import Layout

# So many rows show how a table is laid out.
SAMPLE = 120
# A column is no lane of its own if wording runs into it beside more than this share of the amounts, or if this share
# of all wording does, as where a date stands under the narration.
_RAGGED, _SHARED = 0.2, 0.5


@dataclass(frozen=True, slots=True)
class Lanes:
    """Lanes are counted from 0, which is all that lies left of the first column. The odd ones are columns."""

    bounds: Sequence[float]

    @classmethod
    def of(cls, layout: Layout, texts: Mapping[Row, Sequence[Text]]) -> Self:
        sample = list(islice(texts.items(), SAMPLE))
        worded = [(text, letters(text), text.line is row.line) for row, own in sample for text in own]
        total = sum(count for _, count, _ in worded)
        bounds: list[float] = []
        for left, right in sorted((column.left, column.right) for column in (*layout.dates, *layout.money)):
            inside = [(count, beside) for text, count, beside in worded if text.left < right and left < text.right]
            ragged = sum(beside and count > 0 for count, beside in inside) > _RAGGED * len(sample)
            if ragged or sum(count for count, _ in inside) > _SHARED * total:
                continue
            if bounds and left <= bounds[-1]:
                bounds[-1] = max(bounds[-1], right)
            else:
                bounds += [left, right]
        return cls(bounds)

    def at(self, left: float, right: float) -> int:
        """The lane that holds the most of a range."""
        first, last = bisect(self.bounds, left), bisect(self.bounds, right)
        if first >= last:
            return first
        cuts = [left, *self.bounds[first:last], right]
        return first + max(range(len(cuts) - 1), key=lambda at: cuts[at + 1] - cuts[at])

    def holding(self, text: Text, layout: Layout) -> int:
        """The lane of `text`. What is set flush right under an amount goes with that, however long it is."""
        if round(text.left) not in layout.reaches:
            for at in range(1, len(self.bounds), 2):
                if text.left < self.bounds[at] and abs(text.right - self.bounds[at]) < FLUSH * text.cell.height:
                    return at
        return self.at(text.left, text.right)


def letters(text: Text) -> int:
    """How many letters `text` has."""
    return sum(map(str.isalpha, text.cell.text))
