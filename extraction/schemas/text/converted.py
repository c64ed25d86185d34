"""The strings that code makes of printed text, for a field that asks for another form than the printed one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from extraction.schemas.schema.patterns import searcher
from extraction.schemas.schema.shapes import MAX_PARTS, Leaf
from extraction.schemas.text.conversions.codes import respelt_codes
from extraction.schemas.text.conversions.currencies import asks_for_currency_code, currencies_in
from extraction.schemas.text.conversions.layouts import Layout, described_layout, patterned_layout
from extraction.schemas.text.numbers_and_dates import Conventions, Doubt, NumberOrDate
from extraction.schemas.text.printout import Extent
from extraction.values.dates import month_number

_MONTH_OF_YEAR = re.compile(
    r"(?<![\w/.-])(?:(?P<name>[^\W\d]{3,})\.?,? |(?P<number>0?[1-9]|1[0-2])/)(?P<year>[12]\d{3})\b"
)
# A pattern that takes either of these pairs, and no letter, is one for amounts.
_AMOUNTS = (("12", "123456"), ("1.50", "1234.50"))


class Converted(NamedTuple):
    """A string for the result, and where the text that it was made from is printed."""

    # None for a date whose year the document does not give.
    text: str | None
    extent: Extent
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Form:
    """The form that a string field asks for."""

    layout: Layout | None = None
    is_currency_code: bool = False
    is_amount: bool = False
    # Whether text that fits the field as it is printed is on offer too.
    takes_printed: bool = True

    def convert(
        self, text: str, blocks: Sequence[Extent], found: Sequence[NumberOrDate], conventions: Conventions
    ) -> Iterator[Converted]:
        """What the `blocks` of `text`, with the numbers and dates `found` in them, give in this form."""
        if self.layout:
            follows_document = self.layout.is_guessed and conventions.orders[0] == "mdy"
            yield from _in_layout(self.layout.month_first() if follows_document else self.layout, text, blocks, found)
        elif self.is_currency_code:
            for each in (each for block in blocks for each in currencies_in(text, *block, conventions.currencies)):
                yield Converted(each.code, (each.start, each.end), "ambiguous_currency" if each.is_guessed else None)
        else:
            yield from (
                Converted(code, (start, end)) for block in blocks for start, end, code in respelt_codes(text, *block)
            )
        for number in found if self.is_amount else ():
            if isinstance(value := number.value, Decimal):
                padded = [f"{value:.2f}"] if value * 100 == int(value * 100) else []
                whole = [str(int(value))] if value == int(value) else []
                for spelling in (f"{value:f}", *padded, *whole):
                    yield Converted(spelling, (number.start, number.end), number.doubt)


@lru_cache(maxsize=MAX_PARTS)
def form_of(leaf: Leaf) -> Form | None:
    """The form that a leaf asks for. None if it is no text, or takes text only as it is printed."""
    if leaf.kind != "text":
        return None
    if layout := described_layout(leaf):
        return Form(layout, takes_printed=False)
    if asks_for_currency_code(leaf):
        return Form(is_currency_code=True, takes_printed=False)
    if "pattern" not in leaf.schema:
        return None
    fits = searcher(leaf.schema["pattern"])
    is_amount = any(all(map(fits, pair)) and not fits(f"a{pair[0]}") for pair in _AMOUNTS)
    return Form(patterned_layout(leaf), is_amount=is_amount)


def _in_layout(
    layout: Layout, text: str, blocks: Sequence[Extent], found: Sequence[NumberOrDate]
) -> Iterator[Converted]:
    kind = "date" if layout.kind == "month" else layout.kind
    dates = [each for each in found if each.kind == kind]
    if layout.kind == "month":
        # A card's 12/27 is no 27 December.
        dates = [each for each in dates if each.doubt not in ("assumed_year", "missing_year")]
    for each in dates:
        iso = str(each.value or "")
        doubt = each.doubt or ("assumed_form" if layout.assumes(iso) else None)
        yield Converted(layout.write(iso) if iso else None, (each.start, each.end), doubt)
    for other in (other for block in blocks for other in _not_dates(layout, text, block)):
        if not any(date.start < other.extent[1] and other.extent[0] < date.end for date in dates):
            yield other


def _not_dates(layout: Layout, text: str, block: Extent) -> Iterator[Converted]:
    """What fits a layout without being a date or a time of day: "May 2024" as a month, or 36:20 as HH:MM."""
    yield from (Converted(printed[0], printed.span()) for printed in layout.pattern.finditer(text, *block))
    for month in _MONTH_OF_YEAR.finditer(text, *block) if layout.kind == "month" else ():
        if number := month_number(month["name"]) if month["name"] else int(month["number"]):
            yield Converted(layout.write(f"{month['year']}-{number:02}-01"), month.span())
