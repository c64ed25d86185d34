"""Asks the model about one row, with only that row's own cells to choose from, and reads its answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from extraction.statements.ask.topics import Topic
from extraction.statements.line import Cell, Line
from extraction.statements.reconcile.books import Books
from extraction.statements.reconcile.directions import SIGNS
from extraction.statements.reconcile.hypothesis import Flow
from extraction.statements.rows.description import Narration
from extraction.statements.rows.row import Row
from replica.protocol import Call, Constraint

_ROW = Topic(
    "You read one row of a bank or card statement. Copy the fields that are asked for from the row, and "
    "part them with |. The counterparty is who paid or was paid, or none. The direction is debit for money out "
    "or a card purchase, and credit for money in.",
    (
        (
            "04 May | POS Corner Bakery 0417 | 12.40 | 987.60\ndate|amount|counterparty|direction?",
            "04 May|12.40|Corner Bakery|debit",
        ),
    ),
)
# A narration names its counterparty early, and the rest would only cost tokens.
_SHOWN_WORDS, _NAME_WORDS, _SHOWN_CELLS = 16, 5, 12

Choice = Cell | Narration | int
# What an answer chose, by row and field.
Choices = dict[Row, dict[str, Choice]]


@dataclass(frozen=True, slots=True)
class RowQuestion:
    row: Row
    lines: Sequence[Line]
    # For each field that is asked, what each answer that the grammar admits stands for.
    fields: Mapping[str, Mapping[str, Choice]]

    def call(self, instructions: str | None) -> Call:
        cells = [cell for line in self.lines for cell in line.cells]
        shown = " | ".join(
            _plain(" ".join(word.text for word in cell.words[:_SHOWN_WORDS])) for cell in cells[:_SHOWN_CELLS]
        )
        pattern = r"\|".join(f"({'|'.join(map(_escaped, choices))})" for choices in self.fields.values())
        messages = _ROW.messages(f"{shown}\n{'|'.join(self.fields)}?", instructions)
        return Call(messages=messages, constraint=Constraint(kind="regex", text=pattern))

    def read(self, answer: str) -> Choices:
        """What `answer` chose. Text that was not on offer chooses nothing."""
        parts = zip(self.fields.items(), answer.split("|"), strict=False)
        return {self.row: {name: choices[text] for (name, choices), text in parts if text in choices}}


def is_settled(flow: Flow, books: Books) -> bool:
    """Whether the page or the sums show a direction, so that the model is not asked."""
    return flow.evidence != "guess" or bool(flow.sign and books.audit.reconciles)


def about_row(row: Row, books: Books) -> RowQuestion:
    """Every field, less the candidates that headings or arithmetic rule out."""
    fields: dict[str, Mapping[str, Choice]] = {}
    headed = any(column.role for column in row.layout.dates)
    if dates := [cell for cell in (row.date, None if headed else row.second_date) if cell]:
        fields["date"] = {_plain(cell.text): cell for cell in reversed(dates)}
    placed = books.audit.reconciles or row.side in SIGNS or any(h.role == "amount" for h in row.layout.headings)
    amounts = [] if placed else [cell for cell in row.line.amounts if cell is not row.balance]
    fields["amount"] = {_plain(cell.text): cell for cell in (*amounts, row.amount)}
    if not (narration := books.narration(row)).counterparty:
        fields["counterparty"] = _counterparties(narration)
    if not is_settled(books.hypothesis.flows[row], books):
        fields["direction"] = SIGNS
    return RowQuestion(row, books.noted[row].lines, fields)


def _counterparties(narration: Narration) -> dict[str, Choice]:
    """Each run of the description's words that could be a name."""
    words = narration.description[:_SHOWN_WORDS]
    runs = (words[start : start + size] for start in range(len(words)) for size in range(1, _NAME_WORDS + 1))
    names: dict[str, Choice] = {
        _plain(" ".join(word.text for word in run)): replace(narration, counterparty=run)
        for run in runs
        if any(map(str.isalpha, run[0].text)) and any(map(str.isalpha, run[-1].text))
    }
    return names | {"none": narration}


def _plain(text: str) -> str:
    return text.replace("|", "/")


def _escaped(text: str) -> str:
    """Python's `re.escape` also escapes spaces and other characters, which not every regex dialect allows."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)
