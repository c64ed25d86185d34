"""Tells a spreadsheet's amounts by their columns, since its numbers drop the zeros that would show them to be money.

Date     Details        Ref     Paid out    Balance
2 Mar    12.50 USD      1041    20          80.5
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, pairwise

from extraction.hints import ColumnHint
from extraction.reading.document import SheetMap
from extraction.reading.sheets.notation import bare_date
from extraction.reading.spans import Span, parts_of
from extraction.statements.headings import role_of
from extraction.statements.hints import Phrase, phrase
from extraction.statements.kinds import BALANCES, DATES, MONEY, Role
from extraction.statements.vocabulary import BARE_LABELS, LABELS, is_word, says
from extraction.values.dates import PrintedDate
from extraction.values.numbers import Number, NumberStyle, parse_number

# A line's spans, by the column of their cell.
_Row = dict[int, list[Span]]
_Roles = Mapping[int, Role | None]

_WORDED = ("description", "counterparty", "reference")
_INNER_CAPITAL = re.compile(r"(?<=[a-z]{2})[A-Z]")
# In points.
_SPACE = 6
_CENTS, _MILLS, _THOUSAND = 2, 3, 1000
# Money has three decimals if this share of the amounts with any do.
_SHARE_OF_MILLS = 0.3
# So small a remainder is the error of adding binary fractions, as in 80.50000000000001.
_NOISE = Decimal("1e-7")


def with_sheet_figures(
    lines: list[list[Span]], sheets: Mapping[int, SheetMap], style: NumberStyle, hints: Sequence[ColumnHint]
) -> list[list[Span]]:
    """The lines, with all decimals given to each amount of `sheets`, and no figure left in their columns of words."""
    found: list[list[Span]] = []
    for is_sheet, group in groupby(lines, lambda spans: spans[0].words[0].page in sheets):
        own = list(group)
        found += _by_columns([_row(spans, sheets) for spans in own], style, hints) if is_sheet else own
    return found


def _row(spans: Sequence[Span], sheets: Mapping[int, SheetMap]) -> _Row:
    sheet = sheets[spans[0].words[0].page]
    return {at: list(own) for at, own in groupby(spans, lambda span: sheet.column_of(span.words[0]))}


def _by_columns(rows: Sequence[_Row], style: NumberStyle, hints: Sequence[ColumnHint]) -> list[list[Span]]:
    hinted: dict[Phrase, Role] = {phrase(hint.heading): hint.role for hint in hints if hint.heading}
    roles = unheaded = _unheaded_roles(rows)
    amounts: list[dict[int, Number]] = []
    for above, row in pairwise([_Row(), *rows]):
        if headings := _headings(row, hinted):
            roles = {**unheaded, **{at: role for at, role in headings.items() if role}}
            row |= {at: _uncased(spans) for at, spans in row.items()}
        _join_count(row)
        row |= {at: _as_date(spans) for at, spans in row.items() if roles.get(at) in DATES}
        amounts.append(dict(_amounts(row, above, roles, style)))
        if amounts[-1] and any(_is_date(spans) and roles.get(at) in (None, *DATES) for at, spans in row.items()):
            for at in (at for at in row if _is_worded(row[at], roles.get(at)) and at not in amounts[-1]):
                row[at] = [span if span.value is None else Span(span.words) for span in row[at]]
    places = _places([number for found in amounts for number in found.values()])
    for row, found in zip(rows, amounts, strict=True):
        for at, number in found.items():
            # As if it were grouped, a long number is no identifier.
            amount = replace(_padded(number, places), grouped=number.grouped or number.size >= _THOUSAND)
            row[at] = [Span(tuple(word for span in row[at] for word in span.words), amount)]
    return [[span for spans in row.values() for span in spans] for row in rows]


def _is_worded(spans: Sequence[Span], role: Role | None) -> bool:
    """Whether a row's cell is text: by its heading or, without a known one, since it opens with a word."""
    return role in _WORDED or (role is None and spans[0].value is None)


def _headings(row: _Row, hinted: Mapping[Phrase, Role]) -> _Roles:
    """The role of each column, if `row` heads a table with dates and money."""
    if len(row) < 2 or any(isinstance(spans[0].value, PrintedDate | Number) for spans in row.values()):
        return {}
    roles = {
        at: hinted.get(phrase(_text(spans))) or role_of([word for span in spans for word in span.words])
        for at, spans in zip(row, map(_uncased, row.values()), strict=True)
    }
    return roles if MONEY & {*roles.values()} and DATES & {*roles.values()} else {}


def _uncased(spans: Sequence[Span]) -> list[Span]:
    """A heading, with a name such as "DebitAmount" parted into its words."""
    (word, *_), *others = (span.words for span in spans)
    cuts = [0, *(found.start() for found in _INNER_CAPITAL.finditer(word.text)), len(word.text)]
    if others or len(cuts) == 2:
        return list(spans)
    return [Span((part,)) for part in parts_of(word, pairwise(cuts))]


def _as_date(spans: list[Span]) -> list[Span]:
    """A cell under a heading for dates: without its time of day, and with bare digits taken for a date."""
    first, *others = spans
    if _is_date(spans):
        return [first] if others and ":" in others[0].text else spans
    return [Span(first.words, date)] if not others and (date := bare_date(first.text)) else spans


def _join_count(row: _Row) -> None:
    """Moves the 12 of "Number of transactions, 12" up to its label, and so out of any column of money."""
    if len(row) == 2:
        label, count = row.values()
        if _text(count).isdecimal() and is_word("row_count", _text(label)):
            word = count[0].words[0]
            label.append(Span((word.shifted(label[-1].words[-1].right + _SPACE - word.left, 0),)))
            row.popitem()


def _unheaded_roles(rows: Sequence[_Row]) -> _Roles:
    """Without known headings, the columns whose numbers on dated rows have one or two decimals more often than more."""
    votes: Counter[int] = Counter()
    for row in (row for row in rows if any(map(_is_date, row.values()))):
        for at, (span, *others) in row.items():
            if not others and isinstance(span.value, Number) and span.value.places:
                votes[at] += 1 if _padded(span.value, _CENTS).places == _CENTS else -1
    return {at: "amount" for at, count in votes.items() if count > 0}


def _amounts(row: _Row, above: _Row, roles: _Roles, style: NumberStyle) -> Iterator[tuple[int, Number]]:
    """The cells that hold only an amount: in a column of money, or by the label of a balance or a total."""
    numbers = {
        at: number
        for at, spans in row.items()
        if (roles.get(at) in MONEY or isinstance(spans[0].value, Number)) and (number := _number(spans, style))
    }
    if not numbers:
        return
    dated = any(_is_date(spans) for at, spans in row.items() if at not in numbers)
    for before, at in zip([None, *row], row, strict=False):
        if at not in numbers:
            continue
        in_column = roles.get(at) in MONEY or roles.get(at) == "fee"
        is_boxed = len(numbers) == len(row) and at in above and _labels_money(_text(above[at]), in_column=False)
        # A dated row that ends at a number where its description would be has lost a cell.
        has_slipped = dated and roles.get(at) == "description" and at == max(row) and len(numbers) == 1
        if is_boxed or has_slipped or (in_column and (dated or numbers[at].places or len(numbers) > 1)):
            yield at, numbers[at]
        elif before is not None and before not in numbers and not (dated and roles.get(at)):
            label = " ".join(_text(spans) for column, spans in row.items() if column < at and not _is_date(spans))
            if _labels_money(label, in_column=in_column):
                yield at, numbers[at]


def _labels_money(label: str, *, in_column: bool) -> bool:
    kinds = {*LABELS.meanings(label), BARE_LABELS.whole(label)}
    named = kinds & {*BALANCES, "debits", "credits", "owed"} or (in_column and "total" in kinds)
    return bool(named) and not says("row_count", label)


def _number(spans: Sequence[Span], style: NumberStyle) -> Number | None:
    if len(spans) == 1 and isinstance(spans[0].value, Number):
        return spans[0].value
    return parse_number(_text(spans), style.decimal)


def _is_date(spans: Sequence[Span]) -> bool:
    return isinstance(spans[0].value, PrintedDate)


def _text(spans: Sequence[Span]) -> str:
    return " ".join([span.text for span in spans])


def _places(amounts: Sequence[Number]) -> int:
    """How many decimals the sheet's money has."""
    counts = Counter(number.places for number in amounts if number.places)
    return 0 if not counts else _MILLS if counts[_MILLS] > _SHARE_OF_MILLS * counts.total() else _CENTS


def _padded(number: Number, places: int) -> Number:
    """`number` with so many decimals, if that leaves its value as it is."""
    if number.places == places:
        return number
    value = Decimal(f"{number.value:.{places}f}")
    return replace(number, value=value, places=places) if abs(value - number.value) < _NOISE else number
