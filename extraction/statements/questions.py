"""Asks the model about one row, with only that row's own cells to choose from, and reads its answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from extraction.statements.audit import Flow
from extraction.statements.cells import Cell
from extraction.statements.directions import SIGNS
from extraction.statements.narration import Narration, read_narration
from extraction.statements.readings import Books
from extraction.statements.rows import Row
from replica.protocol import Call, Constraint, Message

# The same for every row, so that a replica computes it once.
_PREFIX = (
    Message(
        role="system",
        content="You read one row of a bank or card statement. Copy the fields that are asked for from the row, and "
        "part them with |. The direction is debit for money out or a card purchase, and credit for money in.",
    ),
    Message(role="user", content="04 May | Corner Bakery | 12.40 | 987.60\ndate|description|amount|direction?"),
    Message(role="assistant", content="04 May|Corner Bakery|12.40|debit"),
)
# The first words tell a description from the row's other text, and the rest would only cost tokens.
_SHOWN_WORDS, _ANSWER_WORDS = 24, 4

Choice = Cell | Narration | int


@dataclass(frozen=True, slots=True)
class Question:
    row: Row
    # For each field that is asked, what each answer that the grammar admits stands for.
    fields: Mapping[str, Mapping[str, Choice]]

    def call(self, instructions: str | None) -> Call:
        cells = [cell for line in self.row.lines for cell in line.cells]
        shown = " | ".join(_plain(" ".join(word.text for word in cell.words[:_SHOWN_WORDS])) for cell in cells[:12])
        system = _PREFIX[0].model_copy(update={"content": f"{_PREFIX[0].content}\n{instructions}"})
        pattern = r"\|".join(f"({'|'.join(map(_escaped, choices))})" for choices in self.fields.values())
        return Call(
            messages=(
                system if instructions else _PREFIX[0],
                *_PREFIX[1:],
                Message(role="user", content=f"{shown}\n{'|'.join(self.fields)}?"),
            ),
            constraint=Constraint(kind="regex", text=pattern),
        )

    def read(self, answer: str) -> dict[str, Choice]:
        """What was chosen for each field. Text that was not on offer chooses nothing."""
        parts = zip(self.fields.items(), answer.split("|"), strict=False)
        return {name: choices[text] for (name, choices), text in parts if text in choices}


def is_settled(flow: Flow, books: Books) -> bool:
    return flow.evidence != "guess" or bool(flow.sign and books.audit.agreements and not books.audit.faults)


def about_direction(row: Row) -> Question:
    return Question(row, {"direction": SIGNS})


def about_row(row: Row, books: Books) -> Question:
    """Every field, less the candidates that headings or arithmetic rule out."""
    fields: dict[str, Mapping[str, Choice]] = {}
    headed = any(column.role for column in row.layout.dates)
    if dates := [cell for cell in (row.date, None if headed else row.second_date) if cell]:
        fields["date"] = {_plain(cell.text): cell for cell in reversed(dates)}
    if descriptions := _descriptions(row):
        fields["description"] = descriptions
    proven = books.audit.agreements and not books.audit.faults
    placed = proven or row.side in SIGNS or any(heading.role == "amount" for heading in row.layout.headings)
    amounts = [] if placed else [cell for cell in row.line.amounts if cell is not row.balance]
    fields["amount"] = {_plain(cell.text): cell for cell in (*amounts, row.amount)}
    if not is_settled(books.reading.flows[row], books):
        fields["direction"] = SIGNS
    return Question(row, fields)


def _descriptions(row: Row) -> dict[str, Choice]:
    found = read_narration(row)
    readings = [found]
    if found.counterparty and found.description != found.counterparty:
        readings.insert(0, replace(found, description=found.counterparty + found.description))
    return {
        _plain(" ".join(word.text for word in reading.description[:_ANSWER_WORDS])): reading
        for reading in readings
        if reading.description
    }


def _plain(text: str) -> str:
    return text.replace("|", "/")


def _escaped(text: str) -> str:
    """Python's `re.escape` also escapes spaces and other characters, which not every regex dialect allows."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)
