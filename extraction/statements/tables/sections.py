"""Cuts a document's lines into tables: runs of lines on one page, under one header and one section title."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from extraction.hints import Hints, SectionRole
from extraction.statements.headings import Header, Heading, find_headers
from extraction.statements.hints import phrase
from extraction.statements.kinds import (
    DATES,
    SectionKind,
)
from extraction.statements.line import EXACTLY, Line
from extraction.statements.tables.labelled_figures import Figure
from extraction.statements.vocabulary import LABELS, SECTIONS, is_word, tokens

# How many lines a repeated letterhead may take, and how many may lie between a title and its header.
_LETTERHEAD_LINES, _LINES_TO_HEADER = 40, 3
# A title has few cells and words, and the vocabulary knows at least one in this many of them.
_MAX_TITLE_CELLS, _MAX_TITLE_WORDS, _WORDS_PER_KNOWN = 3, 9, 3
# Where a title's words have several meanings, the first of these holds.
_PRECEDENCE: tuple[SectionKind, ...] = ("daily", "ignored", "debit", "credit", "payments", "plain")
_HINTED: dict[SectionRole, SectionKind] = {
    "debit": "debit",
    "credit": "credit",
    "take": "plain",
    "leave": "ignored",
    "daily_balances": "daily",
}


@dataclass(frozen=True, slots=True)
class Section:
    """The tables under one title, which may run over pages."""

    number: int
    kind: SectionKind | None = None
    # Whether the kind is a hint's.
    hinted: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """A run of lines on one page, under one header and one title. Every line but a header's or a title is in one."""

    # Empty where none are printed, or none that the vocabulary knows.
    headings: tuple[Heading, ...]
    section: Section
    # Whether the headings stand right above it, rather than on an earlier page or above an earlier section.
    headed: bool
    lines: list[Line] = field(default_factory=list)


def find_tables(lines: Sequence[Line], figures: Mapping[int, Sequence[Figure]], hints: Hints) -> list[Table]:
    """The tables in reading order. A new one begins at each header, title and page."""
    headers = {header.first: header for header in find_headers(lines, hints.columns)}
    titles = {phrase(hint.text): _HINTED[hint.role] for hint in hints.sections}
    tables = [Table((), Section(0), headed=False)]
    margin: float | None = None
    # A title holds for the first header after it, and for that header's repeats on later pages.
    fresh_title = ended = False
    letterhead = {_imprint(line) for line in lines[: min(headers, default=0)]}
    at, indent = 0, 0.0
    while at < len(lines):
        line, table = lines[at], tables[-1]
        if line.indent != indent:
            tables.append(table := _beside(table, line.indent - indent))
            fresh_title, margin, indent = line.indent > indent and not ended, None, line.indent
        if header := headers.get(at):
            tables.append(_under(header, table, fresh_title=fresh_title, ended=ended))
            fresh_title = ended = False
            margin = header.headings[0].left if header.headings[0].role in DATES else None
            at = header.last + 1
            continue
        if at and line.page != lines[at - 1].page:
            # A notice at the foot of a page must not hide the rows overleaf.
            section = next(earlier.section for earlier in reversed(tables) if earlier.section.kind != "ignored")
            repeated = _letterhead(lines[at : at + _LETTERHEAD_LINES], letterhead, headers)
            tables.append(Table((), section, headed=False, lines=repeated))
            tables.append(table := Table(table.headings, section, headed=False))
            if repeated:
                at += len(repeated)
                continue
        above_header = any(
            at + step in headers and lines[at + step].page == line.page for step in range(1, _LINES_TO_HEADER + 1)
        )
        if above_header and _is_counted_title(line):
            table.lines.append(line)
            line = line.part(line.cells[:1])
        hinted = titles.get(phrase(line.cells[0].text)) if titles and line.cells[0].is_text else None
        heads = above_header or _heads_rows(line, lines[at + 1 : at + 2])
        # A narration of two lines may be centred on its amount.
        centred = any(line.overlaps(below) and below.amounts and below.dates for below in lines[at + 1 : at + 2])
        if kind := (not line.amounts and hinted) or (None if centred else _title(line, margin, above_header=heads)):
            same = kind == table.section.kind and not ended and not hinted
            section = table.section if same else Section(len(tables), kind, bool(hinted))
            tables.append(Table(table.headings, section, headed=table.headed and not table.lines))
            fresh_title, ended = above_header, False
        elif side := _days_total(line, figures.get(line.index, ()), table):
            tables.append(Table(table.headings, Section(len(tables), side), headed=True, lines=[line]))
        else:
            table.lines.append(line)
            if line.index in figures:
                ended = ended or any(figure.kind in ("total", "closing") for figure in figures[line.index])
            elif line.amounts and line.dates:
                fresh_title = ended = False
                margin = line.left if line.cells[0].date else None
        at += 1
    return [table for table in tables if table.lines]


def _imprint(line: Line) -> tuple[str, int]:
    return line.text, round(line.top)


def _letterhead(lines: Sequence[Line], printed: Container[tuple[str, int]], headers: Container[int]) -> list[Line]:
    """The opening lines of a page without headings, as far as they repeat what is `printed` above the first header."""
    end = 0
    for at, line in enumerate(lines):
        if line.index in headers:
            return []
        if line.page != lines[0].page or (any(cell.date for cell in line.cells[:2]) and line.amounts):
            break
        end = at + 1 if _imprint(line) in printed else end
    return list(lines[:end])


def _heads_rows(line: Line, below: Sequence[Line]) -> bool:
    """Whether `line` is a title and no more, right above the date of a row."""
    words = tokens(line.text) if len(line.cells) == 1 else ()
    known = sum(match.size for match in SECTIONS.matches(words) if match.meaning in ("debit", "credit", "payments"))
    titled = known > 0 and _WORDS_PER_KNOWN * known >= len(words)
    return titled and any(
        row.cells[0].date and row.amounts and line.left <= row.left + EXACTLY * row.height for row in below
    )


def _is_counted_title(line: Line) -> bool:
    """Whether `line` is a title with its own total, as in "Deposits   3 items totalling 80.00"."""
    words = tokens(line.cells[0].text)
    titled = words and len(SECTIONS.known(words)) == len(words)
    counted = len(line.cells) > 2 and "total" in LABELS.meanings(line.cells[-2].text)
    return bool(titled and counted and line.cells[-1].money)


def _days_total(line: Line, figures: Sequence[Figure], before: Table) -> SectionKind | None:
    """The direction of the rows that a day's total heads, as "2 Mar  Total money out  20.00" does."""
    # The day's other total stands as far in as the label of the first.
    first = before.lines[0].cells if figures and before.section.kind and before.lines else ()
    second = len(first) > 2 and first[0].date and abs(first[1].left - line.left) < EXACTLY * line.height
    second = second and bool({"debits", "credits"} & {*LABELS.meanings(first[1].text)})
    kind = figures[0].kind if len(figures) == 1 and (line.cells[0].date or second) else None
    return "debit" if kind == "debits" else "credit" if kind == "credits" else None


def _under(header: Header, before: Table, *, fresh_title: bool, ended: bool) -> Table:
    """The empty table that `header` opens: in the section before if it continues that, and otherwise in a new one."""
    repeated = [heading.text for heading in header.headings] == [heading.text for heading in before.headings]
    overleaf = not before.headed and not any(line.amounts and line.dates for line in before.lines)
    titles = (SECTIONS.whole(heading.text) for heading in header.headings if heading.role == "description")
    if kind := next((kind for kind in titles if kind in ("debit", "credit", "payments")), None):
        same = kind == before.section.kind and not ended
        return Table(header.headings, before.section if same else Section(-header.first - 1, kind), headed=True)
    if fresh_title or (repeated and overleaf and not ended and before.section.kind != "ignored"):
        return Table(header.headings, before.section, headed=True)
    return Table(header.headings, Section(-header.first - 1), headed=True)


def _title(line: Line, margin: float | None, *, above_header: bool) -> SectionKind | None:
    """The kind of section that `line` opens, if it is a title."""
    first = line.cells[0]
    # A title may go on to give its period.
    if (
        first.date
        or first.number
        or sum(not cell.date and not cell.joined_left for cell in line.cells) > _MAX_TITLE_CELLS
        or len(first.words) > _MAX_TITLE_WORDS
    ):
        return None
    words = tokens(first.text)
    matches = SECTIONS.matches(words)
    if not matches or line.amounts or first.text.endswith(".") or is_word("total", words[0]):
        return None
    outdented = margin is None or first.left <= margin + line.height
    known = sum(match.size for match in matches)
    if not (above_header and outdented):
        # Among the rows, it could as well be a line of narration.
        qualifiers = sum(is_word("qualifier", word) for word in words) if len(line.cells) == 1 else 0
        sure = known + qualifiers >= len(words) > 1 or (
            margin is not None and outdented and _WORDS_PER_KNOWN * known >= len(words)
        )
        if not sure and not (above_header and known == len(words)):
            return None
    kinds = {match.meaning for match in matches}
    if "ignored" in kinds and _WORDS_PER_KNOWN * known < len(words):
        return None
    if {"debit", "credit"} <= kinds:
        return "plain"
    return next(kind for kind in _PRECEDENCE if kind in kinds)


def _beside(table: Table, distance: float) -> Table:
    """The empty table that continues `table` so many points to its right."""
    headings = (replace(each, left=each.left + distance, right=each.right + distance) for each in table.headings)
    return Table(tuple(headings), table.section, headed=False)
