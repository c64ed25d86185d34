"""Walks the tables in reading order, and says of each line whether it is a row, a figure or text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from extraction.statements.cells import Line
from extraction.statements.figures import BALANCES, Figure
from extraction.statements.layouts import Layout
from extraction.statements.rows import Row, rows_on
from extraction.statements.tables import Table
from extraction.statements.wrapping import Between, attach_lines, date_rows


@dataclass(slots=True)
class Entries:
    """What a document's tables hold, in reading order."""

    items: list[Row | Figure] = field(default_factory=list)
    # Dated lines with money that no column accounts for.
    strays: list[Line] = field(default_factory=list)


def read_entries(
    tables: Sequence[Table], layouts: Mapping[Table, Layout], figures: Mapping[int, Sequence[Figure]]
) -> Entries:
    entries = Entries()
    headed = any(table.headings and layouts[table].movements and layouts[table].dates for table in tables)
    last: Row | None = None
    waiting: list[Line] = []
    stretches: list[Between] = []
    for table in tables:
        layout = layouts[table]
        usable = table.section.kind not in ("daily", "ignored") and bool(table.headings or not headed)
        if table.section.kind == "daily":
            entries.items += _daily_balances(table)
        if last and (last.table.section != table.section or not usable):
            stretches.append(Between(last, waiting, None))
            last, waiting = None, []
        for item in _items(table, layout, figures, entries, usable=usable, resumed=last is not None):
            if isinstance(item, Line):
                waiting.append(item)
                continue
            entries.items.append(item)
            if isinstance(item, Row):
                stretches.append(Between(last, waiting, item))
                last, waiting = item, []
            elif item.kind not in ("carried", "unlabelled"):
                stretches.append(Between(last, waiting, None))
                last, waiting = None, []
    stretches.append(Between(last, waiting, None))
    attach_lines(stretches)
    date_rows(stretches)
    return entries


def _items(
    table: Table,
    layout: Layout,
    figures: Mapping[int, Sequence[Figure]],
    entries: Entries,
    *,
    usable: bool,
    resumed: bool,
) -> Iterator[Row | Figure | Line]:
    """Each line as a row, as figures, or as itself. An undated amount is a row only while the table is open."""
    is_open = table.headed
    above: Line | None = None
    for at, line in enumerate(table.lines):
        dated = usable and any(line.index in column.cells for column in layout.dates)
        rows = rows_on(table, layout, line) if usable else []
        balance = layout.balance.cells.get(line.index) if usable and layout.balance else None
        if above and above.gap_to(line) > 4:
            is_open = False
        above = line
        near_rows = is_open or (resumed and bool(line.amounts) and _leads_to_row(table.lines[at : at + 40], layout))
        if labelled := figures.get(line.index):
            among_rows = usable and (near_rows or _leads_to_row(table.lines[at : at + 4], layout))
            yield from (_placed(figure, layout, among_rows=among_rows) for figure in labelled)
            is_open = is_open and all(figure.kind != "closing" for figure in labelled)
        elif rows and (dated or near_rows or (resumed and balance)):
            yield from rows
            is_open = True
        elif balance and balance.number and (dated or is_open):
            yield Figure("unlabelled", line, balance, balance.number, among_rows=True)
            # Its date may head a day's rows.
            yield from [line] if dated else []
        else:
            is_open = is_open or (dated and line.cells[0].date is not None)
            if dated and is_open and layout.movements and _has_stray_amount(line, layout):
                entries.strays.append(line)
            yield line


def _leads_to_row(lines: Sequence[Line], layout: Layout) -> bool:
    """Whether lines run on, without a break, to a dated one."""
    for above, line in pairwise(lines):
        if above.gap_to(line) > 2:
            break
        if any(line.index in column.cells for column in layout.dates):
            return True
    return False


def _has_stray_amount(line: Line, layout: Layout) -> bool:
    return any(cell.left > layout.movements[0].left and not cell.joined_left for cell in line.amounts)


def _placed(figure: Figure, layout: Layout, *, among_rows: bool) -> Figure:
    number = figure.number
    if among_rows and figure.kind in BALANCES and not layout.balance and not number.mark and not number.sign:
        # With no column for balances, an overdrawn one is printed under the debits.
        under = [column.role for column in layout.movements if figure.cell.overlap(column.left, column.right) > 0]
        if under == ["debit"] and len(layout.movements) > 1:
            number = replace(number, mark="debit")
    return replace(figure, number=number, among_rows=among_rows)


def _daily_balances(table: Table) -> list[Figure]:
    return [
        Figure("daily", line, cell, cell.number, before.date)
        for line in table.lines
        if all(cell.date or cell.money for cell in line.cells)
        for before, cell in pairwise(line.cells)
        if before.date and cell.number
    ]
