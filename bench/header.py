"""Counts the header fields that are right, missed and wrong: `python -m bench.header FOLDER... [--model MODEL]`.

Each NAME.pdf has a NAME.expected.json beside it, as `python -m bench.layouts` writes them. With a model, the fields
that the rules leave open are put to it.
"""

import argparse
import asyncio
import json
import re
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from bench.labelled import Model
from bench.rig import Rig
from extraction.options import Options
from extraction.reading.files import read_document
from extraction.statements.ask.header import ask_about_header
from extraction.statements.hints import NO_HINTS
from extraction.statements.pipeline import open_case
from extraction.statements.report import report
from extraction.steps import Questions
from router.models.references import fetch_model


def outcome(field: str, found: str | None, true: str | None) -> str | None:
    """None if both are null. A bank or a number may be a shorter form of the other, down to a third of it."""
    if not found:
        return "missed" if true else None
    short, long = sorted((re.sub(r"[\W_]", "", text or "").casefold() for text in (found, true)), key=len)
    part = field in ("bank", "number") and short in long and len(short) >= max(4, len(long) / 3)
    return "right" if short == long or part else "wrong"


def outcomes(result, truth) -> Counter:
    data = result.data.model_dump(mode="json")
    found = data | data["accounts"][0]
    return Counter(filter(None, (outcome(field, found[field], true) for field, true in truth["header"].items())))


async def measure(args):
    async with AsyncExitStack() as stack:
        rig = args.model and Rig(fetch_model(args.model), args.threads, None, 1, None)
        model = rig and Model(await stack.enter_async_context(rig.bare_replica(slots=2)))
        for folder in args.folders:
            by_rules, with_model = Counter(), Counter()
            for pdf in sorted(folder.glob("*.pdf")):
                truth = json.loads(pdf.with_suffix(".expected.json").read_text())
                reading = open_case(read_document(pdf), NO_HINTS).reading()
                step = report(reading.stages, reading.verdict)
                by_rules += outcomes(step, truth)
                if model and isinstance(step := ask_about_header(reading, Options(), step), Questions):
                    step = step.resume([await model(call) for call in step.calls])
                with_model += outcomes(step, truth)
            print(folder.name, "rules:", dict(by_rules), *(("model:", dict(with_model)) if model else ()), flush=True)
        if model:
            print(model.tokens, "tokens")
            for call, reply in model.replies.items() if args.answers else ():
                print(f"{max(reply.probabilities):.2f} {reply.text} of {call.choices}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--model", help="a GGUF file, or a name such as `starter`")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--answers", action="store_true", help="list each question's choices and likeliest answer")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
