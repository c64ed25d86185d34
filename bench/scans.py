"""Compares the OCR engines on scans of statements: `python -m bench.scans [FOLDER ...]`.

A folder holds NAME.pdf beside NAME.expected.json, whose `accounts` have `transactions` with a `date` and a signed
`amount`. Without folders, generated statements are scanned in each way of `tests/generator/scanning.py`.
"""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from extraction import pipeline
from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.ocr import scan, tesseract
from extraction.reading.ocr.places import in_lines, joined
from extraction.reading.ocr.recognition import cut_out
from extraction.reading.ocr.sheet import Sheet
from extraction.result import Statement
from tests.generator import generate
from tests.generator.scanning import WAYS, rescan

# The first two read each place on the same level page once. The last is the product, with its second looks.
ENGINES = ("tesseract", "rapidocr", "slotwise")
COLUMNS = ("files", "exact", "verified", "false proofs", "rows", "rows right", "pages")
ROW = "{:10} {:>6} {:>6} {:>9} {:>13} {:>6} {:>11} {:>6} {:>13}"

Rows = Counter[tuple[str, Decimal]]


class Scan(NamedTuple):
    name: str
    pdf: bytes
    rows: Rows


def rows_of(statement: Statement) -> Rows:
    return Counter(
        (str(row.date), Decimal(row.amount) * (-1 if row.direction == "debit" else 1))
        for account in statement.accounts
        for row in account.transactions
    )


def generated(count: int) -> Iterator[Scan]:
    for seed, way in zip(range(count), cycle(WAYS)):
        sample = generate(seed, rows=20, accounts=1, months=1, password=None)
        yield Scan(f"{seed} {way}", rescan(sample.pdf, way, seed), rows_of(sample.truth))


def labelled(paths: Sequence[Path], *, typed: bool) -> Iterator[Scan]:
    """With `typed`, each file is scanned first, in the next of the ways."""
    files = [file for path in paths for file in (sorted(path.glob("*.pdf")) if path.is_dir() else [path])]
    for seed, (file, way) in enumerate(zip(files, cycle(WAYS))):
        truth = json.loads(file.with_suffix(".expected.json").read_text())
        rows = Counter(
            (str(row["date"]), Decimal(row["amount"])) for each in truth["accounts"] for row in each["transactions"]
        )
        pdf = file.read_bytes()
        yield Scan(file.stem, rescan(pdf, way, seed, truth.get("password")) if typed else pdf, rows)


def by_tesseract(sheet: Sheet) -> scan.FirstReading:
    phrases = tesseract.read_lines([cut_out(sheet.picture, place) for place in joined(sheet.places)], "eng")
    return scan.FirstReading(in_lines(word for phrase in phrases for word in phrase), None, 1)


@contextmanager
def reading_by(engine: str) -> Iterator[None]:
    with ExitStack() as patches:
        if engine != "slotwise":
            patches.enter_context(patch.object(scan, "reread_figures", lambda _, words: words))
            patches.enter_context(patch.object(scan, "read_missed_rows", lambda _, words: (words, [])))
            patches.enter_context(patch.object(scan, "clip_figures", lambda *_: ()))
        if engine == "tesseract":
            patches.enter_context(patch.object(scan, "read_words", by_tesseract))
        yield


def measure(each: Scan, path: Path) -> Counter[str]:
    path.write_bytes(each.pdf)
    tally, started = Counter({"files": 1, "rows": each.rows.total()}), sum(os.times()[:4])
    try:
        result = pipeline.extract(path, Options(strategy="layout"), max_pages=1000, context=4096)
    except ExtractionError:
        return tally
    rows, is_verified = rows_of(result.data), result.verification.status == "verified"
    tally.update(
        {
            "exact": int(rows == each.rows),
            "verified": int(is_verified),
            "false proofs": int(is_verified and rows != each.rows),
            "rows right": (rows & each.rows).total(),
            "pages": result.pages,
            "ms": round(1000 * (sum(os.times()[:4]) - started)),
        }
    )
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="FOLDER", help="or single PDFs")
    parser.add_argument("--rescan", action="store_true", help="the folders hold typed statements: scan them first")
    parser.add_argument("--count", type=int, default=20, help="how many statements to generate")
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    args = parser.parse_args()
    if "tesseract" in args.engines and "eng" not in tesseract.languages():
        parser.error("Tesseract is not installed. Leave it out with --engines")
    scans = list(labelled(args.paths, typed=args.rescan) if args.paths else generated(args.count))
    print(ROW.format("", *COLUMNS, "CPU s a page"))
    false_proofs = 0
    for engine in args.engines:
        with TemporaryDirectory() as folder, reading_by(engine):
            tallies = {each.name: measure(each, Path(folder, "scan.pdf")) for each in scans}
        total = sum(tallies.values(), Counter())
        print(
            ROW.format(engine, *(total[name] for name in COLUMNS), f"{total['ms'] / 1000 / max(1, total['pages']):.1f}")
        )
        if missed := [name for name, tally in tallies.items() if not tally["exact"]]:
            print(f"{'':11}not exact: {', '.join(missed)}", flush=True)
        false_proofs += total["false proofs"] if engine == "slotwise" else 0
    return int(false_proofs > 0)


if __name__ == "__main__":
    sys.exit(main())
