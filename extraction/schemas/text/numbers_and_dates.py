"""The numbers, dates and times that a row prints, read by the conventions of its document."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from extraction.hints import DateOrder
from extraction.reading.document import Word
from extraction.reading.spans import Span, find_spans
from extraction.schemas.text.conversions.currencies import codes_in
from extraction.schemas.text.conversions.number_words import languages_of, worded_numbers
from extraction.schemas.text.conversions.words import WORDS
from extraction.schemas.text.printout import Extent, Printout
from extraction.values.currencies import CURRENCY_PATTERN
from extraction.values.dates import ORDERS, PrintedDate, parse_date
from extraction.values.numbers import DecimalMark, Number, NumberStyle, number_style, parse_number

Doubt = Literal[
    "ambiguous_currency",
    "ambiguous_date",
    "ambiguous_number",
    "assumed_form",
    "assumed_year",
    "missing_year",
    "partial_value",
]

_MARKS: tuple[DecimalMark, ...] = (".", ",")
# In characters: enough for the month or the year that follows a day.
_DATE_LOOKAHEAD = 20
# In characters: "twenty-seventh day of September, 2024", with some to spare.
_LONGEST_DATE = 50
# A year that ends a date in words: it follows a space, a comma or a blank, and is not the start of 2024-03-01.
_FULL_YEAR = re.compile(r"(?<=[\s,_])[12]\d{3}(?![^\W_]|[.,:/-]\d)")
# A date with a year is looked for in so many rows with figures at each end of a document. A log may have none.
_DATED_ROWS = 300
_HALF_WIDTH = str.maketrans("０１２３４５６７８９．／", "0123456789./")
_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
_EITHER_MARK = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}(?![.,][-–])\D*")
_CLOCK = {name: "|".join(map(re.escape, listed.split(", "))) for name, listed in WORDS["clock"].items()}
_SIGNS = f"[{WORDS['grouping_signs']}]"
_GROUPED_MONEY = re.compile(rf"{_SIGNS} ?\d{{1,3}},\d{{3}}(?!\d)|\d,\d{{3}} ?{_SIGNS}")
_DIGITS = r"\d+(?:[.,']\d+)*"
# Numbers that share a word with something else: `12ms`, `(15%)`, `x3`, `~40`, `10-20`, `120km/h`, `30-day`, `No.5`,
# `worker-3`, `2x3.50`, `500/-`.
_WITH_UNIT = re.compile(
    rf"(?:[(~≈@x×]|[^\W\d]+(?:\.(?=\d)|-(?=\d+$)))?([-−–+]?[$€£]?{_DIGITS})(?:[-–/x×@]([$€£]?{_DIGITS}))?"
    r"(?:[^\W\d]|[%‰°²³×+/.)*]|-(?=[^\W\d])|(?<=/)-)*"
)
_BRACKETED_MONEY = re.compile(rf"\((?:{CURRENCY_PATTERN} ?\d[\d.,' ]*|\d[\d.,' ]*{CURRENCY_PATTERN})\)")
_BARE_FRACTION = re.compile(r"[-+]?\.\d+")
_PORT = re.compile(rf"{_IP_ADDRESS.pattern}:(\d{{1,5}})")
# Between the words of a date: a space, the end of a line, or the blank of a form that was filled in.
_GAP = r"(?:_*[ \n]_*)"
_DAY = r"(?<![^\W_])(?<![.,:/-])(?P<day>\d\d?)(?: ?(?i:st|nd|rd|th))?"
_MONTH = r"(?P<month>[^\W\d_]{3,})\.?"
_YEAR = rf"(?:_* ?,{_GAP}?|{_GAP})(?P<year>[12]\d{{3}})"
# Dates with other words or a line's end inside them: "the 1st day of March, 2024", and C's "Mar 1 10:00:00 2024".
_DATE_PHRASES = (
    re.compile(rf"(?i){_DAY}(?:{_GAP}day)?(?:{_GAP}of)?{_GAP}{_MONTH}{_YEAR}"),
    re.compile(rf"(?i)\b(?P<day>[a-z]+(?:-[a-z]+)?)(?:{_GAP}day)?{_GAP}of{_GAP}{_MONTH}{_YEAR}"),
    re.compile(rf"\b{_MONTH}{_GAP}{_DAY}{_YEAR}"),
    re.compile(r"\b(?P<month>[A-Z][a-z]{2})\s(?P<day>\d\d?) \d\d:\d\d:\d\d(?: [A-Z]{3,4})? (?P<year>[12]\d{3})\b"),
)
_US_ADDRESS = re.compile(rf"[A-Za-z],? (?:{'|'.join(WORDS['us_states'].split())}),? \d{{5}}(?:-\d{{4}})?\b")
_WHOLE_HOUR = re.compile(r"(?<![\w:.,])(?P<hour>0?[1-9]|1[0-2]) ?(?P<half>[AaPp])\.?[Mm]\b")
_EXPONENT = re.compile(r"[-+]?\d+(?:\.\d+)?[eE][-+]?\d{1,2}")
_TIME = re.compile(
    r"(?:(?<![\d:.+-])|(?<=/\d{4}:)|(?<=:\d\d-))(?P<hour>[01]?\d|2[0-3])"
    r"(?::| : (?=\d\d ?[AaPp][Mm]\b))(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d)(?:[.,](?P<fraction>\d{1,9}))?)?(?![\d:])(?: ?(?P<half>[AaPp])\.?[Mm]\b)?"
    r"(?:(?P<utc>Z| UTC| GMT)\b|(?:(?<=:\d\d:\d\d)|(?<=\d{3})) ?(?P<zone>[-+][01]\d:?[0-5]\d)(?![\d:]))?"
)
_HOUR_WORD = re.compile(
    rf"(?<![\w:.,])(?P<hour>[01]?\d|2[0-3])"
    rf"(?:h(?P<minute>[0-5]\d)\b|(?:\.(?P<dotted>[0-5]\d))? (?:{_CLOCK['after_hour']})\b)"
)
_BEFORE_TIME = re.compile(rf"(?i)T|:|[,;]?\s(?:[-–|@/·]\s|(?:{_CLOCK['before_time']})\.?:?\s)?")
_BEFORE_DATE = re.compile(rf"(?i)(?:\s(?:{_CLOCK['after_hour']}))?,?\s(?:(?:{_CLOCK['before_date']})\s)?")
_TIME_LINE = re.compile(rf"(?i)(?:{_CLOCK['before_time']}):\s")
# The first day of "3-5 March 2024".
_FIRST_DAY = re.compile(r"(?<![\w.,:/-])(\d\d?)\.? ?[-–] ?(?=\d\d?\.? ([^\W\d]{3,}\.? [12]\d{3})\b)")


@dataclass(frozen=True, slots=True)
class NumberOrDate:
    """A number, date or time, with its offsets in the printout."""

    kind: Literal["number", "date", "time", "date-time"]
    start: int
    end: int
    # A number, or ISO 8601. None for a date whose year the document does not give.
    value: Decimal | str | None
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Conventions:
    """How a document writes its numbers and dates."""

    numbers: NumberStyle
    # Those that the document's dates, or the user, leave possible.
    orders: tuple[DateOrder, ...]
    # The first date printed with a year, for the dates that have none.
    dated: PrintedDate | None
    # Those in which its numbers in words are read.
    languages: tuple[str, ...]
    # The currency codes that it prints.
    currencies: frozenset[str]


def conventions_of(printout: Printout, order: DateOrder | None) -> Conventions:
    """The decimal mark that most of the document's numbers show, and the date orders that all its dates allow.

    An `order` from the user takes the place of the latter.
    """
    texts = {text for text in printout.words_like(re.compile(r"\d[-/.,]")) if not _IP_ADDRESS.fullmatch(text)}
    votes = Counter(marks[0] for text in sorted(texts) if len(marks := _possible_marks(text)) == 1)
    usual: DecimalMark | None = "." if _GROUPED_MONEY.search(printout.text) else None
    style = NumberStyle(max(votes, key=votes.__getitem__, default=usual), number_style(texts).spaced)
    dates = [date for text in texts if (date := parse_date(text)) and date.has_year]
    # Short of the user's word, a year is taken to come first only where nothing else is possible.
    fitting = [candidate for candidate in ORDERS if all(candidate in date.orders for date in dates)]
    orders = [order] if order else fitting[:1] if fitting == ["ymd"] else [o for o in fitting if o != "ymd"]
    rows = [index for index in range(len(printout.rows)) if re.search(r"\d{4}|\d[-/.]\d", printout.line(index))]
    del rows[_DATED_ROWS:-_DATED_ROWS]
    values = (span.value for index in rows for span in _spans(printout, index, style))
    dated = next((value for value in values if isinstance(value, PrintedDate) and value.has_year), None)
    orders = orders or list(ORDERS)
    if "mdy" in orders and _US_ADDRESS.search(printout.text):
        orders.sort(key="mdy".__ne__)
    return Conventions(style, tuple(orders), dated, languages_of(printout.text), codes_in(printout.text))


def numbers_and_dates_of(printout: Printout, index: int, conventions: Conventions) -> list[NumberOrDate]:
    """Every number, date, time and date-time in row `index`. They may overlap: a date's year is a number too."""
    row, text = printout.rows[index], printout.text
    if not any(map(str.isdigit, row.text)):
        return []
    phrases = list(_phrased_dates(printout, index, conventions))
    numbers_and_dates = [phrase for phrase in phrases if row.start < phrase.end <= row.end]
    for span in _spans(printout, index, conventions.numbers):
        if isinstance(span.value, PrintedDate):
            date = _date(_unbracketed(text, *_extent(span.words)), span.value, conventions)
            numbers_and_dates += [] if any(p.start < date.end and date.start < p.end for p in phrases) else [date]
        numbers_and_dates += _numbers(span, conventions.numbers.decimal, text)
    for found in _FIRST_DAY.finditer(text, row.start, row.end):
        for day, start in ((found[1], found.start()), (text[found.end() : found.start(2)], found.end())):
            is_known = any((each.start, each.end) == (start, found.end(2)) for each in numbers_and_dates)
            if not is_known and (printed := parse_date(f"{day.strip('. ')} {found[2]}")):
                numbers_and_dates.append(_date((start, found.end(2)), printed, conventions))
    times, dates = _times(text, row.start, row.end), [each for each in numbers_and_dates if each.kind == "date"]
    has_time_below = dates and index + 1 < len(printout.rows) and _TIME_LINE.match(text, row.end + 1)
    below = _times(text, row.end + 1, printout.rows[index + 1].end) if has_time_below else []
    # A time before a date is its own only if no other date can claim it.
    date_times = [_date_time(date, [*times, *below], text, may_precede=len(dates) == 1) for date in dates]
    return [*numbers_and_dates, *times, *date_times]


def _times(text: str, start: int, end: int) -> list[NumberOrDate]:
    clocks = (found for form in (_TIME, _WHOLE_HOUR, _HOUR_WORD) for found in form.finditer(text, start, end))
    return [NumberOrDate("time", *found.span(), _iso_time(found)) for found in sorted(clocks, key=re.Match.start)]


def _phrased_dates(printout: Printout, index: int, conventions: Conventions) -> Iterator[NumberOrDate]:
    """The dates in `_DATE_PHRASES` that touch row `index`. One may begin in the row above, or end in the next."""
    text, row = printout.text, printout.rows[index]
    for year in _FULL_YEAR.finditer(text, row.start, row.end + _LONGEST_DATE):
        first = max(year.start() - _LONGEST_DATE, 0)
        for found in (found for phrase in _DATE_PHRASES for found in phrase.finditer(text, first, year.end())):
            if found.end() != year.end() or found.start() >= row.end:
                continue
            day = found["day"]
            if not day.isdigit():
                day = "".join(str(each.value) for each in worded_numbers(day, 0, len(day), (), ("en",)))
            if day and (date := parse_date(f"{day} {found['month']} {found['year']}")):
                yield _date(found.span(), date, conventions)
                break


def _unbracketed(text: str, start: int, end: int) -> Extent:
    """The extent from `start` to `end`, without brackets around it."""
    return start + (text[start] == "("), end - (text[end - 1] == ")" and "(" not in text[start + 1 : end])


def _possible_marks(text: str) -> list[DecimalMark]:
    """The decimal marks with which `text` is a number."""
    return [mark for mark in _MARKS if parse_number(text, mark)]


def _spans(printout: Printout, index: int, style: NumberStyle) -> list[Span]:
    """The row's spans, in words whose offsets count from the start of the printout."""
    words: list[Word] = []
    for piece in printout.rows[index].pieces:
        word = piece.word._replace(text=piece.word.text.translate(_HALF_WIDTH), offset=piece.start)
        touches = words and not printout.text[piece.start - 1].isspace()
        if touches and word.text == "—":  # Between two words it is punctuation, and no minus.
            continue
        # The comma of "May 3, 2024" and the dot of "3. Mai" belong to the date.
        if touches and word.text in ",." and _goes_on_as_date(printout.text, words[-1], piece.end):
            words[-1] = words[-1]._replace(text=words[-1].text + word.text, right=word.right)
        elif (stamp := re.fullmatch(r"(\d{4}-\d\d-\d\d)T.+", word.text)) or (
            stamp := re.fullmatch(r"\(?(\d+[-/.]\w+[-/.]\d+)\)", word.text)
        ):
            words.append(word._replace(text=stamp[1], offset=piece.start + stamp.start(1)))
        else:
            words.append(word)
    return find_spans(words, style)


def _goes_on_as_date(text: str, last: Word, end: int) -> bool:
    """Whether the comma or dot that follows `last` and ends at `end` is inside a date: "May 3, 2024", "3. Mai"."""
    following = re.match(r" (\d{4}\b|[^\W\d]+)", text[end : end + _DATE_LOOKAHEAD])
    if not following or not re.fullmatch(r"\d{1,2}(?:st|nd|rd|th)?|[^\W\d]{3,}", last.text):
        return False
    return following[1].isdigit() or (text[end - 1] == "." and parse_date(f"{last.text}.{following[0]}") is not None)


def _extent(words: tuple[Word, ...]) -> tuple[int, int]:
    return words[0].offset or 0, (words[-1].offset or 0) + len(words[-1].text.rstrip(","))


def _numbers(span: Span, mark: DecimalMark | None, text: str) -> Iterator[NumberOrDate]:
    """Each reading of `span` as a number. "(34)" gives both -34 and 34."""
    if not isinstance(number := span.value, Number):
        # The year of a date is a number too.
        for word in span.words:
            yield from _numbers_in(word, mark)
        return
    start, end = _extent(span.words)
    yield NumberOrDate("number", start, end, number.value, _number_doubt(span.text, mark))
    # In running text, as in "ten dollars ($10.00)", brackets around a sum of money are seldom a minus.
    follows_word = re.fullmatch(r"[^\W\d] ", text[max(start - 2, 0) : start])
    if follows_word and _BRACKETED_MONEY.fullmatch(text, start, end):
        yield NumberOrDate("number", start + 1, end - 1, abs(number.value), _number_doubt(span.text, mark))
    # "Ann (34)" is no debt, and a log's "200 512" is two numbers: where both readings are common, both are offered.
    bare = all(re.fullmatch(r"\(\d{1,4}\)|\d+", word.text) for word in span.words)
    if bare and (number.sign or (len(span.words) > 1 and mark != ",")):
        for word in span.words:
            yield from _numbers_in(word, mark)


def _numbers_in(word: Word, mark: DecimalMark | None) -> Iterator[NumberOrDate]:
    """The numbers within a word that is no plain number, such as `12ms`, `10-20`, `1e-3` or an address's port."""
    start, text = word.offset or 0, word.text.rstrip(",")
    if _EXPONENT.fullmatch(text) or _BARE_FRACTION.fullmatch(text):
        yield NumberOrDate("number", start, start + len(text), Decimal(text))
    elif address := _PORT.fullmatch(text):
        yield NumberOrDate("number", start + address.start(1), start + len(text), Decimal(address[1]))
    elif (found := _WITH_UNIT.fullmatch(text)) and not _IP_ADDRESS.fullmatch(text):
        for group in (1, 2):
            if (digits := found[group]) and (number := parse_number(digits, mark) or parse_number(digits)):
                begin, end = found.span(group)
                yield NumberOrDate("number", start + begin, start + end, number.value, _number_doubt(digits, mark))


def _number_doubt(text: str, mark: DecimalMark | None) -> Doubt | None:
    return "ambiguous_number" if mark is None and _EITHER_MARK.fullmatch(text) else None


def _date(extent: Extent, printed: PrintedDate, conventions: Conventions) -> NumberOrDate:
    """The date that `printed` stands for, with a doubt if its order is open or its year is borrowed or missing."""
    orders = [order for order in conventions.orders if order in printed.orders] or printed.orders
    near: datetime.date | None = None
    if dated := conventions.dated:
        near = dated.resolve(orders[0]) or dated.resolve(dated.orders[0])
    readings = [date for order in orders if (date := printed.resolve(order, near))]
    if not readings:
        return NumberOrDate("date", *extent, None, "missing_year")
    doubt: Doubt | None = "ambiguous_date" if len(set(readings)) > 1 else None if printed.has_year else "assumed_year"
    return NumberOrDate("date", *extent, readings[0].isoformat(), doubt)


def _iso_time(found: re.Match[str]) -> str:
    """A match of `_TIME`, `_WHOLE_HOUR` or `_HOUR_WORD` as an ISO 8601 time."""
    time = dict.fromkeys(_TIME.groupindex, "") | found.groupdict("")
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] in "Pp" else 0)
    fraction = f".{time['fraction']}" if time["fraction"] else ""
    zone = "Z" if time["utc"] else f"{time['zone'][:3]}:{time['zone'][-2:]}" if time["zone"] else ""
    return f"{hour:02}:{time['minute'] or time.get('dotted') or '00'}:{time['second'] or '00'}{fraction}{zone}"


def _date_time(date: NumberOrDate, times: list[NumberOrDate], text: str, *, may_precede: bool) -> NumberOrDate:
    """`date` with the time that is inside it, follows it or precedes it, or else with midnight."""
    time = next((time for time in times if time.start > date.start), None)
    if time and time.end > date.end and not _BEFORE_TIME.fullmatch(text, date.end, time.start):
        time = None
    if not time and may_precede:
        time = next((each for each in times if _BEFORE_DATE.fullmatch(text, each.end, date.start)), None)
    value = date.value and f"{date.value}T{time.value if time else '00:00:00'}"
    other = time or date
    return NumberOrDate("date-time", min(date.start, other.start), max(date.end, other.end), value, date.doubt)
