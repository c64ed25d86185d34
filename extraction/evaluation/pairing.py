"""Pairs the items of an expected list with those returned, so that a lost item does not put the rest out of step."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from extraction.evaluation.equality import comparable, is_absent

# Each value within an item, with the keys that lead to it.
Contents = Counter[tuple[tuple[str, ...], str]]

# Of the returned items that share a value with an expected one, so many on either side of its place are tried.
_REACH = 3


def pair_items(expected: Sequence[Any], returned: Sequence[Any]) -> dict[int, int]:
    """For each expected item that has one, the index of its returned item. Equal items pair in any order."""
    left = [Counter(values_within(item)) for item in expected]
    labelled = {keys for contents in left for keys, _ in contents}
    right = [Counter(value for value in values_within(item) if value[0] in labelled) for item in returned]
    pairs: dict[int, int] = {}
    for whole in (True, False):
        while found := _best_pairs(left, right, pairs, whole=whole):
            pairs |= found
    # An item in which nothing is right still stands where the expected one does.
    taken = set(pairs.values())
    for index in range(len(expected)):
        before = pairs.get(index - 1) if index else -1
        if index not in pairs and before is not None and before + 1 < len(returned) and before + 1 not in taken:
            pairs[index] = before + 1
            taken.add(before + 1)
    return pairs


def values_within(value: Any, keys: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each plain value that is not absent, in its comparable form, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from values_within(inner, (*keys, key))
    elif isinstance(value, list):
        for item in value:
            yield from values_within(item, keys)
    elif not is_absent(value):
        yield keys, comparable(value)


def _best_pairs(
    left: Sequence[Contents], right: Sequence[Contents], before: dict[int, int], *, whole: bool
) -> dict[int, int]:
    """Pairs of items that are still free and share a value, or all if `whole`. Those that share most go first."""
    holders, others = _holders(left, before, whole=whole), _holders(right, before.values(), whole=whole)
    # How far each pair is out of step, among the items that have the value which it shares.
    offsets: dict[tuple[int, int], int] = {}
    for value, own in holders.items():
        theirs = others.get(value, [])
        for rank, index in enumerate(own):
            middle = rank * len(theirs) // len(own)
            for at in range(max(middle - _REACH, 0), min(middle + _REACH + 1, len(theirs))):
                offsets[index, theirs[at]] = min(abs(at - middle), offsets.get((index, theirs[at]), _REACH))
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for one, other in sorted(offsets, key=lambda p: (-(left[p[0]] & right[p[1]]).total(), offsets[p], p)):
        if one not in pairs and other not in taken:
            pairs[one] = other
            taken.add(other)
    return pairs


def _holders(items: Sequence[Contents], paired: Iterable[int], *, whole: bool) -> dict[Hashable, list[int]]:
    """For each value, or each `whole` item, the indexes of the unpaired items that have it."""
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for index in sorted(set(range(len(items))).difference(paired)):
        values: Iterable[Hashable] = [frozenset(items[index].items())] if whole else items[index]
        for value in values:
            holders[value].append(index)
    return holders
