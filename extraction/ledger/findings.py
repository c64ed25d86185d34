"""What is worth a look where one statement of an account follows another."""

import datetime
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from extraction.ledger.overlaps import Overlap
from extraction.ledger.parts import Part
from extraction.result import Money

FindingCode = Literal["gap", "break", "overlap", "duplicate", "conflict", "account_assumed", "account_unknown"]

_DAY = datetime.timedelta(days=1)
_MONTH_DAYS = 28
# Printed periods may leave out a long weekend.
_HOLIDAY_DAYS = 4


class Finding(BaseModel):
    code: FindingCode
    message: str
    files: list[str] = Field(description="The names of the results that it is about, the earlier first.")
    start: datetime.date | None = Field(None, description="The first of the days that it is about.")
    end: datetime.date | None = None
    difference: Money | None = Field(None, description="Of a break: the later balance, less the earlier.")
    rows: int | None = Field(None, description="How many rows are counted once, or are in conflict.")


def between(earlier: Part, later: Part, overlap: Overlap) -> Iterator[Finding]:
    """The findings about `later`. Of the account's statements before it, `earlier` ends last."""
    if overlap.shared or is_duplicate(earlier, later, overlap):
        yield _shared_rows(earlier, later, overlap)
    if overlap.disputed:
        yield _conflict(earlier, later, overlap)
    yield from _gap(earlier, later)
    if not is_duplicate(earlier, later, overlap):
        yield from _break(earlier, later, overlap)


def is_duplicate(earlier: Part, later: Part, overlap: Overlap) -> bool:
    """Whether `later` adds neither a row nor, if it has none, a day."""
    if later.rows:
        return len(overlap.shared) == len(later.rows)
    return not earlier.rows and (earlier.start, earlier.end, earlier.closing) == (later.start, later.end, later.closing)


def _shared_rows(earlier: Part, later: Part, overlap: Overlap) -> Finding:
    others = list(dict.fromkeys(twin.file for twin in overlap.shared.values())) or [earlier.file]
    count, named = len(overlap.shared), " and ".join(others)
    code: FindingCode = "duplicate" if is_duplicate(earlier, later, overlap) else "overlap"
    if code == "overlap":
        message = f"{later.file} shares {_rows(count)} with {named}, counted once."
    elif others == [earlier.file] and count == len(earlier.rows):
        message = f"{_named(later)} is the same statement as {named}, so it is left out."
    else:
        message = f"Every row of {_named(later)} is also in {named}, so it is left out."
    days = [row.date for row in overlap.shared if row.date]
    start, end = min(days, default=None), max(days, default=None)
    return Finding(code=code, message=message, files=[*others, later.file], start=start, end=end, rows=count)


def _conflict(earlier: Part, later: Part, overlap: Overlap) -> Finding:
    days = sorted(row.date for row in overlap.disputed if row.date)
    message = (
        f"{earlier.file} and {later.file} cover the same days but differ in {_rows(len(days))}, the first on "
        f"{days[0]}. The rows of both are kept: correct or remove the wrong ones."
    )
    files = [earlier.file, later.file]
    return Finding(code="conflict", message=message, files=files, start=days[0], end=days[-1], rows=len(days))


def _gap(earlier: Part, later: Part) -> Iterator[Finding]:
    """Without printed periods, only a month without rows is a gap, and only if the balance does not go on."""
    if not (earlier.end and later.start):
        return
    days = (later.start - earlier.end).days - 1
    is_printed = bool(earlier.period_end and later.period_start)
    continues = later.opening is not None and later.opening == earlier.closing
    if (days >= _MONTH_DAYS and (is_printed or not continues)) or (days > _HOLIDAY_DAYS and is_printed > continues):
        start, end = earlier.end + _DAY, later.start - _DAY
        what = "No statement covers" if is_printed else "A statement may be missing: there is no row from"
        message = f"{what} {start} to {end}, between {earlier.file} and {later.file}."
        yield Finding(code="gap", message=message, files=[earlier.file, later.file], start=start, end=end)


def _break(earlier: Part, later: Part, overlap: Overlap) -> Iterator[Finding]:
    if earlier.closing is None or later.opening is None:
        return
    reached = later.opening + sum(row.move for row in overlap.shared)
    # One that ends sooner never reaches the other's closing balance.
    ends_sooner = earlier.covers(later.end) and later.end != earlier.end and (overlap.shared or not later.rows)
    if reached == earlier.closing or ends_sooner:
        return
    stands = f"is at {reached:f} after the rows that they share" if overlap.shared else f"opens at {reached:f}"
    difference = f"{reached - earlier.closing:f}"
    message = f"{earlier.file} closes at {earlier.closing:f} but {later.file} {stands}: a difference of {difference}."
    yield Finding(code="break", message=message, files=[earlier.file, later.file], difference=difference)


def _named(part: Part) -> str:
    """Its file, and its place there if the file has other accounts."""
    return f"{part.file} (account {part.index + 1})" if len(part.statement.data.accounts) > 1 else part.file


def _rows(count: int) -> str:
    return f"{count} row{'s' * (count != 1)}"
