"""Rows whose cells are parted by a character: CSV with any separator, and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import mode

from extraction.errors import ExtractionError
from extraction.reading.sheets.grid import CellBudget, Grid, GridRow, filled
from extraction.reading.sheets.notation import bare_date
from extraction.values.dates import PrintedDate, parse_date
from extraction.values.numbers import parse_number

# The separator is chosen on so many characters and records, among the most frequent signs.
_SAMPLE, _SAMPLE_RECORDS, _CANDIDATES = 2**16, 300, 6
# Not the signs within dates and numbers, nor those that draw boxes.
_SEPARATOR = re.compile(r"""[^\w \r\n\f\x00\xa0./+\-"'()\u2500-\u257f]""")
# Excel takes the separator from such a first line, and does not show it.
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;]*(?:\r\n?|\n)', re.IGNORECASE)
# Tables that are typed as text use these as well, to line up their columns.
_ALIGNING = "\t|"
_TIME = re.compile(r",?[ T]+[0-9]{1,2}:[0-9]{2}.*")
# Written so that Excel keeps it as text: ="0042".
_GUARDED = re.compile(r'="([^"]*)"')
_DIGIT, _END_OF_NUMBER = re.compile(r"\d"), re.compile(r"[0-9]{2}|[0-9]{3}\.[0-9]{2}")
_LONGEST_VALUE = 40


def read_delimited(text: str) -> Grid | None:
    """The text's cells, or None unless some separator parts it into rows that have a date and a number."""
    declared = _DECLARED.match(text)
    start = declared.end() if declared else 0
    separator = declared[1] if declared else _separator(text[:_SAMPLE])
    if not separator:
        return None
    widths: Counter[int] = Counter()

    def rows() -> Iterator[GridRow]:
        for number, (record, span) in enumerate(_records(text, separator, start), 1):
            cells = filled(record)
            widths[len(record)] += len(cells) > 1
            yield GridRow(number, cells, span)

    found = list(CellBudget().within(rows()))
    width = max(widths, key=widths.__getitem__, default=0)
    return Grid(None, found, next(_doubts(found, separator, width), None))


def _records(text: str, separator: str, start: int = 0) -> Iterator[tuple[list[str], tuple[int, int]]]:
    """Each record, with the offsets of its start and end."""
    source = io.StringIO(text, newline="")
    try:
        # Excel quotes each row whole when it saves a file that it opened with another separator.
        is_wrapped = all(len(each) < 2 for each in islice(csv.reader(source, delimiter=separator), _SAMPLE_RECORDS))
    except csv.Error:
        is_wrapped = False
    source.seek(start)
    try:
        for record in csv.reader(source, delimiter=separator, skipinitialspace=True):
            if is_wrapped and len(record) == 1 and len(record[0].splitlines()) == 1:
                record = next(csv.reader(record, delimiter=separator, skipinitialspace=True))
            cells = [_GUARDED.sub(r"\1", cell) if cell.startswith("=") else cell for cell in record]
            yield cells, (start, start := source.tell())
    except csv.Error:
        line = text.count("\n", 0, start) + 1
        message = f"A cell that starts on line {line} has over {csv.field_size_limit():,} characters."
        raise ExtractionError("unreadable_document", f"{message} Is its closing quote missing?") from None


def _separator(sample: str) -> str | None:
    signs = [sign for sign, _ in Counter(_SEPARATOR.findall(sample)).most_common(_CANDIDATES)]
    scores = {sign: _score(sample, sign) for sign in signs}
    return max((sign for sign in signs if scores[sign][0]), key=scores.__getitem__, default=None)


def _score(sample: str, separator: str) -> tuple[int, bool, int]:
    """How many records have a date and a number as whole cells, whether headings match them, and their width."""
    records = [record for record, _ in islice(_records(sample, separator), _SAMPLE_RECORDS) if "".join(record).strip()]
    dated = [at for at, record in enumerate(records) if is_transaction(record)]
    if not dated:
        return 0, False, 0
    widths = [len(records[at]) for at in dated]
    width = mode(widths)
    wordings = [record for record in records[: dated[0]] if len(filled(record)) > 1 and _is_wording(record)]
    headed = any(abs(len(record) - width) <= (separator != "\t") for record in wordings)
    if separator in _ALIGNING:
        is_boxed = separator == "|" and not any((records[at][0] + records[at][-1]).strip() for at in dated)
        # Some programs leave out the empty cells at the end of a row.
        longest = max(max(filled(records[at])) for at in dated) + 1
        has_short_rows = any(all(record) and len(record) == longest for record in wordings[-1:])
        is_boxed = is_boxed and not any(record[-1].strip() for record in wordings)
        fits = not is_boxed and (has_short_rows or (len(set(widths)) == 1 and (headed or not wordings)))
    else:
        # "Jan 3, 2024  Grocer  1,234.56" is a printed line.
        fits = headed or any(date.has_year for at in dated for cell in records[at] if (date := _date(cell)))
    return len(dated) * fits, headed, width


def is_transaction(record: Sequence[str]) -> bool:
    """Whether one cell is a date and another a number. 12.03 may be either."""
    dates = {at for at, cell in enumerate(record) if _date(cell) or bare_date(cell)}
    numbers = {at for at, cell in enumerate(record) if len(cell) < _LONGEST_VALUE and parse_number(cell.strip())}
    return bool(dates and numbers) and len(dates | numbers) > 1


def _is_wording(record: Sequence[str]) -> bool:
    return not any(_date(cell) or parse_number(cell.strip()[:_LONGEST_VALUE]) for cell in record)


def _date(cell: str) -> PrintedDate | None:
    return parse_date(_TIME.sub("", cell.strip().lstrip("'"))) if len(cell) < _LONGEST_VALUE else None


def _doubts(rows: Sequence[GridRow], separator: str, width: int) -> Iterator[str]:
    """The signs that quotes are missing, so that a cell was cut in two or has swallowed the rows after it."""
    headed = width
    for row in rows:
        texts = [str(cell) for cell in row.cells.values()]
        if len(texts) > 2 and not any(map(_DIGIT.search, texts)):
            headed = max(row.cells) + 1
        is_cut = separator == "," and max(row.cells) >= headed and _END_OF_NUMBER.fullmatch(texts[-1])
        if (is_cut or max(row.cells) >= width > 1) and is_transaction(texts):
            yield f"Row {row.number} has more cells than the others. A cell with {separator!r} in it needs quotes."
        lines = (line for text in texts if "\n" in text or "\r" in text for line in text.splitlines()[1:])
        if any(line.count(separator) >= width - 2 and is_transaction(line.split(separator)) for line in lines):
            yield f"A cell of row {row.number} holds further rows. Its closing quote is missing."
