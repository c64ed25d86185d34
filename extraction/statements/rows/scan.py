"""Walks the tables in reading order, and says of each line whether it is a row, a figure or text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extraction.statements.kinds import (
    BALANCES,
)
from extraction.statements.line import Line
from extraction.statements.rows.dates import dated_rows
from extraction.statements.rows.row import Entry, Row, rows_on
from extraction.statements.rows.wrapped_lines import Between, with_wrapped_lines
from extraction.statements.tables.column_roles import Layout
from extraction.statements.tables.labelled_figures import Figure, is_label_line
from extraction.statements.tables.sections import Table
from extraction.statements.vocabulary import LABELS

# A table ends at more blank space than the first, and lines lead on to a row across no more than the second.
_TABLE_GAP, _LEADING_GAP = 4, 2
# How many lines may lie before a dated row: overleaf, where a day's rows go on; after a figure; and after a balance.
_LINES_OVERLEAF, _LINES_AFTER_FIGURE, _NEXT_LINE = 40, 4, 2
# A figure this far right of the last column is in a panel of its own.
_PANEL_GAP = 6.7
# Longer words among the amounts are no marks or currencies.
_MAX_MARK_LETTERS = 4


def scan_tables(
    tables: Sequence[Table], layouts: Mapping[Table, Layout], figures: Mapping[int, Sequence[Figure]]
) -> list[Entry]:
    """The rows and figures in reading order."""
    entries: list[Entry] = []
    headed = any(table.headings and layouts[table].movements and layouts[table].dates for table in tables)
    last: Row | None = None
    waiting: list[Line] = []
    stretches: list[Between] = []
    for table in tables:
        layout = layouts[table]
        if last and last.table.section != table.section:
            stretches.append(Between(last, waiting, None))
            last, waiting = None, []
        if not _holds_rows(table, layout):
            entries += [figure for line in table.lines for figure in figures.get(line.index, ())]
            continue
        walk = _Walk(table, layout, resumed=last is not None, outside=headed and not table.headings)
        for item in walk.items(figures):
            if isinstance(item, Line):
                waiting.append(item)
                continue
            entries.append(item)
            if isinstance(item, Row) or (item.among_rows and item.kind not in ("carried", "unlabelled")):
                row = item if isinstance(item, Row) else None
                stretches.append(Between(last, waiting, row))
                last, waiting = row, []
    stretches.append(Between(last, waiting, None))
    dated = iter(dated_rows(with_wrapped_lines(stretches)))
    return [next(dated) if isinstance(entry, Row) else entry for entry in entries]


def prose_among(lines: Sequence[Line], entries: Sequence[Entry]) -> list[Line]:
    """The lines that belong to no row, or only to a doubtful one."""
    in_rows = {line.index for row in entries if isinstance(row, Row) and not row.doubtful for line in row.lines}
    return [line for line in lines if line.index not in in_rows]


def _holds_rows(table: Table, layout: Layout) -> bool:
    # What is pending or planned has no running balance, so a title above rows that have one is not theirs.
    balanced = layout.runs and layout.balance and any(line.index in layout.balance.cells for line in table.lines)
    section = table.section
    if section.kind == "daily" or (section.kind == "ignored" and (section.hinted or not balanced)):
        return False
    return bool(layout.dates)


@dataclass(slots=True)
class _Walk:
    """Goes down one table, and knows whether its rows have begun or ended."""

    table: Table
    layout: Layout
    # Whether rows run on into the table from the page before.
    resumed: bool
    # Whether it lies before the headings of a document that has some.
    outside: bool
    # An amount without a date is a row only while the table is open.
    is_open: bool = False

    def items(self, figures: Mapping[int, Sequence[Figure]]) -> Iterator[Row | Figure | Line]:
        lines = self.table.lines
        self.is_open = self.table.headed
        for at, line in enumerate(lines):
            if at and lines[at - 1].gap_to(line) > _TABLE_GAP:
                self.is_open = False
            if at and lines[at - 1].index in figures and self._heads_another_table(line):
                self.is_open = self.resumed = False
            labelled = figures.get(line.index, ())
            beside = [figure for figure in labelled if self._is_beside(figure)]
            yield from beside
            own = [figure for figure in labelled if figure not in beside]
            if own and is_label_line(own):
                yield from self._figures(at, own)
            else:
                yield from self._unlabelled(at, own)

    def _heads_another_table(self, line: Line) -> bool:
        """Whether `line` has only words, and some of them stand over the amounts."""
        over = (cell for cell in line.cells[1:] for c in self.layout.money if cell.overlap(c.left, c.right) > 0)
        return len(line.texts) == len(line.cells) > 2 and any(len(cell.text) > _MAX_MARK_LETTERS for cell in over)

    def _is_beside(self, figure: Figure) -> bool:
        """Whether it is in a panel that shares the table's lines."""
        columns = self.layout.money
        edges = [*(column.right for column in columns), *(heading.right for heading in self.layout.headings)]
        return bool(columns) and figure.cell.left > max(edges) + _PANEL_GAP * figure.line.height

    def _figures(self, at: int, figures: Sequence[Figure]) -> Iterator[Figure | Line]:
        among_rows = not self.outside and (
            self.is_open or self._leads_to_row(at, _LINES_OVERLEAF if self.resumed else _LINES_AFTER_FIGURE)
        )
        yield from (_placed(figure, self.layout, among_rows=among_rows) for figure in figures)
        yield from self._date_alone(self.table.lines[at])
        dated = self._is_dated(self.table.lines[at])
        closed = any(figure.kind == "closing" or (figure.kind in BALANCES and self._is_last(at)) for figure in figures)
        self.is_open = (self.is_open or dated) and not closed
        self.resumed = self.resumed and not (closed and among_rows)

    def _unlabelled(self, at: int, figures: Sequence[Figure]) -> Iterator[Row | Figure | Line]:
        """What a line without a sure label is: rows, loosely labelled figures, a bare balance, or text."""
        line, layout = self.table.lines[at], self.layout
        dated = self._is_dated(line)
        balance = layout.balance.cells.get(line.index) if layout.balance else None
        doubtful = self.outside or (not balance and any(figure.loose for figure in figures))
        rows = rows_on(self.table, layout, line, doubtful=doubtful and not line.is_taken)
        if rows and line.is_taken:
            yield from rows
        elif self.outside and not (line.cells[0].date and line.texts):
            yield from figures
            yield line
        elif rows and (
            dated
            or self.is_open
            or self._is_dated_below(at)
            or (self.resumed and (balance or self._leads_to_row(at, _LINES_OVERLEAF)))
            or (not at and self.table.section.kind in ("debit", "credit") and line.page > 1 and not figures)
        ):
            yield from rows
            self.is_open = True
        elif figures:
            yield from figures
        elif (
            balance
            and balance.number
            and not self.outside
            and (dated or self.is_open or self._leads_to_row(at, _NEXT_LINE))
        ):
            # With no amount beside it, a narration that has a balance's label among its words is that label.
            named = [kind for kind in LABELS.meanings(line.wording) if kind in ("opening", "carried")]
            yield Figure("carried" if named else "unlabelled", line, balance, balance.number, among_rows=True)
            yield from self._date_alone(line)
        else:
            self.is_open = self.is_open or (dated and line.cells[0].date is not None)
            yield line

    def _is_dated(self, line: Line) -> bool:
        return any(line.index in column.cells for column in self.layout.dates)

    def _is_last(self, at: int) -> bool:
        """Whether dated lines come before the line at this place, and none after it."""
        lines = self.table.lines
        return not any(map(self._is_dated, lines[at + 1 :])) and any(map(self._is_dated, lines[:at]))

    def _is_dated_below(self, at: int) -> bool:
        return self._leads_to_row(at, _NEXT_LINE) and self.layout.dates_follow

    def _date_alone(self, line: Line) -> list[Line]:
        """A line of only the date beside a figure, since that may also date the rows below."""
        date = self.layout.dates[0].cells.get(line.index)
        return [replace(line, cells=(date,))] if date else []

    def _leads_to_row(self, at: int, reach: int) -> bool:
        """Whether lines run on, without a break, to a dated one."""
        for above, line in pairwise(self.table.lines[at : at + reach]):
            if above.gap_to(line) > _LEADING_GAP:
                break
            if self._is_dated(line):
                return True
        return False


def _placed(figure: Figure, layout: Layout, *, among_rows: bool) -> Figure:
    number = figure.number
    if among_rows and figure.kind in BALANCES and not layout.balance and not number.mark and not number.sign:
        # With no column for balances, an overdrawn one is printed under the debits.
        under = [column.role for column in layout.movements if figure.cell.overlap(column.left, column.right) > 0]
        if under == ["debit"] and len(layout.movements) > 1:
            number = replace(number, mark="debit")
    return replace(figure, number=number, among_rows=among_rows)
