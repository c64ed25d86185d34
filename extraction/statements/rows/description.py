"""Puts the texts of each row together as its description, reference and counterparty."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from extraction.reading.document import Word
from extraction.reading.right_to_left import has_right_to_left, in_logical_order
from extraction.statements.headings import Heading
from extraction.statements.kinds import Role
from extraction.statements.rows.asides import set_aside
from extraction.statements.rows.cut_words import with_cuts_mended
from extraction.statements.rows.lanes import letters
from extraction.statements.rows.row import Row
from extraction.statements.rows.text_roles import placed_texts
from extraction.statements.rows.texts import Text
from extraction.statements.tables.column_roles import Layout

_NARRATED: frozenset[Role] = frozenset({"description", "reference", "counterparty"})


@dataclass(frozen=True, slots=True)
class Narration:
    """The words of a row that are neither its dates nor its amounts, in reading order."""

    description: tuple[Word, ...] = ()
    reference: tuple[Word, ...] = ()
    counterparty: tuple[Word, ...] = ()


def read_narrations(rows: Iterable[Row]) -> dict[Row, Narration]:
    """Each row's narration. Rows of one layout are read together, since they show each other's columns and edges."""
    tables: dict[Layout, list[Row]] = defaultdict(list)
    for row in rows:
        tables[row.layout].append(row)
    narrations: dict[Row, Narration] = {}
    for layout, own in tables.items():
        texts = placed_texts(own, layout)
        set_aside(texts)
        fields = _by_role(texts, layout)
        narrations |= {row: _narration(row, fields[row], texts[row]) for row in own}
    return narrations


def _by_role(texts: dict[Row, list[Text]], layout: Layout) -> dict[Row, dict[Role | None, list[Word]]]:
    """Each row's words by their role, one column after the other."""
    columns: dict[tuple[int, Heading | None, Role | None], dict[Row, dict[int, list[Word]]]] = defaultdict(dict)
    for row, own in texts.items():
        for text in own:
            if text.role in _NARRATED:
                lines = columns[text.lane, text.heading, text.role].setdefault(row, {})
                lines.setdefault(text.line.index, []).extend(text.cell.words)
    # A table that is read from the right has its dates there.
    from_right = all(column.left < layout.dates[0].left for column in layout.money)
    backward = False
    fields: dict[Row, dict[Role | None, list[Word]]] = {row: defaultdict(list) for row in texts}
    for lines in (lines for cells in columns.values() for lines in cells.values()):
        for index, words in lines.items():
            if has_right_to_left(words):
                lines[index], backward = in_logical_order(words, from_right=from_right), True
    for place in sorted(columns, key=lambda at: (at[0], at[1].left if at[1] else 0), reverse=backward and from_right):
        cells = columns[place]
        for row, words in zip(cells, with_cuts_mended([[*lines.values()] for lines in cells.values()]), strict=True):
            fields[row][place[2]] += words
    return fields


def _narration(row: Row, fields: dict[Role | None, list[Word]], texts: Sequence[Text]) -> Narration:
    """A row whose description is blank, or has no column and no letters, is described by what else it says."""
    description = fields["description"]
    headed = any(heading.role == "description" for heading in row.layout.headings)
    if not description or not (headed or any(letter.isalpha() for word in description for letter in word.text)):
        others = [word for text in texts if text.role == "other" for word in text.cell.words]
        # In a ragged table a short narration may lie among the dates of other rows.
        strayed = [w for t in texts if t.lane % 2 and t.line is row.line and letters(t) > 2 for w in t.cell.words]
        unheaded = [] if headed else fields["reference"][:1] or others
        description = fields["counterparty"] or description or strayed or unheaded
    return Narration(_trimmed(description), tuple(fields["reference"]), tuple(fields["counterparty"]))


def _trimmed(words: Sequence[Word]) -> tuple[Word, ...]:
    """The words, less the dashes or dots that set them off from the fields on either side."""
    kept = [at for at, word in enumerate(words) if word.text.strip("-–—·•:;,")]
    return tuple(words[kept[0] : kept[-1] + 1]) if kept else ()
