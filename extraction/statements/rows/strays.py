"""Drops the few dated amounts that stand apart and are of another time: a deposit's maturity, or a due date."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode

from extraction.statements.metadata.calendar import Calendar
from extraction.statements.rows.row import Entry, Row
from extraction.statements.tables.sections import Table

# More rows than this are a table of their own right, which only the sums may leave out.
_MAX_STRAYS = 3


def without_strays(entries: Sequence[Entry], calendar: Calendar) -> Sequence[Entry]:
    """The entries, less small tables that are dated after the statement, or outside it under other headings."""
    tables: dict[Table, list[Row]] = defaultdict(list)
    for row in (entry for entry in entries if isinstance(entry, Row)):
        tables[row.table].append(row)
    if len(tables) < 2:
        return entries
    main = mode(row.layout for rows in tables.values() for row in rows)

    def is_stray(row: Row) -> bool:
        if not row.day or row.table.section.kind or (row.balance and row.layout.runs):
            return False
        return calendar.is_long_after_end(row.day) or (row.layout is not main and not calendar.fits(row.day))

    strays = {table for table, rows in tables.items() if len(rows) <= _MAX_STRAYS and all(map(is_stray, rows))}
    if 2 * sum(len(tables[table]) for table in strays) >= sum(map(len, tables.values())):
        return entries
    return [entry for entry in entries if not isinstance(entry, Row) or entry.table not in strays]
