"""Splits a statement's rows and figures into one ledger for each account."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from extraction.statements.accounts.currencies import differ_in_currency
from extraction.statements.accounts.ledger import Ledger
from extraction.statements.kinds import BALANCES
from extraction.statements.line import Detail, Line
from extraction.statements.metadata.account_numbers import same_account
from extraction.statements.rows.row import Entry, Row
from extraction.statements.tables.labelled_figures import Figure

# An account's number that stands within this many lines above an entry replaces one that stood earlier.
_LINES_TO_NUMBER = 4
# A ledger's last balance is among this many of its last figures.
_LAST_FIGURES = 3
# Another account has at least a title and headings.
_LINES_OF_A_HEADER = 2


def split_accounts(entries: Sequence[Entry], numbers: Mapping[int, Detail], prose: Sequence[Line]) -> list[Ledger]:
    """The ledgers. The entries are cut wherever an account might begin, and pieces that continue one are joined."""
    ledgers: list[Ledger] = []
    for piece in _pieces(entries, numbers):
        if not ledgers or not _continues(ledgers[-1], piece) or differ_in_currency(ledgers[-1], piece, prose):
            ledgers.append(piece)
        elif (
            piece.dates_fall
            and piece.sizes("opening") - ledgers[-1].sizes("opening")
            and ledgers[-1].figures("opening")
        ):
            # If each month runs newest first, its first row does not follow from the last row of the month before.
            ledgers.append(replace(piece, number=piece.number or ledgers[-1].number))
        else:
            _join(ledgers[-1], piece)
    return [_with_balances_on_top(ledger) if ledger.dates_fall else ledger for ledger in ledgers]


def _with_balances_on_top(ledger: Ledger) -> Ledger:
    """A ledger that runs newest first, with the balance of a line that has several rows given to the first of them."""
    changes: dict[Entry, Entry] = {}
    for _, (first, *others) in groupby(ledger.rows, lambda row: row.line.index):
        if others and (last := others[-1]).balance:
            changes |= {first: replace(first, balance=last.balance), last: replace(last, balance=None)}
    return ledger.changed(changes)


def _pieces(entries: Sequence[Entry], numbers: Mapping[int, Detail]) -> list[Ledger]:
    """The entries, cut at each new account number and at each balance that could open another account."""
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
            elif not piece.number or entry.line.index - index < _LINES_TO_NUMBER:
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
    """Whether the ledger opens and closes with the same balance, as one without transactions does."""
    return len(ledger.sizes("opening")) == 1 and ledger.sizes("opening") == ledger.sizes("closing")


def _opens_another(ledger: Ledger, figure: Figure) -> bool:
    """Whether `figure` is an opening balance, or one brought forward, that does not belong to `ledger`."""
    size = figure.number.size
    if figure.kind == "balance" and figure.among_rows and ledger.rows:
        # Further down the page, under a header of its own, it follows another balance than the rows have led to.
        last = ledger.entries[-1]
        ended = isinstance(last, Figure) and last.among_rows and last.kind in BALANCES and last.number.size != size
        return ended and last.line.page == figure.line.page and figure.line.index > last.line.index + _LINES_OF_A_HEADER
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
    openings = ledger.sizes("opening") or {first.number.size for first in ledger.figures("carried")[:1]}
    return (bool(openings) and size not in openings) or (figure.line.index > _end(ledger) > 0)


def _end(ledger: Ledger) -> int:
    """The index of the line with a closing balance under the ledger's last row, or 0."""
    last = next(
        (entry for entry in reversed(ledger.entries) if isinstance(entry, Row) or entry.kind == "closing"), None
    )
    return last.line.index if isinstance(last, Figure) and last.among_rows and ledger.rows else 0


def _last_balances(ledger: Ledger) -> set[Decimal]:
    running = [row.balance.number.size for row in ledger.rows[-1:] if row.balance and row.balance.number]
    return {
        *running,
        *(figure.number.size for figure in ledger.figures("closing", "carried", "balance")[-_LAST_FIGURES:]),
    }


def _continues(before: Ledger, piece: Ledger) -> bool:
    """Whether `piece` is more of the account `before`: it begins at that one's last balance, or repeats its opening."""
    renamed = bool(before.number and piece.number and not same_account(before.number, piece.number))
    first = piece.entries[0] if piece.entries else None
    openings = piece.sizes("opening")
    if not openings and isinstance(first, Figure) and first.kind in ("carried", "balance", "unlabelled"):
        openings = {first.number.size}
    if not piece.rows:
        return not (_is_idle(piece) and openings.isdisjoint(before.sizes("opening")))
    if not before.has_rows:
        return not _is_idle(before) or (not renamed and openings <= before.sizes("opening"))
    if openings and _end(before) and not before.dates_fall and piece.days[:1] < before.days[-1:]:
        # The same days again, after a closing balance, are another account's.
        return False
    if openings:
        repeated = (
            openings == before.sizes("opening") and any(openings) and not (renamed and _stand_alone(before, piece))
        )
        return repeated or bool(openings & _last_balances(before) and (not renamed or not piece.sizes("opening")))
    row = piece.rows[0]
    if row.balance and row.balance.number and (last := _last_balances(before)):
        balance, amount = row.balance.number.size, row.number.size
        # With the newest first, it is the amount of the row above that parts the two balances.
        steps = (amount, before.rows[-1].number.size)
        follows = any(last & {abs(balance - step), balance + step} for step in steps)
        return follows or not (renamed or piece.figures("opening"))
    # The cards of one account are listed under their own numbers, and share its balances.
    return not (renamed and before.figures("debits") and piece.figures("debits") and not before.figures("opening"))


def _stand_alone(before: Ledger, piece: Ledger) -> bool:
    """Whether two ledgers that open alike each have an end of their own, as the cards of one account do not."""
    closings = before.sizes("closing")
    ended = any(figure.among_rows for figure in before.figures("closing")) or closings == before.sizes("opening")
    last = before.rows[-1].balance
    return (
        ended or bool(piece.sizes("closing") - closings) or bool(last and last.number and last.number.size in closings)
    )


def _join(ledger: Ledger, piece: Ledger) -> None:
    """Adds `piece` to `ledger`. The opening balance of a later month or page becomes one carried forward."""
    handed_over = (piece.sizes("opening") & _last_balances(ledger)) - ledger.sizes("opening") if piece.rows else set()
    ledger.number = ledger.number or piece.number
    for entry in piece.entries:
        if isinstance(entry, Figure) and entry.kind == "opening" and entry.number.size in handed_over:
            among_rows = entry.line.index < piece.rows[0].line.index
            entry = replace(entry, kind="carried", among_rows=among_rows)
        ledger.add(entry)
