"""Takes the hints of a request: uses those that the statement allows, and says what became of the others."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from extraction.hints import ColumnHint, Hints, LabelHint, LineHint, SectionHint
from extraction.result import Problem
from extraction.statements.hints import Hint, apart, is_meant, phrase
from extraction.statements.kinds import DATES, MONEY
from extraction.statements.line import Line
from extraction.statements.proposals.description import by_layout, describe, heading_over
from extraction.statements.proposals.reading import Reading
from extraction.statements.proposals.trials import Trials
from extraction.statements.reconcile.directions import SIGNS
from extraction.statements.rows.row import Row
from extraction.statements.tables.column_roles import Layout
from extraction.statements.tables.labelled_figures import printed_labels
from extraction.statements.tables.positions import printed_columns

# These name the account, and change nothing that is read.
DETAILS = ("currency", "number")
_ENDS = ("opening_balance", "closing_balance")


class Outcome(NamedTuple):
    # Those that the reading is made with. A hint that the rules agree with is not needed.
    used: list[Hint]
    # Those that the result's hints repeat, and a note for each of the others.
    kept: list[Hint]
    notes: list[Problem]


def take_hints(hints: Hints, trials: Trials) -> Outcome:
    plain = trials.reading([])
    given = [hint for hint in apart(hints) if hint.field not in DETAILS]
    last = {hint.subject: hint for hint in given}
    agreed = {_gist(hint) for hint in describe(plain)} if given else set()
    new = [hint for hint in last.values() if _gist(hint) not in agreed and _is_printed(hint, plain) is None]
    used = trials.uncontradicted(new)
    reading, whole = trials.reading(used), trials.reading(new)
    kept, notes = [], []
    for hint in dict.fromkeys(given):
        if _gist(hint) != _gist(last[hint.subject]):
            notes.append(contradicted(hint, "a later hint"))
        elif _gist(hint) not in agreed and not _matches(hint, whole):
            notes.append(Problem(code="hint_unmatched", message=f"{hint} matches nothing in the statement."))
            # It may well match next month's.
            kept += [hint] if hint.field not in _ENDS else []
        elif hint in new and hint not in used:
            notes.append(contradicted(hint, "the figures"))
        elif not is_followed(hint, reading):
            notes.append(contradicted(hint, "what is printed"))
            used = [other for other in used if other != hint]
        elif hint in used:
            kept.append(hint)
    return Outcome(used, kept, notes)


def contradicted(hint: Hint, by: str) -> Problem:
    return Problem(code="hint_contradicted", message=f"{hint} is contradicted by {by}, and was not used.")


def _gist(hint: Hint) -> tuple[object, object]:
    return hint.subject, getattr(hint.value, "role", hint.value)


def _is_printed(hint: Hint, reading: Reading) -> bool | None:
    """Whether a hinted balance is the one that the statement prints. None if it prints none, and for other hints."""
    if hint.field not in _ENDS or not reading.accounts:
        return None
    printed = []
    for books in reading.accounts:
        opens = hint.field == "opening_balance"
        end, value = (books.audit.opening, books.first_balance) if opens else (books.audit.closing, books.last_balance)
        if end and not end.given and value is not None:
            printed.append(-value if books.card else value)
    return Decimal(hint.value) in printed if printed else None


def _matches(hint: Hint, reading: Reading) -> bool:
    """Whether the statement has what the hint is about."""
    geometries = [statement.geometry for statement in reading.stages.statements]
    lines: Sequence[Line] = [line for geometry in geometries for line in geometry.lines]
    tables = [(table, geometry.layouts[table]) for geometry in geometries for table in geometry.tables]
    match item := hint.value:
        case ColumnHint(heading=str(text)):
            return any(phrase(heading.text) == phrase(text) for table, _ in tables for heading in table.headings)
        case ColumnHint(position=int(position)):
            return any(len(printed_columns(layout.headings, table.lines)) >= position for table, layout in tables)
        case LabelHint():
            labels = (label for at, line in enumerate(lines) for label in printed_labels(line, lines[at - 1 : at]))
            return any(phrase(text) == phrase(item.text) for text, _ in labels)
        case SectionHint():
            return any(phrase(line.cells[0].text) == phrase(item.text) and not line.amounts for line in lines)
        case LineHint():
            return any(is_meant(item, line) for line in lines)
    if hint.field in _ENDS and _is_printed(hint, reading) is None:
        return len(reading.accounts) == 1 and bool(reading.transactions)
    return True


def is_followed(hint: Hint, reading: Reading) -> bool:
    """Whether the reading has come out as the hint says. What is printed may overrule it."""
    signs = {row: books.hypothesis.flows[row].sign for row, books in reading.transactions.values()}
    rows = list(signs)
    match hint:
        case (_, SectionHint(role="debit" | "credit" as role)):
            titled = [
                sign for row, sign in signs.items() if row.table.section.hinted and row.table.section.kind == role
            ]
            return sum(titled) * SIGNS[role] >= 0
        case (_, ColumnHint() as column):
            return not any(_is_overruled(column, layout, own) for layout, own in by_layout(reading).items())
        case ("kind", kind):
            return any(books.card == (kind == "card") for books in reading.accounts)
        case ("year", year):
            return max((row.day.year for row in rows if row.day), default=None) in (year, None)
        case ("date_order", order):
            dates = ((row.date.date.resolve(order, row.day), row.day) for row in rows if row.date and row.date.date)
            return all(hinted == day for hinted, day in dates if day)
        case (_, LineHint(role=role) as item) if role != "leave":
            return any(is_meant(item, row.line) for row in rows)
    return _is_printed(hint, reading) is not False


def _is_overruled(hint: ColumnHint, layout: Layout, rows: Sequence[Row]) -> bool:
    """Whether the hinted column gives the rows their dates against its role, or holds nothing of what that says."""
    headings = printed_columns(layout.headings, [row.line for row in rows])
    for position, heading in enumerate(headings, 1):
        if not (phrase(heading.text) == phrase(hint.heading) if hint.heading else position == hint.position):
            continue
        if layout.dates and heading_over(layout.dates[0], headings) is heading:
            return hint.role not in DATES
        cells = [cell for row in rows for cell in row.line.cells if cell.overlap(heading.left, heading.right) > 0]
        worded = len(cells) >= len(rows) and all(cell.is_text and any(map(str.isalpha, cell.text)) for cell in cells)
        if worded and hint.role in (*DATES, *MONEY, "fee"):
            return all(heading_over(column, headings) is not heading for column in (*layout.dates, *layout.columns))
    return False
