"""Reads each form of export in each way of saving it or, with --rows, times long ones."""

import argparse
import resource
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from bench.sheets.forms import FORMS, fill
from bench.sheets.saving import WAYS
from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.pipeline import extract
from extraction.result import Extraction


def read(path: Path) -> Extraction:
    return extract(path, Options(strategy="layout"), max_pages=1000, context=4096)


def compare(path: Path, names: list[str], seed: int) -> None:
    counts: Counter[str] = Counter()
    for export in (fill(name, seed) for name in names):
        faults: dict[str, list[str]] = {}
        for way, save in WAYS.items():
            path.write_bytes(save(export))
            counts.update(files=1, provable=export.proven)
            try:
                result = read(path)
            except ExtractionError as error:
                faults.setdefault(error.code, []).append(way)
                continue
            exact, worded = export.figures_are_in(result), export.words_are_in(result)
            verified = result.verification.status == "verified"
            counts.update(exact=exact, described=worded, verified=verified and export.proven)
            counts.update(false_proofs=verified and not (exact and export.proven))
            if not exact or not worded or verified != export.proven:
                codes = sorted({problem.code for problem in result.verification.problems})
                faults.setdefault(f"{exact=} {worded=} {codes}", []).append(way)
        for fault, ways in faults.items():
            print(f"{export.name}: {fault}: {'all' if len(ways) == len(WAYS) else '; '.join(ways)}")
    print(dict(counts))


def measure(path: Path) -> str:
    start = time.process_time()
    result = read(path)
    result.model_dump_json()
    seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    rows = sum(len(account.transactions) for account in result.data.accounts)
    return f"{rows} rows, {result.verification.status}, {seconds:.1f} CPU seconds, {megabytes} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forms", nargs="+", default=list(FORMS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rows", type=int, nargs="+", default=[])
    parser.add_argument("--ways", nargs="+", default=["csv", "xlsx"], help="with --rows")
    arguments = parser.parse_args()
    with tempfile.NamedTemporaryFile() as file:
        if not arguments.rows:
            compare(Path(file.name), arguments.forms, arguments.seed)
        for way, count in ((way, count) for way in arguments.ways for count in arguments.rows):
            Path(file.name).write_bytes(WAYS[way](fill("two_columns", count=count)))
            with ProcessPoolExecutor(1, get_context("fork")) as process:
                print(f"{way}: {process.submit(measure, Path(file.name)).result()}", flush=True)
