"""Reading a document a few pages at a time, so that several processes can share it."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from extraction.reading.document import Page


@dataclass(frozen=True)
class PageRun:
    """Consecutive pages, and the processor time that they took."""

    pages: tuple[Page, ...]
    seconds: float
    # Of the whole document.
    page_count: int


class PageReader(Protocol):
    """It can be pickled, and a page reads the same in any run and any process."""

    def read(self, numbers: range | None = None, *, seconds: float = math.inf, scans: bool = True) -> PageRun:
        """The pages with these `numbers`, or all, up to the one that uses up `seconds` of processor time.

        Without `scans`, the run also ends before the first page that needs OCR as a whole.
        """


def take_run(pages: Iterable[Page | None], page_count: int, started: float, seconds: float) -> PageRun:
    """The `pages` before the first None, up to the one that uses up `seconds` since the processor time `started`."""
    taken = []
    for page in pages:
        if page is None:
            break
        taken.append(page)
        if processor_time() - started >= seconds:
            break
    return PageRun(tuple(taken), processor_time() - started, page_count)


def processor_time() -> float:
    """The seconds used by this process and by Tesseract. Unlike the clock, they do not grow with the host's load."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
