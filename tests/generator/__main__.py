"""Writes the statement of a seed to the current folder, and prints its style."""

import sys
from pathlib import Path
from pprint import pprint

from tests.generator import generate

seed = int(sys.argv[1])
sample = generate(seed)
Path(f"statement-{seed}.pdf").write_bytes(sample.pdf)
pprint(sample.style)
