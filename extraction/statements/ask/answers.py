"""Lays the answers about single rows over the books."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from extraction.statements.ask.rows import Choice, Choices, RowQuestion
from extraction.statements.line import Cell
from extraction.statements.reconcile.audit import audit
from extraction.statements.reconcile.books import Books
from extraction.statements.reconcile.hypothesis import Flow
from extraction.statements.rows.description import Narration
from extraction.statements.rows.row import Entry, Row
from extraction.steps import Answer
from replica.protocol import Reply


def read_answers(questions: Sequence[RowQuestion], answers: Sequence[Answer]) -> Choices:
    chosen: Choices = {}
    for question, answer in zip(questions, answers, strict=True):
        chosen |= question.read(answer.text) if isinstance(answer, Reply) else {}
    return chosen


def with_answers(accounts: Sequence[Books], chosen: Choices) -> list[Books]:
    """Copies of the books with the model's choices in them, audited like any other hypothesis."""
    return [_answered(books, chosen) for books in accounts]


def _answered(books: Books, chosen: Choices) -> Books:
    rows: dict[Entry, Entry] = {}
    flows, noted, answered = {}, {}, {}
    for row, flow in books.hypothesis.flows.items():
        fields = chosen.get(row, {})
        rows[row] = new = _with_cells(row, fields)
        flows[new] = Flow(sign, "model") if isinstance(sign := fields.get("direction"), int) else flow
        noted[new] = books.noted[row]
        if isinstance(narration := fields.get("counterparty"), Narration):
            answered[new] = narration
    ledger, hypothesis = books.ledger.changed(rows), replace(books.hypothesis, flows=flows)
    found = audit(ledger, hypothesis)
    return replace(books, ledger=ledger, hypothesis=hypothesis, audit=found, noted=noted, answered=answered)


def _with_cells(row: Row, fields: Mapping[str, Choice]) -> Row:
    """The row with the date and the amount that the model chose among its cells."""
    if isinstance(date := fields.get("date"), Cell) and date is not row.date:
        row = replace(row, date=date, day=row.second_day, second_date=row.date, second_day=row.day)
    if isinstance(amount := fields.get("amount"), Cell) and amount.number:
        row = replace(row, amount=amount, number=amount.number)
    return row
