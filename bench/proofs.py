"""Counts false proofs on generated statements, sound and spoilt: `python -m bench.proofs`."""

import argparse
import fnmatch
import json
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.generator import generate
from tests.generator.spoilers import SCANS, SPOILERS, Case, Outcome, spoil

FAULTS = ("false proof", "false mismatch", "lost proof")
ROW = "{:26} {:>5} {:>8} {:>11} {:>14} {:>10}  {}"
SOUND_SEEDS, SPOILT_SEEDS, SCAN_SEEDS = range(600), range(24), range(4)


@dataclass
class Tally:
    files: int = 0
    verified: int = 0
    seeds_by_fault: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    @property
    def counts(self) -> list[int]:
        return [self.files, self.verified, *(len(self.seeds_by_fault[fault]) for fault in FAULTS)]

    @property
    def failures(self) -> str:
        listed = {fault: ",".join(map(str, seeds)) for fault, seeds in self.seeds_by_fault.items() if seeds}
        return "; ".join(f"{fault}: {seeds}" for fault, seeds in sorted(listed.items()))


def measure(name: str, seeds: range, scratch: Path, save: Path | None) -> Tally:
    """How the reader fares on one spoiler."""
    tally = Tally(files=len(seeds))
    for seed in seeds:
        case = Case.of(Outcome.SOUND, generate(seed)) if name == "sound" else spoil(name, seed)
        is_verified, fault = case.trial(scratch)
        tally.verified += is_verified
        if fault:
            tally.seeds_by_fault[fault].append(seed)
        if fault and save:
            write(case, save / f"{name}-{seed}.pdf")
    return tally


def write(case: Case, path: Path) -> None:
    """Saves the file and, beside it, what it needs to be opened and what is true of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(case.pdf)
    accounts = [account.model_dump(mode="json") for account in case.accounts]
    truth = {"outcome": case.outcome.value, "options": case.options.model_dump(exclude_none=True), "accounts": accounts}
    path.with_suffix(".json").write_text(json.dumps(truth, indent=1))


def seed_range(text: str) -> range:
    start, stop = map(int, text.split(":"))
    return range(start, stop)


def main() -> int:
    names = ["sound", *SPOILERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, metavar="A:B", help="default: 0:600 sound, 0:24 spoilt, 0:4 scans")
    parser.add_argument("--only", nargs="+", metavar="NAME", default=["*"], help="spoilers or `sound`; * is a wildcard")
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="where to keep the files that fail")
    args = parser.parse_args()
    if unknown := [pattern for pattern in args.only if not fnmatch.filter(names, pattern)]:
        parser.error(f"no such spoiler: {', '.join(unknown)}. Choose from {', '.join(names)}")

    print(ROW.format("", "files", "verified", *FAULTS, "seeds"))
    tallies = []
    with TemporaryDirectory() as scratch:
        for name in (name for name in names if any(fnmatch.fnmatch(name, pattern) for pattern in args.only)):
            usual = SOUND_SEEDS if name == "sound" else SCAN_SEEDS if name in SCANS else SPOILT_SEEDS
            tallies.append(tally := measure(name, args.seeds or usual, Path(scratch), args.save))
            print(ROW.format(name, *tally.counts, tally.failures), flush=True)
    print(ROW.format("all", *map(sum, zip(Tally().counts, *(tally.counts for tally in tallies), strict=True)), ""))
    return int(any(tally.seeds_by_fault["false proof"] for tally in tallies))


if __name__ == "__main__":
    sys.exit(main())
