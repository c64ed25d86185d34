"""Which of a table's rows a list asks for: all, or those that the model picks."""

import re
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from extraction.schemas.ask.targets import Target
from extraction.schemas.find.tables.cells import CellReader
from extraction.schemas.find.tables.contents import Content
from extraction.schemas.find.tables.match import Pairing, likeness
from extraction.schemas.find.tables.questions import ROWS, Verdicts, member_query, row_text, titled
from extraction.schemas.text.billing import WORDS, label_of, words_of
from extraction.steps import Asking, then

# So many rows are tried on the model, where the list's name does not say that it is the whole table.
_PROBES = 4
# With such probabilities it has said Yes, or No.
_SURE_YES, _SURE_NO = 0.7, 0.2
# How sure a table is to be the list if only its columns say so, and how sure any answer of a model that is no judge.
_UNCONFIRMED, _GUESS = 0.85, 0.4
# In characters: a longer text is no column's keyword.
_LONGEST_KEYWORD = 30


class Selection(NamedTuple):
    # The items that are kept, each with how sure that is.
    rows: dict[int, float]
    # Whether the model picked them.
    is_picked: bool = False


def select(pairing: Pairing, target: Target, reader: CellReader, instructions: str | None) -> Asking[Selection]:
    """The rows that belong in `target`. The model is asked once for each distinct text of the columns that decide."""
    table, wanted = pairing.table, titled(target.name, target.description)
    wording = f"{target.name}. {target.description}. {instructions or ''}"
    is_conditional = any(map(_is_condition, re.split(r"[.;] |\n", wording)))
    deciding = [content for content in pairing.contents if _has_keyword(content, wording, reader)]
    if is_conditional and (not deciding or re.search(r"\d", wording)):
        named = [c for c in pairing.contents if likeness(c.column.heading, wording) == 1 or c in deciding]
        deciding = named if len(named) > len(deciding) and not pairing.is_bill else list(pairing.contents)
    if deciding:
        return _pick(rows_of(deciding, range(len(table.starts)), reader), wanted, instructions)
    name = words_of(target.path[-1] if target.path else target.name)
    if len(WORDS["rows"].known(name)) == len(name) or likeness(" ".join(name), f"{table.title} {table.headings}") == 1:
        return Selection(dict.fromkeys(range(len(table.starts)), 1))
    rows = rows_of(list(pairing.columns.values()), range(len(table.starts)), reader)
    probes = [member_query(row, wanted) for row in dict.fromkeys(rows[:: -(-len(rows) // _PROBES)])]
    # Any table of goods has a column that may be a `name`.
    is_named = any(likeness(content.column.heading, field.name) for field, content in pairing.columns.items())
    is_likely = is_named or len(pairing.columns) > 1
    return then(ROWS.ask(probes, instructions), partial(_after_probes, rows, wanted, instructions, is_likely))


def rows_of(contents: Sequence[Content], rows: Sequence[int], reader: CellReader) -> list[str]:
    """These rows as the model sees them, in the given columns."""
    return [row_text([(each.column.heading, reader.text(each.column.cells[at])) for each in contents]) for at in rows]


def _is_condition(sentence: str) -> bool:
    """Whether the sentence narrows a list down, other than by leaving out totals and taxes or forbidding guesses."""
    is_narrowing = bool(WORDS["selection"].meanings(sentence) or re.search("[<>≤≥]", sentence))
    label = label_of(sentence)
    is_general = (label and label.kind in ("total", "tax")) or WORDS["manner"].meanings(sentence)
    return is_narrowing and not (is_general and not re.search(r"\d", sentence))


def _has_keyword(content: Content, wording: str, reader: CellReader) -> bool:
    """Whether the wording names one of the column's few values, as `failed_jobs` does in a column of states."""
    if content.is_figures or content.sense.role in ("description", "item", "unit"):
        return False
    texts = {reader.text(cell) for cell in content.column.cells}
    said = f" {' '.join(words_of(wording))} "
    keywords = (" ".join(words_of(text)) for text in texts if 1 < len(text) <= _LONGEST_KEYWORD)
    is_named = (f" {word} " in said or f" {word}s " in said for word in keywords if not WORDS["rows"].whole(word))
    return 1 < len(texts) < len(content.column.cells) and not content.column.is_note and any(is_named)


def _after_probes(
    rows: Sequence[str], wanted: str, instructions: str | None, is_likely: bool, verdicts: Verdicts
) -> Asking[Selection]:
    """All the rows, unless the model has clearly refused some. If it refused all, they are kept in doubt."""
    chances = [yes for yes, _ in verdicts.probabilities]
    if verdicts.is_credible and min(chances) < _SURE_NO and max(chances) > _SURE_YES:
        return _pick(rows, wanted, instructions)
    unconfirmed = _UNCONFIRMED if is_likely else _GUESS
    confidence = _GUESS + (1 - _GUESS) * min(2 * fmean(chances), 1) if verdicts.is_credible else unconfirmed
    return Selection(dict.fromkeys(range(len(rows)), confidence))


def _pick(rows: Sequence[str], wanted: str, instructions: str | None) -> Asking[Selection]:
    queries = [member_query(row, wanted) for row in dict.fromkeys(rows)]
    return then(ROWS.ask(queries, instructions), partial(_picked, rows))


def _picked(rows: Sequence[str], verdicts: Verdicts) -> Selection:
    chances = {row: yes for row, (yes, _) in zip(dict.fromkeys(rows), verdicts.probabilities, strict=True)}
    kept = {at: believed(chances[row], verdicts) for at, row in enumerate(rows) if chances[row] >= 1 / 2}
    return Selection(kept, is_picked=True)


def believed(probability: float, verdicts: Verdicts) -> float:
    """The confidence of an answer that the model gave this probability."""
    return probability if verdicts.is_credible else min(probability, _GUESS)
