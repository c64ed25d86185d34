"""Asks what the columns of a table hold, where its headings are unknown or its sums fail."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from extraction.hints import MAX_POSITION, MAX_TEXT, ColumnHint, ColumnRole
from extraction.statements.ask import topics
from extraction.statements.ask.question import Question
from extraction.statements.headings import Heading
from extraction.statements.hints import Hint
from extraction.statements.line import Cell, Line, text_of
from extraction.statements.proposals.description import heading_over
from extraction.statements.proposals.reading import Reading
from extraction.statements.proposals.trials import Proposal
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import Row
from extraction.statements.stages import Geometry
from extraction.statements.tables.columns import Column
from extraction.statements.tables.positions import printed_columns

_ROLES: dict[str, ColumnRole] = {
    "withdrawals": "debit",
    "deposits": "credit",
    "amounts": "amount",
    "balance": "balance",
    "fees": "fee",
    "other": "other",
}
_DATE_ROLES: dict[str, ColumnRole] = {"transaction": "transaction_date", "posting": "date", "value": "value_date"}
# How many times likelier the rules' answer is than another, before the model is asked.
_RULES_ODDS = 2
# A column with no heading is shown by so many narrations, of so many words, among the first so many rows.
_SHOWN_ROWS, _SHOWN_WORDS, _SAMPLE = 3, 5, 200
# The first row is on one of so many lines under unknown headings, and so many lines show which are over amounts.
_LINES_BELOW, _SAMPLE_LINES = 3, 30


def about_columns(reading: Reading) -> Iterator[Question]:
    for statement in reading.stages.statements:
        lines, accounts = statement.geometry.lines, statement.accounts
        headers = list(_unknown_headers(statement.geometry))
        if not accounts or not all(books.audit.reconciles and books.audit.held for books in accounts):
            for header in headers:
                yield from _about_header(header, lines[header.index + 1 : header.index + _SAMPLE_LINES])
        yield from _about_tables(reading, accounts, headers)


def _about_tables(reading: Reading, accounts: Sequence[Books], headers: Sequence[Line]) -> Iterator[Question]:
    for books in accounts:
        tables = defaultdict(list)
        for row in books.hypothesis.flows:
            tables[row.layout].append(row)
        for rows in tables.values():
            table = _Table(rows[:_SAMPLE], books, headers)
            if reading.has("direction_unproven"):
                yield from table.about_sides()
            if table.layout.headings and (not books.audit.reconciles or reading.has("line_unread")):
                yield from table.about_money()
            yield from table.about_dates()


class _Table:
    def __init__(self, rows: Sequence[Row], books: Books, headers: Sequence[Line]) -> None:
        self.rows, self.books, self.layout = rows, books, rows[0].layout
        above = [line for line in headers if 0 < rows[0].line.index - line.index <= 2 * _LINES_BELOW][-1:]
        unknown = [Heading(c.text, c.left, c.right, c.height, None) for line in above for c in line.cells]
        self.headings = self.layout.headings or unknown
        self.printed = printed_columns(self.layout.headings, [row.line for row in rows])

    def about_sides(self) -> Iterator[Question]:
        """Whether the first of two columns that nothing tells apart is money out."""
        sides = [column for column in self.layout.movements if column.role in ("left", "right")]
        for column in sides[:1]:
            own = [row for row in self.rows if row.side == column.role]
            is_out = sum(self.books.hypothesis.flows[row].sign for row in own) < 0
            heading = heading_over(column, self.headings)
            shown = dict.fromkeys(text_of(self.books.narration(row).description[:_SHOWN_WORDS]) for row in own)
            words = heading.text if heading else "; ".join([text for text in shown if text][:_SHOWN_ROWS])
            if words and (turned := self._hint(column, "credit" if is_out else "debit")):
                same, other = Proposal(None, _RULES_ODDS), Proposal(turned, 1, is_beyond_sums=True)
                both = (same, other) if is_out else (other, same)
                if heading:
                    yield Question(topics.COLUMN, f"Heading: {words}", dict(zip(_ROLES, both, strict=False)))
                else:
                    yield Question(topics.DIRECTION, f"Narration: {words}", {"expense": both[0], "income": both[1]})

    def about_money(self) -> Iterator[Question]:
        """What each column of amounts holds, if its heading is unknown or the rules had to choose among them."""
        layout = self.layout
        for column in layout.columns if len(layout.columns) > 1 else ():
            heading = heading_over(column, self.headings)
            idle = len(layout.columns) > len(layout.money)
            if heading and (idle or not heading.role) and not heading.hinted:
                answers = {word: Proposal(self._hint(column, role), 1) for word, role in _ROLES.items()}
                yield Question(topics.COLUMN, f"Heading: {heading.text}", answers | self._present(column))

    def about_dates(self) -> Iterator[Question]:
        """Which of two columns of dates under unknown headings is the day of the transaction."""
        dates = self.layout.dates
        if (
            len(dates) > 1
            and not any(column.role for column in dates)
            and (over := heading_over(dates[1], self.headings))
        ):
            answers = {word: Proposal(None, _RULES_ODDS) for word in _DATE_ROLES}
            answers["transaction"] = Proposal(self._hint(dates[1], "transaction_date"), 1, is_beyond_sums=True)
            yield Question(topics.DATE, f"Heading: {over.text}", answers)

    def _present(self, column: Column) -> dict[str, Proposal]:
        """The answer that the rules have given for a column of `layout.columns`."""
        taken = next((other.role for other in self.layout.movements if other.cells is column.cells), "other")
        role = "balance" if column is self.layout.balance else taken
        return {word: Proposal(None, _RULES_ODDS) for word, own in _ROLES.items() if own == role}

    def _hint(self, column: Column, role: ColumnRole) -> Hint | None:
        if (heading := heading_over(column, self.headings)) and 0 < len(heading.text) <= MAX_TEXT:
            return Hint("columns", ColumnHint(heading=heading.text, role=role))
        place = heading_over(column, self.printed)
        position = self.printed.index(place) + 1 if place else 0
        return Hint("columns", ColumnHint(position=position, role=role)) if 0 < position <= MAX_POSITION else None


def _unknown_headers(geometry: Geometry) -> Iterator[Line]:
    """Each line of words alone that stands over the date and an amount of the row under it."""
    known = {line.index for line in geometry.header_ends}
    for at, line in enumerate(geometry.lines):
        if len(line.texts) < max(2, len(line.cells)) or line.index in known:
            continue
        below = takewhile(
            lambda other: len(other.texts) < 3 or other.amounts, geometry.lines[at + 1 : at + 1 + _LINES_BELOW]
        )
        row = next((other for other in below if other.dates and other.amounts), None)
        if row and row.page == line.page and _over(row.dates[0], line) and _over(row.amounts[-1], line):
            yield line


def _over(cell: Cell, header: Line) -> Cell | None:
    return next((other for other in header.cells if other.overlap(cell.left, cell.right) > 0), None)


def _about_header(header: Line, below: Sequence[Line]) -> Iterator[Question]:
    """What each heading over an amount means. The sums are the judge, unless they fit no answer."""
    rows = list(takewhile(lambda line: line.page == header.page and not _is_like(line, header), below))
    headings = (_over(cell, header) for line in rows if line.dates for cell in line.cells if cell.number)
    for heading in dict.fromkeys(heading for heading in headings if heading and len(heading.text) <= MAX_TEXT):
        answers = {
            word: Proposal(Hint("columns", ColumnHint(heading=heading.text, role=role)), 1, is_beyond_sums=True)
            for word, role in _ROLES.items()
        }
        yield Question(topics.COLUMN, f"Heading: {heading.text}", answers)


def _is_like(line: Line, header: Line) -> bool:
    """Whether `line` heads another table."""
    return len(line.texts) == len(line.cells) >= min(3, len(header.cells))
