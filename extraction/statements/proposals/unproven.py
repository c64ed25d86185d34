"""Finds what a hinted reading has on the hints' word alone, by comparing it with the reading of the rules.

Sums that hold prove a hint only if they would fail without it, and only for what sums can see. They cannot see a date,
rows that cancel, every direction turned at once, or a figure that is no longer compared.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from extraction.reading.document import Word
from extraction.result import Problem, Status
from extraction.statements.line import Cell, Line
from extraction.statements.proposals.reading import Reading
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import Row
from extraction.statements.verify.amounts import Checked
from extraction.statements.verify.arithmetic import MISMATCHES, softened
from extraction.statements.verify.sums import can_cancel

_PRINTED = ("column", "mark", "section")


def on_trial(hinted: Reading, plain: Reading) -> Reading:
    """`hinted`, with a problem for whatever only its hints say. It accuses no statement that `plain` does not."""
    problems = hinted.verdict.problems
    if plain.verdict.status != "mismatch":
        problems = [softened(problem, "it was read with hints") for problem in problems]
    problems = [*problems, *_unproven(hinted, plain)] if hinted.accounts else problems
    failed = any(problem.code in MISMATCHES for problem in problems)
    status: Status = "mismatch" if failed else "unverified" if problems else hinted.verdict.status
    return replace(hinted, verdict=replace(hinted.verdict, status=status, problems=problems))


def _unproven(hinted: Reading, plain: Reading) -> Iterator[Problem]:
    """A problem for each given balance, one for the lines that were set aside, and one for the first other doubt.

    Their paths tell them apart, since each is answered by another kind of correction.
    """
    doubts = {
        f"{month.path}/{end.kind}_balance": f"what the {end.kind} balance is"
        for month in hinted.verdict.months
        for end in (month.books.audit.opening, month.books.audit.closing)
        if end and end.given
    }
    others = {"/accounts": next(_dropped_rows(hinted, plain), None), "": next(_doubts(hinted, plain), None)}
    for path, doubt in (doubts | others).items():
        if doubt:
            yield Problem(code="hint_unproven", message=f"Only a hint says {doubt}.", path=path)


def _doubts(hinted: Reading, plain: Reading) -> Iterator[str]:
    if plain.support.verified and hinted.outcome != plain.outcome:
        yield "that the statement is other than its figures prove"
    for statement, books in hinted.stages.accounts():
        printed = any(flow.evidence in _PRINTED for flow in books.hypothesis.flows.values())
        if not (printed and statement.kinds) and _ends_may_be_swapped(books, statement.geometry.lines):
            yield "which of two balances is the earlier"
        if _ends_may_be_totals(books):
            yield "that two figures are balances, and not the totals of money out and in"
        if books.card != bool(statement.kinds & {"card", "loan"}) and (hinted.hints.kind or not printed):
            yield "whether the balances are held or owed"
    yield from _changed_rows(hinted, plain)
    added = [pair for word, pair in hinted.transactions.items() if word not in plain.transactions]
    if can_cancel([_move(row, books) for row, books in added if not row.balance]) and not _totals_hold(hinted):
        yield "that some rows which may cancel each other are transactions"
    yield from _dropped_checks(hinted, plain)


def _changed_rows(hinted: Reading, plain: Reading) -> Iterator[str]:
    """Dates and printed directions of the lines that both readings take for rows."""
    before = {row.line.cells[0].words[0]: (row, books) for row, books in plain.transactions.values()}
    for word, (row, books) in hinted.transactions.items():
        old, old_books = plain.transactions.get(word) or before.get(row.line.cells[0].words[0]) or (None, None)
        dated_by_hint = len(row.layout.dates) > 1 and any(h.hinted and h.role for h in row.layout.headings)
        if old.day and old.day != row.day if old else dated_by_hint:
            yield f"which date is that of the rows on page {row.line.page}"
        if old and old_books and word in plain.transactions:
            flow = old_books.hypothesis.flows[old]
            if flow.evidence in _PRINTED and row.number.value and flow.sign != books.hypothesis.flows[row].sign:
                yield f"that rows on page {row.line.page} go the other way than is printed"


def _dropped_checks(hinted: Reading, plain: Reading) -> Iterator[str]:
    """Figures that the rules compare with the rows, and the hinted reading does not."""
    kept = _balances(hinted.accounts) | _figures(hinted, holding=True) | hinted.transactions.keys()
    believed = [books for books in plain.accounts if any(_has_sure_balance(row) for row in books.hypothesis.flows)]
    for word in (_balances(believed) | _figures(plain, holding=False)) - kept:
        yield f"that a balance or a total on page {word.page} is something else"


def _dropped_rows(hinted: Reading, plain: Reading) -> Iterator[str]:
    """Amounts that the rules take for rows, or cannot explain, and the hinted reading sets aside."""
    figures, rows = _figures(hinted, holding=True), [row for row, _ in hinted.transactions.values()]
    in_rows = {word for row in rows for cell in row.line.cells for word in cell.words}
    tables = {row.table for row in rows}
    beside_rows = {cell.words[0] for table in tables for line in table.lines for cell in line.cells}
    every_row_dated = not any(row.borrowed_date for row in rows)
    moves, sizes = [], []
    for line, cell, sign in _possible_rows(plain):
        word = cell.words[-1]
        if word in in_rows or (word in figures and not (sign is not None and line.dates and line.texts)):
            continue
        if not cell.number or (cell.words[0] in beside_rows and (line.dates or not every_row_dated)):
            yield f"that a line among the rows on page {line.page} is no transaction"
        elif cell.number.value and sign:
            moves.append(cell.number.size * sign)
        elif cell.number.value:
            sizes.append(cell.number.size)
    if can_cancel(moves, sizes) and not _totals_hold(hinted):
        yield "that some lines which may cancel each other are no transactions"


def _possible_rows(plain: Reading) -> Iterator[tuple[Line, Cell, int | None]]:
    """Each amount that is a row or a doubt. A row comes with its sign if that is printed, and otherwise with 0."""
    for row, books in plain.transactions.values():
        flow = books.hypothesis.flows[row]
        yield row.line, row.amount, 0 if flow.evidence == "guess" else flow.sign
    doubts = {
        (amount.cell.words if amount.cell else amount.words)[-1] for amount in plain.verdict.amounts if amount.is_doubt
    }
    for line in (line for statement in plain.stages.statements for line in statement.geometry.lines) if doubts else ():
        yield from ((line, cell, None) for cell in line.cells if cell.words[-1] in doubts)


def _ends_may_be_totals(books: Books) -> bool:
    """Whether hinted ends equal the money out and the money in. The rows always lead from the one to the other."""
    ends = [end for end in (books.audit.opening, books.audit.closing) if end and end.hinted]
    moves = [_move(row, books) for row in books.hypothesis.flows]
    totals = {abs(sum(move for move in moves if move * sign > 0)) for sign in (-1, 1)}
    return (
        bool(ends) and not books.audit.held and {abs(books.first_balance or 0), abs(books.last_balance or 0)} == totals
    )


def _ends_may_be_swapped(books: Books, lines: Sequence[Line]) -> bool:
    """Whether nothing but hints orders the ends: no label is known, and the opening one is printed last.

    Without running balances, a card's rows, read as a bank's, lead from its closing balance to its opening one.
    """
    opening, closing = books.audit.opening, books.audit.closing
    if not (opening and closing) or books.audit.held or not all(e.implied or e.hinted for e in (opening, closing)):
        return False
    first, last = (abs(balance or 0) for balance in (books.first_balance, books.last_balance))
    sizes = [cell.number.size for line in lines for cell in line.amounts if cell.number]
    return first != last and next((size for size in reversed(sizes) if size in (first, last)), None) == first


def _move(row: Row, books: Books) -> Decimal:
    return row.number.size * books.hypothesis.flows[row].sign


def _has_sure_balance(row: Row) -> bool:
    return row.layout.runs or any(heading.role == "balance" for heading in row.layout.headings)


def _balances(accounts: Sequence[Books]) -> set[Word]:
    return {row.balance.words[-1] for books in accounts for row in books.hypothesis.flows if row.balance}


def _figures(reading: Reading, *, holding: bool) -> set[Word]:
    """The checked figures that hold, or those that do not."""
    amounts = reading.verdict.amounts
    return {a.words[-1] for a in amounts if isinstance(a.ruling, Checked) and a.ruling.holds == holding}


def _totals_hold(reading: Reading) -> bool:
    """Whether totals with known labels agree with all the money in and out, so that no rows can cancel unseen."""
    return all(
        books.audit.totals_held == {-1, 1} and not any(figure.hinted for figure in books.ledger.labelled)
        for books in reading.accounts
    )
