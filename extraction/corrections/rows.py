"""Looks at each row by itself: it needs a date in the period, a direction, and an amount with no sign."""

import datetime
from collections.abc import Iterator
from decimal import Decimal

from extraction.corrections.edits import Edits
from extraction.result import AuditProblem, Statement

# How far before and after the period a row may be dated, as when a statement is read.
_EARLY_DAYS, _LATE_DAYS = 10, 4
# How long before the period a purchase may have been made that is posted in it.
_POSTED_WITHIN_DAYS = 366


def row_problems(statement: Statement, edits: Edits) -> Iterator[AuditProblem]:
    for number, account in enumerate(statement.accounts):
        for at, row in enumerate(account.transactions):
            path, amount = f"/accounts/{number}/transactions/{at}", Decimal(row.amount)
            if amount < 0:
                message = "An amount is never negative: `direction` says which way it goes."
                yield AuditProblem(code="amount_negative", message=message, path=f"{path}/amount")
            if amount and row.direction is None:
                message = "The row has no direction."
                yield AuditProblem(code="direction_unproven", message=message, path=f"{path}/direction")
            fits = any(_fits(day, statement) for day in (row.date, row.value_date) if day)
            if row.date is None:
                yield AuditProblem(code="date_missing", message="The row has no date.", path=f"{path}/date")
            elif not fits and not _may_be_posted_late(row.date, path, statement, edits):
                message = f"{row.date} is outside the period."
                yield AuditProblem(code="date_outside_period", message=message, path=f"{path}/date")


def _may_be_posted_late(day: datetime.date, path: str, statement: Statement, edits: Edits) -> bool:
    """Whether the reader judged this date, with the row's posting date beside it. The result does not hold that."""
    as_read = not edits.period_changed and edits.prints_date(f"{edits.row_as_read(path)}/date", day)
    return as_read and _fits(day, statement, _POSTED_WITHIN_DAYS)


def _fits(day: datetime.date, statement: Statement, early_days: int = _EARLY_DAYS) -> bool:
    start, end = statement.period_start or day, statement.period_end or day
    return (start - day).days <= early_days and (day - end).days <= _LATE_DAYS
