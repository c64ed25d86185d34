"""Which parts belong to one account: by their numbers, or else by the balances and rows that link them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from extraction.ledger.overlaps import find_overlap
from extraction.ledger.parts import Part, plain

# The fewest characters of a masked or shortened number that identify an account.
_MIN_SHOWN = 4
_MASK = re.compile(r"[*•●·…#]+|\.{2,}|[xX]{2,}|^[xX](?=[ -]?\d)")
# Without balances, this many shared rows are no chance.
_MIN_SHARED_ROWS = 3


@dataclass(eq=False)
class Group:
    # The first has the fullest number, if any has one.
    parts: list[Part]
    # Parts that nothing but the lack of another account puts here.
    assumed: list[Part] = field(default_factory=list)
    # Whether it has no number, and could be another account, but too little shows that or which.
    is_in_doubt: bool = False

    @property
    def number(self) -> str | None:
        return _first(part.account.number for part in self.parts)

    @property
    def currency(self) -> str | None:
        return _first(part.account.currency for part in self.parts)

    @property
    def bank(self) -> str | None:
        return _first(part.statement.data.bank for part in self.parts)

    @property
    def holder(self) -> str | None:
        return _first(part.account.holder for part in self.parts)


def group_by_account(parts: Sequence[Part]) -> list[Group]:
    """The accounts, in the order of their first statements."""
    numbered, loose = _by_number(parts)
    accounts = list(numbered)
    for group in sorted(_by_links(numbered, loose), key=_first_in_order):
        homes = [other for other in accounts if _has_room_for(other, group)]
        if len(homes) == 1 and not _would_rename(homes[0], group):
            homes[0].parts += group.parts
            homes[0].assumed += group.parts
        else:
            group.is_in_doubt = bool(homes)
            accounts.append(group)
    return sorted(accounts, key=_first_in_order)


def _by_number(parts: Sequence[Part]) -> tuple[list[Group], list[Group]]:
    """The accounts that numbers tell apart; and a group for each part whose number is missing, or fits several."""
    numbered: list[Group] = []
    loose = []
    for part in sorted(parts, key=lambda part: (-len(_ending(part.account.number)), not part.account.currency)):
        group = Group([part])
        if not _ending(part.account.number):
            loose.append(group)
            continue
        homes = [other for other in numbered if other.parts[0].rank == part.rank and _may_be_one(other, group)]
        homes = [other for other in homes if plain(other.number) == plain(group.number)] or homes
        if len(homes) == 1:
            homes[0].parts.append(part)
        else:
            (loose if homes else numbered).append(group)
    return numbered, loose


def _by_links(numbered: Sequence[Group], loose: Sequence[Group]) -> list[Group]:
    """Joins each loose group to those that it is linked with. Returns those that reach no numbered account."""
    group_of = {part: group for group in (*numbered, *loose) for part in group.parts}
    unplaced = dict.fromkeys(loose)
    for first, second in combinations(list(group_of), 2):
        kept, joined = group_of[first], group_of[second]
        if joined not in unplaced:
            kept, joined = joined, kept
        if kept is not joined and joined in unplaced and _are_linked(first, second) and _may_be_one(kept, joined):
            kept.parts += joined.parts
            group_of |= dict.fromkeys(joined.parts, kept)
            del unplaced[joined]
    return list(unplaced)


def _are_linked(first: Part, second: Part) -> bool:
    """Whether one opens at the other's closing balance, or they agree on the rows of the days that both cover."""
    earlier, later = sorted((first, second), key=lambda part: part.order)
    if earlier.file == later.file:
        return not later.meets(earlier) and later.rank == earlier.rank and later.opening == earlier.closing
    # Many accounts open or close at zero.
    if earlier.closing and earlier.closing == later.opening:
        return True
    if earlier.payments.isdisjoint(later.payments):
        return False
    if earlier.balances and later.balances:
        shared = earlier.balances & later.balances and find_overlap(later, earlier, earlier.rows).shared
        return any(row.balance in earlier.balances for row in shared or ())
    overlap = find_overlap(later, earlier, earlier.rows)
    if len(overlap.shared) >= _MIN_SHARED_ROWS + len(overlap.disputed):
        return True
    alike = [row.words == twin.words for row, twin in overlap.shared.items()]
    return bool(alike) and all(alike) and not overlap.disputed


def _has_room_for(account: Group, group: Group) -> bool:
    """Whether nothing that they print tells the two apart, and they cover different days."""
    names = (account.bank, group.bank), (account.holder, group.holder)
    return (
        _may_be_one(account, group)
        and account.parts[0].account.kind == group.parts[0].account.kind
        and all(plain(mine) in plain(theirs) or plain(theirs) in plain(mine) for mine, theirs in names)
        and not any(_clash(mine, theirs) for mine in account.parts for theirs in group.parts)
    )


def _would_rename(account: Group, group: Group) -> bool:
    """Whether `group` names a bank, holder or currency that a numbered account would take from it on a mere guess."""
    details = (account.bank, group.bank), (account.holder, group.holder), (account.currency, group.currency)
    return bool(account.number) and any(theirs and not mine for mine, theirs in details)


def _clash(first: Part, second: Part) -> bool:
    """Whether they are in one file, or have more in common than the day on which one ends and the other starts."""
    earlier, later = sorted((first, second), key=lambda part: part.order)
    touch = earlier.start != earlier.end == later.start != later.end
    return first.file == second.file or (first.meets(second) and not touch)


def _may_be_one(first: Group, second: Group) -> bool:
    """A scan or a download may lack a detail, so only those that both have can tell them apart."""
    if first.currency and second.currency and first.currency != second.currency:
        return False
    short, long = sorted((_ending(first.number), _ending(second.number)), key=len)
    mine, theirs = _beginning(first.number), _beginning(second.number)
    is_masked = any(_MASK.search(number or "") for number in (first.number, second.number))
    if is_masked and not (mine.startswith(theirs) or theirs.startswith(mine)):
        return False
    shown = len(short) + is_masked * min(len(mine), len(theirs))
    return not short or short == long or (shown >= _MIN_SHOWN and long.endswith(short))


def _ending(number: str | None) -> str:
    """What a number shows after its mask, or all that it shows if it ends in one."""
    return plain(_MASK.split(number or "")[-1]) or plain(number)


def _beginning(number: str | None) -> str:
    return plain(_MASK.split(number or "")[0])


def _first(values: Iterable[str | None]) -> str | None:
    return next(filter(None, values), None)


def _first_in_order(group: Group) -> tuple[object, ...]:
    return min(part.order for part in group.parts)
