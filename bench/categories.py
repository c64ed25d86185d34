"""Accuracy and tokens of `categories` on generated statements: `python -m bench.categories MODEL`.

The payees are made up and model-labelled. Each statement draws its rows from them, with fresh ids and dates.
"""

import argparse
import asyncio
from collections import Counter
from random import Random

from bench.labelled import Model
from bench.rig import Rig
from extraction.categories.pipeline import categorise
from extraction.options import Options
from extraction.result import Account, Extraction, Statement, Transaction, Verification
from extraction.steps import Questions
from router.models.references import fetch_model

# A `+` marks money in. Under None are those that fit no category, or do not say what they are for.
PAYEES = {
    "Groceries": ["Greenway Supermarket", "Hill Street Butcher", "Aldi", "Supermercado Sol"],
    "Eating out": ["Luigi's Pizzeria", "Starbucks", "Golden Dragon Restaurant", "Brasserie du Port"],
    "Travel": ["Northern Railways", "Ryanair", "Seaview Hotel", "Uber Trip"],
    "Utilities": ["Valley Water Board", "Brightside Electric", "Vodafone", "Stadtwerke Strom"],
    "Rent": ["Oakfield Lettings", "Flat rent", "Miete Wohnung"],
    "Insurance": ["Harbour Life Assurance", "Allianz", "Car policy premium"],
    "Subscriptions": ["Netflix", "Spotify", "Daily Courier digital monthly"],
    "Bank fees": ["Account maintenance charge", "Overdraft fee", "Frais de tenue de compte"],
    "Salary": ["+Norton Tools payroll", "+Gehalt Becker GmbH", "+Wages Elm School"],
    "Interest": ["+Credit interest", "+Savings interest paid"],
    None: ["J Okafor", "+M Lindgren", "ATM withdrawal", "Cheque", "Paws Veterinary Clinic", "Red Cross donation"],
}
FORMS = ("POS {id} {name} {day:02}/03", "{name} REF {id}", "{name}/{id}")


def statement(rows: int, random: Random) -> tuple[Extraction, list[str | None]]:
    """A result and each row's category. Every other payee has a counterparty, and the rest only a description."""
    payees = list(enumerate((name, category) for category, names in PAYEES.items() for name in names))
    drawn = [*payees, *random.choices(payees, k=rows - len(payees))]
    transactions = []
    for at, (marked, _) in drawn:
        name = marked.removeprefix("+").upper()
        description = FORMS[at % len(FORMS)].format(name=name, id=random.randrange(10**9), day=random.randint(1, 28))
        fields = {"description": description, "counterparty": name if at % 2 else None}
        direction = "credit" if marked.startswith("+") else "debit"
        transactions.append(Transaction(date=None, amount="1", direction=direction, **fields))
    data = Statement(accounts=[Account(transactions=transactions)])
    result = Extraction(data=data, verification=Verification(status="unverified"), sources={}, pages=1)
    return result, [category for _, (_, category) in drawn]


def outcome(found: str | None, true: str | None) -> str:
    if true is None:
        return "none fits, given one" if found else "none fits, null"
    return "right" if found == true else "wrong" if found else "null"


async def measure(args):
    options, payees = Options(categories=list(filter(None, PAYEES))), sum(map(len, PAYEES.values()))
    async with Rig(fetch_model(args.model), args.threads, None, 1, None).bare_replica(slots=2) as client:
        model = Model(client)
        for rows in (payees, 1000):
            (result, truth), before = statement(rows, Random(rows)), model.tokens
            step = categorise(options, result)
            while isinstance(step, Questions):
                step = step.resume([await model(call) for call in step.calls])
            found = (row.category for row in step.data.accounts[0].transactions)
            notes = [problem.code for problem in step.verification.problems]
            print(f"{rows} rows, {model.tokens - before} tokens:", dict(Counter(map(outcome, found, truth))), *notes)
        for call, reply in model.replies.items() if args.answers else ():
            print(f"{max(reply.probabilities):.2f} {reply.text:16}{call.messages[-1].content.splitlines()[-1]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a GGUF file, or a name such as `starter`")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--answers", action="store_true", help="list each question with its likeliest answer")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
