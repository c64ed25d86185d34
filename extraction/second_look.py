"""Reading a scan's figures again where its sums fail.

A figure only ever changes to what OCR read in its place. The sums may choose among few readings, one figure at a time,
since among many combinations some would add up by chance.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from extraction.reading.document import Clipping, Document, Line
from extraction.reading.figures import is_amount
from extraction.result import Extraction, PageSource, Source

Check = Callable[[Document], Extraction | None]
Changes = Mapping[Clipping, Line]

# How many figures are read again, and among how many other readings the sums may choose.
MAX_FIGURES, MAX_TRIALS = 24, 12
# Of the five further readings: so many overrule the first, and so many may be preferred if the sums bear them out.
MAJORITY, MINORITY = 3, 2

_SUM_FAULTS = {"reading_doubtful", "total_unexplained", "balances_conflict", "line_unread"}
_DATE_FAULTS = {"date_missing", "date_out_of_order", "date_outside_period"}
_ROW = re.compile(r"/accounts/\d+/transactions/\d+")


class _Rival(NamedTuple):
    """Another reading of a figure than the first, and how often it came."""

    clipping: Clipping
    line: Line
    votes: int


def with_figures_read_again(document: Document, check: Check) -> Document:
    """The document with those other readings of its figures that leave `check` with fewer faults to find."""
    if not any(page.clippings for page in document.pages) or not (result := check(document)) or not _faults(result):
        return document
    from extraction.reading.ocr.clippings import read_again

    suspects = _suspects(document, result)
    readings = dict(zip(suspects, read_again(suspects), strict=True))
    rivals = [
        _Rival(clipping, line, votes)
        for clipping, counted in readings.items()
        for line, votes in counted.most_common()
        if line != clipping.words
    ]
    faults = _faults(result)
    outvoted = {clipping: line for clipping, line, votes in rivals if votes >= MAJORITY}
    if outvoted and (left := _faults_with(document, outvoted, check, faults)).total() < faults.total():
        document, faults = _changed(document, outvoted), left
        rivals = [rival for rival in rivals if rival.clipping not in outvoted]
    # No sum checks a date, so only a majority changes one.
    trials = [rival for rival in rivals if is_amount(" ".join(word.text for word in rival.line))]
    cures = _cures(document, trials, check, faults) if faults and len(trials) <= MAX_TRIALS else {}
    return _changed(document, cures)


def _cures(document: Document, trials: list[_Rival], check: Check, faults: Counter[str]) -> Changes:
    """The changes that each remove a fault by themselves and add none. Two that remove the same one prove nothing."""
    removed = {}
    for trial in trials:
        if (left := _faults_with(document, {trial.clipping: trial.line}, check, faults)) < faults:
            removed[trial] = faults - left
    return {
        trial.clipping: trial.line
        for trial, own in removed.items()
        if trial.votes >= MINORITY and not any(own & its for other, its in removed.items() if other != trial)
    }


def _faults(result: Extraction) -> Counter[str]:
    """The problems that a misread figure can cause, by code and place."""
    problems = result.verification.problems
    return Counter(f"{each.code} {each.path}" for each in problems if each.code in _SUM_FAULTS | _DATE_FAULTS)


def _faults_with(document: Document, changes: Changes, check: Check, before: Counter[str]) -> Counter[str]:
    result = check(_changed(document, changes))
    return _faults(result) if result else before


def _suspects(document: Document, result: Extraction) -> list[Clipping]:
    """The figures on the lines that the faults point at, and then the others, the least certain first."""
    sources: list[Source | None] = [figure.source for figure in result.verification.figures if not figure.holds]
    sources += [line.source for line in result.left_out if line.reason in ("unreadable", "unexplained")]
    problems = [problem for problem in result.verification.problems if problem.code in _SUM_FAULTS | _DATE_FAULTS]
    rows = [_ROW.match(problem.path) for problem in problems]
    sources += [result.sources.get(f"{row[0]}/{field}") for row in rows if row for field in ("date", "amount")]
    boxes = [(source.page, source.box) for source in sources if isinstance(source, PageSource)]

    def is_pointed_at(clipping: Clipping) -> bool:
        source = document.source(clipping.words)
        assert isinstance(source, PageSource)
        x, y = (source.box[0] + source.box[2]) / 2, (source.box[1] + source.box[3]) / 2
        return any(page == source.page and box[0] <= x <= box[2] and box[1] <= y <= box[3] for page, box in boxes)

    suspects = []
    for clipping in chain.from_iterable(page.clippings for page in document.pages):
        is_money = is_amount(" ".join(word.text for word in clipping.words))
        if (is_named := is_pointed_at(clipping)) or (is_money and not all(rows)):
            suspects.append((not is_named, clipping.confidence, clipping))
    return [clipping for *_, clipping in sorted(suspects)[:MAX_FIGURES]]


def _changed(document: Document, changes: Changes) -> Document:
    new = {word: () if at else line for clipping, line in changes.items() for at, word in enumerate(clipping.words)}
    numbers = {word.page for word in new}
    pages = (
        replace(
            page, lines=tuple(tuple(each for word in line for each in new.get(word, (word,))) for line in page.lines)
        )
        if page.number in numbers
        else page
        for page in document.pages
    )
    return replace(document, pages=tuple(pages))
