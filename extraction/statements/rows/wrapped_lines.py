"""Gives each line between two amounts to the row that it belongs to."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from extraction.reading.spans import SPACE
from extraction.statements.kinds import DATES
from extraction.statements.line import EXACTLY, FLUSH, OVERLAP, Line
from extraction.statements.rows.row import Row, date_on
from extraction.statements.tables.column_roles import Layout
from extraction.statements.vocabulary import HEADINGS, LABELS, WORDS, holds_code, is_word, tokens
from extraction.values.dates import is_weekday

# In line heights: the most blank space between two lines of one row.
_ROW_GAP = 1.1
# The most blank space above a note under a row, and between the lines of a narration that goes on overleaf.
_NOTE_GAP, _OVERLEAF_GAP = 0.6, 3
_OVERLEAF_LINES, _MAX_LAST_LINES = 30, 3
# Gaps that differ by less than this are the same.
_SAME_GAP = 0.1
# One row whose text begins above its amount outweighs this many whose text does not, which short rows cannot show.
_SPACING_VOTES = 4
# Rows end on their amounts only if more than this share of them have text above.
_MOSTLY_NARRATED = 0.7
# Narration begins within this of where the row's own does. A date's column may be wider than its dates by this.
_INDENT, _DATE_MARGIN = 2, 0.55
# What stands among the dates and is no title or footer: a short code, or a few words that open with a digit.
_MAX_CODE_LETTERS, _MAX_NUMBERED_WORDS, _MAX_TIME_WORDS = 3, 2, 3
_MAX_FOOT_WORDS = 6
# With this many dates for each amount, most rows have a second date under their first.
_TWO_DATES = 1.5


class Between(NamedTuple):
    """The lines between two amounts. A row is None where a table begins or ends."""

    above: Row | None
    lines: list[Line]
    below: Row | None


def with_wrapped_lines(stretches: Sequence[Between]) -> list[Between]:
    """The stretches, each row in them with the lines above and below its amount that are its own."""
    opened = dict(_leading_lines(stretches))
    rows = {row: replace(row, lines=(*lead, row.line)) if lead else row for row, (_, lead) in opened.items()}
    left = [Between(a, lines[: opened[b][0]], rows[b]) if b else Between(a, lines, b) for a, lines, b in stretches]
    paired = _dated_twice(stretches)
    for (above, between, below), following in zip(left, [*left[1:], None], strict=True):
        if above:
            row = rows[above]
            lines = between if row.layout in paired else _before_next_record(row, between)
            trailing = _trailing(row, lines, below) if lines else []
            if not below or below.line.page > row.line.page:
                trailing += _overleaf(row, Between(row, lines, below), following)
            if trailing:
                rows[above] = replace(row, lines=(*row.lines, *trailing))
    return [Between(above and rows[above], lines, below and rows[below]) for above, lines, below in stretches]


def _dated_twice(stretches: Sequence[Between]) -> set[Layout]:
    """The layouts with several rows, each of which has a line with a second date under it."""
    votes: dict[Layout, list[bool]] = defaultdict(list)
    for above, lines, _ in stretches:
        if above:
            votes[above.layout].append(bool(lines and date_on(lines[0], above.layout)))
    return {layout for layout, found in votes.items() if len(found) > 1 and all(found)}


def _before_next_record(row: Row, lines: list[Line]) -> list[Line]:
    """The lines under `row`, up to a spreadsheet's next dated row: that is a record of its own, even with no amount."""
    if not row.line.in_sheet or not date_on(row.line, row.layout):
        return lines
    return list(takewhile(lambda line: not date_on(line, row.layout), lines))


def _leading_lines(stretches: Sequence[Between]) -> Iterator[tuple[Row, tuple[int, list[Line]]]]:
    """For each row, how many of the lines above it come before it begins, and those of the rest that are its own."""
    # A row's amount stands on its first line unless the table shows otherwise, by its dates or by its spacing.
    dated_first: Counter[Layout] = Counter()
    spaced_first: Counter[Layout] = Counter()
    for above, lines, below in stretches:
        if below and lines:
            opens = any(date_on(line, below.layout) and len(line.cells) > 1 for line in lines)
            trails = above is not None and above.line.gap_to(lines[0]) <= _ROW_GAP
            dated_first[below.layout] += -trails if date_on(below.line, below.layout) else opens
            if above and above.line.page == below.line.page:
                spaced_first[below.layout] += (
                    _SPACING_VOTES if _cut_by_spacing(above, lines, below) < len(lines) else -1
                )
    straddled = {
        row.layout for above, lines, row in stretches if row and lines and not above and _straddles(lines[-1], row)
    }
    hanging = _narrated_above(stretches)
    for above, lines, below in stretches:
        if below and not lines:
            yield below, (0, [])
        elif below:
            layout = below.layout
            cut = _cut(above, lines, below, amounts_last=dated_first[layout] > 0, spaced=spaced_first[layout] > 0)
            if cut == len(lines) and layout in straddled and _straddles(lines[-1], below):
                cut -= 1
            if cut == len(lines) and layout in hanging:
                cut -= len(_run_up(lines, below, _ROW_GAP))
            yield below, (cut, _leading(below, lines[cut:]))


def _narrated_above(stretches: Sequence[Between]) -> set[Layout]:
    """The layouts whose rows end on their amounts: narration comes before a table's first, and none after its last."""
    votes: dict[Layout, list[bool]] = defaultdict(list)
    opened, trailed = set(), set()
    for above, lines, below in stretches:
        if below and above:
            votes[below.layout].append(bool(lines))
        elif below and lines and _is_flush(lines[-1], below) and lines[-1].gap_to(below.line) <= _ROW_GAP:
            opened.add(below.layout)
        elif above and _trailing(above, lines, None):
            trailed.add(above.layout)
    return {layout for layout in opened - trailed if sum(votes[layout]) > _MOSTLY_NARRATED * len(votes[layout])}


def _is_flush(line: Line, row: Row) -> bool:
    """Whether `line` is wording that begins about where the row's own does."""
    flush = any(abs(cell.left - line.left) < _INDENT * line.height for cell in row.line.texts)
    return flush and not line.dates and not line.amounts


def _straddles(line: Line, row: Row) -> bool:
    """Whether `row` has no wording beside its amount, and `line` could be the start of it."""
    return not row.line.texts and not line.dates and line.gap_to(row.line) <= _ROW_GAP and _is_narration(line, row)


def with_notes(rows: Sequence[Row], kept: Container[Row]) -> dict[Row, Row]:
    """Each kept row, and its copy with the undated lines under it that proved to be no rows.

    2 Mar   Grocer   €20.00
            Abroad   $23.40
    """
    noted: dict[Row, Row] = {}
    owner: Row | None = None
    for row in rows:
        if row in kept:
            noted[row] = owner = row
        elif owner and row.line is owner.line:
            noted[owner] = replace(owner, lines=tuple(dict.fromkeys((*owner.lines, *row.lines))))
        elif owner and row.borrowed_date and not row.doubtful:
            whole = noted[owner]
            if whole.lines[-1].gap_to(row.lines[0]) < _NOTE_GAP:
                noted[owner] = replace(whole, lines=(*whole.lines, *_trailing(whole, row.lines, None)))
    return noted


def _cut(above: Row | None, lines: Sequence[Line], below: Row, *, amounts_last: bool, spaced: bool) -> int:
    """How many of `lines` come before the row `below` begins."""
    by_spacing = _cut_by_spacing(above, lines, below)
    if not date_on(below.line, below.layout):
        dated = [at for at, line in enumerate(lines) if date_on(line, below.layout)]
        if dated and below.layout.dates_follow:
            return by_spacing if spaced else len(lines)
        if dated and len(lines[dated[-1]].cells) > 1:
            return min(dated[-1], by_spacing) if spaced else dated[-1]
        if dated and dated[-1] and lines[dated[-1] - 1].overlaps(lines[dated[-1]]):
            return dated[-1] - 1
        if dated:
            centred = lines[-1].overlaps(below.line)
            return by_spacing if centred else max(dated[-1] + 1, by_spacing if spaced else 0)
        if amounts_last:
            return by_spacing if by_spacing < len(lines) else 0
    return by_spacing if spaced or lines[-1].overlaps(below.line) else len(lines)


def _cut_by_spacing(above: Row | None, lines: Sequence[Line], below: Row) -> int:
    """How many of `lines` come before `below`, going by gaps: its own text lies closer to it than to the row before."""
    gaps = [upper.gap_to(lower) for upper, lower in pairwise([*lines, below.line])]
    gaps.insert(0, above.line.gap_to(lines[0]) if above else float("inf"))
    near = gaps[-1]
    # Lines centred about an amount may lie only half a line from it, and a whole line from each other.
    within = (2 * near + 1 if near < -OVERLAP else near) + _SAME_GAP
    cut = len(lines)
    while cut and gaps[cut] <= min(within, _ROW_GAP):
        cut -= 1
    return cut if gaps[cut] > near + _SAME_GAP else len(lines)


def _is_narration(line: Line, row: Row) -> bool:
    """Whether `line` keeps out of the column of dates, as a footer or a title does not."""
    shift = row.layout.shifts.get(line.page, 0)
    first = line.cells[0]
    numbered = first.text[0].isdigit() and len(first.words) <= _MAX_NUMBERED_WORDS
    if not row.layout.dates or first.date or first.number or len(first.text) <= _MAX_CODE_LETTERS or numbered:
        return True
    if line.overlaps(row.line) and not row.line.texts and not line.dates:
        # The amount is centred beside a narration that has its date below it.
        return True
    if len(line.cells) > 1 and is_weekday(first.text):
        return True
    column, margin = row.layout.dates[0], _DATE_MARGIN * line.height
    headed = next(
        (h.left for h in row.layout.headings if h.role == "description"), column.right + EXACTLY * line.height
    )
    own = min((cell.left for cell in row.line.texts), default=headed)
    if (
        len(line.cells) > 1
        and column.left < first.right - shift < column.right + margin
        and len(first.words) <= _MAX_TIME_WORDS
    ):
        # A time, a code or a value date under the date, beside more narration.
        return any(map(str.isdigit, first.text)) or _opens_with_second_date(line)
    return (
        first.left - shift > (column.left + column.right) / 2
        or own - row.layout.shifts.get(row.line.page, 0) < column.right - margin
    )


def _opens_with_second_date(line: Line) -> bool:
    """Whether `line` begins with a date after its own label, as in "Value date: 3 Mar"."""
    label, date = line.cells[:2]
    return bool(date.date) and (HEADINGS.whole(label.text) in DATES or is_word("value_date", label.text))


def _trailing(row: Row, lines: Sequence[Line], below: Row | None) -> list[Line]:
    """Those of `lines` that go on with the narration of `row` on its page."""
    kept: list[Line] = []
    is_last = not below or below.line.page != row.line.page
    for line in lines:
        apart = (kept[-1] if kept else row.line).gap_to(line) > _ROW_GAP
        if apart or not _is_narration(line, row) or _dates_next(line, row, below) or _ends_rows(line):
            break
        if is_last and not _is_under_text(line, row):
            break
        kept.append(line)
    return kept


def _overleaf(row: Row, stretch: Between, following: Between | None) -> list[Line]:
    """The lines at the head of the next page that end the narration of `row`, the last on its own."""
    page = row.line.page + 1
    # Headings that are printed again may have begun another stretch.
    if not stretch.below and following and (first := following.below) and first.line.page == page:
        resumes = first.layout is row.layout and first.table.section.kind == row.table.section.kind
        stretch = following if resumes else stretch
    _, lines, below = stretch
    if below:
        head = [line for line in lines if line in below.table.lines[:_OVERLEAF_LINES]]
        head = _run_up([line for line in head if not date_on(line, below.layout)], below, _OVERLEAF_GAP)
        return [line for line in head if _is_aligned(line, below) and not _ends_rows(line)]
    # Only the closing balance may be left. The narration is then all else that the table has there.
    head = [line for line in lines if line.page > row.line.page]
    own = (line.page == page and line.left > row.layout.dates[0].right and _is_aligned(line, row) for line in head)
    return head if len(head) <= _MAX_LAST_LINES and all(own) and not any(map(_ends_rows, head)) else []


def _is_aligned(line: Line, row: Row) -> bool:
    """Whether `line` begins where some of the text of `row` does, or a space further in."""
    lefts = (cell.left for own in row.lines for cell in own.cells if not cell.date and not cell.money)
    return any(-FLUSH * line.height < line.left - left < SPACE * line.height for left in lefts)


def _is_under_text(line: Line, row: Row) -> bool:
    """Whether `line` is no remark on the table, which would stand among the amounts and not under the row's text."""
    first, texts = line.cells[0], [cell for own in row.lines for cell in own.texts]
    layout, shift = row.layout, row.layout.shifts.get(line.page, 0)
    among_amounts = first.right - shift > layout.movements[0].left and round(first.left - shift) not in layout.reaches
    return not among_amounts or not first.is_text or any(first.overlap(cell.left, cell.right) > 0 for cell in texts)


def _ends_rows(line: Line) -> bool:
    """Whether `line` is the label of a total or the title of what follows, though it stands where narration does."""
    words = tokens(line.text)
    totalled = any(
        not m.start and m.meaning in ("debits", "credits") and is_word("total", words[0]) for m in LABELS.matches(words)
    )
    titled = any(not m.start and (m.size > 1 or m.end == len(words)) for m in WORDS["title"].matches(words))
    return totalled or (titled and not holds_code(line.cells[0].text)) or is_page_foot(words)


def is_page_foot(words: Sequence[str]) -> bool:
    """Whether the words are those of "Page 2 of 3" or "Continued on next page"."""
    if not 1 < len(words) <= _MAX_FOOT_WORDS or not (is_word("page", words[0]) or WORDS["continued"].matches(words)):
        return False
    return all(any(is_word(kind, word) for kind in ("page", "continued", "filler")) for word in words)


def _dates_next(line: Line, row: Row, below: Row | None) -> bool:
    """Whether `line` bears the date of what comes after `row`, rather than its own or its value date."""
    if not date_on(line, row.layout) or row.layout.dates_follow:
        return False
    if not date_on(row.line, row.layout) or (below and not date_on(below.line, below.layout)):
        return True
    # Where few rows have a second date under their first, this is a dated notice.
    return len(row.layout.dates[0].cells) < _TWO_DATES * sum(len(column.cells) for column in row.layout.movements)


def _run_up(lines: Sequence[Line], row: Row, gap: float) -> list[Line]:
    """The last of `lines` that are narration, and lead to `row` with no break wider than `gap`."""
    kept: list[Line] = []
    for line in reversed(lines):
        if line.gap_to(kept[0] if kept else row.lines[0]) > gap or not _is_narration(line, row):
            break
        kept.insert(0, line)
    return kept


def _leading(row: Row, lines: Sequence[Line]) -> list[Line]:
    """Those of `lines` that begin `row`, above its amount."""
    if date_on(row.line, row.layout):
        return [line for line in _run_up(lines, row, _ROW_GAP) if not date_on(line, row.layout)]
    kept = _run_up(lines, row, _ROW_GAP)
    # The row may have begun, with its date, at the foot of the page before.
    begun = lines and date_on(lines[0], row.layout) and lines[0] not in kept
    return [lines[0], *kept] if begun else kept
