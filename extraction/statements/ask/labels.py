"""Asks what unknown words mean: those beside an amount, and the titles over tables."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, takewhile

from extraction.hints import MAX_TEXT, LabelHint, LabelRole, LineHint, SectionHint, SectionRole
from extraction.statements.ask import topics
from extraction.statements.ask.question import Question
from extraction.statements.hints import Hint, phrase
from extraction.statements.line import Cell, Line
from extraction.statements.proposals.reading import Reading
from extraction.statements.proposals.trials import Proposal
from extraction.statements.rows.row import Row
from extraction.statements.tables.labelled_figures import printed_labels

_FIGURES: dict[str, LabelRole] = {"opening": "opening", "closing": "closing", "forward": "carried", "total": "total"}
_SECTIONS: dict[str, SectionRole] = {
    "withdrawals": "debit",
    "deposits": "credit",
    "balances": "daily_balances",
    "other": "leave",
}
# How many times likelier the rules' answer is than another, before the model is asked.
_RULES_ODDS = 3
# Longer labels and titles are sentences. A form of line is known by its first few words.
_MAX_WORDS, _FORM_WORDS = 9, 3
# A title is on one of so many lines above its first row, and begins no further right of the dates than this.
_LINES_ABOVE, _TITLE_INDENT = 3, 1


def about_labels(reading: Reading) -> Iterator[Question]:
    """About lines that are unexplained, then about rows that may be none, then about amounts that may be the ends."""
    places = {
        cell: (line, statement.geometry.lines[max(0, line.index - 1) : line.index])
        for statement in reading.stages.statements
        for line in statement.geometry.lines
        for cell in line.cells
        if cell.money
    }
    amounts = [amount for amount in reading.verdict.amounts if amount.cell in places]
    failing = [books for books in reading.accounts if not (books.audit.reconciles and books.audit.closes)]
    cells: list[tuple[Cell | None, str | None]] = [(amount.cell, None) for amount in amounts if amount.is_doubt]
    unlabelled = [figure.cell for books in failing for figure in books.ledger.figures("unlabelled")]
    cells += [(cell, "other") for cell in unlabelled]
    cells += [(row.amount, "transaction") for books in failing for row in _odd_rows([*books.hypothesis.flows])]
    if reading.has("not_anchored") or not reading.accounts:
        cells += [(amount.cell, "other") for amount in amounts if amount.ruling == "outside_tables"]
    for cell, present in cells:
        if cell in places and (question := _about_label(cell, *places[cell], present, in_table=cell in unlabelled)):
            yield question


def _odd_rows(rows: Sequence[Row]) -> Iterator[Row]:
    """The rows without a balance that stand at an end of their table, the first table's and the last one's first."""
    tables = [list(members) for _, members in groupby(rows, lambda row: row.table)]
    edges = chain(rows[:1], rows[-1:], (row for members in tables for row in (members[-1], members[0])))
    undated = [row for row in rows if row.borrowed_date]
    rare = undated if 2 * len(undated) <= len(rows) else []
    return (row for row in chain(edges, rare) if not row.balance and (row.borrowed_date or row in (rows[0], rows[-1])))


def _about_label(
    cell: Cell, line: Line, above: Sequence[Line], present: str | None, *, in_table: bool
) -> Question | None:
    """`present` is what the rules take the amount for, if anything."""
    label = next((text for text, amounts in printed_labels(line, above) if cell in amounts), None)
    if not label or len(label.split()) > _MAX_WORDS or len(label) > MAX_TEXT:
        return None
    answers: dict[str, Proposal] = {
        word: Proposal(Hint("labels", LabelHint(text=label, role=role)), 1) for word, role in _FIGURES.items()
    }
    if present == "other" and not in_table:
        # Outside the tables, only an opening or closing balance adds anything.
        answers |= {"forward": Proposal(None, 1), "total": Proposal(None, 1)}
    elif form := " ".join(list(takewhile(_is_word, label.split()))[:_FORM_WORDS]):
        answers |= {"transaction": Proposal(Hint("lines", LineHint(text=form, role="take")), 1)}
        answers |= {"other": Proposal(Hint("lines", LineHint(text=form, role="leave")), 1)}
    answers |= {present: Proposal(None, _RULES_ODDS)} if present else {}
    return Question(topics.LABEL, f"Label: {label}\nKind?", answers)


def _is_word(text: str) -> bool:
    return not any(map(str.isdigit, text))


def about_titles(reading: Reading) -> Iterator[Question]:
    """About the titles of unknown meaning over dated amounts."""
    undirected = reading.has("direction_unproven")
    if (
        not undirected
        and not reading.has("line_unread", "table_left_out", "rows_doubtful")
        and not reading.support.fewer_faults
    ):
        return
    for statement in reading.stages.statements:
        known = {table.lines[0].index - 1 for table in statement.geometry.tables if table.section.kind}
        for title in _titles(statement.geometry.lines):
            text = title.cells[0].text
            if title.index in known or any(phrase(text) == phrase(hint.text) for hint in reading.hints.sections):
                continue
            answers = {
                word: Proposal(
                    Hint("sections", SectionHint(text=text, role=role)), 1, undirected and role in ("debit", "credit")
                )
                for word, role in _SECTIONS.items()
            }
            yield Question(topics.SECTION, f"Title: {text}", answers | {"both": Proposal(None, _RULES_ODDS)})


def _titles(lines: Sequence[Line]) -> Iterator[Line]:
    """The nearest short line of words alone that stands flush over each run of dated amounts."""
    for at, line in enumerate(lines):
        if line.dates and line.amounts:
            for above in takewhile(lambda other: not other.amounts, reversed(lines[max(0, at - _LINES_ABOVE) : at])):
                first = above.cells[0]
                alone = len(above.cells) == 1 and first.is_text and above.page == line.page
                flush = above.left < line.left + _TITLE_INDENT * line.height
                if alone and flush and len(first.words) <= _MAX_WORDS and len(first.text) <= MAX_TEXT:
                    yield above
                    break
