"""The candidates for the ends of a period that is not printed as one range of dates."""

import datetime
import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from extraction.reading.document import Word
from extraction.statements.header.ballot import Ballot, Mention
from extraction.statements.header.sheet import Fragment, Sheet
from extraction.statements.header.words import has, has_digit
from extraction.statements.metadata.calendar import Calendar, lies_between
from extraction.statements.metadata.periods import MONTH_AND_YEAR, is_other_period
from extraction.statements.vocabulary import is_word, says, tokens
from extraction.values.dates import PrintedDate, month_number, parse_date

_WEIGHTS = {
    # Two dates with a word such as "to" between them, or after the label of a period.
    "range": 10,
    "labelled": 8,
    "month": 6,
    # The day of the opening or the closing balance, where both have one.
    "balance": 4,
    # A card's statement is dated on the day that closes its cycle. A bank account's may be dated days later.
    "card_date": 4,
    "statement_date": 2,
}
_MAX_DATE_WORDS, _MAX_FRAGMENT_WORDS = 5, 16
_COMPACT_DATE = re.compile(r"(20[0-9]{2})([01][0-9])([0-3][0-9])")
_DAY, _HALF_YEAR = datetime.timedelta(days=1), datetime.timedelta(days=180)


class Day(NamedTuple):
    value: datetime.date
    words: Sequence[Word]


class _Printed(NamedTuple):
    day: Day
    fragment: Fragment
    start: int
    end: int
    date: PrintedDate

    @property
    def label(self) -> str | None:
        return self.fragment.label_before(self.start) or self.fragment.label_above(self.start)


def period_ballots(
    sheet: Sheet, calendar: Calendar, days: Sequence[datetime.date], balances: tuple[Day, Day] | None, *, card: bool
) -> tuple[Ballot, Ballot]:
    """The first day and the last. Only those are candidates that leave the rows' `days` within the period."""
    printed = [date for each in sheet.head for date in _dates(each, calendar) if not is_other_period(each.line)]
    spans = [
        ("range", Day(start, first.day.words), last.day)
        for first, last in _ranges(printed)
        if last.date.has_year and (start := first.date.resolve(calendar.order, last.day.value - _HALF_YEAR))
    ]
    spans += [("month", *month) for fragment in sheet.head for month in _months(fragment)]
    spans += [("balance", *balances)] if balances else []

    def fits(start: datetime.date, end: datetime.date) -> bool:
        return start < end and all(lies_between(day, start, end) for day in days)

    spans = [(kind, first, last) for kind, first, last in spans if fits(first.value, last.value)]
    # An opening balance on a month's last day is the closing balance of the period before.
    starts = [(kind, first) for kind, first, _ in spans if kind != "balance" or (first.value + _DAY).day != 1]
    ends = [(kind, last) for kind, _, last in spans]
    kinds = {"last_day": "labelled", "statement_date": "card_date" if card else "statement_date"}
    labelled = [
        (date.label or "", date.day)
        for date in printed
        if date.date.has_year and not says("printed", date.fragment.text)
    ]
    ends += [(kinds[label], day) for label, day in labelled if label in kinds and fits(datetime.date.min, day.value)]
    if ends:
        opening = [day for label, day in labelled if label == "first_day" and fits(day.value, datetime.date.max)]
        starts += [("labelled", day) for day in opening]
    first, last = (
        Ballot.of([Mention(str(day.value), day.words, {kind: True}) for kind, day in found], _WEIGHTS)
        for found in (starts, ends)
    )
    return first, last


def _dates(fragment: Fragment, calendar: Calendar) -> Iterator[_Printed]:
    """The dates in a fragment, each as long as it can be. They include 20250301, which in a table is a number."""
    words, start = fragment.words, 0
    while start < len(words) <= _MAX_FRAGMENT_WORDS and has_digit(fragment.text):
        for end in range(min(len(words), start + _MAX_DATE_WORDS), start, -1):
            text = " ".join(word.text for word in words[start:end]).rstrip(".")
            compact = _COMPACT_DATE.fullmatch(text)
            date = parse_date("-".join(compact.groups()) if compact else text) if has_digit(text) else None
            if date and (day := calendar.resolve(date)):
                yield _Printed(Day(day, words[start:end]), fragment, start, end, date)
                start = end - 1
                break
        start += 1


def _ranges(printed: Sequence[_Printed]) -> Iterator[tuple[_Printed, _Printed]]:
    """Dates that make a range, on one line or one under the other."""
    for at, first in enumerate(printed):
        for last in printed[at + 1 : at + _MAX_DATE_WORDS]:
            if (between := _between(first, last)) is None:
                continue
            joined = any(is_word("until", word) for word in between) and len(between) <= _MAX_DATE_WORDS // 2
            over = last.fragment.above
            labelled = first.label == "period" or (first.label == "first_day" and over and is_word("until", over.text))
            if joined or (labelled and not tokens(" ".join(between))):
                yield first, last


def _between(first: _Printed, last: _Printed) -> list[str] | None:
    """The words from one date to the other, or None if the two are not neighbours."""
    own, other = first.fragment, last.fragment
    if own is other:
        return [word.text for word in own.words[first.end : last.start]]
    right = [each for each in (own.after, own.after and own.after.after) if each]
    for path in (right, list(own.under(2))):
        if other in path:
            passed = [word for each in path[: path.index(other)] for word in each.words]
            label = other.before.words if other.before and path is not right and other.before.is_label else ()
            return [word.text for word in (*own.words[first.end :], *passed, *label, *other.words[: last.start])]
    return None


def _months(fragment: Fragment) -> Iterator[tuple[Day, Day]]:
    """The ends of a month that is named after the label of a period, or in the title."""
    for at, pair in enumerate(pairwise(fragment.words)):
        match = MONTH_AND_YEAR.fullmatch(" ".join(word.text for word in pair))
        if not match or not (month := month_number(match[1])) or (at and has_digit(fragment.words[at - 1].text)):
            continue
        if "period" in (fragment.label_before(at), fragment.label_above(at)) or has("title", fragment.text):
            year = int(match[2])
            yield (
                Day(datetime.date(year, month, 1), pair),
                Day(datetime.date(year, month, monthrange(year, month)[1]), pair),
            )
