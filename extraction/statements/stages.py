"""Every stage's output, kept for the report, the verdict and `explain`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from extraction.reading.document import Document, Page
from extraction.statements.header.ballot import Ballot
from extraction.statements.header.holder import holder_ballot
from extraction.statements.header.sheet import Fragment, Sheet
from extraction.statements.headings import find_headers
from extraction.statements.kinds import AccountKind
from extraction.statements.line import Detail, Line
from extraction.statements.metadata.calendar import Calendar
from extraction.statements.pages.numbering import PageNumber
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import Entry, Row
from extraction.statements.tables.column_roles import Layout
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.tables.sections import Table
from extraction.values.numbers import NumberStyle

# How many of a statement's first and last lines are searched for its header.
_HEAD_LINES, _FOOT_LINES = 160, 20


@dataclass(frozen=True, eq=False)
class Geometry:
    """What positions and words show on some pages, before any sum is made."""

    pages: Sequence[Page]
    style: NumberStyle
    lines: Sequence[Line]
    # By the index of their line.
    figures: Mapping[int, Sequence[Figure]]
    tables: Sequence[Table]
    layouts: Mapping[Table, Layout]
    entries: Sequence[Entry]
    # The lines that belong to no row.
    prose: Sequence[Line]

    def page(self, number: int) -> Page:
        return self.pages[bisect_left(self.pages, number, key=lambda page: page.number)]

    @cached_property
    def header_ends(self) -> list[Line]:
        """The last line of each table's headings, whether or not anything stands under them."""
        return [self.lines[header.last] for header in find_headers(self.lines)]

    @cached_property
    def rows(self) -> list[Row]:
        return [entry for entry in self.entries if isinstance(entry, Row)]


@dataclass(frozen=True, eq=False)
class StatementStages:
    """One of the file's statements. Each is read and proven by itself."""

    geometry: Geometry
    calendar: Calendar
    kinds: frozenset[AccountKind]
    accounts: Sequence[Books]

    @cached_property
    def sheet(self) -> Sheet:
        """The first and the last lines outside the tables. Those between two rows of a page may be narrations."""
        boxed = self._boxed()
        rows = [row for row in self.geometry.rows if row not in boxed]
        first = {row.line.page: row.line.index for row in reversed(rows)}
        last = {row.line.page: row.line.index for row in rows}
        outside = {*self.geometry.prose, *(line for row in boxed for line in row.lines)}
        lines = [line for line in outside if not first.get(line.page, 0) < line.index < last.get(line.page, 0)]
        lines.sort(key=lambda line: line.index)
        return Sheet(lines[:_HEAD_LINES] + lines[_HEAD_LINES:][-_FOOT_LINES:], min(first.values(), default=None))

    def _boxed(self) -> list[Row]:
        """The tables of one row, above the first transaction, that only looked like transactions.

        Cardholder    Account number    Credit line    Payment due
        Ada Quill     55120987          8,000.00       27/03/2024
        """
        start = min((row.line.index for books in self.accounts for row in books.hypothesis.flows), default=0)
        sizes = Counter(row.table for row in self.geometry.rows)
        return [row for row in self.geometry.rows if row.line.index < start and sizes[row.table] == 1]

    @cached_property
    def holders(self) -> Ballot:
        return holder_ballot(self.sheet)

    @property
    def holder(self) -> Detail | None:
        return self.holders.winner

    def above(self, books: Books) -> list[Fragment]:
        """The text between the rows of the account before and the first of this one."""
        entries, prose = books.ledger.rows or books.ledger.entries, self.geometry.prose
        end = entries[0].line.index if entries else 0
        ends = (other.ledger.rows[-1].line.index for other in self.accounts if other.ledger.rows)
        start = max((index for index in ends if index < end), default=-1)
        first, last = (bisect_left(prose, index, key=lambda line: line.index) for index in (start + 1, end))
        return Sheet(prose[first:last][-_HEAD_LINES:]).fragments


@dataclass(frozen=True, slots=True)
class Stages:
    document: Document
    # The file read as if it held one statement, which is how its statements are told apart.
    whole: Geometry
    page_numbers: Mapping[int, PageNumber]
    # The pages that are left out, each with the page that it repeats.
    copies: Mapping[int, int]
    statements: Sequence[StatementStages]

    def accounts(self) -> Iterator[tuple[StatementStages, Books]]:
        return ((statement, books) for statement in self.statements for books in statement.accounts)
