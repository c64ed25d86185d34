"""Counts a table's columns from the left, for hints that name one by its position."""

from collections.abc import Sequence
from dataclasses import replace

from extraction.hints import ColumnHint
from extraction.statements.headings import Heading
from extraction.statements.line import Line

# So many rows show where the columns are.
_SAMPLE = 120


def printed_columns(headings: Sequence[Heading], lines: Sequence[Line]) -> Sequence[Heading]:
    """The headings or, where there are none, one without words over each column of the dated lines."""
    if headings:
        return headings
    rows = [line for line in lines if line.dates and line.amounts][:_SAMPLE]
    columns: list[Heading] = []
    for cell in sorted((cell for line in rows for cell in line.cells), key=lambda cell: cell.left):
        if columns and (cell.left <= columns[-1].right or cell.joined_left):
            columns[-1] = replace(columns[-1], right=max(cell.right, columns[-1].right))
        else:
            columns.append(Heading("", cell.left, cell.right, cell.height, None))
    return columns


def with_positions(
    headings: tuple[Heading, ...], lines: Sequence[Line], hints: Sequence[ColumnHint]
) -> tuple[Heading, ...]:
    """The headings, with the roles that hints give to their positions."""
    roles = {hint.position: hint.role for hint in hints if hint.position}
    if not roles:
        return headings
    return tuple(
        replace(column, role=roles[position], hinted=True) if position in roles else column
        for position, column in enumerate(printed_columns(headings, lines), 1)
    )
