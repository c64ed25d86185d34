"""Which rows of a statement are already in the ledger, from statements that cover some of the same days."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from extraction.ledger.parts import Part, Row

# A bank's download may date a row by its booking, where the printed statement dates it by the purchase.
_MAX_DAYS_APART = 5
# From the closest likeness to the loosest, so that among rows of one day and amount the right ones are paired.
_LIKENESSES: tuple[Callable[[Row], object], ...] = (
    lambda row: (row.date, row.payment, row.words, row.balance),
    lambda row: (row.date, row.payment, row.words),
    lambda row: (row.date, row.payment),
)


@dataclass(frozen=True)
class Overlap:
    # Each row that is counted already, oldest first, with the row that it is counted as.
    shared: dict[Row, Row] = field(default_factory=dict)
    # Rows of either side that the other lacks, though it covers their day.
    disputed: list[Row] = field(default_factory=list)


def find_overlap(part: Part, earlier: Part, counted: Sequence[Row]) -> Overlap:
    """What `part` shares with the `counted` rows. Of the parts that those came from, `earlier` ends last.

    A row is paired with at most one other, so two equal payments on one day stay two.
    """
    pairs = {} if _are_proved_apart(part, earlier) else _pair(part, earlier, counted)
    shared = _up_to_closing_balance(part, earlier, pairs)
    if shared is not None and not shared:
        return Overlap()
    if shared is None:
        if not part.meets(earlier) and part.start and earlier.start:
            return Overlap()
        # Where they only touch and no balance decides, the same day and amount may be chance.
        touch = part.start == earlier.end and not _is_copy(part, earlier)
        shared = {row: twin for row, twin in pairs.items() if not touch or _are_worded_alike(row, twin)}
    twins = set(shared.values())
    disputed = [row for row in counted if row not in twins and _is_sure_to_hold(part, row)]
    disputed += [row for row in part.rows if row not in shared and _is_sure_to_hold(earlier, row)]
    # A wrong row is disputed on both sides. With more of those than shared ones, the likeness is chance.
    return Overlap(shared if 2 * len(shared) >= len(disputed) else {}, disputed)


def _are_proved_apart(part: Part, earlier: Part) -> bool:
    """Whether both are proved and yet never have the same balance. A card's balance is printed with either sign."""
    mine, theirs = ({abs(balance) for balance in each.balances} for each in (part, earlier))
    return bool(part.is_proved and earlier.is_proved and mine and theirs) and mine.isdisjoint(theirs)


def _pair(part: Part, earlier: Part, counted: Sequence[Row]) -> dict[Row, Row]:
    pairs: dict[Row, Row] = {}
    for likeness in _LIKENESSES:
        free = _unpaired(counted, pairs, likeness)
        for row in part.rows:
            if row not in pairs and (alike := free.get(likeness(row))):
                pairs[row] = alike.popleft()
    free = _unpaired((row for row in counted if part.covers(row.date)), pairs, lambda row: row.payment)
    for row in part.rows:
        if row not in pairs and earlier.covers(row.date) and (alike := free.get(row.payment)):
            while alike and _days_between(alike[0], row) > _MAX_DAYS_APART:
                alike.popleft()
            if alike and _days_between(row, alike[0]) <= _MAX_DAYS_APART:
                pairs[row] = alike.popleft()
    return {row: pairs[row] for row in part.rows if row in pairs}


def _unpaired(rows: Iterable[Row], pairs: dict[Row, Row], key: Callable[[Row], object]) -> dict[object, deque[Row]]:
    taken, free = set(pairs.values()), defaultdict[object, deque[Row]](deque)
    for row in rows:
        if row not in taken:
            free[key(row)].append(row)
    return free


def _days_between(first: Row, second: Row) -> int:
    return (second.date - first.date).days if first.date and second.date else 0


def _up_to_closing_balance(part: Part, earlier: Part, pairs: dict[Row, Row]) -> dict[Row, Row] | None:
    """The first pairs that lead from `part`'s opening balance to `earlier`'s closing one. None if balances cannot tell.

    A statement that opens where the other closes thus keeps a row that only looks like one of the other's.
    """
    if part.opening is None or earlier.closing is None or _is_copy(part, earlier) or _lies_within(part, earlier):
        return None
    balances = accumulate((row.move for row in pairs), initial=part.opening)
    counts = [count for count, balance in enumerate(balances) if balance == earlier.closing]
    if not counts:
        return None
    return dict(list(pairs.items())[: counts[-1] if part.meets(earlier) else counts[0]])


def _is_copy(part: Part, earlier: Part) -> bool:
    same_start = part.opening == earlier.opening or None in (part.opening, earlier.opening)
    return same_start and len(part.rows) == len(earlier.rows) and part.payments == earlier.payments


def _lies_within(part: Part, earlier: Part) -> bool:
    return earlier.covers(part.end) and part.start != earlier.end


def _is_sure_to_hold(part: Part, row: Row) -> bool:
    """Whether `part` covers all of the row's day. It may have begun or ended during its first or its last."""
    return part.covers(row.date) and row.date not in (part.start, part.end)


def _are_worded_alike(first: Row, second: Row) -> bool:
    return first.words in second.words or second.words in first.words
