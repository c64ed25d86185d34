"""Tables whose cells are parted by a character: CSV, tab-separated text, Markdown and boxes drawn in text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from extraction.schemas.find.tables.summaries import Record, summaries_among
from extraction.schemas.find.tables.table import ItemTable, TableColumn, text_at
from extraction.schemas.text.printout import Printout

_BARS = "|│"
_CELLS = {
    **{bar: re.compile(rf"(?P<bare>(?:\\.|[^{bar}\n])*)") for bar in _BARS},
    **{mark: re.compile(rf'[ \t]*"(?P<quoted>(?:[^"]|"")*)"(?=[{mark}\n])|(?P<bare>[^{mark}\n]*)') for mark in ";,"},
}
_TRIMMED = re.compile(r"\s*(?:\*\*(?P<bold>.+)\*\*|(?P<plain>.*\S))", re.DOTALL)
_RULE = re.compile(r"[-=+:|\s\u2500-\u257f]+\n")
_HEADING = re.compile(r"(?=.*[^\W\d]|[#%]$)(?!.*\d[-:.,/]\d|.*=|.*\S@\S|.*://).{1,60}")
_IN_NUMBER = re.compile(r"\d,\d\d")
# A table goes on after as many lines in a row that do not fit it as it has records, within these bounds.
_FEW_MISFITS, _MOST_MISFITS = 2, 20
# The first line is compared with so many records.
_COMPARED = 5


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
    is_spaced = _is_spaced(text[start:at], mark)
    is_prose = is_spaced and max(len(each.split()) for each in headings) > 2
    if is_prose or (mark == "," and _IN_NUMBER.search(text, start, at)) or not _are_headings(printout, first):
        return None
    records: dict[int, Record] = {}
    misfits: list[int] = []
    unread: list[int] = []
    end = at
    while at < len(text) and len(misfits) <= min(max(_FEW_MISFITS, len(records)), _MOST_MISFITS):
        if len(unread) > len(records) + _FEW_MISFITS:  # Or each line of ragged text would start a search to its end.
            return None
        if rule := _RULE.fullmatch(text, at, text.index("\n", at) + 1):
            at = rule.end()
            continue
        record, following = _record(printout, at, mark)
        fits, is_alike = len(record) == len(first), _is_spaced(text[at:following], mark) == is_spaced
        if records and printout.rows[printout.row_at(at)].starts_paragraph:
            is_words = _are_headings(printout, record)
            if not fits or (
                is_words and not (is_alike and _goes_on(printout, records[next(reversed(records))], following, mark))
            ):
                break
        # Some programs leave out the empty cells at the end of a record.
        is_short = bool(records) and is_alike and not is_spaced and len(first) / 2 < len(record) < len(first)
        if not fits and not (is_short and mark not in _BARS):
            misfits.append(at)
        elif any(record) and text[at:following] != text[start : start + following - at]:
            records[at], end = record + [()] * (len(first) - len(record)), following
            unread += misfits
            misfits = []
        at = following
    marked = [at for at in misfits if mark in text[at : text.index("\n", at)]]
    if len(records) <= len(unread) + len(marked):
        return None
    unread += marked if mark in _BARS else misfits
    left_out = summaries_among(printout, records)
    for at in left_out:
        del records[at]
    columns = [TableColumn(name, cells) for name, *cells in zip(headings, *records.values(), strict=True)]
    filled = [column for column in columns if column.heading or any(column.cells)]
    is_plain = mark not in _BARS and all(_are_headings(printout, each) for each in islice(records.values(), _COMPARED))
    table = ItemTable(title, filled, list(records), left_out, unread, " ".join(headings))
    return replace(table, may_lack_headings=is_plain), end


def _is_spaced(line: str, mark: str) -> bool:
    """Whether a space follows the line's first comma or semicolon, as in a sentence."""
    return mark in ",;" and line.partition(mark)[2].startswith(" ")


def _are_headings(printout: Printout, record: Record) -> bool:
    named = [text_at(printout, cell) for cell in record if cell]
    return len(named) >= max(2, len(record) - 2) and all(map(_HEADING.fullmatch, named))


def _goes_on(printout: Printout, above: Record, below: int, mark: str) -> bool:
    """Whether a line of words after a blank line is a record: so is the one `above`, and the one at `below` if any."""
    text = printout.text
    if below == len(text) or not _are_headings(printout, above):
        return _are_headings(printout, above)
    record = _record(printout, below, mark)[0]
    is_ruled = _RULE.fullmatch(text, below, text.index("\n", below) + 1)
    return not is_ruled and (len(record) != len(above) or _are_headings(printout, record))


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
