"""Proposes which of a ledger's rows count, where some may be totals, repeats or notes rather than transactions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from datetime import timedelta
from decimal import Decimal
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from extraction.result import Reason
from extraction.statements.accounts.ledger import Ledger
from extraction.statements.kinds import Role
from extraction.statements.metadata.calendar import Calendar
from extraction.statements.reconcile import penalties
from extraction.statements.reconcile.penalties import Penalties, Penalty
from extraction.statements.rows.row import Row, repeat_dates
from extraction.statements.tables.sections import Table
from extraction.statements.vocabulary import is_word, says
from extraction.values.currencies import currency_code

# It takes this many dated rows to show that undated lines stand only at the ends of tables.
_MIN_DATED_ROWS = 4
# A table below one of this many last closing balances comes after the account's end.
_LAST_CLOSINGS = 3
_ANOTHER_TIME = timedelta(days=45)
_IN_AMOUNT: Reason = "other_column"


class RowChoice(NamedTuple):
    rows: list[Row]
    left_out: dict[Row, Reason]
    penalties: Penalties


def row_choices(ledger: Ledger, calendar: Calendar) -> Iterator[RowChoice]:
    """The ways to choose the transactions among the rows, the likeliest first.

    Fees that may be part of the amounts beside them are left out of each, and then taken with those amounts.
    """
    fees = {
        row: above
        for above, row in pairwise(ledger.rows)
        if row.side == "fee" and row.line is above.line and row.layout.has_open_fees
    }
    if not fees:
        yield from _choices(ledger, calendar)
        return
    for choice in _choices(ledger.with_entries(each for each in ledger.entries if each not in fees), calendar):
        left_out = choice.left_out | dict.fromkeys(fees, _IN_AMOUNT)
        yield choice._replace(left_out=left_out)
        left_out = {row: why for row, why in left_out.items() if fees.get(row, row) in choice.left_out}
        taken = [row for row in ledger.rows if row not in left_out]
        yield RowChoice(taken, left_out, {**choice.penalties, penalties.TAKES_FEES: 1})


def _choices(ledger: Ledger, calendar: Calendar) -> Iterator[RowChoice]:
    foreign = {row for row in _foreign(ledger.rows) if not row.line.hint}
    current = {row.table for row in foreign if not row.day or calendar.fits(row.day)}
    # Such a table with no date in the period lists deposits, loans or plans.
    stale = {row for row in foreign if row.table not in current}
    foreign -= stale
    left = {row for row in ledger.rows if row.line.hint == "leave"}
    taken = {row for row in ledger.rows if row.line.is_taken}
    rows = [row for row in ledger.rows if row not in stale and row not in left]
    doubtful = {row for row in rows if row.doubtful}
    undated = _undated(rows)
    dated = [row for row in rows if row not in undated and row not in doubtful]
    usual = doubtful if 2 * len(doubtful) <= len(rows) else set()
    empty: set[Row] = set()
    if _undated_are_odd(rows, undated):
        usual = usual | undated - _reversals(rows, undated)
        empty = {row for row in undated if not row.number.value}
    totals, repeated, bare, void = _unlabelled_totals(rows, undated), _repeated(rows), _bare(rows), _void(rows)
    converted = _in_other_currency(rows)
    reasons: list[tuple[Set[Row], Reason]] = [
        (left, "hinted"),
        (stale, "outside_period"),
        (converted, "other_currency"),
        (repeated, "repeats_rows"),
        (void, "not_booked"),
        (empty, "zero"),
    ]

    def without(gone: Set[Row], penalty: Penalty | None, otherwise: Reason = "unexplained") -> RowChoice:
        gone = gone - taken | stale | left
        left_out = {row: next((why for group, why in reasons if row in group), otherwise) for row in gone}
        return RowChoice([row for row in rows if row not in gone], left_out, {penalty: 1} if penalty else {})

    if _follows_closing_balance(foreign, [row for row in rows if row not in foreign and row not in usual], ledger):
        yield without(usual | foreign, None, "other_table")
    options = [
        (usual, None),
        (doubtful | empty, penalties.TAKES_UNDATED),
        (usual | repeated, penalties.DROPS_REPEATS),
        (usual | bare, penalties.DROPS_BARE_TABLE),
        (usual | converted, penalties.DROPS_OTHER_CURRENCY),
        (usual | void, penalties.DROPS_VOID),
        (empty, penalties.TAKES_EVERY_LINE),
        (usual - doubtful, penalties.TAKES_DOUBTFUL),
        (doubtful | totals | empty, penalties.DROPS_TOTALS),
        (doubtful | undated if dated else usual, penalties.DROPS_UNDATED),
    ]
    for at, (gone, penalty) in enumerate(options):
        if all(gone != earlier for earlier, _ in options[:at]):
            yield without(gone, penalty)
    if foreign:
        yield without(usual | foreign, penalties.DROPS_OTHER_TABLE, "other_table")
    if examples := _of_another_time(rows, calendar):
        yield without(usual | examples, penalties.DROPS_OTHER_TABLE, "outside_period")


def doubtful_groups(ledger: Ledger) -> list[set[Row]]:
    """The sets of rows that look like something other than transactions, each in one way."""
    rows, undated = ledger.rows, _undated(ledger.rows)
    ends = [figure.line.index for figure in ledger.figures("closing") if figure.among_rows]
    return [
        {row for row in rows if row.doubtful},
        undated if _undated_are_odd(rows, undated) else set(),
        {row for row in rows if ends and rows[0].line.index < ends[-1] < row.line.index},
        _foreign(rows),
        _void(rows),
        _bare(rows),
        _repeated(rows),
        _odd_shaped(rows),
        {row for row in undated if is_word("void", row.line.cells[0].text)},
    ]


def _odd_shaped(rows: Sequence[Row]) -> set[Row]:
    """The rows without a balance whose amount has other decimals, or another currency, than most."""
    shapes = {row: (row.number.places, row.number.currency) for row in rows}
    usual = mode(shapes.values()) if rows else None
    return {row for row, shape in shapes.items() if shape != usual and not row.balance}


def _in_other_currency(rows: Sequence[Row]) -> set[Row]:
    """The rows without a balance that name another currency than most, right under one that does not.

    5 Aug   Bookshop   -1,124.00 CZK
                          -52.74 USD
    """
    usual = mode(row.number.currency for row in rows) if rows else None
    return {
        row
        for above, row in pairwise(rows)
        if above.number.currency == usual != row.number.currency
        and currency_code(row.number.currency or "") not in (None, currency_code(usual or ""))
        and not row.balance
    }


def _of_another_time(rows: Sequence[Row], calendar: Calendar) -> set[Row]:
    """The rows of tables with other headings whose dates are all far from the main table's, as an example's are."""
    main = mode(row.layout for row in rows) if rows else None
    days = [row.day for row in rows if row.layout is main and row.day]
    if not days:
        return set()
    start, end = min(days) - _ANOTHER_TIME, max(days) + _ANOTHER_TIME
    current = {
        row.layout
        for row in rows
        if not row.day or start <= row.day <= end or (calendar.start and calendar.fits(row.day))
    }
    return {row for row in rows if row.layout not in current}


def _reversals(rows: Sequence[Row], undated: Set[Row]) -> set[Row]:
    """Narrated pairs between two rows that undo each other in opposite columns. The sums cannot tell if they count.

    Card fee      5.00
    Fee refund             5.00
    """
    return {
        row
        for pair in pairwise(rows[1:-1])
        if all(row in undated and row.line.texts and not row.doubtful for row in pair)
        if pair[0].number.value == pair[1].number.value and {row.side for row in pair} == {"debit", "credit"}
        for row in pair
    }


def _undated(rows: Sequence[Row]) -> set[Row]:
    return {row for row in rows if row.borrowed_date and not row.balance}


def _undated_are_odd(rows: Sequence[Row], undated: set[Row]) -> bool:
    """Whether the other rows all print their date, or undated lines stand only at the ends of their tables."""
    dated = [row for row in rows if row not in undated and not row.doubtful]
    return bool(dated) and (_dates_every_row(dated) or (len(dated) >= _MIN_DATED_ROWS and _only_at_ends(rows, undated)))


def _follows_closing_balance(table: Set[Row], others: Sequence[Row], ledger: Ledger) -> bool:
    """Whether the closing balance stands between `others` and `table`, which may add up to nothing, as rebates do."""
    if not table or not others:
        return False
    ends = [figure.line.index for figure in ledger.figures("closing") if figure.among_rows]
    start = min(row.line.index for row in table)
    return any(others[-1].line.index < end < start for end in ends[-_LAST_CLOSINGS:])


def _foreign(rows: Sequence[Row]) -> set[Row]:
    """The rows of tables whose columns are not those of the main one, unless the statement comes in sections."""

    def roles(row: Row) -> frozenset[Role | None]:
        return frozenset(heading.role for heading in row.layout.headings)

    main = max(Counter(map(roles, rows)).items(), key=lambda item: item[1], default=(None, 0))[0]
    others = {row for row in rows if roles(row) != main and not row.layout.balance}
    return others if "balance" in (main or ()) else {row for row in others if not row.table.section.kind}


def _dates_every_row(dated: Sequence[Row]) -> bool:
    """Whether the rows repeat their dates, or all have a date and a balance, so that an undated line is hardly one."""
    return repeat_dates(dated) or all(row.date and row.balance and not row.borrowed_date for row in dated)


def _only_at_ends(rows: Sequence[Row], undated: set[Row]) -> bool:
    """Whether no line without a date lies between two of a table's rows that have one."""
    return not any(
        above.table is row.table is below.table and row in undated and below not in undated
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False)
    )


def _unlabelled_totals(rows: Sequence[Row], undated: set[Row]) -> set[Row]:
    """The undated rows that equal the sum of those above, back to the last such row."""
    totals, running = set(), Decimal(0)
    for row in rows:
        if row in undated and row.number.size == abs(running):
            totals.add(row)
            running = Decimal(0)
        else:
            running += row.number.value
    return totals


def _bare(rows: Sequence[Row]) -> set[Row]:
    """The rows of tables that have only dates and amounts, as daily balances do, where other tables have words."""
    described = {row.table for row in rows if any(not cell.date and not cell.money for cell in row.line.cells)}
    return {row for row in rows if row.table not in described and row.table.headed} if described else set()


def _void(rows: Sequence[Row]) -> set[Row]:
    """Rows whose status says that no money moved."""
    if not rows or not any(says("status", heading.text) for heading in rows[0].layout.headings):
        return set()
    return {row for row in rows if any(is_word("void", cell.text) for cell in row.line.texts)}


def _repeated(rows: Sequence[Row]) -> set[Row]:
    """The rows of tables that only list again what other tables hold, as a summary of cheques does."""
    tables: dict[Table, list[Row]] = defaultdict(list)
    for row in rows:
        tables[row.table].append(row)

    def key(row: Row) -> tuple[object, Decimal]:
        return row.date and row.date.date, row.number.size

    remaining = Counter(map(key, rows))
    repeated: set[Row] = set()
    running = any(row.balance for row in rows)
    for members in sorted(tables.values(), key=lambda members: (len(members), -members[0].line.index)):
        own = Counter(map(key, members))
        apart = members[0].table.headed or (running and not any(row.balance for row in members))
        if apart and all(remaining[item] >= 2 * count for item, count in own.items()):
            remaining -= own
            repeated.update(members)
    return repeated
