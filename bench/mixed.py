"""A one-page statement, sent again and again while long scans are being read: `python -m bench.mixed`.

The service, its readers and OCR are real. The replica is a stand-in, and is never asked.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median

import aiohttp

from bench.reading import PLAIN
from tests.generator import generate
from tests.generator.overlays import scanned
from tests.generator.page import bind
from tests.harness import RouterProcess

TARGET = 0.02
LEGIBLE = PLAIN | {"size": 9, "font": "Helvetica", "tight": False, "ruling": "none"}


@dataclass(frozen=True)
class Answer:
    seconds: float
    succeeded: bool
    outcome: str


def statement_of(pages, seed):
    """A generated statement of exactly so many pages."""
    samples = (generate(seed, rows=rows, **LEGIBLE) for rows in count(15 * pages, 5))
    sample = next(sample for sample in samples if len(sample.pages) >= pages)
    return sample if len(sample.pages) == pages else statement_of(pages, seed + 1000)


def scan_of(pages, seed):
    return bind([scanned(page) for page in statement_of(pages, seed).pages])


async def send(session, pdf, pages):
    started = time.perf_counter()
    async with session.post("/v1/extract?strategy=layout", data=pdf) as response:
        body = await response.json()
    seconds = time.perf_counter() - started
    if response.status != 200:
        return Answer(seconds, False, body["error"]["code"])
    return Answer(seconds, body["pages"] == pages, body["verification"]["status"])


async def measure(url, scans, pages, short, pause_s):
    """The answers to the statement alone, to the scans, and to the statement beside them."""
    async with aiohttp.ClientSession(url, timeout=aiohttp.ClientTimeout(3600)) as session:
        await send(session, short, 1)  # Waits for the first reader to start. The others start under the load.
        alone = [await send(session, short, 1) for _ in range(5)]
        reading = asyncio.gather(*(send(session, scan, pages) for scan in scans))
        beside = []
        while (await asyncio.wait([reading], timeout=pause_s))[1]:
            beside.append(await send(session, short, 1))
        return alone, reading.result(), beside


def report(alone, scans, beside):
    """Prints the times, and returns whether the target is met by the slowest statement and the fastest scan."""
    for name, answers in (("statement alone", alone), ("scans", scans), ("statement beside them", beside)):
        seconds, outcomes = [answer.seconds for answer in answers], sorted({answer.outcome for answer in answers})
        times = f"best {min(seconds):.2f} s, median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
        print(f"  {name}: {len(answers)} answers ({', '.join(outcomes)}), {times}")
    share = max(answer.seconds for answer in beside) / min(answer.seconds for answer in scans)
    failed = sum(not answer.succeeded for answer in (*alone, *scans, *beside))
    print(f"The slowest statement took {share:.2%} of the fastest scan's time (target: under {TARGET:.0%}).")
    print(f"{failed} requests failed.")
    return share < TARGET and not failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scans", type=int, default=6)
    parser.add_argument("--pages", type=int, default=12)
    parser.add_argument("--pause", type=float, default=1, help="seconds before each sending of the statement")
    arguments = parser.parse_args()
    scans = [scan_of(arguments.pages, seed) for seed in range(1, arguments.scans + 1)]
    with tempfile.TemporaryDirectory() as folder, RouterProcess(Path(folder), [{"name": "a"}]) as router:
        print(f"{len(scans)} scans of {arguments.pages} pages on {router.status()['readers']['total']} readers")
        answers = asyncio.run(measure(router.url, scans, arguments.pages, statement_of(1, 0).pdf, arguments.pause))
    if not all(answers):
        sys.exit("The scans were answered before the statement was sent. Give a shorter --pause.")
    sys.exit(0 if report(*answers) else 1)


if __name__ == "__main__":
    main()
