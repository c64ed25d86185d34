"""Lets hints settle what a statement's own dates leave open. They choose a reading, and prove nothing."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from extraction.hints import DateOrder, Hints
from extraction.statements.metadata.calendar import Calendar
from extraction.values.dates import ORDERS, PrintedDate

# Rows whose months lie further apart than this, with none between them, are on both sides of a new year.
_MAX_GAP = 7


def hinted_calendar(
    read: Callable[[DateOrder | None], Calendar], stated: DateOrder | None, dates: Sequence[PrintedDate], hints: Hints
) -> Calendar:
    """What `read` gives for the `stated` order, or for the hinted one where that is as good; in the hinted year."""
    calendar = read(stated)
    if hints.date_order and calendar.ambiguous:
        calendar = replace(read(hints.date_order), ambiguous=True, refused=calendar.refused)
    if not hints.year or (calendar.near and not calendar.year_guessed):
        return calendar
    months = {parts.month for date in dates if (parts := date.readings[ORDERS.index(calendar.order)])}
    gap = max((later - earlier for earlier, later in pairwise(sorted(months))), default=0)
    crosses_new_year = gap > _MAX_GAP or ({1, 12} <= months and 6 not in months)
    return replace(calendar, near=datetime.date(hints.year, 1 if crosses_new_year else 7, 2), year_guessed=True)
