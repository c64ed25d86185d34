"""Parts a document's rows and figures into one ledger for each account."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from extraction.statements.dating import Calendar
from extraction.statements.details import Detail, same_account
from extraction.statements.figures import Figure
from extraction.statements.rows import Row
from extraction.statements.vocabulary import tokens


@dataclass(slots=True, eq=False)
class Ledger:
    number: Detail | None = None
    entries: list[Row | Figure] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    labelled: list[Figure] = field(default_factory=list)

    def add(self, entry: Row | Figure) -> None:
        self.entries.append(entry)
        if isinstance(entry, Row):
            self.rows.append(entry)
        else:
            self.labelled.append(entry)

    @property
    def has_rows(self) -> bool:
        return any(not row.doubtful for row in self.rows)

    def dates_fall(self, calendar: Calendar) -> bool:
        days = [day for row in self.rows[:200] if row.date and (day := calendar.resolve(row.date.date))]
        return sum((later < earlier) - (later > earlier) for earlier, later in pairwise(days)) > 0

    def figures(self, *kinds: str) -> list[Figure]:
        return [figure for figure in self.labelled if figure.kind in kinds]

    def sizes(self, *kinds: str) -> set[Decimal]:
        return {abs(figure.number.value) for figure in self.figures(*kinds)}


def find_ledgers(entries: Sequence[Row | Figure], numbers: Mapping[int, Detail], calendar: Calendar) -> list[Ledger]:
    """Cuts wherever an account might begin, then rejoins the pieces that do not stand by themselves."""
    ledgers: list[Ledger] = []
    for piece in _pieces(entries, numbers):
        if not ledgers or not _continues(ledgers[-1], piece):
            ledgers.append(piece)
        elif (
            piece.dates_fall(calendar)
            and piece.sizes("opening") - ledgers[-1].sizes("opening")
            and ledgers[-1].figures("opening")
        ):
            # Months that each run newest first make no single chain of balances.
            ledgers.append(replace(piece, number=piece.number or ledgers[-1].number))
        else:
            _join(ledgers[-1], piece)
    named = [_with_unlabelled_ends(_with_summary_ends(_with_dated_balances(ledger, calendar))) for ledger in ledgers]
    return [ledger for ledger in named if ledger.rows or (ledger.figures("opening") and ledger.figures("closing"))]


def _pieces(entries: Sequence[Row | Figure], numbers: Mapping[int, Detail]) -> list[Ledger]:
    pieces = [Ledger()]
    mentions = sorted(numbers.items(), reverse=True)
    summed_up = False
    for entry in entries:
        while mentions and mentions[-1][0] <= entry.line.index:
            index, number = mentions.pop()
            piece = pieces[-1]
            if piece.number and same_account(piece.number, number):
                continue
            if piece.has_rows or _is_idle(piece):
                pieces.append(Ledger(number))
                summed_up = False
            elif not piece.number or entry.line.index - index < 4:
                piece.number = number
        piece = pieces[-1]
        opens = isinstance(entry, Figure) and _opens_another(piece, entry)
        if opens or (summed_up and isinstance(entry, Row)):
            pieces.append(Ledger())
            summed_up = False
        elif isinstance(entry, Figure) and entry.kind == "opening" and piece.has_rows and not piece.figures("opening"):
            summed_up = True
        pieces[-1].add(entry)
    return pieces


def _is_idle(ledger: Ledger) -> bool:
    """An account without transactions has only its two balances, and they are equal."""
    return len(ledger.sizes("opening")) == 1 and ledger.sizes("opening") == ledger.sizes("closing")


def _opens_another(ledger: Ledger, figure: Figure) -> bool:
    size = abs(figure.number.value)
    if figure.kind in ("carried", "unlabelled") and ledger.rows:
        last = next(e for e in reversed(ledger.entries) if isinstance(e, Row) or e.kind != "aside")
        if size in _last_balances(ledger):
            return False
        if isinstance(last, Row):
            # Further down the page, under a header of its own, a balance is brought forward into another account.
            apart = last.line.page == figure.line.page and figure.line.index > last.lines[-1].index + 1
            return apart and figure.kind == "carried" and figure.among_rows and last.balance is not None
        if not last.among_rows:
            return False
        if figure.kind == "unlabelled":
            return last.kind == "closing" and bool(figure.line.dates)
        # Between two pages, a jump more likely means that a page is missing.
        ended = last.kind == "carried" or (last.kind == "total" and figure.line.index > last.line.index + 1)
        return last.kind == "closing" or (ended and last.line.page == figure.line.page)
    if figure.kind != "opening" or not (ledger.has_rows or _is_idle(ledger)):
        return False
    openings = ledger.sizes("opening") or {abs(first.number.value) for first in ledger.figures("carried")[:1]}
    return bool(openings) and size not in openings


def _last_balances(ledger: Ledger) -> set[Decimal]:
    running = [abs(row.balance.number.value) for row in ledger.rows[-1:] if row.balance and row.balance.number]
    return {*running, *(abs(figure.number.value) for figure in ledger.figures("closing", "carried", "balance")[-3:])}


def _continues(before: Ledger, piece: Ledger) -> bool:
    renamed = bool(before.number and piece.number and not same_account(before.number, piece.number))
    first = piece.entries[0] if piece.entries else None
    openings = piece.sizes("opening")
    if not openings and isinstance(first, Figure) and first.kind in ("carried", "balance", "unlabelled"):
        openings = {abs(first.number.value)}
    if not piece.rows:
        return not (_is_idle(piece) and openings.isdisjoint(before.sizes("opening")))
    if not before.has_rows:
        return not _is_idle(before) or (not renamed and openings <= before.sizes("opening"))
    if openings:
        repeated = openings == before.sizes("opening") and any(openings)
        return repeated or bool(openings & _last_balances(before) and (not renamed or not piece.sizes("opening")))
    row = piece.rows[0]
    if row.balance and row.balance.number and (last := _last_balances(before)):
        balance, amount = abs(row.balance.number.value), abs(row.number.value)
        # With the newest first, it is the amount of the row above that parts the two balances.
        steps = (amount, abs(before.rows[-1].number.value))
        follows = any(last & {abs(balance - step), balance + step} for step in steps)
        return follows or not (renamed or piece.figures("opening"))
    # The cards of one account are listed under their own numbers, and share its balances.
    return not (renamed and before.figures("debits") and piece.figures("debits") and not before.figures("opening"))


def _join(ledger: Ledger, piece: Ledger) -> None:
    """The opening balance of a later month or page becomes a balance carried forward."""
    handed_over = (piece.sizes("opening") & _last_balances(ledger)) - ledger.sizes("opening") if piece.rows else set()
    ledger.number = ledger.number or piece.number
    for entry in piece.entries:
        if isinstance(entry, Figure) and entry.kind == "opening" and abs(entry.number.value) in handed_over:
            among_rows = entry.line.index < piece.rows[0].line.index
            entry = replace(entry, kind="carried", among_rows=among_rows)
        ledger.add(entry)


def _with_dated_balances(ledger: Ledger, calendar: Calendar) -> Ledger:
    """Of figures labelled only "Balance on" some day, the earliest opens the account and the latest closes it."""
    dated = [(day, figure) for figure in ledger.figures("balance") if (day := calendar.resolve(figure.date))]
    kinds: dict[Figure, str] = {}
    if dated:
        (first_day, first), (last_day, last) = min(dated, key=lambda d: d[0]), max(dated[::-1], key=lambda d: d[0])
        days = [day for row in ledger.rows if row.date and (day := calendar.resolve(row.date.date))]
        if not ledger.figures("opening") and first_day <= min(days, default=first_day):
            kinds[first] = "opening"
        # Where each day ends with a balance, the last one printed need not be the statement's last.
        daily = len(dated) > 2 and last.among_rows
        if not ledger.figures("closing") and not daily and last_day >= max(days, default=last_day):
            kinds.setdefault(last, "closing")
    named = Ledger(ledger.number)
    for entry in ledger.entries:
        if isinstance(entry, Figure) and entry.kind == "balance":
            unnamed = "aside" if not entry.among_rows else "carried" if entry.date else "unlabelled"
            entry = replace(entry, kind=kinds.get(entry, unnamed))
        named.add(entry)
    return named


def _with_summary_ends(ledger: Ledger) -> Ledger:
    """In a summary above the rows, balances brought and carried forward are those of the whole statement."""
    start = ledger.rows[0].line.index if ledger.rows else 0
    above = [figure for figure in ledger.figures("carried") if not figure.among_rows and figure.line.index < start]
    if not 0 < len(above) <= 2 or ledger.figures("opening"):
        return ledger
    if len(above) == 2 and not ledger.figures("closing"):
        changed = {above[0]: replace(above[0], kind="opening"), above[1]: replace(above[1], kind="closing")}
    else:
        changed = {above[0]: replace(above[0], among_rows=True)}
    found = Ledger(ledger.number)
    for entry in ledger.entries:
        found.add(changed.get(entry, entry) if isinstance(entry, Figure) else entry)
    return found


def _with_unlabelled_ends(ledger: Ledger) -> Ledger:
    """Balances printed like rows, under unknown labels, give themselves away: the last is the sum of all before it."""
    rows, openings = ledger.rows, ledger.figures("opening")
    if len(rows) < 5 or ledger.figures("closing", "carried") or any(row.balance for row in rows):
        return ledger
    values = [-abs(row.number.value) if row.side in ("debit", "left") else row.number.value for row in rows]
    if not values[-1] or sum(values[:-1], openings[0].number.value if openings else Decimal(0)) != values[-1]:
        return ledger
    # In a list with no signs, that is a total, and the first amount is a row like any other.
    if min(values) >= 0 or max(values) <= 0 or (not openings and not _share_a_word(rows[0], rows[-1])):
        return ledger
    ends = rows[-1:] if openings else [rows[0], rows[-1]]
    found = Ledger(ledger.number)
    for entry in ledger.entries:
        if isinstance(entry, Row) and entry in ends:
            entry = Figure("carried", entry.line, entry.amount, entry.number, among_rows=True)
        found.add(entry)
    return found


def _share_a_word(first: Row, last: Row) -> bool:
    """The labels of two balances share a word. A net total's label has none in common with the first row."""
    first_words, last_words = (
        {word for cell in row.line.cells if not cell.date and not cell.number for word in tokens(cell.text)}
        for row in (first, last)
    )
    return not first_words.isdisjoint(last_words)
