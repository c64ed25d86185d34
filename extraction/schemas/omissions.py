"""Rows that look like those a list was read from, and yet gave no item."""

import re
from collections import Counter
from collections.abc import Sequence

from extraction.result import Problem
from extraction.schemas.answers import Finding, values_in
from extraction.schemas.printout import Printout
from extraction.schemas.topics import Topic


def omissions(printout: Printout, topic: Topic, items: Sequence[Finding]) -> list[Problem]:
    """Only where most rows of a look gave an item: otherwise the user has probably asked for a selection."""
    starts = {printout.row_at(item.position) for item in items}
    used = {printout.row_at(start) for item in items for value in values_in(item.tree) for start, _ in value.place}
    looks = [_look(printout.line(index)) for index in range(len(printout.rows))]
    printed, read = Counter(looks), Counter(looks[index] for index in starts & used)
    usual = {look for look, count in read.items() if "0" in look and 2 * count > printed[look]}
    skipped = [index for index, look in enumerate(looks) if look in usual and index not in used]
    if not skipped:
        return []
    message = (
        f"Lines that look like items of {topic.name} gave none: {len(skipped)}, "
        f"of which the first is {printout.line(skipped[0])[:120]!r}."
    )
    return [Problem(code="skipped_lines", message=message, path=topic.pointer)]


def _look(line: str) -> str:
    """`Tea for two, 3.50` looks like `a, 0`."""
    return re.sub(r"-?\d+(?:[.,]\d+)*", "0", re.sub(r"[^\W\d]+(?: [^\W\d]+)*", "a", line))
