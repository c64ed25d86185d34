"""Counts false proofs under random hints and model answers: `python -m bench.wrong_hints`."""

import argparse
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.proofs import seed_range
from tests.generator import generate
from tests.generator.hint_trials import hint_faults
from tests.generator.spoilers import SCANS, SPOILERS, Case, Outcome, spoil


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default=range(300), metavar="A:B", help="one file each")
    parser.add_argument("--draws", type=int, default=8, help="sets of wrong hints for each file")
    args = parser.parse_args()
    names, faults = [name for name in SPOILERS if name not in SCANS], 0
    with TemporaryDirectory() as scratch:
        for seed in args.seeds:
            name = Random(seed).choice(names) if seed % 3 else "sound"
            case = Case.of(Outcome.SOUND, generate(seed)) if name == "sound" else spoil(name, seed)
            for fault in hint_faults(case, Path(scratch), Random(seed), args.draws):
                print(f"{name}, seed {seed}: {fault}", flush=True)
                faults += 1
    print(f"{len(args.seeds)} files, {args.draws} sets of wrong hints and one of wrong answers each: {faults} faults")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
