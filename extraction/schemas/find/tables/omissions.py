"""The problems that name what may be an item of a list, and was not read as one from its tables."""

from collections.abc import Iterator, Sequence
from itertools import islice

from extraction.result import Problem
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.tables.match import Pairing, likeness
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.printout import Printout

# In characters: how much of a line a message quotes.
LONGEST_QUOTED = 120
# Further values are looked for in so many rows outside the tables.
_ROWS_OUTSIDE = 300


def passed_over(
    inputs: CallInputs, target: Target, parts: Sequence[Pairing], rivals: Sequence[Pairing]
) -> Iterator[Problem]:
    """A `skipped_lines` problem for each kind of line that reading `parts` leaves out without proof."""
    tables = [part.table for part in parts]
    kinds = {
        "do not fit its columns": [at for table in tables for at in table.unread],
        "were taken for totals or the like": [at for table in tables for at in table.doubtful],
        "were taken for headings": [_above(inputs.printout, part) for part in parts if _may_lack_headings(part)],
        "are in another table that suits it": [at for rival in rivals for at in rival.table.starts],
        "print such a value outside it": _outside(inputs, target, parts),
    }
    for reason, starts in kinds.items():
        if starts:
            message = (
                f"{target.name} was read from a table. Lines that {reason} gave no item: {len(starts)}, "
                f"of which the first is {quoted_line(inputs.printout, min(starts))}."
            )
            yield Problem(code="skipped_lines", message=message, path=target.pointer)


def quoted_line(printout: Printout, offset: int) -> str:
    return repr(printout.line(printout.row_at(offset))[:LONGEST_QUOTED])


def _may_lack_headings(part: Pairing) -> bool:
    """Whether the first line looks like the others, and has neither a known heading nor a word of any field."""
    wording = " ".join(f"{field.name} {field.description}" for field in part.fields)
    is_known = any(content.sense.role or likeness(content.column.heading, wording) for content in part.contents)
    return part.table.may_lack_headings and not is_known


def _above(printout: Printout, part: Pairing) -> int:
    return printout.rows[printout.row_at(part.table.starts[0]) - 1].start


def _outside(inputs: CallInputs, target: Target, parts: Sequence[Pairing]) -> list[int]:
    """For a list of texts of one form, such as email addresses, the offsets of those that no table has."""
    printout, leaf = inputs.printout, target.shape
    if not (parts and isinstance(leaf, Leaf) and leaf.kind == "text"):
        return []
    inside = {printout.row_at(start) for part in parts for start in part.table.starts}
    rows = list(islice((row for row in range(len(printout.rows)) if row not in inside), _ROWS_OUTSIDE))
    listed = (inputs.excerpt_of(rows).candidates(leaf) if rows and "format" in leaf.schema else None) or {}
    return list({printout.row_at(value.start): value.start for values in listed.values() for value in values}.values())
