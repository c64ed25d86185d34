"""Reads the chosen rows of a table into items. Code copies the cells, and the model fills fields of judgement."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from extraction.result import Problem
from extraction.schemas.answers.findings import Findings
from extraction.schemas.answers.parse import ParsedAnswer, Tree
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.tables.cells import CellReader, ItemField
from extraction.schemas.find.tables.match import Pairing, is_beside_figure
from extraction.schemas.find.tables.omissions import LONGEST_QUOTED
from extraction.schemas.find.tables.questions import ROWS, Query, Verdicts, choice_query
from extraction.schemas.find.tables.selection import Selection, believed, rows_of
from extraction.schemas.find.tables.table import text_at
from extraction.schemas.text.candidates import Value
from extraction.schemas.text.printout import Place, Printout
from extraction.steps import Asking, then

_BESIDE_FIGURE = re.compile(r"[^-\d\s.,'()]\S*?(?=\d[\d.,]{2}|\s|$)")

Cells = dict[tuple[int, ItemField], Value]


def read_rows(inputs: CallInputs, target: Target, pairing: Pairing, selection: Selection) -> Asking[Findings]:
    """The selected rows as items. A choice that no cell names is asked, once for each distinct cell or row."""
    reader = CellReader(inputs)
    values: Cells = {}
    unread: list[tuple[ItemField, Place]] = []
    asked: dict[Query, list[tuple[int, ItemField]]] = {}
    # Figures make each row differ, and seldom decide what kind of thing it is.
    words = [each for each in pairing.contents if not each.is_figures and each.role not in ("date", "code")]
    for at, chance in selection.rows.items():
        for field in pairing.fields:
            content = pairing.columns.get(field)
            cell = content.column.cells[at] if content else ()
            if content and is_beside_figure(field, content):
                cell = _beside_figure(cell, reader)
            if content and (value := reader.value(field.leaf, cell)):
                values[at, field] = replace(
                    value, confidence=value.confidence * chance * pairing.scores[field, content]
                )
            elif field.is_judged and field.is_needed and len(field.leaf.schema["enum"]) == 1:
                values[at, field] = Value(field.leaf.schema["enum"][0])
            elif field.is_judged and field.leaf.schema["enum"] and (cell or not content or field.is_needed):
                is_numeric = any(map(str.isdigit, field.description)) or not words
                [row] = rows_of(
                    [content] if content and cell else pairing.contents if is_numeric else words, [at], reader
                )
                asked.setdefault(choice_query(row, field), []).append((at, field))
            elif any(map(str.isalnum, reader.text(cell))):
                unread.append((field, cell))
    problems = list(_problems(inputs.printout, target, pairing, selection, unread))
    found = Findings(problems=problems, is_accounted=True)
    finish = partial(_items, found, pairing, selection, values, list(asked.values()))
    return then(ROWS.ask(list(asked), inputs.instructions), finish)


def _beside_figure(cell: Place, reader: CellReader) -> Place:
    """The unit or currency in a cell: its first run of characters that no figure has."""
    for start, end in cell:
        if found := _BESIDE_FIGURE.search(reader.printout.text, start, end):
            return (found.span(),)
    return ()


def _items(
    found: Findings,
    pairing: Pairing,
    selection: Selection,
    values: Cells,
    asked: Sequence[Sequence[tuple[int, ItemField]]],
    verdicts: Verdicts,
) -> Findings:
    judged: Cells = {}
    for askers, probabilities in zip(asked, verdicts.probabilities, strict=True):
        best = max(probabilities)
        for at, field in askers:
            option = [*field.leaf.schema["enum"], None][probabilities.index(best)]
            judged[at, field] = Value(option, confidence=believed(best, verdicts) * selection.rows[at])
    answers = []
    for at in selection.rows:
        own = {field: values.get((at, field)) or judged.get((at, field)) for field in pairing.fields}
        if printed := sum((at, field) in values for field in pairing.fields):
            answers.append(ParsedAnswer(_tree(own), pairing.table.starts[at], printed))
    return replace(found, answers=answers)


def _tree(values: Mapping[ItemField, Value | None]) -> Tree:
    item: dict[str, Tree] = {}
    for field, value in values.items():
        if not field.path:
            return value
        branch: Tree = item
        for name in field.path[:-1]:
            assert isinstance(branch, dict)
            branch = branch.setdefault(name, {})
        assert isinstance(branch, dict)
        branch[field.path[-1]] = value
    return item


def _problems(
    printout: Printout,
    target: Target,
    pairing: Pairing,
    selection: Selection,
    unread: Sequence[tuple[ItemField, Place]],
) -> Iterator[Problem]:
    table = pairing.table
    for field in dict.fromkeys(field for field, _ in unread):
        cells = [cell for other, cell in unread if other is field]
        message = (
            f"Cells of the column for {field.name} hold no value that fits it: {len(cells)}, "
            f"of which the first is {text_at(printout, cells[0])[:LONGEST_QUOTED]!r}."
        )
        yield Problem(code="unread_cells", message=message, path=target.pointer)
    if selection.is_picked:
        message = (
            f"The model picked {len(selection.rows)} of the table's {len(table.starts)} rows for {target.name}, "
            "and nothing checks its choice. To be sure, ask for all rows and filter them."
        )
        yield Problem(code="selected_rows", message=message, path=target.pointer)
