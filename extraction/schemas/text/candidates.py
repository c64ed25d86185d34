"""What an excerpt of the document offers for each leaf of the schema, and where each offer is printed."""

import ipaddress
import json
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.patterns import searcher
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.numbers_and_dates import Conventions, Doubt, NumberOrDate, numbers_and_dates_of
from extraction.schemas.text.printout import Place, Printout
from extraction.schemas.text.substrings import CopyableText, copyable_texts_of
from extraction.values.currencies import CURRENCY_PATTERN

# In segments: the longest string that is tried against a `pattern` or a `format`.
_LONGEST_PATTERNED = 40
# With more matches than this in an excerpt, they are not listed and the pattern is checked afterwards.
_MOST_PATTERNED = 2000
# A number with a larger power of ten comes too close to the largest float.
_LARGEST_EXPONENT = 300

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
        self._listed: dict[Leaf, Candidates | None] = {}

    @cached_property
    def numbers_and_dates(self) -> list[NumberOrDate]:
        return [found for index in self.rows for found in numbers_and_dates_of(self.printout, index, self._conventions)]

    @cached_property
    def copyable_texts(self) -> list[CopyableText]:
        return copyable_texts_of(self.printout, self.rows, self.numbers_and_dates)

    def candidates(self, leaf: Leaf) -> Candidates | None:
        """Every value that `leaf` may take here. None for any substring or free text, which cannot be listed."""
        if leaf not in self._listed:
            self._listed[leaf] = self._list(leaf)
        return self._listed[leaf]

    def occurrences(self, leaf: Leaf, answer: Any) -> list[Value]:
        """Every value that the model may have meant by `answer`: none, if it is not on offer."""
        if leaf.kind == "free":
            return [Value(json.loads(to_json(answer)))]
        if (listed := self.candidates(leaf)) is None:
            return self._printed(answer) if isinstance(answer, str) else []
        written = f"{answer:f}" if isinstance(answer, Decimal) and leaf.kind != "choice" else to_json(answer)
        return listed.get(written, [])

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
            case "text":
                return self._matching(leaf.schema) if _is_patterned(leaf.schema) else None
        listed: Candidates = defaultdict(list)
        for found in self.numbers_and_dates:
            for written, value in self._spellings(leaf, found):
                listed[written].append(value)
        return listed

    def _matching(self, schema: Schema) -> Candidates | None:
        """The substrings that fit the schema's `pattern` or `format`, or None if there are too many to list."""
        substrings = (
            substring
            for copyable in self.copyable_texts
            for substring in copyable.substrings(_LONGEST_PATTERNED)
            if _fits(substring, schema)
        )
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
    if leaf.kind not in ("number", "integer", "decimal") or number.adjusted() > _LARGEST_EXPONENT:
        return False
    exact = Fraction(number)
    if leaf.kind == "integer" and exact.denominator != 1:
        return False
    return all(holds(exact, Fraction(str(leaf.schema[name]))) for name, holds in _BOUNDS.items() if name in leaf.schema)
