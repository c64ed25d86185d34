"""Tables whose cells are parted by a character: CSV, tab-separated text, Markdown and boxes drawn in text."""

import re
from collections.abc import Iterator, Sequence

from extraction.schemas.find.tables.table import ItemTable, TableColumn, text_at
from extraction.schemas.text.billing import label_of
from extraction.schemas.text.printout import Place, Printout

_BARS = "|│"
_CELLS = {
    **{bar: re.compile(rf"(?P<bare>(?:\\.|[^{bar}\n])*)") for bar in _BARS},
    **{mark: re.compile(rf'[ \t]*"(?P<quoted>(?:[^"]|"")*)"(?=[{mark}\n])|(?P<bare>[^{mark}\n]*)') for mark in ";,"},
}
_TRIMMED = re.compile(r"\s*(?:\*\*(?P<bold>.+)\*\*|(?P<plain>.*\S))", re.DOTALL)
_RULE = re.compile(r"[-=+:|\s\u2500-\u257f]+\n")
_HEADING = re.compile(r"(?=.*[^\W\d]|[#%]$)(?!.*\d[-:.,/]\d|.*=).{1,60}")
# A table goes on after so many lines in a row that do not fit it.
_MOST_MISFITS = 2

Record = list[Place]


def delimited_tables(printout: Printout) -> Iterator[tuple[ItemTable, int, int]]:
    """Each table that starts with a line of headings, and the offsets at which it starts and ends."""
    text, at, above = printout.text, 0, ""
    while at < len(text):
        end = text.index("\n", at) + 1
        line = text[at:end]
        tables = (_table(printout, at, mark, above) for mark in (*_CELLS, "\t") if mark in line)
        if found := next(filter(None, tables), None):
            yield found[0], at, found[1]
        at, above = (found[1], "") if found else (end, above if _RULE.fullmatch(line) else line.strip())


def _table(printout: Printout, start: int, mark: str, title: str) -> tuple[ItemTable, int] | None:
    """The table whose headings are the line at `start`, and its end."""
    text = printout.text
    first, at = _record(printout, start, mark)
    headings = [text_at(printout, cell) for cell in first]
    is_prose = mark in ",;" and text.count(f"{mark} ", start, at) and max(len(each.split()) for each in headings) > 2
    if is_prose or not _are_headings(headings):
        return None
    records: dict[int, Record] = {}
    misfits: list[int] = []
    unread: list[int] = []
    end = at
    while at < len(text) and len(misfits) <= _MOST_MISFITS:
        if rule := _RULE.fullmatch(text, at, text.index("\n", at) + 1):
            at = rule.end()
            continue
        record, following = _record(printout, at, mark)
        fits = len(record) == len(first)
        is_apart = bool(records) and printout.rows[printout.row_at(at)].starts_paragraph
        if is_apart and (not fits or _are_headings([text_at(printout, cell) for cell in record])):
            break
        if not fits:
            misfits.append(at)
        elif any(record) and text[at:following] != text[start : start + following - at]:
            records[at], end = record, following
            unread += misfits
            misfits = []
        at = following
    unread += [at for at in misfits if mark in text[at : text.index("\n", at)]]
    if len(records) <= len(unread):
        return None
    left_out = [at for at, record in records.items() if _is_summary(printout, record, records[next(iter(records))])]
    for at in left_out:
        del records[at]
    columns = [TableColumn(name, cells) for name, *cells in zip(headings, *records.values(), strict=True)]
    filled = [column for column in columns if column.heading or any(column.cells)]
    return ItemTable(title, filled, list(records), left_out, unread, " ".join(headings)), end


def _are_headings(cells: Sequence[str]) -> bool:
    named = list(filter(None, cells))
    return len(named) >= max(2, len(cells) - 2) and all(map(_HEADING.fullmatch, named))


def _is_summary(printout: Printout, record: Record, first: Record) -> bool:
    """Whether the record is a total or the like: it has such a label, and fewer cells than the first or only two."""
    filled = list(filter(None, record))
    if record is first or len(filled) >= max(3, sum(map(bool, first))):
        return False
    label = label_of(text_at(printout, filled[0]))
    return bool(label and label.is_whole and (label.kind == "total" or len(filled) < sum(map(bool, first))))


def _record(printout: Printout, start: int, mark: str) -> tuple[Record, int]:
    """The cells of the record at `start`, and where the next begins. A cell in quotes may span lines."""
    if mark == "\t":
        return _tabbed_record(printout, start)
    text, at = printout.text, start
    record: Record = []
    while True:
        found = _CELLS[mark].match(text, at)
        assert found and found.lastgroup
        trimmed = _TRIMMED.match(text, *found.span(found.lastgroup))
        record.append((trimmed.span(trimmed.lastgroup or 0),) if trimmed else ())
        at = found.end() + 1
        if text[found.end()] == "\n":
            return record, at


def _tabbed_record(printout: Printout, start: int) -> tuple[Record, int]:
    """As `_record`, by the tabs of the original text: the printout has one for any gap, and none for an empty cell."""
    end, original = printout.text.index("\n", start), printout.document.text
    rows = printout.rows[printout.row_at(start) : printout.row_at(end) + 1]
    pieces = [piece for row in rows for piece in row.pieces]
    if original is None:
        return [], end + 1
    at = original.rfind("\n", 0, pieces[0].word.offset) + 1
    record: Record = [()]
    for piece in pieces:
        record += [()] * original.count("\t", at, piece.word.offset)
        record[-1] = ((record[-1][0][0] if record[-1] else piece.start, piece.end),)
        at = piece.word.offset or 0
    line_end = original.find("\n", at)
    return record + [()] * original.count("\t", at, line_end if line_end >= 0 else None), end + 1
