"""Words what the sums show: a figure that contradicts the rows, or a reading too weak to accuse the statement."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, groupby, takewhile

from extraction.result import Problem
from extraction.statements.months import Month
from extraction.statements.reconcile.audit import audit
from extraction.statements.reconcile.books import Books
from extraction.statements.reconcile.hypothesis import worth
from extraction.statements.reconcile.row_choices import doubtful_groups
from extraction.statements.verify.amounts import Amount, Checked
from extraction.statements.vocabulary import is_word

MISMATCHES = frozenset({"balance_mismatch", "closing_mismatch", "total_mismatch", "daily_balance_mismatch"})
_SET_ASIDE = ("other_column", "other_currency", "outside_tables", "outside_period")


def arithmetic_problems(month: Month, amounts: Sequence[Amount]) -> Iterator[Problem]:
    """`amounts` are those of this account that are no transactions."""
    moving = ((row, flow) for row, flow in month.books.hypothesis.flows.items() if row.number.value)
    # Sums that rest on unknown directions, or on the model's for single rows, say nothing against the statement.
    if any(not flow.sign or (flow.evidence == "model" and row.side == "amount") for row, flow in moving):
        return
    problems = [*_contradictions(month), *_other_figures(month, amounts), *_needless_rows(month), *_row_count(month)]
    weakness = any(problem.code in MISMATCHES for problem in problems) and _weakness(month, amounts)
    yield from (softened(problem, weakness) if weakness else problem for problem in problems)


def softened(problem: Problem, weakness: str) -> Problem:
    """A mismatch as a doubt about the reading, for that reason. Other problems stay as they are."""
    if problem.code not in MISMATCHES:
        return problem
    message = f"{problem.message} The statement may well be right: {weakness}."
    return problem.model_copy(update={"code": "reading_doubtful", "message": message})


def _contradictions(month: Month) -> Iterator[Problem]:
    books, path = month.books, month.path
    found, side = books.audit, -1 if books.card else 1
    paths = dict(month.row_paths()) if found.breaks else {}
    for fault in found.breaks:
        yield Problem(
            code="balance_mismatch",
            message=f"The printed balance is {side * fault.printed:f}, but the rows lead to {side * fault.computed:f}.",
            path=paths[fault.row] if fault.row else f"{path}/opening_balance",
        )
    if found.closes is False and found.closing and found.computed is not None:
        printed = side * worth(found.closing.number, owed=books.hypothesis.owed)
        message = f"The closing balance is {printed:f}, but the rows lead to {side * found.computed:f}."
        yield Problem(code="closing_mismatch", message=message, path=f"{path}/closing_balance")
    for figure in found.totals_broken:
        # Beside balances that hold, a total more likely covers only some kinds of row.
        code = "total_unexplained" if found.closes and not found.breaks else "total_mismatch"
        message = (
            f"The rows do not add up to the total of {figure.kind} on page {figure.line.page}, {figure.number.size:f}."
        )
        yield Problem(code=code, message=message, path=path)


def _other_figures(month: Month, amounts: Sequence[Amount]) -> Iterator[Problem]:
    """The figures outside the audit that disagree. Where the audit fails, they would only say so again."""
    found = month.books.audit
    audited = {figure.cell for figure in found.checked}
    for amount in amounts if not found.faults else ():
        if not isinstance(ruling := amount.ruling, Checked) or ruling.holds or amount.cell in audited:
            continue
        size = f"{amount.cell.number.size:f}" if amount.cell and amount.cell.number else "an amount"
        if ruling.kind == "daily":
            message = f"The rows do not lead to a daily balance on page {amount.page}, {size}."
            yield Problem(code="daily_balance_mismatch", message=message, path=month.path)
        elif ruling.kind == "total":
            message = f"The rows do not add up to a total on page {amount.page}, {size}."
            yield Problem(code="total_unexplained", message=message, path=month.path)
        else:
            end = ruling.kind in ("opening", "closing")
            field, name = (f"/{ruling.kind}_balance", f"another {ruling.kind}") if end else ("", "an unexplained")
            message = f"Page {amount.page} prints {name} balance, {size}."
            yield Problem(code="balances_conflict", message=message, path=month.path + field)


def _needless_rows(month: Month) -> Iterator[Problem]:
    """Rows that look like something else and cancel each other, so that every figure holds as well without them."""
    books = month.books
    flows = books.hypothesis.flows
    for group in doubtful_groups(books.ledger):
        taken = [row for row in flows if row in group and row.number.value]
        if taken and not sum(row.number.size * flows[row].sign for row in taken):
            without = replace(books.hypothesis, flows={row: flow for row, flow in flows.items() if row not in group})
            if len(taken) < len(flows) and not audit(books.ledger, without).faults:
                message = f"These {len(taken)} rows may be no transactions: the figures hold as well without them."
                yield Problem(code="rows_doubtful", message=message, path=dict(month.row_paths())[taken[0]])
                return


def _row_count(month: Month) -> Iterator[Problem]:
    """A printed number of transactions that is larger than the rows'. A smaller one may count only those with a fee."""
    statement, rows = month.statement, len(month.books.hypothesis.flows)
    for line in statement.geometry.prose if len(statement.accounts) == 1 else ():
        label, _, count = line.text.rpartition(" ")
        if count.isdecimal() and is_word("row_count", label) and int(count) > rows:
            message = f"Page {line.page} counts more transactions than the {rows} rows that were found."
            yield Problem(code="total_unexplained", message=message, path=month.path)


def _weakness(month: Month, amounts: Sequence[Amount]) -> str | None:
    """Why the reading has too little support to accuse the statement, or None if it has enough."""
    books, pages = month.books, month.statement.geometry.pages
    flows, found = books.hypothesis.flows, books.audit
    if any(page.unread for page in pages):
        return "a page was not read in full"
    if not flows:
        return "no rows were found, perhaps because their dates are in an unknown form"
    if any(amount.is_doubt for amount in amounts):
        return "some lines could not be read, and are in left_out"
    if any(page.may_be_misread for page in pages):
        return "it is a scan, in which a figure may have been misread"
    if all(not row.layout.headings for row in flows) and all(
        f.implied or f.kind == "unlabelled" for f in books.ledger.labelled
    ):
        return "none of its headings and labels was understood"
    if sum(flow.evidence == "guess" and row.side == "amount" for row, flow in flows.items()) > 1:
        return "the rows' directions are guesses"
    if len(found.breaks) > found.held + 1:
        return "most balances do not follow, so a column may have been misread"
    if _differences(books) & _set_aside(amounts) or _may_close_with_a_row(books):
        return "the difference is that of one or more amounts which were taken for no rows"
    failing = [figure for figure, holds in found.checked.items() if not holds]
    end = max(row.line.index for row in flows)
    if len(failing) >= found.faults and failing and all(f.kind == "unlabelled" and f.line.index > end for f in failing):
        return "the figure stands under the rows with no label, and may be no balance"
    if _is_mended_by_fewer_rows(month):
        return "the difference is the sum of some lines that may be no rows"
    if not found.held and not found.totals_held and any(row.borrowed_date and not row.line.texts for row in flows):
        return "some rows have neither a date nor a narration, and may be notes"
    return None


def _is_mended_by_fewer_rows(month: Month) -> bool:
    """Whether the closing balance would hold without the last undated rows, a whole table, or rows of another time."""
    books, calendar = month.books, month.statement.calendar
    flows, found = books.hypothesis.flows, books.audit
    if found.closes is not False or found.computed is None or books.last_balance is None:
        return False
    excess = found.computed - books.last_balance
    moves = {row: row.number.size * flow.sign for row, flow in flows.items()}
    undated_tail = takewhile(lambda row: row.borrowed_date, reversed(moves))
    tables = [list(rows) for _, rows in groupby(moves, lambda row: row.table)]
    others = [rows for rows in tables if not any(row.balance for row in rows) and len(rows) < len(moves)]
    groups = [*others, [row for row in moves if row.day and not calendar.fits(row.day)]]
    sums = [*accumulate(moves[row] for row in undated_tail), *(sum(moves[row] for row in rows) for rows in groups)]
    return excess in sums


def _may_close_with_a_row(books: Books) -> bool:
    """Whether a dated line that was taken for the closing balance is what the rows lack to reach another one.

    20 Mar   Closing balance fee   -30.00
    """
    closing, computed = books.audit.closing, books.audit.computed
    if not closing or not closing.date or computed is None:
        return False
    others = books.ledger.sizes("closing") - {closing.number.size}
    return any(abs(computed + sign * closing.number.size) in others for sign in (-1, 1))


def _set_aside(amounts: Sequence[Amount]) -> set[Decimal]:
    """The sizes of the amounts that only their place or date keeps out of the rows, and of their sums by reason."""
    values = defaultdict(list)
    for amount in amounts:
        if amount.ruling in _SET_ASIDE and amount.cell and amount.cell.number:
            values[amount.ruling].append(amount.cell.number.value)
    return {abs(value) for own in values.values() for value in (*own, sum(own, Decimal(0)))}


def _differences(books: Books) -> set[object]:
    found = books.audit
    pairs = [(fault.printed, fault.computed) for fault in found.breaks]
    if found.closes is False and found.computed is not None and books.last_balance is not None:
        pairs.append((books.last_balance, found.computed))
    return {abs(printed - computed) for printed, computed in pairs}
