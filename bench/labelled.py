"""Reads labelled statements by rules alone, then with a model's hints: `python -m bench.labelled FOLDER...`.

Each NAME.pdf has a NAME.expected.json beside it, as `python -m bench.layouts` writes them. A third column tries the
same hints with every answer equally likely, and so shows how much is owed to the model and how much to the sums.
"""

import argparse
import asyncio
import json
from collections import Counter
from contextlib import AsyncExitStack
from decimal import Decimal
from pathlib import Path

from bench.rig import Rig
from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.files import read_document
from extraction.statements.pipeline import extract_statement
from extraction.steps import Questions
from replica.protocol import Reply
from router.models.references import fetch_model
from tests.generator.ignorance import ALL, forgetting

FACTS = ("exact", "verified", "false proof", "false alarm")


def outcome(result, truth) -> set[str]:
    """Which of `FACTS` hold. Exact means every account's dates, signed amounts and printed balances, and no more."""
    if result is None:
        return set()
    accounts = [account for account in result.data.model_dump(mode="json")["accounts"] if account["transactions"]]
    true = [account for account in truth["accounts"] if account["transactions"]]
    found, wanted = (Counter(_row(row) for each in side for row in each["transactions"]) for side in (accounts, true))
    unmatched = Counter((day, amount) for day, amount, _ in (found - wanted).elements())
    lacking = Counter((day, amount) for day, amount, balance in (wanted - found).elements() if balance is None)
    sizes = [sorted(len(account["transactions"]) for account in side) for side in (accounts, true)]
    exact = unmatched == lacking and sizes[0] == sizes[1]
    ends = all(
        Decimal(account[end]) in {Decimal(each[end]) for each in truth["accounts"]}
        for end in ("opening_balance", "closing_balance")
        for account in accounts
        if account[end] and all(each[end] for each in truth["accounts"])
    )
    verified, sound = result.verification.status == "verified", exact and ends and truth["reconciles"] is not False
    alarm = result.verification.status == "mismatch" and truth["reconciles"]
    facts = (exact, verified and sound and is_provable(truth), verified and not sound, alarm)
    return {name for name, holds in zip(FACTS, facts, strict=True) if holds}


def is_provable(truth) -> bool:
    return bool(truth["reconciles"]) and all(a["opening_balance"] and a["closing_balance"] for a in truth["accounts"])


def _row(row):
    sign = -1 if row.get("direction") == "debit" else 0 if row.get("direction", "") is None else 1
    return row["date"], sign * Decimal(row["amount"]), row.get("balance") and Decimal(row["balance"])


async def read(document, strategy, ask=None):
    try:
        step = extract_statement(document, Options(strategy=strategy))
        while isinstance(step, Questions):
            step = step.resume([await ask(call) for call in step.calls])
        return step
    except ExtractionError:
        return None


async def evenly(call):
    return Reply(text=call.choices[0], probabilities=[1 / len(call.choices)] * len(call.choices))


class Model:
    """Asks a replica each question once, as the router does, and counts the tokens that it computes."""

    def __init__(self, client):
        self.client, self.replies, self.tokens = client, {}, 0

    async def __call__(self, call):
        if call not in self.replies:
            self.replies[call] = reply = await self.client.call(call, "bench")
            self.tokens += reply.usage.prompt_tokens - reply.usage.cached_tokens + reply.usage.completion_tokens
        return self.replies[call]


async def measure(args):
    tallies, costs, provable = {name: Counter() for name in ("rules", "even odds", "model")}, [], 0
    files = [pdf for path in args.paths for pdf in (sorted(path.glob("*.pdf")) if path.is_dir() else [path])]
    async with AsyncExitStack() as stack:
        rig = args.model and Rig(fetch_model(args.model), args.threads, None, 1, None)
        model = rig and Model(await stack.enter_async_context(rig.bare_replica(slots=6)))
        for pdf in files:
            truth = json.loads(pdf.with_suffix(".expected.json").read_text())
            document, before = read_document(pdf, password=truth["password"]), model and model.tokens
            with forgetting(*(ALL if args.no_vocabulary else ())):
                results = {"rules": await read(document, "layout"), "even odds": await read(document, "auto", evenly)}
                results |= {"model": await read(document, "auto", model)} if model else {}
            facts = {name: outcome(result, truth) for name, result in results.items()}
            for name, own in facts.items():
                tallies[name].update(own)
            provable += is_provable(truth)
            costs += [model.tokens - before] if model else []
            if any(own != {"exact", "verified"} for own in facts.values()):
                shown = "".join(f"{', '.join(sorted(own)) or '-':24}" for own in facts.values())
                print(f"{pdf.stem:36}{shown}{f'{costs[-1]} tokens' if model else ''}", flush=True)
    print(f"{len(files)} files, {provable} provable" + (f"; at most {max(costs)} tokens for one" if costs else ""))
    for name in results:
        print(f"{name:10}", ", ".join(f"{tallies[name][fact]} {fact}" for fact in FACTS))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="PDFs, or folders of them")
    parser.add_argument("--model", help="a GGUF file, or a name such as `starter`")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--no-vocabulary", action="store_true", help="read as if every language were unknown")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
