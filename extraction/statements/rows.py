"""Gathers a table's lines into rows: one amount each, with its date, its balance and its wrapped narration."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from extraction.statements.cells import Cell, Line
from extraction.statements.figures import BALANCES, Figure
from extraction.statements.layouts import Layout
from extraction.statements.tables import Table
from extraction.values.numbers import Number

# In line heights: the most blank space between two lines of one row.
_ROW_GAP = 1.1


@dataclass(slots=True, eq=False)
class Row:
    table: Table
    layout: Layout
    # The line with the amount, and all the row's lines.
    line: Line
    lines: list[Line]
    amount: Cell
    number: Number
    # The role of the amount's column.
    side: str
    balance: Cell | None
    date: Cell | None = None
    second_date: Cell | None = None
    # Whether the date is printed on an earlier row, or as the heading of a group.
    borrowed_date: bool = False

    @property
    def has_unread_date(self) -> bool:
        """Whether something with a digit, though no date, stands where the row's date would."""
        shift = self.layout.shifts.get(self.line.page, 0)
        return any(
            cell.overlap(column.left + shift, column.right + shift) > 0 and any(map(str.isdigit, word.text))
            for column in self.layout.dates[:1]
            for cell in self.line.cells
            for word in cell.words[:1]
            if ":" not in word.text
        )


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
    runs: list[tuple[Row | None, list[Line], Row | None]] = []
    for table in tables:
        layout = layouts[table]
        usable = table.section.kind not in ("daily", "ignored") and bool(table.headings or not headed)
        if table.section.kind == "daily":
            entries.items += _daily_balances(table)
        if last and (last.table.section != table.section or not usable):
            runs.append((last, waiting, None))
            last, waiting = None, []
        for item in _items(table, layout, figures, entries, usable=usable, resumed=last is not None):
            if isinstance(item, Line):
                waiting.append(item)
                continue
            entries.items.append(item)
            if isinstance(item, Row):
                runs.append((last, waiting, item))
                last, waiting = item, []
            elif item.kind != "carried":
                runs.append((last, waiting, None))
                last, waiting = None, []
    runs.append((last, waiting, None))
    _share_out(runs)
    _date_rows(runs)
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
        rows = _rows(table, layout, line) if usable else []
        balance = layout.balance.cells.get(line.index) if usable and layout.balance else None
        if above and above.gap_to(line) > 4:
            is_open = False
        above = line
        near_rows = is_open or (resumed and _leads_to_row(table.lines[at : at + 12], layout))
        if labelled := figures.get(line.index):
            among_rows = usable and (near_rows or _leads_to_row(table.lines[at : at + 4], layout))
            yield from (_placed(figure, layout, among_rows=among_rows) for figure in labelled)
            is_open = is_open and all(figure.kind != "closing" for figure in labelled)
        elif rows and (dated or near_rows or (resumed and balance)):
            yield from rows
            is_open = True
        elif balance and balance.number and (dated or is_open):
            yield Figure("unlabelled", line, balance, balance.number, among_rows=True)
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


def _rows(table: Table, layout: Layout, line: Line) -> list[Row]:
    """Usually one; but a fee in a column of its own is a second row on the line."""
    rows = [
        Row(table, layout, line, [line], cell, cell.number, column.role or "amount", None)
        for column in layout.movements
        if (cell := column.cells.get(line.index)) and cell.number
    ]
    rows = [row for row in rows if row.number.value] or rows[:1]
    if len(rows) > 1 and not any(line.index in column.cells for column in layout.dates):
        return []
    if rows and layout.balance:
        rows[-1].balance = layout.balance.cells.get(line.index)
    return rows


def _daily_balances(table: Table) -> list[Figure]:
    return [
        Figure("daily", line, cell, cell.number, before.date)
        for line in table.lines
        if all(cell.date or cell.money for cell in line.cells)
        for before, cell in pairwise(line.cells)
        if before.date and cell.number
    ]


def _date_on(line: Line, layout: Layout, rank: int = 0) -> Cell | None:
    cell = layout.dates[rank].cells.get(line.index) if rank < len(layout.dates) else None
    return cell if cell in line.cells else None


def _share_out(runs: Sequence[tuple[Row | None, list[Line], Row | None]]) -> None:
    """Gives the lines between two amounts to the row above or the row below."""
    # Where rows open with a dated line of text and the amount comes later, amounts stand on a row's last line.
    votes: dict[Layout, int] = defaultdict(int)
    for above, lines, below in runs:
        if below and not _date_on(below.line, below.layout):
            votes[below.layout] += any(_date_on(line, below.layout) and len(line.cells) > 1 for line in lines)
        elif above and below and lines and above.line.gap_to(lines[0]) < lines[-1].gap_to(below.line) + 0.1:
            votes[below.layout] -= 1
    for above, lines, below in runs:
        cut = _cut(above, lines, below, amounts_last=votes[below.layout] > 0) if below and lines else len(lines)
        if above and lines:
            above.lines += _trailing(above, lines[:cut], below)
        if below and lines:
            below.lines[:0] = _leading(below, lines[cut:])


def _cut(above: Row | None, lines: Sequence[Line], below: Row, *, amounts_last: bool) -> int:
    """How many of `lines` come before the row `below` begins."""
    if not _date_on(below.line, below.layout):
        dated = [at for at, line in enumerate(lines) if _date_on(line, below.layout)]
        if dated and len(lines[dated[-1]].cells) > 1:
            return dated[-1]
        if dated:
            return dated[-1] + 1
        if amounts_last:
            return 0
    gaps = [upper.gap_to(lower) for upper, lower in pairwise([*lines, below.line])]
    gaps.insert(0, above.line.gap_to(lines[0]) if above else float("inf"))
    # Text that is centred on its row, or ends on it, lies closer to the amount than to the row before.
    cut = len(lines)
    while cut and gaps[cut] <= min(gaps[-1] + 0.65 * (gaps[-1] < 0), _ROW_GAP) + 0.15:
        cut -= 1
    overleaf = above is not None and gaps[cut] == float("inf") and gaps[-1] > 0
    return cut if gaps[cut] > gaps[-1] + 0.2 and not overleaf else len(lines)


def _is_narration(line: Line, row: Row) -> bool:
    """Whether `line` keeps out of the columns of dates and amounts, as a footer or a title does not."""
    shift = row.layout.shifts.get(line.page, 0)
    columns = [*row.layout.dates[:1], *row.layout.movements]
    return not any(
        cell.overlap(column.left + shift, column.right + shift) > 0.5 * (column.right - column.left)
        for cell in line.cells
        if len(cell.words) > 2 or (not cell.date and cell.text[0].isalpha() and len(cell.text) > 3)
        for column in columns
        if column.left + shift > cell.right - 60 or column not in row.layout.movements
    )


def _trailing(row: Row, lines: Sequence[Line], below: Row | None) -> list[Line]:
    kept: list[Line] = []
    here = [line for line in lines if line.page == row.line.page]
    for line in here:
        group_date = below and _date_on(line, row.layout) and not _date_on(below.line, below.layout)
        if (kept[-1] if kept else row.line).gap_to(line) > _ROW_GAP or not _is_narration(line, row) or group_date:
            break
        kept.append(line)
    if below and below.line.page > row.line.page:
        lefts = [cell.left for line in below.lines for cell in line.cells if not cell.date and not cell.money]
        overleaf = [line for line in lines if line.page == below.line.page and line in below.table.lines[:30]]
        kept += [line for line in _run_up(overleaf, below) if any(abs(line.left - left) < 2 for left in lefts)]
    return kept


def _run_up(lines: Sequence[Line], row: Row) -> list[Line]:
    """The last of `lines` that are narration, and lead without a break to `row`."""
    kept: list[Line] = []
    for line in reversed(lines):
        if line.gap_to(kept[0] if kept else row.line) > 3 or not _is_narration(line, row):
            break
        kept.insert(0, line)
    return kept


def _leading(row: Row, lines: Sequence[Line]) -> list[Line]:
    return list(lines) if lines and _date_on(lines[0], row.layout) and len(lines) < 12 else _run_up(lines, row)


def _date_rows(runs: Sequence[tuple[Row | None, list[Line], Row | None]]) -> None:
    """A row without a date of its own takes the last one printed above it."""
    current: Cell | None = None
    passed: list[Line] = []
    for _, lines, row in runs:
        passed += lines
        if not row:
            continue
        for line in passed:
            if line not in row.lines and (date := _date_on(line, row.layout)) and date is line.cells[0]:
                current = date
        passed = []
        own = [cell for rank in (0, 1) for line in row.lines if (cell := _date_on(line, row.layout, rank))]
        row.date, row.borrowed_date = (own[0], False) if own else (current, True)
        row.second_date = own[1] if len(own) > 1 else None
        current = row.date
