"""Accuracy of lists in tables on generated invoices: `python -m bench.invoices [FIRST_SEED [COUNT]]`.

No model runs. Every choice is answered as evenly likely, so the figures are those of the code alone, and an invoice in
which no table is found counts as all wrong.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from bench.invoices.draw import Invoice
from extraction.options import Options
from extraction.reading.files import read_document
from extraction.result import Extraction
from extraction.schemas.pipeline import extract_schema
from extraction.steps import Questions
from replica.protocol import Reply

LINE = {
    "description": {"type": "string"},
    "code": {"type": ["string", "null"]},
    "quantity": {"type": ["number", "null"]},
    "price": {"type": ["number", "null"], "description": "Unit price"},
    "amount": {"type": "number", "description": "The line's total"},
}
LINES = {"type": "array", "items": {"type": "object", "properties": LINE, "required": list(LINE)}}
OPTIONS = Options(schema={"type": "object", "properties": {"lines": LINES}})


def extract(path: Path) -> Extraction | None:
    step = extract_schema(read_document(path, thorough=False), OPTIONS, 4096)
    while isinstance(step, Questions):
        if not all(call.choices for call in step.calls):
            return None
        evenly = [(1 / len(call.choices),) * len(call.choices) for call in step.calls]
        step = step.resume([Reply(text="", probabilities=probabilities) for probabilities in evenly])
    return step


def f1(wanted: list[dict], found: list[dict]) -> float:
    """Over the values of all lines. A value is right if it is exact, on a line with the right amount."""
    true, given = (
        Counter((line["amount"], *cell) for line in lines for cell in line.items() if cell[1] is not None)
        for lines in (wanted, found)
    )
    return 2 * (true & given).total() / (true.total() + given.total())


def main(first: int = 0, count: int = 120) -> None:
    scores, alarms = defaultdict(list), 0
    with TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            invoice, path = Invoice(seed), Path(folder, "invoice.pdf")
            wanted = invoice.draw(path)
            result = extract(path)
            score = f1(wanted, result.data["lines"] if result else [])
            alarms += bool(
                result and score == 1 and any(p.code == "sum_mismatch" for p in result.verification.problems)
            )
            for group in ("all", invoice.kind, invoice.language):
                scores[group].append(score)
            if score < 1:
                print(f"seed {seed} ({invoice.kind}, {invoice.language}): {score:.2f}")
    for group, own in scores.items():
        print(f"{group}: F1 {fmean(own):.3f}, {own.count(1)} of {len(own)} exact")
    print(f"Exact invoices with a sum that is said to fail: {alarms}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
