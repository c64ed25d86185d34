"""Finds an opening or closing balance that has no known label, by its being the very figure that the rows call for."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from extraction.statements.accounts.ledger import Ledger
from extraction.statements.kinds import (
    FigureKind,
)
from extraction.statements.line import Line
from extraction.statements.reconcile.directions import SIGNS, as_printed
from extraction.statements.reconcile.hypothesis import Flow
from extraction.statements.rows.row import Row
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.vocabulary import LABELS

Ends = tuple[Figure | None, Figure | None]
_KINDS: tuple[FigureKind, FigureKind] = ("opening", "closing")

# Fewer rows could lead from one figure to another by chance, and so could any rows among more figures.
_MIN_ROWS, _MAX_FIGURES = 3, 60


def with_implied_ends(ledgers: Sequence[Ledger], prose: Sequence[Line]) -> list[Ledger]:
    """The ledgers, with such balances added if there is only one: among several, a figure might be anyone's."""
    return [_with_ends(ledgers[0], prose)] if len(ledgers) == 1 else list(ledgers)


def _with_ends(ledger: Ledger, prose: Sequence[Line]) -> Ledger:
    newest_first = ledger.dates_fall
    rows = [row for row in ledger.rows if not row.doubtful]
    known = [next(iter(ledger.figures(kind)), None) for kind in _KINDS]
    if len(rows) < _MIN_ROWS or all(known):
        return ledger
    found = _candidates(ledger, prose)
    oldest, newest = (rows[-1], rows[0]) if newest_first else (rows[0], rows[-1])
    by_balances = oldest.balance and newest.balance
    opening, closing = _by_balances(found, oldest, newest) if by_balances else _by_sum(found, rows, known[0], known[1])
    opening, closing = known[0] or opening, known[1] or closing
    first, last = rows[0].line.index, rows[-1].line.index
    # At the head or foot of the rows, it may only carry the balance between this page and one that is lost.
    early = not opening or (opening.line.index < first) != newest_first
    late = not closing or (closing.line.index > last) != newest_first
    edges = (rows[0].lines[0].index - 1, rows[-1].lines[-1].index + 1)
    named = [
        replace(figure, kind="carried", among_rows=True)
        if (early and late) or figure.line.index in edges
        else replace(figure, kind=kind)
        for figure, kind in zip((opening, closing), _KINDS, strict=True)
        if figure and figure.implied and not figure.hinted
    ]
    taken = {figure.cell for figure in named}
    kept = [entry for entry in ledger.entries if isinstance(entry, Row) or entry.cell not in taken]
    before = [figure for figure in named if figure.line.index < first]
    return ledger.with_entries([*before, *kept, *(figure for figure in named if figure not in before)])


def _candidates(ledger: Ledger, prose: Sequence[Line]) -> list[Figure]:
    """Amounts before or after the rows. A dated line of the table may be a misread row."""
    first, last = ledger.rows[0].line.index, ledger.rows[-1].line.index
    # A figure that is known to be something else, such as the lowest balance, may equal a row's balance all the same.
    named = {figure.cell for figure in ledger.labelled if figure.kind not in ("unlabelled", "balance")}
    rows = {row.line.index for row in ledger.rows}
    carried = any(figure.among_rows for figure in ledger.figures("carried"))
    return [
        Figure("unlabelled", line, cell, cell.number, implied=True)
        for line in prose
        if not first <= line.index <= last and line.index not in rows and not (carried and line.index > last)
        if not line.cells[0].date or LABELS.meanings(line.wording)
        for cell in line.cells
        if cell.money and cell.number and cell not in named
    ]


def _by_balances(found: Sequence[Figure], oldest: Row, newest: Row) -> Ends:
    """The figures that equal the balance before the oldest row, and the one after the newest."""
    assert oldest.balance and oldest.balance.number and newest.balance and newest.balance.number
    after, moved = oldest.balance.number.size, oldest.number.size
    closing = next((f for f in found if f.number.value and f.number.size == newest.balance.number.size), None)
    # A summary has many zeros, so one opens the account only beside a closing balance that is found the same way.
    openings = (f for f in found if f is not closing and (f.number.value or closing))
    return next((f for f in openings if f.number.size in (abs(after - moved), after + moved)), None), closing


def _by_sum(found: Sequence[Figure], rows: Sequence[Row], opening: Figure | None, closing: Figure | None) -> Ends:
    """Two figures that differ by the sum of the rows. `opening` and `closing` are the ones already known."""
    flows = as_printed(rows, inverted=False)
    flows |= {
        row: Flow(SIGNS[kind], "section")
        for row in rows
        if not flows[row].sign and (kind := row.table.section.kind or "") in SIGNS
    }
    sums = [sum((row.number.size for row in rows if flows[row].sign == sign), Decimal(0)) for sign in (1, -1)]
    if not all(flow.sign for flow in flows.values()) or sums[0] == sums[1]:
        return None, None
    # The totals of money out and money in differ by the same amount as the balances.
    figures = [figure for figure in found[:_MAX_FIGURES] if figure.number.value and figure.number.size not in sums]
    pairs = (
        (start, end)
        for at, start in enumerate([opening] if opening else figures)
        for end in ([closing] if closing else figures if opening else figures[at + 1 :])
        if start.number.value + sums[0] - sums[1] == end.number.value
    )
    start, end = next(pairs, (None, None))
    if opening or closing or not start or not end:
        return start, end
    # A card's new balance may be printed before the previous one and again after it. The sums fit either way round.
    again = range(end.line.index + 1, rows[0].line.index - 1)
    turned = any(f.number.size == start.number.size and f.line.index in again for f in figures)
    return (None, None) if turned else (start, end)
