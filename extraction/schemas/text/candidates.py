"""What an excerpt of the document offers for each leaf of the schema, and where each offer is printed."""

import ipaddress
import json
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.keywords import TEXTS
from extraction.schemas.schema.patterns import searcher
from extraction.schemas.schema.shapes import MAX_PARTS, Leaf
from extraction.schemas.text.chunks import runs_of
from extraction.schemas.text.conversions.number_words import WordedNumber, worded_numbers
from extraction.schemas.text.conversions.particles import sure_particle
from extraction.schemas.text.conversions.words import asks_for
from extraction.schemas.text.converted import Form, form_of
from extraction.schemas.text.numbers_and_dates import Conventions, Doubt, NumberOrDate, numbers_and_dates_of
from extraction.schemas.text.printout import Extent, Place, Printout
from extraction.schemas.text.substrings import CopyableText, copyable_texts_of
from extraction.values.currencies import CURRENCY_PATTERN

# In segments: the longest string that is tried against a `pattern` or a `format`.
_LONGEST_PATTERNED = 40
# With more matches than this in an excerpt, they are not listed and the pattern is checked afterwards.
_MOST_PATTERNED = 2000
# A number with a larger power of ten comes too close to the largest float.
_LARGEST_EXPONENT = 300

_NUMERIC = ("number", "integer", "decimal")
_CURRENCY = re.compile(rf" ?{CURRENCY_PATTERN} ?")
_BOUNDS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "minimum": operator.ge,
    "maximum": operator.le,
    "exclusiveMinimum": operator.gt,
    "exclusiveMaximum": operator.lt,
    "multipleOf": lambda value, step: value % step == 0,
}


def _is_address(version: int, text: str) -> bool:
    try:
        return ipaddress.ip_address(text).version == version
    except ValueError:
        return False


_FORMATS: dict[str, Callable[[str], object]] = {
    "email": re.compile(r"\w[\w.+'-]*@[\w-]+(?:\.[\w-]+)+").fullmatch,
    "uri": re.compile(r"[A-Za-z][\w+.-]*://\S*[\w/=]").fullmatch,
    "uuid": re.compile(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}").fullmatch,
    "ipv4": lambda text: text.count(".") == 3 and _is_address(4, text),
    "ipv6": lambda text: text.count(":") > 1 and _is_address(6, text),
}


@dataclass(frozen=True, slots=True)
class Value:
    """A leaf's value as it goes into the result. It has a place if it is printed."""

    data: Any
    place: Place = ()
    doubt: Doubt | None = None
    # How likely it is to be the value that was asked for, from 0 to 1.
    confidence: float = field(default=1, compare=False)
    # The other printed values that it might have been, each with its own confidence, the likeliest first.
    rivals: tuple["Value", ...] = field(default=(), compare=False)

    @property
    def start(self) -> int:
        return self.place[0][0]


# Keyed by the JSON that the model writes to choose them.
Candidates = dict[str, list[Value]]


class Excerpt:
    """The rows that one call shows, and the values that they print."""

    def __init__(self, printout: Printout, conventions: Conventions, rows: Sequence[int]) -> None:
        self.printout = printout
        self.rows = rows
        self._conventions = conventions
        self._listed: dict[Hashable, Candidates | None] = {}

    @cached_property
    def numbers_and_dates(self) -> list[NumberOrDate]:
        return [found for index in self.rows for found in numbers_and_dates_of(self.printout, index, self._conventions)]

    @cached_property
    def copyable_texts(self) -> list[CopyableText]:
        return copyable_texts_of(self.printout, self.rows, self.numbers_and_dates)

    @cached_property
    def _substrings(self) -> list[str]:
        return [each for copyable in self.copyable_texts for each in copyable.substrings(_LONGEST_PATTERNED)]

    @cached_property
    def _blocks(self) -> list[Extent]:
        return [(self.printout.rows[run[0]].start, self.printout.rows[run[-1]].end) for run in runs_of(self.rows)]

    @cached_property
    def _worded(self) -> list[WordedNumber]:
        text, languages = self.printout.text, self._conventions.languages
        digits = [
            (each.start, each.end, each.value) for each in self.numbers_and_dates if isinstance(each.value, Decimal)
        ]
        return [
            number
            for start, end in self._blocks
            for number in worded_numbers(text, start, end, (d for d in digits if start <= d[0] < end), languages)
        ]

    def candidates(self, leaf: Leaf) -> Candidates | None:
        """Every value that `leaf` may take here. None for any substring or free text, which cannot be listed."""
        if (key := _demand(leaf)) not in self._listed:
            self._listed[key] = self._list(leaf)
        return self._listed[key]

    def occurrences(self, leaf: Leaf, answer: Any) -> list[Value]:
        """Every value that the model may have meant by `answer`: none, if it is not on offer."""
        if leaf.kind == "free":
            return [Value(json.loads(to_json(answer)))]
        if (listed := self.candidates(leaf)) is None:
            values = self._printed(answer) if isinstance(answer, str) else []
            return values if _is_patterned(leaf.schema) else list(map(self._without_particle, values))
        written = f"{answer:f}" if isinstance(answer, Decimal) and leaf.kind != "choice" else to_json(answer)
        return listed.get(written, [])

    def within(self, leaf: Leaf, cell: Place) -> list[Value] | None:
        """The candidates that are printed within `cell`, or None if they cannot be listed.

        No model chooses among these, so "One size" and `5m` give no number in words: only all of a cell does.
        """
        if (listed := self.candidates(leaf)) is None:
            return None
        inside = [
            value
            for values in listed.values()
            for value in values
            if value.place and any(start <= value.start and value.place[-1][1] <= end for start, end in cell)
        ]
        worded = self._worded if leaf.kind in _NUMERIC else ()
        unsure = {((each.start, each.end),) for each in worded if not each.replaces_digits}
        return [value for value in inside if value.place not in unsure] or [v for v in inside if v.place == cell]

    def _without_particle(self, value: Value) -> Value:
        *above, (start, end) = value.place
        if size := len(sure_particle(self.printout.text, start, end)):
            return replace(value, data=value.data[:-size], place=(*above, (start, end - size)))
        return value

    def _printed(self, text: str) -> list[Value]:
        """A value for each place where `text` is printed, in document order."""
        places = {place for copyable in self.copyable_texts for place in copyable.find(text)} if text.strip() else set()
        return [Value(text, place, "partial_value" if self._may_go_on(place) else None) for place in sorted(places)]

    def _may_go_on(self, place: Place) -> bool:
        """Whether a passage of several rows reaches the edge of what is shown, in the middle of a paragraph."""
        rows, (start, _), (_, end) = self.printout.rows, place[0], place[-1]
        first, last = self.printout.row_at(start), self.printout.row_at(end - 1)
        if first == last:
            return False
        above = start == rows[first].start and first - 1 not in self.rows and not rows[first].starts_paragraph
        below = end == rows[last].end and last + 1 not in self.rows and last + 1 < len(rows)
        return above or (below and not rows[last + 1].starts_paragraph)

    def _list(self, leaf: Leaf) -> Candidates | None:
        match leaf.kind:
            case "free":
                return None
            case "choice":
                return {to_json(option): [Value(option)] for option in leaf.schema["enum"]}
            case "text" if form := form_of(leaf):
                return self._converted(leaf.schema, form)
            case "text":
                return self._matching(leaf.schema) if _is_patterned(leaf.schema) else None
        listed: Candidates = defaultdict(list)
        for found in self._numbers(leaf) if leaf.kind in _NUMERIC else self.numbers_and_dates:
            for written, value in self._spellings(leaf, found):
                listed[written].append(value)
        return listed

    def _numbers(self, leaf: Leaf) -> list[NumberOrDate]:
        """The numbers in digits and in words. Those of "$5M" are 5,000,000, and 5 too for a field in millions."""
        worded, found = self._worded, self.numbers_and_dates
        replaced = {at for each in worded if each.replaces_digits for at in range(each.start, each.end)}
        doubts = {each.start: each.doubt for each in found if each.kind == "number"}
        if replaced and "scaled" not in asks_for(leaf):
            found = [each for each in found if each.start not in replaced]
        return found + [NumberOrDate("number", start, end, value, doubts.get(start)) for start, end, value, _ in worded]

    def _converted(self, schema: Schema, form: Form) -> Candidates | None:
        """The strings in the `form` that a field asks for. The model may choose one as printed or as converted."""
        if (matching := self._matching(schema) if form.takes_printed else {}) is None:
            return None
        listed: Candidates = defaultdict(list, matching)
        taken = {value.place for values in matching.values() for value in values}
        for text, extent, doubt in form.convert(
            self.printout.text, self._blocks, self.numbers_and_dates, self._conventions
        ):
            if (extent,) not in taken and (text is None or _fits(text, schema)):
                taken.add((extent,))
                printed = " ".join(self.printout.text[slice(*extent)].split())
                for written in dict.fromkeys((printed, text or printed)):
                    listed[to_json(written)].append(Value(text, (extent,), doubt))
        return listed

    def _matching(self, schema: Schema) -> Candidates | None:
        """The substrings that fit the schema's `pattern` or `format`, or None if there are too many to list."""
        # The quickest check comes first, since few substrings pass it.
        check = searcher(schema["pattern"]) if "pattern" in schema else _FORMATS[schema["format"]]
        substrings = (substring for substring in filter(check, self._substrings) if _fits(substring, schema))
        found = list(islice(substrings, _MOST_PATTERNED + 1))
        return (
            {to_json(substring): self._printed(substring) for substring in dict.fromkeys(found)}
            if len(found) <= _MOST_PATTERNED
            else None
        )

    def _spellings(self, leaf: Leaf, found: NumberOrDate) -> Iterator[tuple[str, Value]]:
        """Each JSON spelling by which the model may choose `found`, with its value, if it suits `leaf`.

        Both the printed and the normalised form are offered: a model that is barred from the form it prefers drifts to
        another value.
        """
        printed = " ".join(self.printout.text[found.start : found.end].split())
        data: Any
        if isinstance(number := found.value, Decimal):
            if not _admits(leaf, number):
                return
            plain = f"{abs(number) if number == 0 else number:f}"
            whole = leaf.kind == "integer" or "." not in plain
            data = plain if leaf.kind == "decimal" else int(number) if whole else float(number)
            forms = [to_json(printed), to_json(_CURRENCY.sub("", printed)), plain, _trimmed(plain)]
        elif found.kind == leaf.kind:
            data, forms = found.value, [to_json(printed), to_json(found.value or printed)]
        else:
            return
        value = Value(data, ((found.start, found.end),), found.doubt)
        yield from ((form, value) for form in dict.fromkeys(forms))


def takes_any_text(leaf: Leaf) -> bool:
    """Whether `leaf` is a text that may be any printed words, as they are."""
    return leaf.kind == "text" and not _is_patterned(leaf.schema) and not form_of(leaf)


@lru_cache(maxsize=MAX_PARTS)
def _demand(leaf: Leaf) -> Hashable:
    """All that a leaf's candidates depend on. The many fields of a large schema that are alike in it share theirs."""
    limits = {key: value for key, value in leaf.schema.items() if key == "format" or key not in TEXTS}
    return leaf.kind, repr(limits), form_of(leaf), "scaled" in asks_for(leaf)


def to_json(value: object) -> str:
    """`value` as JSON, spelt the way that prompts and grammars spell it."""
    return json.dumps(value, ensure_ascii=False, default=float)


def _trimmed(plain: str) -> str:
    return plain.rstrip("0").rstrip(".") if "." in plain else plain


def _is_patterned(schema: Schema) -> bool:
    return "pattern" in schema or schema.get("format") in _FORMATS


def _fits(text: str, schema: Schema) -> bool:
    """Whether `text` meets the schema's length, `format` and `pattern`."""
    return bool(
        schema.get("minLength", 1) <= len(text) <= schema.get("maxLength", len(text))
        and _FORMATS.get(schema.get("format", ""), bool)(text)
        and ("pattern" not in schema or searcher(schema["pattern"])(text))
    )


def _admits(leaf: Leaf, number: Decimal) -> bool:
    """Whether `leaf` is numeric, and `number` is of its type and within its bounds."""
    if leaf.kind not in _NUMERIC or number.adjusted() > _LARGEST_EXPONENT:
        return False
    exact = Fraction(number)
    if leaf.kind == "integer" and exact.denominator != 1:
        return False
    return all(holds(exact, Fraction(str(leaf.schema[name]))) for name, holds in _BOUNDS.items() if name in leaf.schema)
