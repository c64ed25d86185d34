"""Finds the counterparty, reference and remark of each of a statement's rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from extraction.reading.document import Word
from extraction.statements.months import Month
from extraction.statements.parties.forms import Field, Form, Places, Settled, settle
from extraction.statements.parties.glossary import folded, masked
from extraction.statements.parties.parts import Split
from extraction.statements.parties.printed import Printed, find_margin
from extraction.statements.rows.description import Narration

Fields = dict[Field, Sequence[Word]]


class Narrated(NamedTuple):
    """A transaction's words."""

    narration: Narration
    printed: Printed
    # Unwrapped and masked.
    text: str
    is_debit: bool
    # The fields that are not looked for in the narration: they have a column, or were asked for row by row.
    given: Fields
    # A code that stands apart under no heading for it. It is the reference unless the narration has one.
    code: Sequence[Word]
    # The words of the holder's name, which some formats print where others have the remark.
    holder: frozenset[str]

    def fields(self, split: Split, places: Places) -> Fields:
        """Each field's words, if the row's form has them at these `places`."""
        found: Fields = {"reference": self.code} if self.code else {}
        for name, at in places.items():
            part = split.other_side(at, is_debit=self.is_debit) if name == "counterparty" else split.parts[at]
            if name != "remark" or part.label or not self.holder.issuperset(part.words):
                found[name] = self.printed.within(*part.span)
        return found | self.given


@dataclass(frozen=True, slots=True)
class Narrations:
    # By JSON pointer.
    rows: Mapping[str, Narrated]
    forms: Mapping[Form, Settled]
    # By a row's text.
    form_of: Mapping[str, Form]

    @classmethod
    def of(cls, months: Sequence[Month]) -> Self:
        rows = {path: row for month in months for path, row in _narrated(month)}
        forms = settle(dict.fromkeys(row.text for row in rows.values()))
        return cls(rows, forms, {text: form for form, settled in forms.items() for text in settled.splits})

    def fields(self, path: str, places: Places | None = None) -> Fields:
        """The fields of the row at `path`: where the rules have them in its form, or at other `places`."""
        row = self.rows[path]
        settled = self.forms[self.form_of[row.text]]
        return row.fields(settled.splits[row.text], settled.places if places is None else places)


def _narrated(month: Month) -> Iterator[tuple[str, Narrated]]:
    books, flows = month.books, month.books.hypothesis.flows
    narrations = [books.narration(row) for row in flows]
    printed = [Printed.of(each.description) for each in narrations]
    layouts = {id(row.layout): row.layout for row in flows}.values()
    edges = [column.left for each in layouts for column in (*each.money, *each.dates)]
    margin = find_margin(printed, edges + [heading.left for each in layouts for heading in each.headings])
    holder = frozenset(map(folded, month.statement.holder.value.split() if month.statement.holder else ()))
    for (row, path), narration, own in zip(month.row_paths(), narrations, printed, strict=True):
        is_headed = any(heading.role == "reference" for heading in row.layout.headings)
        given: Fields = {"reference": narration.reference} if narration.reference and is_headed else {}
        if narration.counterparty or row in books.answered:
            given["counterparty"] = narration.counterparty
        text = masked(own.unwrapped(margin))
        yield path, Narrated(narration, own, text, flows[row].sign < 0, given, narration.reference, holder)
