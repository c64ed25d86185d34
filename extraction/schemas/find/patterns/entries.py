"""Groups a document's lines into entries of one form: log lines with their continuations, or labelled records."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from extraction.schemas.find.patterns.header import Header, learn_header
from extraction.schemas.find.patterns.looks import USUAL, share
from extraction.schemas.text.printout import MID_LINE, Printout

T = TypeVar("T")

# Fewer entries cost no more to read one by one.
FEWEST_ENTRIES = 12
# A form is learnt from so many lines, spread over the file.
_PROBED = 300
# Lines of different forms are told apart by so many of their first words.
_OUTLINED_WORDS = (2, 4)
# A header is learnt from at least this share of the lines.
_SMALLEST_POOL = 0.2
# A label that opens records stands on at most this share of lines.
_OPENER_SHARE = 0.55
# In points: a line that starts so far right of the others is indented.
_INDENT = 3

LABEL = r'"?([^\W\d][\w ./#-]{0,40}?)"?\s?[:=](?:[ \t]|$)'
_LEAD = re.compile(rf"{LABEL}|([^\W\d]+)\b")


class Entry(NamedTuple):
    """A line and those that belong to it. The offsets are in the printout."""

    rows: range
    start: int
    first_line_end: int
    end: int


@dataclass(frozen=True)
class Form:
    """Entries that begin alike, and the lines that belong to none of them."""

    header: Header
    entries: Sequence[Entry]
    others: Sequence[Entry]
    # Whether each entry is a record of `Label: value` lines.
    is_labelled: bool = False


def lines_of(printout: Printout) -> list[Entry]:
    """Each line as an entry of its own. A very long one has several rows."""
    rows = printout.rows
    starts = [index for index, row in enumerate(rows) if row.boundary != MID_LINE]
    return [
        Entry(range(first, stop), rows[first].start, rows[stop - 1].end, rows[stop - 1].end)
        for first, stop in pairwise([*starts, len(rows)])
    ]


def spread(things: Sequence[T], most: int = _PROBED) -> list[T]:
    """At most `most` of `things`, in order. The golden ratio's steps fall in with no period that a file may have."""
    if len(things) <= most:
        return list(things)
    return [things[at] for at in sorted({int(step * 0.6180339887 % 1 * len(things)) for step in range(most)})]


def commonest_form(printout: Printout, lines: Sequence[Entry]) -> Form | None:
    """The form that most of `lines` have, or None if too few share one."""
    if len(lines) < FEWEST_ENTRIES:
        return None
    form = _labelled_records(printout, lines) or _log_lines(printout, lines)
    return form if form and len(form.entries) >= FEWEST_ENTRIES else None


def _first_line(printout: Printout, entry: Entry) -> str:
    return printout.text[entry.start : entry.first_line_end]


def _joined(lines: Sequence[Entry]) -> Entry:
    first, last = lines[0], lines[-1]
    return Entry(range(first.rows.start, last.rows.stop), first.start, first.first_line_end, last.end)


def _labelled_records(printout: Printout, lines: Sequence[Entry]) -> Form | None:
    """Records of several lines, each opened by the first of the labels that recur most.

    Parcel P17
    Owner: Ann Lee
    """
    texts = [_first_line(printout, line) for line in lines]
    leads = [found and (found[1] or found[2]) for found in map(_LEAD.match, texts)]
    counts = Counter(filter(None, leads))
    most = max(counts.values(), default=0)
    recurring = [lead for lead, count in counts.items() if count >= USUAL * most]
    labelled = share(re.compile(LABEL).match, spread([text for text in texts if any(map(str.isalnum, text))]))
    if len(recurring) < 2 or most > _OPENER_SHARE * len(lines) or labelled < 1 - _OPENER_SHARE:
        return None
    starts = [index for index, lead in enumerate(leads) if lead == recurring[0]]
    entries, others = [], list(lines[: starts[0]])
    for first, stop in pairwise([*starts, len(lines)]):
        own = [lead for lead in leads[first:stop] if lead in recurring]
        # A label that comes twice means that an opening line is missing, or that these are no records.
        if len(set(own)) < len(own) or lines[stop - 1].rows.stop - lines[first].rows.start > 2 * len(counts) + 2:
            others += lines[first:stop]
        else:
            entries.append(_joined(lines[first:stop]))
    if len(others) > (1 - USUAL) * len(lines):
        return None
    openers = [_first_line(printout, entry) for entry in spread(entries)]
    return Form(Header(()) if re.match(LABEL, openers[0]) else learn_header(openers), entries, others, True)


def _log_lines(printout: Printout, lines: Sequence[Entry]) -> Form | None:
    """The lines with the commonest header, each with its continuation."""
    margin = min(printout.rows[line.rows.start].left for line in lines)
    indented = [printout.rows[line.rows.start].left > margin + _INDENT for line in lines]
    probe = [_first_line(printout, line) for line in spread([e for e, i in zip(lines, indented, strict=True) if not i])]
    # Where forms are mixed, all lines together show less of a header than those that begin in the commonest way.
    pools = [probe, *(_alike(probe, words) for words in _OUTLINED_WORDS)]
    pools = [pool for pool in pools if len(pool) >= _SMALLEST_POOL * len(probe)]
    headers = [header for header in map(learn_header, pools) if header.is_distinctive]
    if not headers:
        return None
    header = max(headers, key=lambda header: header.landmarks)
    starts = [index for index, line in enumerate(lines) if header.opens(_first_line(printout, line))]
    entries, others = [], list(lines[: min(starts, default=len(lines))])
    for first, stop in pairwise([*starts, len(lines)]):
        end = max(_continued(printout, lines, indented, range(first + 1, stop)), default=first) + 1
        entries.append(_joined(lines[first:end]))
        others += lines[end:stop]
    return Form(header, entries, others)


def _alike(lines: Sequence[str], words: int) -> list[str]:
    """The most lines whose first `words` differ only in their letters and digits."""
    groups = defaultdict(list)
    for line in lines:
        start = " ".join(line.split(maxsplit=words)[:words])
        groups[re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", start))].append(line)
    return max(groups.values(), key=len)


def _continued(printout: Printout, lines: Sequence[Entry], indented: Sequence[bool], below: range) -> Iterator[int]:
    """Those of the lines `below` an entry that continue it: indented ones, and words beside such a line.

    java.io.IOException: Broken pipe
        at sun.nio.ch.IOUtil.write(IOUtil.java:65)
    """
    for index in below:
        is_beside = any(indented[near] for near in (index - 1, index + 1) if near in below)
        is_adjacent = lines[index - 1].rows.stop == lines[index].rows.start
        if not (is_adjacent and (indented[index] or (is_beside and printout.text[lines[index].start].isalpha()))):
            return
        yield index
