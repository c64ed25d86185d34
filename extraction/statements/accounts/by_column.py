"""Tells apart the accounts of a spreadsheet that has them all in one table, with a column that says which is which."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, groupby, pairwise

from extraction.reading.document import Page, SheetMap, Word
from extraction.statements.accounts.ledger import Ledger
from extraction.statements.line import Detail, Line, words_of
from extraction.statements.rows.row import Entry, Row
from extraction.statements.vocabulary import DETAILS, says
from extraction.values.currencies import CODES

# A name with this many digits is the account's number.
_MIN_DIGITS = 4
# More columns than this, from the left, are not tried.
_MAX_COLUMNS = 5

# What the columns say of one line.
_Names = tuple[str, ...]


def split_by_column(entries: Sequence[Entry], pages: Sequence[Page]) -> list[Ledger]:
    """A ledger for each account that a column names, or none unless the running balances hold better that way.

    The balances must decide, since such a column may also name the other party's account, or a card of this one.

    Account     Date      Amount    Balance
    11112222    13 Mar    -50.00     500.00
    33334444    14 Mar      2.00    7002.00
    """
    rows = [entry for entry in entries if isinstance(entry, Row)]
    # The sheets of a file share their columns.
    if not rows or not (sheet := pages[0].sheet) or not all(page.sheet for page in pages):
        return []
    held, broken = _links([rows])
    if not broken or not (columns := _naming_columns(rows[0], sheet)[:_MAX_COLUMNS]):
        return []
    names = {entry.line: _cells(entry.line, columns, sheet) for entry in entries}
    best: list[list[Entry]] = []
    columns_used: Sequence[int] = ()
    for chosen in (chosen for size in (1, 2) for chosen in combinations(columns, size)):
        groups = _grouped(entries, {line: _names(cells, chosen) for line, cells in names.items()})
        now_held, now_broken = _links(groups)
        if now_broken < broken and now_held >= max(held, len(groups) / 2):
            best, columns_used, broken = groups, chosen, now_broken
    return [_ledger(group, [names[group[0].line].get(column) for column in columns_used]) for group in best]


def _naming_columns(row: Row, sheet: SheetMap) -> list[int]:
    """The columns that are headed as accounts, or hold the code of a currency in this row."""
    columns = {sheet.column_of(word) for word in words_of(row.line.cells) if word.text in CODES}
    for heading in row.table.headings:
        if "account" in DETAILS.meanings(heading.text) or says("account_column", heading.text):
            columns.add(bisect_right(sheet.lefts, heading.left))
    return sorted(columns)


def _cells(line: Line, columns: Sequence[int], sheet: SheetMap) -> dict[int, Detail]:
    """What the line has in those of the sheet's `columns` that are not blank."""
    words: dict[int, list[Word]] = defaultdict(list)
    for word in words_of(line.cells):
        words[sheet.column_of(word)].append(word)
    return {column: Detail.of(words[column]) for column in columns if column in words}


def _names(cells: dict[int, Detail], columns: Sequence[int]) -> _Names:
    return tuple(cells[column].value for column in columns if column in cells)


def _grouped(entries: Sequence[Entry], names: dict[Line, _Names]) -> list[list[Entry]]:
    """The entries of each name. A row with no name has the one above. A figure that names no account is in none."""
    known = {names[entry.line] for entry in entries if isinstance(entry, Row)} - {()}
    groups: dict[_Names, list[Entry]] = defaultdict(list)
    last: _Names = ()
    for entry in entries:
        if (own := names[entry.line]) in known:
            last = own
        if own in known or isinstance(entry, Row):
            groups[last].append(entry)
    return list(groups.values())


def _links(groups: Iterable[Sequence[Entry]]) -> tuple[int, int]:
    """How many balances follow from their neighbour in a group, oldest or newest first, and how many do not."""
    links = []
    for group in groups:
        lines = []
        for _, (*others, last) in groupby((row for row in group if isinstance(row, Row)), lambda row: row.line):
            if last.balance and last.balance.number:
                # A fee in a column of its own adds to the amount, or is taken from it.
                size, fees = last.number.size, sum(row.number.size for row in others)
                lines.append((last.balance.number.size, {size + fees, abs(size - fees)}))
        for (first, steps), (second, later_steps) in pairwise(lines):
            links.append(not {abs(first - second), first + second}.isdisjoint(steps | later_steps))
    return sum(links), len(links) - sum(links)


def _ledger(entries: Sequence[Entry], cells: Sequence[Detail | None]) -> Ledger:
    names = tuple(cell for cell in cells if cell)
    number = next((cell for cell in names if sum(map(str.isdigit, cell.value)) >= _MIN_DIGITS), None)
    return replace(Ledger.of(number, entries), names=names)
