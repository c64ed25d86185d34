"""Numbers and amounts as they are printed: any grouping, sign, Dr/Cr mark and currency."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from extraction.result import Direction
from extraction.values.currencies import CURRENCY_PATTERN
from extraction.values.digits import western_digits

DecimalMark = Literal[".", ","]

MARKS: dict[str, Direction] = {
    **dict.fromkeys(("dr", "db", "od", "d", "s"), "debit"),
    **dict.fromkeys(("cr", "c", "h"), "credit"),
}

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒－△", "-")
    | dict.fromkeys("’‘`´", "'")
    | dict.fromkeys("\u00a0\u202f\u2009", " ")
    | dict(zip("＋<>", "+()", strict=True))
)
_MARK = r"(?i:cr|dr|db|od)\.?|[CDSH]"
_PRINTED = re.compile(
    rf"""(?P<before>(?:(?:[-+(]|{CURRENCY_PATTERN}|CR|DR)\ ?){{0,3}})\**
         (?P<digits>[0-9](?:[0-9.,'\ ]*[0-9])?|\.[0-9]{{2}})(?P<round>[.,]--?)?
         (?P<after>(?:\ ?(?:{CURRENCY_PATTERN}|\(?(?:{_MARK})\)?|\([-+]\)|[-+)])){{0,3}})[*†‡⧫♦◆^#]{{0,2}}""",
    re.VERBOSE,
)
_AFFIX = re.compile(rf"(?P<currency>{CURRENCY_PATTERN})|\(?(?P<mark>{_MARK})\)?|(?P<sign>[-+()])")
_DIGITS = {
    mark: re.compile(
        # Groups of three, or the Indian groups of two before the last three.
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<by>[{group}' ])(?:(?:[0-9]{{3}}(?P=by))*|(?:[0-9]{{2}}(?P=by))+)"
        rf"[0-9]{{3}})(?:[{mark}](?P<fraction>[0-9]+))?"
    )
    for mark, group in (".,", ",.")
}
_FRACTION = re.compile(r"(?<![0-9.,])(?:[0-9]+|[0-9]{1,3}(?:([.,'])[0-9]{2,3})+)(?!\1)([.,])[0-9]{2}(?![0-9.,/%])")
_GROUPS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*((?!\1)[.,][0-9]+)?(?![0-9.,])")
_IP_ADDRESS = re.compile(r"(?<![0-9.,])(?:(?:25[0-5]|2[0-4][0-9]|1?[0-9]{1,2})\.){3}[0-9]{1,3}(?![0-9.,])")


@dataclass(frozen=True, slots=True)
class Number:
    """`value` is negative if a minus or parentheses are printed. What a Dr or Cr `mark` means is left open."""

    value: Decimal
    places: int = 0
    grouped: bool = False
    sign: Literal["", "+", "-"] = ""
    mark: Direction | None = None
    currency: str | None = None

    @property
    def size(self) -> Decimal:
        return abs(self.value)


@dataclass(frozen=True, slots=True)
class NumberStyle:
    """How one document writes its numbers. Without a decimal mark, each number is read on its own evidence."""

    decimal: DecimalMark | None = None
    spaced: bool = True


def number_style(texts: Iterable[str]) -> NumberStyle:
    """The style that most of `texts` agree on."""
    votes: Counter[str] = Counter()
    punctuated: Counter[str] = Counter()
    # 3.142 is a rate or a constant as often as thousands, so it takes two such to suggest a decimal comma.
    unsure: Counter[str] = Counter()
    for text in map(western_digits, texts):
        if ("." not in text and "," not in text) or (text.count(".") == 3 and _IP_ADDRESS.search(text)):
            continue
        if grouped := _GROUPS.search(text):
            implied = "," if grouped[1] == "." else "."
            punctuated[implied] += 1
            if grouped[2] or grouped[0].count(grouped[1]) > 1:
                votes[implied] += 4
            elif implied == ",":
                unsure[grouped[0]] += 1
            else:
                votes[implied] += 1
        elif fraction := _FRACTION.search(text):
            # 02.10 may be a day and a month.
            votes[fraction[2]] += 1 if re.fullmatch(r"[0-3][0-9]\.[01][0-9]", text) else 4
    if len(unsure) > 1:
        votes[","] += unsure.total()
    if not votes:
        return NumberStyle()
    decimal: DecimalMark = "," if votes[","] > votes["."] else "."
    return NumberStyle(decimal, spaced=punctuated[decimal] < 3)


@lru_cache(maxsize=4096)
def parse_number(text: str, decimal: DecimalMark | None = None) -> Number | None:
    """The number that the whole of `text` prints, if it is one."""
    printed = _PRINTED.fullmatch(western_digits(text).translate(_PLAIN))
    if not printed:
        return None
    # In `1.234,-` the dash stands for the decimals, so the mark before it is the decimal one.
    rounded = printed["round"] and _DIGITS[printed["round"][0]].fullmatch(printed["digits"])
    digits = rounded or _DIGITS[decimal or _likely_mark(printed["digits"])].fullmatch(printed["digits"])
    if not digits:
        return None
    affixes = [*_AFFIX.finditer(printed["before"] + printed["digits"]), *_AFFIX.finditer(printed["after"])]
    signs = "".join(affix["sign"] or "" for affix in affixes)
    marks = [MARKS[affix["mark"].lower().rstrip(".")] for affix in affixes if affix["mark"]]
    currencies = [affix["currency"] for affix in affixes if affix["currency"]]
    if signs not in ("", "+", "-", "()", "(-)", "(+)") or len(marks) > 1 or len(currencies) > 1:
        return None
    sign: Literal["", "+", "-"] = "+" if "+" in signs else "-" if signs else ""
    whole, fraction = digits["whole"].replace(digits["by"] or " ", "") or "0", digits["fraction"] or ""
    value = Decimal(f"{'-' if sign == '-' else ''}{whole}.{fraction}")
    return Number(value, len(fraction), bool(digits["by"]), sign, next(iter(marks), None), next(iter(currencies), None))


def _likely_mark(digits: str) -> DecimalMark:
    """The last separator is the decimal mark, unless it is repeated or is a lone comma before three digits."""
    if digits.rfind(",") > digits.rfind("."):
        groups = digits.count(",") > 1 or re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits)
        return "." if groups else ","
    return "," if digits.count(".") > 1 else "."
