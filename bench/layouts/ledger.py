"""Seeded accounts of lifelike transactions."""

import math
import re
import string
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import NamedTuple

from bench.layouts.place import Place


class Kind(NamedTuple):
    sign: int
    # In US dollars.
    least: float
    most: float
    # How often it comes again, once each narration has been used.
    weight: float
    in_notes: bool = False


KINDS = {
    "card": Kind(-1, 3, 190, 6),
    "fx": Kind(-1, 12, 260, 0.7),
    "bill": Kind(-1, 25, 420, 1.5),
    "send": Kind(-1, 15, 700, 2.5),
    "cheque": Kind(-1, 40, 1100, 2.5),
    "atm": Kind(-1, 20, 300, 1, in_notes=True),
    "fee": Kind(-1, 1, 15, 0.1),
    "tax": Kind(-1, 0.1, 2, 0.2),
    "finance": Kind(-1, 6, 40, 0),
    "salary": Kind(1, 1700, 3900, 0.1),
    "receive": Kind(1, 30, 1200, 2),
    "deposit": Kind(1, 100, 1500, 1, in_notes=True),
    "refund": Kind(1, 8, 90, 0.3),
    "interest": Kind(1, 0.2, 6, 0),
    "payment": Kind(1, 300, 600, 0, in_notes=True),
}
ALPHABETS = {"#": string.digits, "?": string.digits + string.ascii_uppercase}
AT_PERIOD_END = {"interest", "finance"}
LABELS = dict.fromkeys(("shop", "person", "firm", "employer"), "counterparty") | dict.fromkeys(
    ("remark", "purpose"), "remark"
)


@dataclass(frozen=True, eq=False)
class Row:
    day: date
    # A posting or value date.
    later: date
    time: str
    kind: str
    code: str
    # Its lines have `~` between them.
    text: str
    amount: Decimal
    balance: Decimal
    # The bank's own number for the row, for a column of its own.
    serial: str
    labels: dict[str, str | None]


@dataclass(frozen=True, eq=False)
class Account:
    number: str
    opening: Decimal
    rows: list[Row]
    # A card's balances are what the holder owes.
    card: bool

    @property
    def closing(self) -> Decimal:
        return self.rows[-1].balance

    @property
    def day_ends(self) -> list[Row]:
        """The last row of each day."""
        return list({row.day: row for row in self.rows}.values())

    def select(self, kinds: str) -> list[Row]:
        """The rows that words like `all`, `in`, `card fx` or `out -cheque` name."""
        words = set(kinds.split())
        named = (row for row in self.rows if words & {"all", row.kind, "in" if row.amount > 0 else "out"})
        return [row for row in named if f"-{row.kind}" not in words]


class Narrator(string.Formatter):
    """Fills one narration, and keeps the counterparty, reference and remark that it put there.

    `{ref:12}` and `{key:12}` are references of digits and of hex digits; `{n:4}` is digits that are no reference.
    `{id:AB##??}` is a reference with a digit for each `#` and a digit or capital for each `?`. `{shop:.8}` is cut.
    `{open:remark}` prints nothing, and takes away the labels that it names, for bookkeepers would differ on them.
    """

    def __init__(self, place: Place, random: Random, values: dict[str, object]) -> None:
        self.place, self.random, self.values = place, random, values
        self.labels: dict[str, str | None] = dict.fromkeys(("counterparty", "reference", "remark"))

    def get_value(self, key: str, args: object, kwargs: object) -> str:
        return key

    def format_field(self, name: str, picture: str) -> str:
        if name == "open":
            self.labels = {key: label for key, label in self.labels.items() if key not in picture.split()}
            return ""
        if name == "id":
            self.labels["reference"] = re.sub(r"[#?]", lambda mark: self.random.choice(ALPHABETS[mark[0]]), picture)
            return self.labels["reference"]
        if name in ("n", "ref", "key"):
            alphabet = "0123456789ABCDEF" if name == "key" else string.digits
            text = str(self.random.randint(1, 9)) + "".join(self.random.choices(alphabet, k=int(picture) - 1))
            if name != "n":
                self.labels["reference"] = text
            elif len(text) > 5 and not self.labels.get("reference"):
                # A long number may fairly be taken for the reference, or not.
                self.labels.pop("reference", None)
            return text
        if name in self.values:
            text = self.place.show(self.values[name], picture)
        else:
            text = self.random.choice(self.place.names[name].split(", "))
            text = text.upper() if picture == "^" else format(text, picture).strip()
        if label := (LABELS | {"cheque": "reference"}).get(name):
            self.labels[label] = text
        return text


def draw_amount(kind: Kind, place: Place, random: Random) -> Decimal:
    """A signed amount, small ones more often than large."""
    size = math.exp(random.uniform(math.log(kind.least), math.log(kind.most))) * place.scale
    if kind.in_notes or (size > 30 and random.random() < (0.2 if place.scale < 10 else 0.6)):
        size = round(size, 1 - int(math.log10(size)) - (size < 100 * place.scale and kind.in_notes))
    return kind.sign * max(place.unit, Decimal(size).quantize(place.unit))


def draw_rows(
    place: Place, narrations: str, count: int, opening: Decimal, period: tuple[date, date], *, card: bool, seed: str
) -> list[Row]:
    """`count` rows in date order. Each narration is used once before any is used again."""
    random, (start, end) = Random(seed), period
    forms = [line.split("|") for line in place.narrations[narrations].strip().splitlines()]
    chosen = forms[:count] + random.choices(forms, [KINDS[form[0]].weight for form in forms], k=count - len(forms))
    random.shuffle(chosen)
    chosen.sort(key=lambda form: form[0] in AT_PERIOD_END)
    moments = sorted((random.randint(0, (end - start).days), random.randint(420, 1330)) for _ in chosen)
    rows, balance, cheque = [], opening, random.randint(1001, 4800)
    for (kind, code, form), (days, minutes) in zip(chosen, moments, strict=True):
        day = end if kind in AT_PERIOD_END else start + timedelta(days)
        amount = draw_amount(KINDS[kind], place, random)
        balance += -amount if card else amount
        cheque += random.choice((1, 1, 1, 2)) * (kind == "cheque")
        time = "23:59" if kind in AT_PERIOD_END else f"{minutes // 60:02}:{minutes % 60:02}"
        values = {"day": day, "earlier": day - timedelta(random.randint(0, 2)), "time": time, "cheque": cheque}
        rate = f"{place.rate:.4f}".replace(".", "," if place.figure.endswith(",89") else ".")
        values |= {"foreign": abs(amount) / Decimal(place.rate), "rate": rate, "amount": abs(amount)}
        narrator = Narrator(place, random, values)
        text, later = narrator.format(form), min(end, day + timedelta(random.choice((0, 0, 1, 2))))
        serial = str(random.randrange(10**23, 10**24))
        rows.append(Row(day, later, time, kind, narrator.format(code), text, amount, balance, serial, narrator.labels))
    return rows
