"""Tells the totals of a delimited table, and the taxes and payments next to them, from its records."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby

from extraction.schemas.find.tables.table import text_at
from extraction.schemas.text.billing import Label, label_of
from extraction.schemas.text.printout import Place, Printout
from extraction.values.numbers import parse_number

Record = list[Place]


def summaries_among(printout: Printout, records: Mapping[int, Record]) -> list[int]:
    """The offsets of the records that are no items: each run of labelled figures that has a total.

    | Tea |       2 | 3.00 | 6.00 |
    |     |         |  VAT | 1.20 |
    |     | Total   |      | 7.20 |
    """
    starts = list(records)
    labels = {at: _label(printout, records[at]) for at in starts[1:]}
    width = sum(map(bool, records[starts[0]]))
    left_out: list[int] = []
    section = starts[:1]
    for is_labelled, group in groupby(labels, key=lambda at: labels[at] is not None):
        run = list(group)
        sparse = {at for at in run if is_labelled and sum(map(bool, records[at])) < width}
        totals = [
            at for at in run if (label := labels[at]) and label.kind == "total" and (label.is_whole or at in sparse)
        ]
        if not totals:
            section += run
            continue
        is_foot = run[-1] == starts[-1] or totals[0] in sparse
        above = [*section, *run[: run.index(totals[0])]]
        if is_foot or _is_sum(printout, records[totals[0]], [records[at] for at in above]):
            left_out += [at for at in run if at in sparse or at >= totals[0]]
        section = []
    return left_out


def _label(printout: Printout, record: Record) -> Label | None:
    """The label of a record that has nothing else but figures."""
    texts = [text_at(printout, cell) for cell in record if cell]
    label = label_of(texts[0]) if all(any(map(str.isdigit, text)) for text in texts[1:]) else None
    return label if label and (label.is_whole or not record[0]) else None


def _is_sum(printout: Printout, total: Record, above: Sequence[Record]) -> bool:
    """Whether a cell of `total` is the sum of those above it."""

    def number(cell: Place) -> Decimal:
        return found.value if (found := parse_number(text_at(printout, cell))) else Decimal(0)

    return any(0 != number(cell) == sum(number(record[at]) for record in above) for at, cell in enumerate(total))
