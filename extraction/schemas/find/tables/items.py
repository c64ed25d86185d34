"""Tells a table's items from its totals, taxes and sub-lines, by their labels, their cells and their sums."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile
from statistics import median_high
from typing import NamedTuple

from extraction.schemas.find.tables.lines import TableLine
from extraction.schemas.text.billing import Label

# In line heights: a line that starts so much further right than another is indented under it.
_INDENT = 0.4
# And one that starts so much further right is a label set against its amount.
_FAR_RIGHT = 8
# A line with so many cells says more than a label and an amount.
_FULL = 3
# One with so many is as wide as an item, even if others have a further cell.
_WIDE = 5


class Entry(NamedTuple):
    """A line that fills the table's columns."""

    line: TableLine
    amount: Decimal | None

    @property
    def width(self) -> int:
        return len(self.line.cells)


def items_among(entries: Sequence[Entry]) -> list[Entry]:
    """The entries that are items. After a total, only a section that looks like the first, or has its own sum, is."""
    entries = _without_breakdowns(entries)
    opening = list(takewhile(lambda entry: not (entry.line.label and entry.line.label.kind == "total"), entries))
    plain = [entry for entry in opening if not entry.line.label] or opening or entries[:1]
    if not plain:
        return []
    # Totals whose labels are not known must not set the standard.
    plain = [entry for entry in plain if entry.width >= min(plain[0].width, _FULL)]
    usual, narrowest = median_high(entry.width for entry in plain), min(entry.width for entry in plain)
    figures = min(len(entry.line.figures) for entry in plain)
    items: list[Entry] = []
    section: list[Entry] = []
    # Of earlier pages, of the items so far, and of the section.
    brought = before = within = Decimal(0)

    def is_full(entry: Entry) -> bool:
        label = entry.line.label
        if label and label.kind == "tax" and (label.is_whole or "%" in entry.line.cells[0].text):
            return False
        return entry.width >= _WIDE or (entry.width >= max(narrowest, _FULL) and len(entry.line.figures) >= figures)

    def close(total: Decimal | None) -> list[Entry]:
        has_sum = total == within and any(not entry.line.label for entry in section)
        kept = section if has_sum or not items else list(filter(is_full, section))
        return _without_foot(kept, usual, has_total=total is not None or bool(items))

    for entry in entries:
        label, is_sparse = entry.line.label, entry.width < max(usual, _FULL)
        if items and label == Label("paid", is_whole=True) and is_sparse:
            break
        may_sum = len(section) > 1 or (bool(section) and (entry.width < usual - 1 or _is_far_right(entry, section[0])))
        is_sum = may_sum and bool(within) and abs(entry.amount or 0) in (within, before + within)
        if label and label.kind == "total":
            is_short = entry.width < min(usual, _WIDE)
            is_total = is_sum or is_short or label.is_whole or (is_sparse and entry.amount == within)
        else:
            is_total = (
                is_sum
                and (is_sparse or bool(label))
                and (entry.width < usual or entry is entries[-1] or _is_far_right(entry, section[0]))
            )
        is_repeat = not section and bool(before) and entry.amount == before and entry.width < _FULL
        # "Transport" and "Report" are items too, unless they open the table or repeat its sum.
        is_carried = not section or is_sum or entry.amount in (within, before + within, brought + before + within)
        if is_repeat or (label and label.kind == "carried" and (label.is_whole or is_sum) and is_sparse and is_carried):
            brought = brought if section or items else entry.amount or brought
            continue
        if is_total:
            items += close(entry.amount)
            before, within, section = before + within, Decimal(0), []
            continue
        within += entry.amount or 0
        if not (label and label.kind == "discount" and is_sparse and (label.is_whole or (entry.amount or 0) < 0)):
            section.append(entry)
    return items + close(None)


def doubtful_among(entries: Sequence[Entry], items: Sequence[Entry]) -> list[Entry]:
    """The entries above the closing total that were left out though they look like items, unless a total agrees."""
    totals = [entry for entry in entries if _is_total(entry) and entry.line.index > items[-1].line.index]
    whole = (entry for entry in totals if entry.line.label and entry.line.label.is_whole)
    closing = next(whole, totals[-1] if totals else None)
    if closing and closing.amount == sum(item.amount or 0 for item in items):
        return []
    kept, usual = {item.line for item in items}, median_high(item.width for item in items)
    return [
        entry
        for entry in takewhile(lambda entry: entry is not closing, entries)
        if entry.line not in kept and entry.width >= usual and abs(_indent(entry, items[0])) < _INDENT
        if not (label := entry.line.label) or not (label.kind == "carried" or (closing and label.kind != "total"))
        if not (label and label.kind == "total" and label.is_whole)
    ]


def _without_foot(section: Sequence[Entry], usual: int, *, has_total: bool) -> list[Entry]:
    """`section` without the taxes, payments and roundings that end it. With no total, "Cash" may be an item."""
    kept = list(section)
    while kept and (label := kept[-1].line.label):
        is_short = kept[-1].width < min(usual, _WIDE)
        is_bare = kept[-1].width < _FULL and ((label.is_whole and has_total) or "%" in kept[-1].line.text)
        is_payment = label.kind == "paid" and (kept[-1].amount or 0) < 0
        if not (is_short or is_payment or (is_bare and label.kind not in ("charge", "carried"))):
            break
        if label.kind in ("charge", "carried") and len(kept) > 1 and _indent(kept[-1], kept[-2]) < _INDENT:
            break
        kept.pop()
    return kept


def _without_breakdowns(entries: Sequence[Entry]) -> list[Entry]:
    """`entries`, with each amount that is broken down under it counted once: as its parts, if those are items.

    Storage          12.00        Subscriptions     30.00
      Charges        10.00          Mobile          18.00
      VAT             2.00          Broadband       12.00
    """
    kept: list[Entry] = []
    at = 0
    while at < len(entries):
        parent, end = entries[at], at + 1
        while end < len(entries) and _is_under(entries[end], parent):
            end += 1
        parts = entries[at + 1 : end]
        adds_up = bool(parts) and sum(part.amount or 0 for part in parts) == parent.amount
        if adds_up and all(part.line.label for part in parts) and not any(map(_is_total, parts)):
            kept.append(parent)
            at = end
            continue
        if not adds_up or any(map(_is_total, parts)) or parent.width > parts[0].width:
            kept.append(parent)
        at += 1
    return kept


def _is_far_right(entry: Entry, item: Entry) -> bool:
    return _indent(entry, item) > _FAR_RIGHT


def _is_total(entry: Entry) -> bool:
    return bool(entry.line.label and entry.line.label.kind == "total")


def _is_under(entry: Entry, parent: Entry) -> bool:
    is_beside = entry.line.cells[0].left < parent.line.cells[0].right
    return parent.line.cells[0].is_text and is_beside and _indent(entry, parent) >= _INDENT


def _indent(entry: Entry, other: Entry) -> float:
    return (entry.line.cells[0].left - other.line.cells[0].left) / max(entry.line.height, 1)
