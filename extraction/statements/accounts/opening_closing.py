"""Decides which figures open and close an account."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from extraction.hints import Hints
from extraction.statements.accounts.ledger import Ledger
from extraction.statements.kinds import FigureKind
from extraction.statements.line import Cell
from extraction.statements.rows.row import Entry, Row
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.vocabulary import says, tokens
from extraction.values.numbers import Number

Changes = dict[Entry, Entry]

# This many different opening balances are tried, as where a summary lists those of several accounts.
_MAX_OPENINGS = 6
# Among fewer rows, the last may equal the sum of the others by chance.
_MIN_ROWS_FOR_A_SUM = 5


def with_named_ends(ledgers: Sequence[Ledger]) -> list[Ledger]:
    """The ledgers that hold anything, with the balances marked that open and close them though no label says so."""
    return [named for named in map(_with_named_ends, ledgers) if not named.is_empty]


def with_given_ends(ledgers: Sequence[Ledger], hints: Hints) -> list[Ledger]:
    """The ledgers with the balances that hints give, if there is only one for them to belong to."""
    if len(ledgers) != 1 or not (rows := ledgers[0].rows):
        return list(ledgers)
    opening = [_given("opening", hints.opening_balance, rows[0])] if hints.opening_balance else []
    closing = [_given("closing", hints.closing_balance, rows[-1])] if hints.closing_balance else []
    return [ledgers[0].with_entries([*opening, *ledgers[0].entries, *closing])]


def _given(kind: FigureKind, amount: str, beside: Row) -> Figure:
    number, cell = Number(Decimal(amount)), Cell.of([beside.amount.words[0]._replace(text=amount)])
    return Figure(kind, beside.line, replace(cell, number=number), number, implied=True, hinted=True, given=True)


def possible_ends(ledger: Ledger, chain: Sequence[Entry]) -> tuple[list[Figure], list[Figure]]:
    """The figures that may open the account, and those that may close it. `chain` has its rows, oldest first.

    Without a labelled one, a balance before the first row or after the last stands in.
    """
    places = [at for at, entry in enumerate(chain) if isinstance(entry, Row)] or [len(chain)]
    before = [entry for entry in chain[: places[0]] if isinstance(entry, Figure)]
    after = [entry for entry in chain[places[-1] + 1 :] if isinstance(entry, Figure)]
    openings = _distinct(ledger.figures("opening")) or [f for f in before if f.kind == "carried"][:1] or before[-1:]
    closings = ledger.figures("closing") or [f for f in after if f.kind == "carried"][-1:]
    return openings[:_MAX_OPENINGS], closings


def closing_if_it_agrees(ledger: Ledger, opening: Figure | None, *, owed: bool) -> list[Figure]:
    """The figures that are often something else: an amount due, and a "Total" that may give what is owed or held."""
    if not opening or not ledger.rows:
        return ledger.figures("owed")
    last = ledger.rows[-1]
    column, owing = last.layout.balance, owed and opening.number.value
    return ledger.figures("owed") + [
        figure
        for figure in ledger.figures("total")
        if figure.line.index > last.line.index
        and (figure.cell.overlap(column.left, column.right) > 0 if column else owing)
        and not says("partial", figure.line.text)
    ]


def _distinct(figures: Sequence[Figure]) -> list[Figure]:
    return list({(figure.number.value, figure.number.mark): figure for figure in reversed(figures)}.values())[::-1]


def _with_named_ends(ledger: Ledger) -> Ledger:
    ledger = ledger.changed(_by_date(ledger))
    ledger = ledger.changed(_in_summary(ledger))
    return ledger.changed(_printed_like_rows(ledger))


def _by_date(ledger: Ledger) -> Changes:
    """Of figures labelled only "Balance on" some day, the earliest opens the account and the latest closes it."""
    start = ledger.rows[0].line.index if ledger.rows else 0
    kinds: dict[Figure, FigureKind] = {
        figure: "balance"
        if not figure.among_rows
        else "carried"
        if figure.date or figure.line.index < start
        else "unlabelled"
        for figure in ledger.figures("balance")
    }
    if dated := [(figure.day, figure) for figure in kinds if figure.day]:
        (first_day, first), (last_day, last) = min(dated, key=lambda d: d[0]), max(dated[::-1], key=lambda d: d[0])
        days = ledger.days
        # Where each day ends with a balance, the last one printed need not be the statement's last.
        daily = len(dated) > 2 and last.among_rows
        if not ledger.figures("closing") and not daily and last_day >= max(days, default=last_day):
            kinds[last] = "closing"
        if not ledger.figures("opening") and first_day <= min(days, default=first_day):
            kinds[first] = "opening"
    return {figure: replace(figure, kind=kind) for figure, kind in kinds.items()}


def _in_summary(ledger: Ledger) -> Changes:
    """In a summary above the rows, balances brought and carried forward are those of the whole statement."""
    start = ledger.rows[0].line.index if ledger.rows else 0
    above = [figure for figure in ledger.figures("carried") if not figure.among_rows and figure.line.index < start]
    if not 0 < len(above) <= 2 or ledger.figures("opening"):
        return {}
    if len(above) == 2 and not ledger.figures("closing"):
        return {above[0]: replace(above[0], kind="opening"), above[1]: replace(above[1], kind="closing")}
    return {above[0]: replace(above[0], among_rows=True)}


def _printed_like_rows(ledger: Ledger) -> Changes:
    """Balances printed like rows, under unknown labels, give themselves away: the last is the sum of all before it."""
    rows, openings = ledger.rows, ledger.figures("opening")
    if len(rows) < _MIN_ROWS_FOR_A_SUM or ledger.figures("closing", "carried") or any(row.balance for row in rows):
        return {}
    values = [-row.number.size if row.side in ("debit", "left") else row.number.value for row in rows]
    if not values[-1] or sum(values[:-1], openings[0].number.value if openings else Decimal(0)) != values[-1]:
        return {}
    # In a list with no signs, that is a total. Nor has a net total's label a word in common with the first row.
    share_a_word = not set(tokens(rows[0].line.wording)).isdisjoint(tokens(rows[-1].line.wording))
    if min(values) >= 0 or max(values) <= 0 or not (openings or share_a_word):
        return {}
    ends = rows[-1:] if openings else [rows[0], rows[-1]]
    return {row: Figure("carried", row.line, row.amount, row.number, among_rows=True) for row in ends}
