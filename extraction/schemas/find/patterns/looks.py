"""What the values of a column look like."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from extraction.schemas.find.patterns.vocabulary import BLANKS, LEVELS, METHODS, MONTHS, WEEKDAYS

T = TypeVar("T")

# The share of lines that must agree for something to be part of their form.
USUAL = 0.9

_DATE = r"\d{1,4}[-/.](?:\d\d?|[A-Za-z]{3})[-/.]\d{1,4}|\d\d[-/]\d\d|(?:19|20)\d{6}"
_CLOCK = r"\d\d?:\d\d?(?::\d\d?(?:[.,:]\d+)?)?(?: ?[AP]M)?(?:Z|\s?[-+]\d\d:?\d\d)?"


def _among(words: frozenset[str]) -> Callable[[str], bool]:
    return lambda text: text.casefold() in words


def _like(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern).fullmatch


# The first that fits is taken.
_LOOKS = {
    "level": _among(LEVELS),
    "month": _among(MONTHS),
    "weekday": _among(WEEKDAYS),
    "method": _among(METHODS),
    "address": _like(r"\d{1,3}(?:\.\d{1,3}){3}|(?=.*::|(?:.*:){7})[\da-f:]{2,39}"),
    "date": _like(_DATE),
    "clock": _like(_CLOCK),
    "stamp": _like(
        rf"(?:{_DATE}|\d{{6,7}}|\d\d\.\d\d|(?:[A-Z][a-z]{{2}}\s){{1,2}}\d\d?)[-T:_\s]"
        rf"(?:{_CLOCK}|\d\d\.\d\d\.[\d.]+)(?:\s\w{{3,4}})*"
    ),
    "epoch": _like(r"1\d{9}(?:\d{3}|\.\d+)?"),
    "uptime": _like(r"\d+\.\d{6}"),
    "zone": _like(r"[-+][01]\d:?[03]0|UTC|GMT|[AP]M"),
    "status": _like(r"10[01]|20[0-6]|30[0-8]|4[0-2]\d|499|50[0-4]"),
    "integer": _like(r"-?\d+"),
    "number": _like(r"[-+]?\d[\d.,]*\w{0,3}"),
    "protocol": _like(r"[A-Z]+/\d(?:\.\d)?"),
    "url": _like(r"\w+://\S+"),
    "path": _like(r"/\S*"),
    "name": _like(r"\S*"),
}
TIMES = frozenset({"month", "weekday", "day", "year", "date", "clock", "stamp", "zone"})


def share(test: Callable[[T], object], things: Sequence[T]) -> float:
    """The share of `things` that pass `test`, or 0 if there are none."""
    return sum(map(bool, map(test, things))) / max(len(things), 1)


def look_of(values: Iterable[str]) -> str:
    """The name of what nearly all of `values` look like, such as "clock" or "integer". Blanks do not count."""
    if not (printed := [value for value in values if value and value.casefold() not in BLANKS]):
        return "blank"
    # Programs add levels of their own, such as DETAIL.
    if share(_LOOKS["level"], printed) > 1 / 2 and share(_like(r"[A-Z]+"), printed) >= USUAL:
        return "level"
    return next((look for look, fits in _LOOKS.items() if share(fits, printed) >= USUAL), "text")


def may_be(look: str, value: str) -> bool:
    """Whether `value` is no surprise in a column of this look. Only the looks that leave little room are checked."""
    is_checked = look in ("level", "month", "method", "integer", "epoch")
    return not is_checked or value.casefold() in BLANKS or bool(_LOOKS[look](value))


def look_after(before: Sequence[str], values: Sequence[str]) -> str:
    """The look of a column that follows columns with the looks `before`, which tell a part of a date from a number.

    081109 203615 148    date, clock, integer
    Jun 14 15:16:01      month, day, clock
    """
    last = before[-1] if before else None
    for look, applies, pattern in (
        ("date", last is None, r"\d\d(?:0[1-9]|1[0-2])[0-3]\d"),
        ("date", before == ["level"], r"(?:0[1-9]|1[0-2])[0-3]\d"),
        ("clock", last == "date", r"[0-2]\d[0-5]\d[0-5]\d"),
        ("day", last == "month", r"[0-3]?\d"),
        ("year", last in TIMES and "month" in before, r"(?:19|20)\d\d"),
    ):
        if applies and share(_like(pattern), values) >= USUAL:
            return look
    return look_of(values)
