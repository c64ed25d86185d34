"""Tells a bill's subtotals from its grand total, though both may be labelled "Total"."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from extraction.schemas.text.billing import LineKind, label_of, sense_of

_ADJUSTMENTS: tuple[LineKind, ...] = ("tax", "charge", "discount")
# Only the last so many totals and adjustments are tried, and so many adjustments at once.
_MOST_TOTALS, _MOST_ADJUSTMENTS, _MOST_COMBINED = 20, 10, 3
# In cents. A larger amount under a label such as "Rounded" is the total itself.
_LARGEST_ROUNDING = 99


def parts_among(amounts: Sequence[tuple[int, str]]) -> set[int]:
    """The subtotals, taxes and counts among `amounts`, which are in cents, with their labels, in printed order.

    Total           40.00     <- a subtotal
    Service          4.00
    Tax              2.40
    Total to pay    46.40
    """
    kinds: list[tuple[int, LineKind | None]] = []
    for cents, label in amounts:
        # In a table of taxes, the tax follows its base with no label between: "Total  40.00  2.40".
        follows_total = not label and bool(kinds) and kinds[-1][1] == "total" and cents < kinds[-1][0]
        kinds.append((cents, "tax" if follows_total else _kind(cents, label)))
    totals = list(dict.fromkeys(cents for cents, kind in kinds if kind == "total"))[-_MOST_TOTALS:]
    signed = [-abs(cents) if kind == "discount" else cents for cents, kind in kinds if kind in _ADJUSTMENTS]
    gaps = set(_sums(list(dict.fromkeys(signed))[-_MOST_ADJUSTMENTS:]))
    # A rounding may be printed without its sign, so only the order says which total came of which.
    roundings = {sign * cents for cents, kind in kinds if kind == "rounding" for sign in (1, -1)}
    rounded = {gap + rounding for gap in (0, *gaps) for rounding in roundings}
    subtotals = {
        part
        for at, part in enumerate(totals)
        for later, whole in enumerate(totals)
        if later != at and (whole - part in gaps or (later > at and whole - part in rounded))
    }
    others = {cents for cents, kind in kinds if kind in _ADJUSTMENTS and totals and cents not in totals}
    counts = {cents for cents, label in amounts if not cents % 100 and "quantity" in sense_of(label).words}
    return subtotals | (counts - {max(totals, default=0)}) | {cents for cents in others if abs(cents) < max(totals) / 2}


def _kind(cents: int, label: str) -> LineKind | None:
    kind = found.kind if (found := label_of(label)) else None
    if kind == "rounding" and abs(cents) > _LARGEST_ROUNDING:
        return "total"
    return kind or (
        "tax" if re.search(r"\d ?%", label) else "total" if sense_of(label).words & {"total", "subtotal"} else None
    )


def _sums(adjustments: Sequence[int]) -> Iterator[int]:
    for size in range(1, _MOST_COMBINED + 1):
        yield from map(sum, combinations(adjustments, size))
