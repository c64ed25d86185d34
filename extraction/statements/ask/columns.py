"""Asks what the columns of a table hold, where its headings are unknown or its sums fail."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from extraction.hints import MAX_POSITION, MAX_TEXT, ColumnHint, ColumnRole
from extraction.statements.ask import topics
from extraction.statements.ask.question import Question
from extraction.statements.headings import Heading
from extraction.statements.hints import Hint
from extraction.statements.line import text_of
from extraction.statements.proposals.description import heading_over
from extraction.statements.proposals.reading import Reading
from extraction.statements.proposals.trials import Proposal
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import Row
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
# Unknown headings are on one of so many lines above the first row.
_LINES_ABOVE = 4


def about_columns(reading: Reading) -> Iterator[Question]:
    for books in reading.accounts:
        tables = defaultdict(list)
        for row in books.hypothesis.flows:
            tables[row.layout].append(row)
        for rows in tables.values():
            table = _Table(rows[:_SAMPLE], books)
            if reading.has("direction_unproven"):
                yield from table.about_sides()
            if not books.audit.reconciles or reading.has("line_unread"):
                yield from table.about_money()
            yield from table.about_dates()


class _Table:
    def __init__(self, rows: Sequence[Row], books: Books) -> None:
        self.rows, self.books, self.layout = rows, books, rows[0].layout
        self.headings = self.layout.headings or _unknown_headings(rows[0])
        self.printed = printed_columns(self.layout.headings, [row.line for row in rows])

    def about_sides(self) -> Iterator[Question]:
        """Of each of two columns that nothing tells apart, whether it is money out."""
        sides = [column for column in self.layout.movements if column.role in ("left", "right")]
        for column in sides[:1]:
            own = [row for row in self.rows if row.side == column.role]
            is_out = sum(self.books.hypothesis.flows[row].sign for row in own) < 0
            heading = heading_over(column, self.headings)
            shown = dict.fromkeys(text_of(self.books.narration(row).description[:_SHOWN_WORDS]) for row in own)
            words = heading.text if heading else "; ".join([text for text in shown if text][:_SHOWN_ROWS])
            if words and (turned := self._hint(column, "credit" if is_out else "debit")):
                same, other = Proposal(None, _RULES_ODDS), Proposal(turned, 1, is_beyond_sums=True)
                answers = {"spent": same, "received": other} if is_out else {"spent": other, "received": same}
                yield Question(topics.DIRECTION, f"Words: {words}", answers)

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


def _unknown_headings(first: Row) -> Sequence[Heading]:
    """The nearest line above the first row that holds only words, with some over each column of money."""
    above = [line for line in first.table.lines if line.index < first.lines[0].index][-_LINES_ABOVE:]
    for line in reversed(above):
        headings = [Heading(cell.text, cell.left, cell.right, cell.height, None) for cell in line.texts]
        if len(headings) == len(line.cells) > 2 and all(heading_over(c, headings) for c in first.layout.movements):
            return headings
    return ()
