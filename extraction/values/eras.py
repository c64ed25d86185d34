"""Years that are counted in an era: Japan's, the Republic of China's, and the Buddhist one of Thailand."""

import re
from typing import NamedTuple

from extraction.values.digits import western_digits


class Era(NamedTuple):
    # What is added to one of its years to give the Gregorian year.
    offset: int
    # The years that a document may plausibly print.
    years: range


REIWA, HEISEI = Era(2018, range(1, 30)), Era(1988, range(1, 32))
MINGUO, BUDDHIST = Era(1911, range(1, 126)), Era(-543, range(2550, 2600))
_BUDDHIST_CENTURY = 2500

# In lower case.
ERAS = {
    **dict.fromkeys(("令和", "令", "r"), REIWA),
    **dict.fromkeys(("平成", "平", "h"), HEISEI),
    **dict.fromkeys(("中華民國", "中华民国", "民國", "民国"), MINGUO),
}
_FIRST_YEAR = "元"
# An era's name and one of its years.
ERA_YEAR = rf"(?P<era>{'|'.join(ERAS)})\.? ?(?P<year>[0-9]{{1,3}}|{_FIRST_YEAR})"
_NAMED_YEAR = re.compile(rf"{ERA_YEAR} ?年")


def gregorian_year(name: str, year: str) -> int | None:
    """The Gregorian year for a `year` of the era with this `name`, if the era has such a year."""
    era, number = ERAS[name], 1 if year == _FIRST_YEAR else int(year)
    return number + era.offset if number in era.years else None


def buddhist_year(short: int) -> int | None:
    """The Gregorian year for two digits in a Thai date, if they are a Buddhist year's: 67 is, and 24 is not."""
    year = _BUDDHIST_CENTURY + short
    return year + BUDDHIST.offset if year in BUDDHIST.years else None


def named_years(text: str) -> list[tuple[Era, int]]:
    """The era and the Gregorian year of each year in `text` that names its era, as 令和6年 does."""
    found = _NAMED_YEAR.findall(western_digits(text).lower())
    return [(ERAS[name], full) for name, year in found if (full := gregorian_year(name, year))]
