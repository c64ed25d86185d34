"""Fills a form of export with made-up transactions."""

import datetime
import tomllib
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random

from extraction.result import Extraction

FORMS = tomllib.loads(Path(__file__).with_name("forms.toml").read_text(encoding="utf-8"))
START, END = datetime.date(2025, 3, 1), datetime.date(2025, 3, 31)

_OUT = (
    "CARD PAYMENT GROCER 1123",
    "Direct debit, Water Board",
    'Purchase "The Old Mill"; lunch',
    "HOTEL ROMA 12.50 USD",
    "ATM WITHDRAWAL 14/02",
    "Rent flat 2",
)
_IN = ("SALARY ACME LTD", "Refund order 77812")
# A cell is its pieces: text, dates and numbers.
Cell = tuple[str | datetime.date | Decimal, ...]


@dataclass(frozen=True)
class Export:
    name: str
    rows: list[list[Cell]]
    # Each transaction's date, signed amount, balance if that is shown, and description.
    truth: list[tuple[datetime.date, str, str | None, str]]
    proven: bool
    code_page: str

    def figures_are_in(self, result: Extraction) -> bool:
        return sorted(row[:3] for row in rows_of(result)) == sorted(row[:3] for row in self.truth)

    def words_are_in(self, result: Extraction) -> bool:
        return sorted(row[3] for row in rows_of(result)) == sorted(row[3] for row in self.truth)


def rows_of(result: Extraction) -> list[tuple[datetime.date, str, str | None, str]]:
    signs = {"debit": "-", "credit": "", None: "?"}
    return [
        (row.date or datetime.date.min, signs[row.direction] + row.amount, row.balance or "", row.description or "")
        for account in result.data.accounts
        for row in account.transactions
    ]


def fill(name: str, seed: int = 0, count: int = 24) -> Export:
    form, random = FORMS[name], Random(f"{name} {seed}")
    places = form.get("places", 2)
    zero = Decimal(0).scaleb(-places)
    opening = balance = zero + random.randrange(2000, 9000) + 500 * count
    rows, truth, moves = [], [], []
    for at in range(count):
        day = START + datetime.timedelta(days=at * 31 // count)
        is_in = at % 5 == 3
        step = random.choice([1, 1, 10, 100])
        size = Decimal(random.randrange(100, 150_000 if is_in else 30_000) // step * step).scaleb(-places)
        moves.append(signed := size if is_in else -size)
        balance += signed
        text = random.choice(_IN if is_in else _OUT)
        values = {
            "day": day,
            "iso": str(day),
            "compact": f"{day:%Y%m%d}",
            "text": text,
            "lines": text.replace(" ", "\n", 1),
        }
        values |= {"serial": str(at + 1), "reference": str(random.randrange(10**7, 10**8)), "zero": zero}
        values |= {"size": size, "signed": signed, "balance": balance}
        values |= {"before": balance - signed, "turned": -signed}
        values |= dict(zip(("first_word", "other_words"), text.split(" ", 1), strict=True))
        sides = {"out": (size, ""), "in": ("", size), "out_or_0": (size, zero), "in_or_0": (zero, size)}
        sides |= {"signed_out": (signed, ""), "DR": ("DR", "CR"), "S": ("S", "H"), "Af": ("Af", "Bij")}
        sides |= {"out_sign": ("£", ""), "in_sign": ("", "£")}
        sides |= {case("debit"): (case("debit"), case("credit")) for case in (str.upper, str.lower, str.title)}
        rows += _cells(form["row"], values | {key: pair[is_in] for key, pair in sides.items()})
        truth.append((day, str(signed), str(balance) if "{balance}" in form["row"] else "", text))
    debits, credits = -sum(move for move in moves if move < 0), sum(move for move in moves if move > 0)
    ends = {"start": START, "end": END, "opening": opening, "closing": balance, "count": str(count)}
    ends |= {"debits": debits, "signed_debits": -debits, "credits": credits}
    rows = rows[::-1] if form.get("newest_first") else rows
    rows = [*_cells(form.get("head", ""), ends), *rows, *_cells(form.get("foot", ""), ends)]
    return Export(name, rows, truth, form.get("proven", False), form.get("code_page", "cp1252"))


def _cells(template: str, values: dict) -> list[list[Cell]]:
    def pieces(cell: str) -> Cell:
        parts = cell.replace("}", "{").split("{")
        return tuple(piece for at, part in enumerate(parts) if (piece := values[part] if at % 2 else part) != "")

    return [[pieces(cell) for cell in line.split("|")] for line in template.splitlines()]
