"""How much speaks for each column as each field, and the pairing that follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from extraction.schemas.find.tables.cells import CellReader, ItemField
from extraction.schemas.find.tables.contents import MOST, Content, contents_of
from extraction.schemas.find.tables.table import ItemTable
from extraction.schemas.text.billing import Role, sense_of, words_of

# Scores, from 0 to 1, which become confidences. The heading is the field's name; has its role; or only the cells do.
_SAME_NAME, _SAME_ROLE, _GUESSED_ROLE = 0.98, 0.86, 0.64
# The cells have the role, under a heading that means nothing known.
_UNKNOWN_HEADING = 0.55
# The heading shares all its words with the field's name, or with its description.
_IN_NAME, _IN_DESCRIPTION = 0.8, 0.66
# Nothing speaks for the column but its type. Below `TAKEN` a column is not read.
POSSIBLE, TAKEN = 0.2, 0.45
# What is added where the sums bear a role out, and where both say net or both gross; and taken off where they differ.
_PROVEN, _BASIS = 0.08, 0.1
# What a shared word counts for between different roles, such as "total" in "Total tax" and `line_total`.
_OTHER_ROLE = 0.5
# A field may be read from a column of such another role, if none has its own.
_RELATED: Mapping[tuple[Role | None, Role | None], float] = {
    ("price", "amount"): 0.6, ("amount", "price"): 0.6, ("item", "description"): 0.82, ("description", "item"): 0.6,
    ("code", "item"): 0.4, ("tax_rate", "tax"): 0.6, ("tax", "tax_rate"): 0.4, ("position", "code"): 0.4,
    ("amount", "shipping"): 0.3,
}  # fmt: skip
# In letters: the shortest abbreviation.
_SHORTEST_STEM = 3

Scores = Mapping[tuple[ItemField, Content], float]


@dataclass(frozen=True, eq=False)
class Pairing:
    table: ItemTable
    fields: Sequence[ItemField]
    contents: Sequence[Content]
    # Only of columns whose cells suit the field.
    scores: Scores

    @cached_property
    def columns(self) -> dict[ItemField, Content]:
        """Each field's column, the surest pairs first. Of equal columns of figures, the last is taken."""
        columns: dict[ItemField, Content] = {}

        def rank(pair: tuple[ItemField, Content]) -> tuple[float, bool, int]:
            field, content = pair
            return (
                self.scores[pair],
                field.sense.role == content.role,
                content.is_figures * self.contents.index(content),
            )

        for field, content in sorted(self.scores, key=rank, reverse=True):
            is_free = content not in columns.values() or is_beside_figure(field, content)
            if field not in columns and is_free and self.scores[field, content] >= TAKEN:
                columns[field] = content
        return columns

    @property
    def strength(self) -> float:
        """The mean score of the fields, in which one without a column counts as 0."""
        return sum(self.scores[pair] for pair in self.columns.items()) / len(self.fields)

    def column_of(self, *roles: Role) -> Content | None:
        """The column of the first field that has one of these roles."""
        return next((each for role in roles for field, each in self.columns.items() if field.sense.role == role), None)

    @property
    def is_bill(self) -> bool:
        return bool(self.column_of("description", "item", "code") and self.column_of("amount", "price"))

    @property
    def holds_list(self) -> bool:
        """Whether it has what an item needs: of a bill a name and an amount, and otherwise most fields."""
        printed = [field for field in self.fields if not field.is_judged or field in self.columns]
        has_needed = all(field in self.columns for field in printed if field.is_needed)
        has_most = 2 * len(self.columns) >= len(printed) and len(self.columns) >= max(min(len(printed), 2), 1)
        return (has_needed and has_most) or (self.is_bill and (has_most or has_needed or len(self.columns) > 2))


def pair(table: ItemTable, fields: Sequence[ItemField], reader: CellReader) -> Pairing:
    contents = contents_of(table, reader)
    scores = {
        (field, content): score
        for field in fields
        for content in contents
        if content.texts and (score := _score(field, content, table, reader))
    }
    return Pairing(table, fields, contents, scores)


def likeness(name: str, text: str) -> float:
    """The share of the words of `name` that `text` has, whole or cut short."""
    words, others = words_of(name), words_of(text)
    found = (any(word == other or _is_stem(word, other) or _is_stem(other, word) for other in others) for word in words)
    return sum(found) / max(len(words), 1)


def _is_stem(stem: str, word: str) -> bool:
    return len(stem) >= _SHORTEST_STEM and word.startswith(stem)


def _score(field: ItemField, content: Content, table: ItemTable, reader: CellReader) -> float:
    """How much speaks for reading `field` from this column. 0 if its cells do not suit the field."""
    by_words = _by_words(field, content)
    if is_beside_figure(field, content):
        return _GUESSED_ROLE
    values = [reader.value(field.leaf, content.column.cells[at]) for at in table.sample]
    share = sum(map(bool, values)) / len(content.texts)
    if field.is_judged:
        return max(by_words, _SAME_ROLE if share >= MOST and field.leaf.schema["enum"] != [True, False] else 0)
    if by_words >= _IN_NAME:
        return by_words if share else 0
    if share < MOST or (field.is_numeric and (not content.is_figures or content.role == "date")):
        return 0
    if field.leaf.kind == "text" and content.is_figures and field.sense.role in ("description", "item"):
        return 0
    role = field.sense.role
    is_other = role and content.role and (role, content.role) not in _RELATED and role != content.role
    return by_words if is_other or content.column.is_note else max(by_words, POSSIBLE)


def _by_words(field: ItemField, content: Content) -> float:
    """What the heading and the role of a column say for a field."""
    heading, role = content.column.heading, field.sense.role
    if heading and _letters(heading) == _letters(field.name):
        is_overruled = content.is_proven and role and role != content.role and field.description
        named = _IN_DESCRIPTION if is_overruled or (content.role == "code" and role == "item") else _SAME_NAME
    else:
        shared = likeness(heading, field.name) + likeness(field.name, heading)
        named = max(_IN_NAME * shared / 2, _IN_DESCRIPTION * likeness(heading, field.description))
        named *= _OTHER_ROLE if role and content.role and role != content.role else 1
    by_role = _SAME_ROLE if role and role == content.role else _RELATED.get((role, content.role), 0)
    if not (content.sense.role or content.is_proven):
        by_role *= (_UNKNOWN_HEADING if heading else _GUESSED_ROLE) / _SAME_ROLE
    if not field.sense.is_whole or (content.sense.role and not content.sense.is_whole and not content.is_proven):
        by_role *= _IN_NAME  # `hire_date` is not any date, nor "Total weight" any total.
    if by_role and role == content.role:
        by_role += _PROVEN * content.is_proven + (named >= TAKEN) * _PROVEN / 2
    score = min(max(named, by_role), TAKEN if _is_sibling(field, heading) else 1)
    if score >= TAKEN and field.sense.basis and content.sense.basis:
        score += _BASIS if field.sense.basis == content.sense.basis else -2 * _BASIS
    return min(score * (_IN_NAME if content.column.is_note and named < _SAME_NAME else 1), _SAME_NAME)


def _is_sibling(field: ItemField, heading: str) -> bool:
    """Whether the two share a word and each has another, as `end_date` and "Start date" have."""
    is_partial = 0 < likeness(field.name, heading) < 1 and likeness(heading, f"{field.name} {field.description}") < 1
    return is_partial and not sense_of(field.name).is_whole


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())) or name


def is_beside_figure(field: ItemField, content: Content) -> bool:
    """Whether the field may be what stands beside the figures of this column: a quantity's unit, or a currency."""
    is_beside = (field.sense.role, content.role) in (("unit", "quantity"), ("currency", "amount"))
    return is_beside and field.leaf.kind == "text" and any(text.strip("0123456789.,-' ") for text in content.texts)
