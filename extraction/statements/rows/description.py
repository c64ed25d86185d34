"""Puts the texts of each row together as its description, reference and counterparty."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from extraction.reading.document import Word
from extraction.reading.right_to_left import has_right_to_left, in_logical_order
from extraction.statements.headings import Heading
from extraction.statements.kinds import Role
from extraction.statements.line import FLUSH
from extraction.statements.rows.asides import set_aside
from extraction.statements.rows.cut_words import with_cuts_mended
from extraction.statements.rows.row import Row
from extraction.statements.rows.text_roles import placed_texts
from extraction.statements.rows.texts import Text
from extraction.statements.tables.column_roles import Layout
from extraction.statements.vocabulary import is_word

_NARRATED: frozenset[Role] = frozenset({"description", "reference", "counterparty"})
_WORDING = re.compile(r"^\W*[^\W\d_]{3}\D*$|[^\W\d_\x00-\xff]")
# Two columns of two lines each.
_WRAPPED_PAIR = 4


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
    columns: dict[tuple[int, Heading | None, Role | None], dict[Row, list[Text]]] = defaultdict(dict)
    for row, own in texts.items():
        for text in own:
            if text.role in _NARRATED:
                columns[text.lane, text.heading, text.role].setdefault(row, []).append(text)
    # A table that is read from the right has its dates there.
    from_right = all(column.left < layout.dates[0].left for column in layout.money)
    backward = from_right and any(has_right_to_left(text.cell.words) for own in texts.values() for text in own)
    fields: dict[Row, dict[Role | None, list[Word]]] = {row: defaultdict(list) for row in texts}
    for place in sorted(columns, key=lambda at: (at[0], at[1].left if at[1] else 0), reverse=backward):
        cells = [_lines(own, from_right=backward) for own in columns[place].values()]
        for row, words in zip(columns[place], with_cuts_mended(cells), strict=True):
            fields[row][place[2]] += words
    return fields


def _lines(texts: Sequence[Text], *, from_right: bool) -> list[list[Word]]:
    """The lines of a row's texts in one column, each in the order of reading."""
    lines = [_words(own) for _, own in groupby(_in_turn(texts), attrgetter("line"))]
    return [in_logical_order(line, from_right=from_right) if has_right_to_left(line) else line for line in lines]


def _in_turn(texts: Sequence[Text]) -> Sequence[Text]:
    """A row's texts in one column. Under no heading it may be several, which show by wrapping side by side.

    Card       Corner Grocer
    payment    High Street
    """
    if len(texts) < _WRAPPED_PAIR or texts[0].heading or any(text.cell.text.endswith(":") for text in texts):
        return texts
    edges = sorted(text.left for text in texts if text.line is texts[0].line)
    flush = FLUSH * texts[0].cell.height
    places = {text: bisect(edges, text.left + flush) for text in texts}
    aligned = all(at and text.left - edges[at - 1] < flush for text, at in places.items())
    wrapping = sum(count > 1 for count in Counter(places.values()).values())
    return sorted(texts, key=places.__getitem__) if aligned and wrapping > 1 else texts


def _narration(row: Row, fields: dict[Role | None, list[Word]], texts: Sequence[Text]) -> Narration:
    """A row whose description is blank, or has no column and no letters, is described by what else it says."""
    description, reference = fields["description"], fields["reference"]
    headed = any(heading.role == "description" for heading in row.layout.headings)
    if not description or not (headed or _has_wording(description)):
        kind = _words(text for text in texts if text.heading and is_word("type", text.heading.text))
        # In a ragged table a short narration may lie among the dates of other rows.
        strayed = _words(text for text in texts if text.lane % 2 and text.line is row.line and not text.heading)
        others = [] if headed else _words(text for text in texts if text.role == "other")
        worded = next(filter(_has_wording, ([] if headed else reference, kind, strayed)), [])
        description = fields["counterparty"] or description or worded or ([] if headed else reference[:1]) or others
    return Narration(_trimmed(description), tuple(reference), tuple(fields["counterparty"]))


def _words(texts: Iterable[Text]) -> list[Word]:
    return [word for text in texts for word in text.cell.words]


def _has_wording(words: Sequence[Word]) -> bool:
    """Whether any of the words is more than a code or a mark."""
    return any(_WORDING.search(word.text) for word in words)


def _trimmed(words: Sequence[Word]) -> tuple[Word, ...]:
    """The words, less the dashes or dots that set them off from the fields on either side."""
    kept = [at for at, word in enumerate(words) if word.text.strip("-–—·•:;,")]
    return tuple(words[kept[0] : kept[-1] + 1]) if kept else ()
