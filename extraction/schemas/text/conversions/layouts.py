"""Dates and times in the layout that a string field asks for, by its name, its description or its pattern."""

import datetime
import re
from functools import cache
from typing import Literal, NamedTuple

from babel.dates import format_datetime

from extraction.schemas.schema.patterns import searcher
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.conversions.words import asks_for, wording

_PART = r"(?:YYYY|YY|M{1,4}|DD?)"
_CLOCK = r"HH:MM(?::SS)?"
_WRITTEN = re.compile(
    rf"(?<![\w/.-])(?:{_PART}(?:(?:[-/. ]|, )?{_PART}){{1,2}}(?:[T ]{_CLOCK}Z?)?|{_CLOCK})(?![\w/-])", re.IGNORECASE
)
# It has a year and a month, or an hour.
_IS_WHOLE = re.compile("YY.*M|M.*YY|H", re.IGNORECASE)
_FIELDS = re.compile(r"(?<=:)MM|Y+|D+|SS|[TZ]")
_IN_LDML = {"MM": "mm", "SS": "ss", "T": "'T'", "Z": "'Z'"}
_ISO = {"date": "YYYY-MM-DD", "time": "HH:MM:SS", "date_time": "YYYY-MM-DDTHH:MM:SS"}
# What a pattern is tried with, the likeliest first.
_USUAL = (
    "YYYY-MM-DD", "YYYY/MM/DD", "YYYY.MM.DD", "DD.MM.YYYY", "DD/MM/YYYY", "MM/DD/YYYY", "DD-MM-YYYY", "MM-DD-YYYY",
    "YYYY-MM-DDTHH:MM:SS", "YYYY-MM-DDTHH:MM:SSZ", "YYYY-MM-DD HH:MM:SS", "YYYY-MM-DDTHH:MM", "YYYY-MM-DD HH:MM",
    "YYYY-MM", "MM/YYYY", "HH:MM", "HH:MM:SS",
)  # fmt: skip
_COMPACT = "YYYYMMDD"
# Its day can be no month, so a strict pattern tells the two apart.
_PROBE = "2024-11-25T13:45:56"


class Layout(NamedTuple):
    """How a date or time is to be written, such as DD/MM/YYYY."""

    written: str
    # Whether the field would take day and month in the other order as well.
    is_guessed: bool = False

    @property
    def kind(self) -> Literal["date", "month", "time", "date-time"]:
        if "H" in self.written:
            return "date-time" if "Y" in self.written else "time"
        return "date" if "D" in self.written else "month"

    @property
    def pattern(self) -> re.Pattern[str]:
        """Matches digits that are printed in this layout."""
        digits = re.sub("[YMDHS]", r"\\d", re.escape(self.written))
        return re.compile(rf"(?<![\w/.:-]){digits}(?!\w|[/.:-]\d)")

    def month_first(self) -> "Layout":
        return self._replace(written=re.sub(r"^DD(.)MM", r"MM\1DD", self.written))

    def write(self, iso: str) -> str:
        """A date, time or date-time of ISO 8601 in this layout. Month names are English."""
        moment = datetime.datetime.fromisoformat(f"2000-01-01T{iso}" if self.kind == "time" else iso)
        if moment.tzinfo and self.written.endswith("Z"):
            moment = moment.astimezone(datetime.UTC)
        ldml = _FIELDS.sub(lambda field: _IN_LDML.get(field[0], field[0].lower()), self.written)
        return format_datetime(moment, ldml, locale="en")

    def assumes(self, iso: str) -> bool:
        """Whether writing `iso` takes a guess: at the order of day and month, or that a time with no zone is UTC."""
        if self.written.endswith("Z"):
            return datetime.datetime.fromisoformat(iso).tzinfo is None
        return self.is_guessed and iso[5:7] != iso[8:10]


def described_layout(leaf: Leaf) -> Layout | None:
    """The one layout that a field's name or description gives: spelt out, or as "ISO 8601" or "ISO date"."""
    asked, text = asks_for(leaf), wording(leaf)
    in_name = (each.replace(" ", "-") for each in _WRITTEN.findall(leaf.name.replace("_", " ")))
    spelt = [each.upper() for each in _WRITTEN.findall(leaf.description) or in_name if _IS_WHOLE.search(each)]
    if "as_printed" in asked or len(spelt) > 1:
        return None
    if spelt:
        return Layout(spelt[0])
    is_iso = "iso" in asked and not re.search(r"(?i)(?:iso|rfc)[ -]?(?!8601|3339)\d", text)
    if not is_iso or asked & {"currency", "code"} or ("duration" in asked and "date" not in asked):
        return None
    # "Start time, in ISO 8601" is as often a moment as a time of day, and the first holds the second.
    kind = "date_time" if asked & {"time", "date_time"} else "date" if "date" in asked or "8601" in text else None
    return Layout(_ISO[kind]) if kind else None


def patterned_layout(leaf: Leaf) -> Layout | None:
    """The layout that a field's pattern is made for: it takes a date so written, but not without its separators."""
    fits = searcher(leaf.schema["pattern"])

    def takes(written: str) -> bool:
        return bool(fits(_probe(written)))

    if takes(_COMPACT):
        return Layout(_COMPACT) if "date" in asks_for(leaf) and not fits("1") else None
    if not (taken := list(filter(takes, _USUAL))):
        return None
    layout = Layout(taken[0])
    return layout._replace(is_guessed=layout.month_first().written in taken[1:])


@cache
def _probe(written: str) -> str:
    return Layout(written).write(_PROBE.partition("T")[2] if written.startswith("H") else _PROBE)


def without_layout(description: str) -> str:
    """A description without the clause that gives a layout: "Start, as YYYY-MM-DD" asks whether there is a start."""
    first, *clauses = re.split(r"(?=[,;(]|\. )", description)
    return "".join(
        [first, *(clause for clause in clauses if not _WRITTEN.search(clause) and "8601" not in clause)]
    ).strip()
