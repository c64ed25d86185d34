"""Dates as they are printed: in any order of day and month, with month names in many languages, or with no year."""

import datetime
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, Self

from babel.dates import get_day_names, get_month_names

from extraction.hints import DateOrder
from extraction.values.digits import western_digits
from extraction.values.eras import BUDDHIST, ERA_YEAR, ERAS, MINGUO, buddhist_year, gregorian_year

ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")

# Where two languages give one name to different months, the earlier wins.
_LANGUAGES = "en de de_AT fr es pt it nl sv da nb pl tr id ms ro hu cs sk fi ru uk el ca af sw fil sl bg et lt lv hr is"

_NUMERIC = re.compile(r"([0-9]{1,4}) ?([-/.]) ?([0-9]{1,2})(?: ?\2 ?([0-9]{4}|[0-9]{1,2}))?(\.?)")
_COMPACT = re.compile(r"(20[0-9]{2})([01][0-9])([0-3][0-9])")
_EAST_ASIAN = re.compile(r"(?:([0-9]{3,4}) ?[年년] ?)?([0-9]{1,2}) ?[月월] ?([0-9]{1,2}) ?[日일]")
_IN_ERA = re.compile(
    rf"{ERA_YEAR} ?(?:年|(?P<by>[-/.])) ?(?P<month>[0-9]{{1,2}}) ?(?(by)(?P=by)|月) ?(?P<day>[0-9]{{1,2}})(?(by)| ?日)"
)
_VIETNAMESE = re.compile(r"(?:ngay )?([0-9]{1,2}) (?:thang|thg) ([0-9]{1,2})(?:(?:,? nam |, | |/)([0-9]{4}))?")
_THAI = re.compile(r"([0-9]{1,2})[-/ ]?([\u0e01-\u0e4e.]{2,}?)(?:[-/ ]*(?:พ\.ศ\. ?)?([0-9]{4}|[0-9]{2}))?")
# The words of those three forms that are neither numbers nor months.
_DATE_WORDS = frozenset({*ERAS, "ngay", "thang", "พ.ศ."})
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|o)?"
_MONTH = r"(?P<month>[^\W\d_]{3,})"
_NAMED = (
    re.compile(rf"{_DAY}[-/. ]*(?:de |of )?{_MONTH}\.?(?:[-/, ']*(?:del? )?(?P<year>[0-9]{{4}}|[0-9]{{2}}))?"),
    re.compile(rf"{_MONTH}[-/. ]*{_DAY}(?:(?:[-/, ]+(?=[0-9]{{4}})|[-/]|, ?'?| ')(?P<year>[0-9]{{4}}|[0-9]{{2}}))?"),
    re.compile(rf"(?P<year>[0-9]{{4}})[-/. ]+{_MONTH}[-/. ]+{_DAY}\.?"),
)
_DAY_RANGE = re.compile(rf"{_MONTH}\.? {_DAY}-[0-9]{{2}}")


class Parts(NamedTuple):
    year: int | None
    # Zero where only the day is printed.
    month: int
    day: int


@dataclass(frozen=True, slots=True)
class PrintedDate:
    """What a printed date means under each of `ORDERS`; None where that order makes no date of it."""

    readings: tuple[Parts | None, ...]

    @property
    def has_year(self) -> bool:
        return any(parts and parts.year for parts in self.readings)

    @classmethod
    def of_day(cls, day: int) -> Self:
        return cls((Parts(None, 0, day),) * len(ORDERS))

    @property
    def lone_day(self) -> int | None:
        parts = self.readings[0]
        return parts.day if parts and not parts.month else None

    @property
    def orders(self) -> tuple[DateOrder, ...]:
        return tuple(order for order, parts in zip(ORDERS, self.readings, strict=True) if parts)

    def resolve(self, order: DateOrder, near: datetime.date | None = None) -> datetime.date | None:
        """The date under `order`. Where no year is printed, it is the one that falls closest to `near`."""
        parts = self.readings[ORDERS.index(order)]
        if parts and parts.year:
            return datetime.date(parts.year, parts.month, parts.day)
        if not parts or not parts.month or not near:
            return None
        dates = []
        for year in (near.year - 1, near.year, near.year + 1):
            with suppress(ValueError):
                dates.append(datetime.date(year, parts.month, parts.day))
        return min(dates, key=lambda date: abs(date - near), default=None)


@lru_cache(maxsize=4096)
def parse_date(text: str) -> PrintedDate | None:
    """The date that the whole of `text` prints, if it is one."""
    text = _fold(text).rstrip(",:;*")
    if "." not in text[-4:]:
        # A value date or a period may be bracketed; (12.03) is a negative amount.
        text = text.removeprefix("(").removesuffix(")")
    first, _, rest = text.partition(" ")
    if rest and is_weekday(first) and not month_number(first):
        return parse_date(rest)
    if numeric := _NUMERIC.fullmatch(text):
        readings = _numeric_readings(numeric[1], numeric[2], numeric[3], numeric[4], closed=bool(numeric[5]))
    elif fixed := _COMPACT.fullmatch(text) or _EAST_ASIAN.fullmatch(text):
        readings = (_parts(fixed[1], fixed[2], fixed[3]),) * 3
    elif parts := _regional(text):
        readings = (parts,) * 3
    else:
        named = next((match for form in _NAMED if (match := form.fullmatch(text))), None)
        if not named or not (month := month_number(named["month"])):
            return None
        # "March 1-31" is a range of days, where "Mar-1-31" is a date.
        if _DAY_RANGE.fullmatch(text):
            return None
        readings = (_parts(named["year"], str(month), named["day"]),) * 3
    return PrintedDate(readings) if any(readings) else None


@lru_cache(maxsize=4096)
def month_number(name: str) -> int | None:
    name = _fold(name).rstrip(".,")
    return _months().get(name) or _thai_months().get(name.replace(".", ""))


@lru_cache(maxsize=4096)
def is_date_word(word: str) -> bool:
    """Whether `word` names an era or a part of a date, as 令和 and "tháng" do."""
    return _fold(word) in _DATE_WORDS


@lru_cache(maxsize=4096)
def is_weekday(name: str) -> bool:
    return _fold(name).rstrip(".,") in _weekdays()


def _regional(text: str) -> Parts | None:
    """The date in R06.05.25, 令和6年5月25日, "ngay 25 thang 5 nam 2024" or "25 พ.ค. 67"."""
    if match := _IN_ERA.fullmatch(text):
        full = gregorian_year(match["era"], match["year"])
        return _parts(str(full), match["month"], match["day"]) if full else None
    if match := _VIETNAMESE.fullmatch(text):
        return _parts(match[3], match[2], match[1])
    if (match := _THAI.fullmatch(text)) and (month := month_number(match[2])):
        full = buddhist_year(int(match[3])) if match[3] else None
        return _parts(str(full) if full else match[3], str(month), match[1])
    return None


def _numeric_readings(a: str, by: str, b: str, c: str | None, *, closed: bool) -> tuple[Parts | None, ...]:
    if len(a) > 2:
        return (_parts(a, b, c) if c else None,) * 3
    if c is None and by == "." and not closed and len(a + b) < 4:
        return ()
    if c is None:
        return _parts(None, b, a), _parts(None, a, b), _parts(None, a, b)
    return _parts(c, b, a), _parts(c, a, b), _parts(a, b, c) if len(c) == 2 else None


def _parts(year: str | None, month: str, day: str) -> Parts | None:
    full = None
    if year:
        full = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 70 else 1900)
        if full in BUDDHIST.years:
            full += BUDDHIST.offset
        elif full >= 100 and full in MINGUO.years:
            full += MINGUO.offset
        if not 1900 <= full < 2100:
            return None
    try:
        datetime.date(full or 2000, int(month), int(day))  # 2000 is a leap year.
    except ValueError:
        return None
    return Parts(full, int(month), int(day))


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = western_digits(text)
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace("‑", "-").replace("ı", "i"))
    return unicodedata.normalize("NFC", "".join(letter for letter in letters if not unicodedata.combining(letter)))


@cache
def _months() -> dict[str, int]:
    months = {"mrz": 3, "set": 9}
    for language in _LANGUAGES.split():
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        ):
            for number, name in names.items():
                months.setdefault(_fold(name).removeprefix("de ").rstrip("."), number)
    # Banks cut names short in their own way: "fév" for "févr.".
    for number, name in get_month_names("wide", "format", "fr").items():
        if not name.startswith("jui"):
            months.setdefault(_fold(name)[:3], number)
    return months


@cache
def _thai_months() -> dict[str, int]:
    """Without their points. The short ones have two letters, and vowels that no pattern for letters matches."""
    names = (*get_month_names("wide", "format", "th").items(), *get_month_names("abbreviated", "format", "th").items())
    return {_fold(name).replace(".", ""): number for number, name in names}


@cache
def _weekdays() -> frozenset[str]:
    """Short names only in English: in other languages they are too often ordinary words."""
    names = [name for language in _LANGUAGES.split() for name in get_day_names("wide", "format", language).values()]
    return frozenset(map(_fold, [*names, *get_day_names("abbreviated", "format", "en").values()]))
