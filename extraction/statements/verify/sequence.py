"""Checks the accounts of a file against each other: no rows are there twice, and no statement is missing."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from extraction.result import Problem
from extraction.statements.metadata.account_numbers import same_account
from extraction.statements.months import LOST_STATEMENT, Month

# The rows of one account may be this far out of order.
_SAME_DAYS = datetime.timedelta(days=5)


def sequence_problems(months: Sequence[Month]) -> Iterator[Problem]:
    for earlier, month in pairwise(months):
        if month.books.ledger.rows and earlier.books.ledger.rows and not month.number and _may_follow(earlier, month):
            message = "These rows name no account, and do not follow from the balance before them. Some may be missing."
            yield Problem(code="account_unnamed", message=message, path=month.path)
    for same in _by_number(months):
        yield from _repeats(same)
        yield from _gaps(same)


def _may_follow(earlier: Month, month: Month) -> bool:
    """Whether `month` could be more of the `earlier` account, after lost rows. Two lists of the same days are not."""
    if month.continues or month.books.ledger.names:
        return False
    own, before = month.books.ledger.days, earlier.books.ledger.days
    overlap = min(max(own), max(before)) - max(min(own), min(before)) if own and before else None
    return month.statement is not earlier.statement or overlap is None or overlap < _SAME_DAYS


def _by_number(months: Sequence[Month]) -> list[list[Month]]:
    """The months of each account number. One that names none may be any account's."""
    groups: list[list[Month]] = []
    for month in months:
        number = month.books.ledger.number
        for group in groups:
            other = group[0].books.ledger.number
            if not number or not other or same_account(number, other):
                group.append(month)
                break
        else:
            groups.append([month])
    return groups


def _repeats(months: Sequence[Month]) -> Iterator[Problem]:
    """Tables whose dates, amounts and balances were there before: a page scanned twice, or periods that overlap."""
    seen: dict[object, set[object]] = defaultdict(set)
    before: Sequence[object] = ()
    for month in months:
        flows = month.books.hypothesis.flows
        for table, rows in groupby(flows, lambda row: row.table):
            keys = [(row.day, row.number.size * flows[row].sign, row.balance and row.balance.number) for row in rows]
            # In one account, rows of one day may really be alike. Two statements of it share no row.
            again = len({*keys}) > 1 and bool(seen[tuple(keys)])
            # A page may also begin with the last rows of the one before.
            again = again or any(
                keys[:size] == before[-size:] and len({*keys[:size]}) > 1 for size in range(2, len(before))
            )
            before = keys
            overlap = any(seen[key] - {month.statement} for key in keys if key[1] and key[2])
            if again or overlap:
                message = f"Page {table.lines[0].page} repeats rows of this account, and they are counted twice."
                yield Problem(code="rows_repeated", message=message, path=month.path)
            for key in (tuple(keys), *keys):
                seen[key].add(month.statement)


def _gaps(months: Sequence[Month]) -> Iterator[Problem]:
    """Statements of one account that neither join in time nor in their balances."""
    spans = sorted(((span, month) for month in months if (span := _span(month))), key=lambda pair: pair[0])
    # One number may hold several currencies, whose balances have nothing to do with each other.
    several = len({month.statement for month in months}) < len(months) or any(
        a[0] == b[0] for (a, _), (b, _) in pairwise(spans)
    )
    for ((_, end), earlier), ((start, _), month) in pairwise(spans):
        if (
            month.statement is earlier.statement
            or start < end
            or not (month.books.ledger.number and earlier.books.ledger.number)
        ):
            continue
        stated = earlier.statement.calendar.end and month.statement.calendar.start
        balances = {earlier.books.last_balance, month.books.first_balance} - {None}
        if (stated and start - end >= LOST_STATEMENT) or (len(balances) > 1 and not several):
            page = month.books.ledger.entries[0].line.page
            message = f"The statement on page {page} does not begin where the account's one before it ends, on {end}."
            yield Problem(code="statement_missing", message=message, path=month.path)


def _span(month: Month) -> tuple[datetime.date, datetime.date] | None:
    """The period, or else the days of the first and the last row."""
    calendar, days = month.statement.calendar, month.books.ledger.days
    if calendar.start and calendar.end:
        return calendar.start.value, calendar.end.value
    return (min(days), max(days)) if days else None
