"""Counterparty, reference and remark in forms that no rule knows: `python -m bench.narrations [--model M]`.

The statements are generated, in ten forms whose words are not in the glossary. Each is read by the rules, and then with
`words=model` by a fresh replica, whose computed tokens are counted.
"""

import argparse
import asyncio
import string
from collections import Counter
from datetime import date, timedelta
from random import Random

from bench.labelled import Model
from bench.rig import Rig
from extraction.options import Options
from extraction.reading.text import read_text
from extraction.statements.pipeline import extract_statement
from extraction.steps import Questions
from router.models.references import fetch_model

FIELDS = ("counterparty", "reference", "remark")
FORMS = (
    "ATUTALAS/{reference}/{counterparty}/{remark}",
    "PAVEDIMAS*{remark}*{counterparty}*{reference}",
    "Plata catre {counterparty} detalii {remark} {reference}",
    "MALIPO {reference} - {remark} - {counterparty}",
    "Greidsla; Skyring: {remark}; Vidtakandi: {counterparty}",
    "TALIAD CERDYN {counterparty}",
    "MAKSEKORRALDUS {counterparty} | {town} | {remark}",
    "UPLATA {branch}/{reference}/{town}/{counterparty}",
    "Szamlavezetesi dij",
    "XFR-OUT;{reference};{remark};{counterparty};COMPLETED",
)
GIVEN = "Anna, Tomas, Ines, Kwame, Mirela, Jonas, Aiko, Piotr, Leila, Gareth, Zuri, Mateo"
FAMILY = "Kovacs, Petrauskas, Moreau, Mensah, Popescu, Eriksen, Tanaka, Nowak, Haddad, Pugh, Otieno, Vidal"
FIRMS = "Nordvik Timber, Okapi Print, Lumen Optics, Baltic Ferries, Vega Tyres, Karst Brewery, Halden Shoes"
REMARKS = "Guitar Strings, Ski Weekend, New Boiler, Garden Fence, Dog Sitting, Choir Outing, Spare Keys, Roof Tiles"
TOWNS = "Tartu, Split, Osijek, Narva, Rijeka, Zadar"


def statement(count: int, seed: int = 0) -> tuple[str, list[dict[str, str | None]]]:
    """A statement as text, and each row's fields. Half of the remarks are in lower case, and the rest like names."""
    random, balance, labels = Random(seed), 100_000, []
    lines = [f"Opening balance  {balance:.2f}", "", f"{'Date':12}{'Description':100}{'Amount':>10}{'Balance':>12}"]

    def one(listed: str) -> str:
        return random.choice(listed.split(", "))

    for at in range(count):
        form, amount = FORMS[at % len(FORMS)], random.randint(5, 90)
        values = {
            "counterparty": random.choice((f"{one(GIVEN)} {one(FAMILY)}", one(FIRMS))),
            "reference": "".join(random.choices(string.digits, k=12)),
            "remark": random.choice((str, str.lower))(one(REMARKS)),
            "town": one(TOWNS),
            "branch": random.randint(1_000_000, 9_999_999),
        }
        day, balance = date(2025, 1, 1) + timedelta(at * 28 // count), balance - amount
        lines.append(f"{day!s:12}{form.format(**values):100}{-amount:10.2f}{balance:12.2f}")
        labels.append({field: values[field] if f"{{{field}}}" in form else None for field in FIELDS})
    return "\n".join([*lines, "", f"Closing balance  {balance:.2f}"]), labels


def outcomes(result, labels) -> Counter:
    """How many values are right, wrong and missed. A null where nothing is printed is not counted."""
    rows = zip(result.data.accounts[0].transactions, labels, strict=True)
    pairs = ((getattr(row, field), label[field]) for row, label in rows for field in FIELDS)
    return Counter("missed" if not got else "right" if got == want else "wrong" for got, want in pairs if got or want)


def show(name: str, count: int, found: Counter, tokens: int) -> None:
    shares = ", ".join(f"{found[kind] / found.total():.1%} {kind}" for kind in ("right", "wrong", "missed"))
    print(f"{name:6}{count:6} rows: {shares}; {tokens} tokens", flush=True)


async def measure(args):
    for count in args.rows:
        text, labels = statement(count, args.seed)
        document = read_text(text.encode(), max_pages=1)
        show("rules", count, outcomes(extract_statement(document, Options(strategy="layout")), labels), 0)
        if args.model:
            async with Rig(fetch_model(args.model), args.threads, None, 1, None).bare_replica(slots=6) as client:
                model, step = Model(client), extract_statement(document, Options(strategy="layout", words="model"))
                while isinstance(step, Questions):
                    step = step.resume([await model(call) for call in step.calls])
            show("model", count, outcomes(step, labels), model.tokens)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a GGUF file, or a name such as `starter`")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seed", type=int, default=0)
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
