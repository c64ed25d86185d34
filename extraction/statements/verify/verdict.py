"""Says whether what was read is proven, and if not, why. It is proven when none of these checks finds a problem."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction.result import Problem, Reason, Status
from extraction.statements.months import Month, join_months
from extraction.statements.reconcile.books import Books
from extraction.statements.stages import Stages
from extraction.statements.verify.accounting import account_for_amounts
from extraction.statements.verify.amounts import Amount, Checked
from extraction.statements.verify.anchors import anchor_problems
from extraction.statements.verify.arithmetic import MISMATCHES, arithmetic_problems
from extraction.statements.verify.dates import calendar_problems, date_problems
from extraction.statements.verify.directions import direction_problems
from extraction.statements.verify.pages import page_problems
from extraction.statements.verify.paging import Paging
from extraction.statements.verify.sequence import sequence_problems
from extraction.statements.verify.sheet_rows import sheet_row_problems
from extraction.statements.verify.surroundings import Surroundings

# For each reason to leave a line out that stops the proof: the problem's code, and what it says of the line.
_DOUBTS: dict[Reason, tuple[str, str]] = {
    "unreadable": ("line_unread", "an amount that could not be read"),
    "unexplained": ("line_unread", "an amount that is in no row, though it could be a transaction's"),
    "other_table": (
        "table_left_out",
        "a table with other columns, which was left out since the balances hold without it",
    ),
    "hidden_in_table": ("text_hidden", "an amount among the rows that is covered or cannot be seen"),
}
# An account has a problem for this many of them. `left_out` lists all.
_MAX_DOUBTS = 20


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    checks: list[str]
    problems: list[Problem]
    months: Sequence[Month]
    # Every amount that is no part of a transaction.
    amounts: Sequence[Amount]


def judge(stages: Stages) -> Verdict:
    months, statements = join_months(stages), [Surroundings(statement) for statement in stages.statements]
    totalled = {books for around in statements for books in around.statement.accounts if around.totals_hold(books)}
    paging, amounts = Paging(stages, totalled), account_for_amounts(stages, statements)
    amounts_of: dict[Books | None, list[Amount]] = defaultdict(list)
    for amount in amounts:
        amounts_of[amount.books].append(amount)
    problems = [
        *page_problems(stages, statements, paging),
        *(problem for each in stages.statements if each.accounts for problem in calendar_problems(each)),
        *_left_out_problems(amounts_of[None], "", stages),
    ]
    checks: dict[str, bool] = {}
    for month, following in zip(months, [*months[1:], None], strict=False):
        own = [
            *arithmetic_problems(month, amounts_of[month.books]),
            *_left_out_problems(amounts_of[month.books], month.path, stages),
            *anchor_problems(
                month, paging, continued=bool(following and following.continues), totalled=month.books in totalled
            ),
            *direction_problems(month),
            *date_problems(month),
            *sheet_row_problems(month),
        ]
        for check, held in _checks(month, amounts_of[month.books], {problem.code for problem in own}):
            checks[check] = checks.get(check, True) and held
        problems += own
    problems += sequence_problems(months)
    problems = list({(problem.code, problem.message, problem.path): problem for problem in problems}.values())
    failed = any(problem.code in MISMATCHES for problem in problems)
    status: Status = "mismatch" if failed else "unverified" if problems or not months else "verified"
    return Verdict(status, [check for check, held in checks.items() if held], problems, months, amounts)


def _left_out_problems(amounts: Sequence[Amount], path: str, stages: Stages) -> Iterator[Problem]:
    for amount in [amount for amount in amounts if amount.is_doubt][:_MAX_DOUBTS]:
        assert not isinstance(amount.ruling, Checked)
        code, what = _DOUBTS[amount.ruling]
        size = f": {amount.cell.number.size:f}" if amount.cell and amount.cell.number and code == "line_unread" else ""
        sheet = stages.whole.page(amount.page).sheet
        place = f"Row {sheet.row_at(amount.words[0].top)} of sheet" if sheet else "Page"
        yield Problem(code=code, message=f"{place} {amount.page} has {what}{size}. See left_out.", path=path)


def _checks(month: Month, amounts: Sequence[Amount], codes: set[str]) -> Iterator[tuple[str, bool]]:
    """Each check that ran on one account, and whether it held."""
    books, found = month.books, month.books.audit
    rulings = [amount.ruling for amount in amounts if isinstance(amount.ruling, Checked)]
    if found.held or found.breaks:
        yield "running_balance", not found.breaks
    if found.closing and found.opening:
        yield (
            "closing_balance",
            books.adds_up and all(ruling.holds for ruling in rulings if ruling.kind in ("opening", "closing")),
        )
    if totals := [ruling.holds for ruling in rulings if ruling.kind in ("debits", "credits", "total")]:
        yield "totals", all(totals)
    if daily := [ruling.holds for ruling in rulings if ruling.kind == "daily"]:
        yield "daily_balances", all(daily)
    if month.statement.calendar.start and books.hypothesis.flows:
        yield "dates_in_period", not codes & {"date_outside_period", "date_missing"}
