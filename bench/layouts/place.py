"""A country's names, narrations and ways of writing figures and dates, as the TOML files give them."""

import re
import tomllib
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path

from babel.dates import format_date


@dataclass(frozen=True)
class Place:
    currency: str
    address: str
    # For each of shop, person, firm, employer, remark and town, the choices with commas between.
    names: dict[str, str]
    # For each kind of account, lines of `kind|code|narration`.
    narrations: dict[str, str]
    terms: str = ""
    locale: str = "en"
    dates: str = "dd/MM/yyyy"
    # How 1234567.89 is written here.
    figure: str = "1,234,567.89"
    # Roughly what a US dollar buys, in the currency.
    scale: float = 1
    # The price of one unit of the foreign currency that the narrations name.
    rate: float = 1.0873

    @property
    def unit(self) -> Decimal:
        """The smallest amount that is printed."""
        return Decimal("0.01" if self.figure.endswith("89") else "1")

    def digits(self, amount: Decimal) -> str:
        """The amount without its sign, grouped as `figure` is."""
        whole, _, cents = str(abs(amount).quantize(self.unit)).partition(".")
        mark = self.figure[1].strip("2")
        groups = r"(?<=\d)(?=(\d\d)*\d{3}$)" if self.figure.startswith("12,34") else r"(?<=\d)(?=(\d{3})+$)"
        grouped = re.sub(groups, "," if self.figure.startswith("12,34") else mark, whole)
        return grouped + (self.figure[-3] + cents if cents else "")

    def show(self, value: object, picture: str) -> str:
        """The value as printed. An amount's picture is like `$#` or `# CR;# DR`; a date's `^dd MMM` is in capitals.

        A third part, as in `#;(#);-`, stands for no amount. `@` is a spreadsheet's general number, such as 1200.5.
        """
        positive, negative, blank, *_ = f"{picture or '#'};;".split(";")
        if isinstance(value, Decimal):
            form = (negative or f"-{positive}") if value < 0 else positive
            return form.replace("#", self.digits(value)).replace("@", f"{abs(value).normalize():f}")
        if isinstance(value, date):
            text = format_date(value, picture.lstrip("^") or self.dates, self.locale)
            return text.upper().replace(".", "") if picture.startswith("^") else text
        return blank if value is None else format(value, picture)


@cache
def places() -> dict[str, Place]:
    """The places by country code. One that is `like` another takes from it what it does not give itself."""
    files = sorted(Path(__file__).parent.glob("*/*.toml"))
    tables = tomllib.loads("".join(file.read_text("utf-8") for file in files))
    merged = {code: tables.get(table.pop("like", None), {}) | table for code, table in tables.items()}
    return {code: Place(**table) for code, table in merged.items()}
