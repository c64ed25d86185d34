"""Which pages of a long document are read, and which a reader gets next. Decisions only, no I/O."""

import math

from router.workers.tasks import PagesRead


class PagePlan:
    def __init__(self, first: PagesRead, page_count: int) -> None:
        self.page_count = page_count
        self.latest = first
        # Both by the number of their first page.
        self._read = {1: first} if first.count else {}
        self._unassigned = {first.count + 1: range(first.count + 1, page_count + 1)}

    @property
    def pages_left(self) -> int:
        return self.page_count - sum(run.count for run in self._read.values())

    @property
    def runs(self) -> list[bytes]:
        """The pickled pages that are read, in order."""
        return [self._read[number].pages for number in sorted(self._read)]

    def take(self, readers: int) -> range | None:
        """The next pages for one of so many `readers`: a turn's worth at the latest pace. None if all are given out."""
        if not self._unassigned:
            return None
        share = math.ceil(sum(map(len, self._unassigned.values())) / readers)
        numbers = self._unassigned.pop(min(self._unassigned))
        size = min(self.latest.pace, share)
        self._put_back(numbers[size:])
        return numbers[:size]

    def record(self, numbers: range, run: PagesRead) -> None:
        """Note what came of the pages that `take` gave. Those that did not fit in the turn are given out again."""
        self._read[numbers.start] = self.latest = run
        self._put_back(numbers[run.count :])

    def _put_back(self, numbers: range) -> None:
        if numbers:
            self._unassigned[numbers.start] = numbers
