"""The ballot for each field of a result's header."""

from collections.abc import Sequence
from itertools import islice

from extraction.statements.header.ballot import Ballot, Mention
from extraction.statements.header.bank import bank_ballot
from extraction.statements.header.holder import address_of
from extraction.statements.header.number import number_ballot
from extraction.statements.header.period import Day, period_ballots
from extraction.statements.line import Detail
from extraction.statements.metadata.account_numbers import same_number
from extraction.statements.metadata.periods import is_other_period
from extraction.statements.months import Month, by_account
from extraction.values.currencies import CODES


def header_ballots(months: Sequence[Month]) -> dict[str, Ballot]:
    """By JSON pointer. The bank is the first statement's, and the period runs over all of them."""
    first = months[0].statement
    sheet, scanned = first.sheet, first.geometry.pages[0].origin == "ocr"
    periods = [_period(month) for month in {month.statement: month for month in reversed(months)}.values()]
    starts, ends = ([ballot for ballot in side if ballot.winner] for side in zip(*periods, strict=True))
    ballots = {
        "/bank": bank_ballot(sheet, first.holder, address_of(sheet, first.holder), scanned=scanned),
        "/period_start": min(starts, key=_day, default=Ballot([])),
        "/period_end": max(ends, key=_day, default=Ballot([])),
    }
    for joined in by_account(months):
        month = joined[0]
        numbers = (ballot for each in joined if (ballot := _number(each)).winner)
        ballots[f"{month.path}/number"] = next(numbers, None) or _number(month)
        ballots[f"{month.path}/holder"] = month.statement.holders
        ballots[f"{month.path}/currency"] = month.currencies
    return ballots


def _number(month: Month) -> Ballot:
    """Of several accounts, each has the number that heads its rows, or else one that is printed above them."""
    statement, rows = month.statement, month.books.ledger.rows
    fragments, first_row = statement.sheet.fragments, rows[0].line.index if rows else None
    if len(statement.accounts) == 1:
        return number_ballot(fragments, month.number, first_row)
    if names := month.books.ledger.names:
        # One number in the title may hold for several currencies, but not for several names.
        is_shared = all(name.value in CODES for name in names)
        own = month.books.ledger.number
        return _settled(own) if own else number_ballot(fragments if is_shared else [], None, first_row)
    fragments = statement.above(month.books)
    ballot = number_ballot(fragments, month.number, first_row)
    others = [books.ledger.number for books in statement.accounts if books is not month.books and books.ledger.number]
    if not month.number:
        free = [c for c in ballot.candidates if not any(same_number(c.detail.value, other.value) for other in others)]
        return Ballot(free)
    lines = {fragment.line for fragment in fragments if month.number.words[0] in fragment.words}
    agrees = ballot.winner and same_number(ballot.winner.value, month.number.value)
    # An IBAN gives way to the account's own number, if that is printed right above it.
    close = ballot.winner and any(
        ballot.winner.words[0] in fragment.words and 0 <= line.index - fragment.line.index <= 1
        for line in lines
        for fragment in fragments
    )
    return ballot if agrees or close else _settled(month.number)


def _period(month: Month) -> tuple[Ballot, Ballot]:
    statement, calendar = month.statement, month.statement.calendar
    printing = (line for line in statement.geometry.prose if calendar.end and calendar.end.cell in line.cells)
    if calendar.start and calendar.end and not any(map(is_other_period, islice(printing, 1))):
        start, end = (_settled(Detail(str(each.value), each.cell.words)) for each in (calendar.start, calendar.end))
        return start, end
    audit = month.books.audit
    dated = [
        Day(end.day, next((cell.words for cell in end.line.cells if cell.date), end.cell.words))
        for end in (audit.opening, audit.closing)
        if end and end.day and end.date and (end.date.has_year or not calendar.year_guessed)
    ]
    days = [row.day for row in month.books.hypothesis.flows if row.day]
    balances = (dated[0], dated[1]) if len(dated) == 2 else None
    return period_ballots(statement.sheet, calendar, days, balances, card=month.books.card)


def _settled(detail: Detail) -> Ballot:
    """A value that an earlier stage decided, since the rows depend on it."""
    return Ballot.of([Mention(detail.value, detail.words, {"settled": True})], {"settled": 10})


def _day(ballot: Ballot) -> str:
    return ballot.candidates[0].detail.value
