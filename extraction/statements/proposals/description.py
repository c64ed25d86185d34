"""Describes a reading as hints, which read the next statement of its layout in the same way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from extraction.hints import MAX_HINTS, MAX_POSITION, MAX_TEXT, ColumnHint, ColumnRole
from extraction.statements.headings import Heading
from extraction.statements.hints import Hint
from extraction.statements.kinds import MONEY, Role
from extraction.statements.proposals.reading import Reading
from extraction.statements.rows.row import Row
from extraction.statements.tables.column_roles import Layout
from extraction.statements.tables.columns import Column, shared_width
from extraction.statements.tables.positions import printed_columns


def describe(reading: Reading) -> list[Hint]:
    """What the reading has found of the layout. What changes each month, such as a balance, is not among it."""
    rows = by_layout(reading)
    signs = {row: books.hypothesis.flows[row].sign for row, books in reading.transactions.values()}
    hints = [Hint("columns", hint) for own in rows.values() for hint in _columns(own, signs, alone=len(rows) == 1)]
    hints += [Hint("kind", "card" if books.card else "bank") for books in reading.accounts]
    hints += [
        Hint("date_order", each.calendar.order) for each in reading.stages.statements if _has_order(each.geometry.rows)
    ]
    found: dict[object, list[Hint]] = defaultdict(list)
    for hint in hints:
        found[hint.subject].append(hint)
    # Where two tables or accounts differ, nothing can be said of both.
    return [same[0] for same in found.values() if len({_answer(hint) for hint in same}) == 1][: MAX_HINTS // 2]


def by_layout(reading: Reading) -> dict[Layout, list[Row]]:
    rows: dict[Layout, list[Row]] = defaultdict(list)
    for row, _ in reading.transactions.values():
        rows[row.layout].append(row)
    return rows


def _answer(hint: Hint) -> object:
    return hint.value.role if hint.field == "columns" else hint.value


def _has_order(rows: list[Row]) -> bool:
    """Whether the order of day and month matters to any date, as it does not to 2024-03-02 or 2 March."""
    return any(len({*row.date.date.readings}) > 1 for row in rows if row.date and row.date.date)


def _columns(rows: list[Row], signs: dict[Row, int], *, alone: bool) -> Iterator[ColumnHint]:
    """A position would mean a column of every table, so it is given only where the table is `alone`."""
    layout = rows[0].layout
    headings = printed_columns(layout.headings, [row.line for row in rows])
    roles: dict[Heading, Role | None] = {heading: heading.role for heading in headings}
    for column in [*layout.columns, *layout.money, *layout.dates[:1]]:
        heading = heading_over(column, headings)
        if heading and column in layout.movements:
            roles[heading] = _side(column, rows, signs)
        elif heading and column is layout.balance:
            roles[heading] = "balance"
        elif heading and column in layout.dates:
            roles[heading] = heading.role or "date"
        elif heading and heading.role in (*MONEY, "fee"):
            roles[heading] = "other" if heading.role == "amount" else None
    for position, (heading, role) in enumerate(roles.items(), 1):
        if role and 0 < len(heading.text) <= MAX_TEXT:
            yield ColumnHint(heading=heading.text, role=cast(ColumnRole, role))
        elif role and alone and position <= MAX_POSITION:
            yield ColumnHint(position=position, role=cast(ColumnRole, role))


def heading_over(column: Column, headings: Sequence[Heading]) -> Heading | None:
    """The heading that was paired with `column`, or else the one that it shares most of its width with."""

    def shared(heading: Heading) -> float:
        return shared_width(column.left, column.right, heading.left, heading.right)

    paired = [heading for heading in headings if heading.role == column.role not in (None, "other")]
    return max(paired or [heading for heading in headings if shared(heading) > 0], key=shared, default=None)


def _side(column: Column, rows: list[Row], signs: dict[Row, int]) -> Role | None:
    """The role of a column of amounts. One of an unknown pair has that of the direction which its rows were given."""
    if column.role == "fee" and rows[0].layout.has_open_fees:
        return "fee" if len({row.line for row in rows}) < len(rows) else None
    if column.role not in ("left", "right"):
        return column.role
    net = sum(signs[row] for row in rows if row.side == column.role)
    return "credit" if net > 0 else "debit" if net else None
