"""Finds the table that holds a list, if one does, and has it read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from heapq import nlargest
from itertools import chain
from typing import Any, cast

from extraction.result import Problem
from extraction.schemas.answers.findings import Findings, joined
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.tables.aligned import AlignedTables
from extraction.schemas.find.tables.cells import CellReader, ItemField, fields_of
from extraction.schemas.find.tables.columns import with_model
from extraction.schemas.find.tables.contents import NUMBER
from extraction.schemas.find.tables.delimited import delimited_tables
from extraction.schemas.find.tables.match import Pairing, likeness, pair
from extraction.schemas.find.tables.omissions import passed_over
from extraction.schemas.find.tables.read import read_rows
from extraction.schemas.find.tables.selection import select
from extraction.schemas.find.tables.table import ItemTable, concatenated, unfolded
from extraction.schemas.text.billing import WORDS, label_of, words_of
from extraction.schemas.text.numbers_and_dates import numbers_and_dates_of
from extraction.schemas.text.printout import Printout
from extraction.steps import Asking, then, together

# What it adds to a table's strength that the sum of its amounts is printed.
_PRINTED_SUM = 0.2
# Tables whose strengths differ by less are equal, and the longer is taken.
_SAME_STRENGTH = 0.05
# Totals are looked for in so many rows at the start of the document and after a table, if it has at most so many.
_ROWS_WITH_TOTALS, _MOST_SUMMED = 150, 2000
# A table of which no column is known is shown to the model if it has this share of the document's rows.
_MAIN_TABLE = 0.3
# Of a document's tables, so many of the longest are compared with the list.
_MOST_TABLES = 40


def find_in_table(inputs: CallInputs, target: Target) -> Asking[Findings | None]:
    """The items of `target`, or None if no table holds them."""
    parts, rivals = tables_for(inputs, target)
    steps = [then(with_model(part, inputs.instructions), partial(_read, inputs, target)) for part in parts]
    return then(together(steps), partial(_joined, list(passed_over(inputs, target, parts, rivals))))


def tables_for(inputs: CallInputs, target: Target) -> tuple[list[Pairing], list[Pairing]]:
    """The tables to read for `target`, as the print alone pairs their columns, and others that suit it as well."""
    if not (fields := fields_of(target)):
        return [], []
    reader, aligned = CellReader(inputs), AlignedTables(inputs.printout, inputs.conventions)
    delimited, between = _delimited(inputs.printout)
    headed = sorted(chain(delimited, *map(aligned.headed, between)), key=lambda table: table.starts[0])
    tables = sorted(_whole(headed, target), key=lambda table: -len(table.starts))
    pairings = [pair(table, fields, reader) for table in tables[:_MOST_TABLES]]
    if _is_of_bill(fields) and not any(each.holds_list and _is_summed(inputs, [each]) for each in pairings):
        pairings += _receipts(inputs, (pair(table, fields, reader) for table in aligned.unheaded(between)))
    pairings = [each for each in pairings if not _leaves_out(inputs.printout, each, target)]
    if not (equals := _best(inputs, target, pairings)):
        return [], []
    best = max(equals, key=lambda each: len(each.table.starts))
    # A bill may list its charges in several tables with different headings.
    bills = [each for each in pairings if each.is_bill and each.holds_list and each.table.headings]
    if best in bills and not _is_summed(inputs, [best]) and _is_summed(inputs, bills):
        return bills, []
    others = [each for each in equals if each is not best and each.table.headings and best.table.headings]
    alike = [each for each in others if _headings(each) == _headings(best)]
    return [best, *alike], [each for each in others if each not in alike]


def _headings(pairing: Pairing) -> dict[ItemField, str]:
    return {field: content.column.heading for field, content in pairing.columns.items()}


def _leaves_out(printout: Printout, pairing: Pairing, target: Target) -> bool:
    """Whether the list is of `taxes`, `payments` or `discounts`, and this table is of a bill's goods instead."""
    wanted = label_of(" ".join(words_of(target.name)))
    if not wanted or wanted.kind not in ("tax", "paid", "discount") or not pairing.is_bill:
        return False
    labels = (label_of(printout.line(printout.row_at(start))) for start in pairing.table.left_out)
    has_goods = not pairing.table.headings or any(content.sense.role == "quantity" for content in pairing.contents)
    is_other = has_goods or any(label and label.kind == wanted.kind for label in labels)
    return is_other and not _is_named(target, pairing.table)


def _is_named(target: Target, table: ItemTable) -> bool:
    """Whether the table's title or first heading has the list's name."""
    return likeness(target.name, f"{table.title} {table.columns[0].heading}") == 1


def _delimited(printout: Printout) -> tuple[list[ItemTable], list[range]]:
    """The delimited tables, and the rows around them."""
    tables, between, row = [], [], 0
    for table, start, end in delimited_tables(printout):
        tables.append(table)
        between.append(range(row, printout.row_at(start)))
        row = printout.row_at(end - 1) + 1
    return tables, [*between, range(row, len(printout.rows))]


def _whole(tables: Sequence[ItemTable], target: Target) -> Iterator[ItemTable]:
    """One table of all with the same headings: of those whose title names the list, if some do."""
    groups: dict[str, list[ItemTable]] = defaultdict(list)
    for table in tables:
        groups[table.headings].append(table)
    for parts in groups.values():
        is_specific = not WORDS["rows"].whole(target.name)
        named = [part for part in parts if is_specific and likeness(target.name, part.title) == 1]
        yield concatenated(list(map(unfolded, named or parts)))


def _receipts(inputs: CallInputs, runs: Iterable[Pairing]) -> Iterator[Pairing]:
    """The first of the runs of lines without headings that is a bill, and later ones that a sum bears out."""
    covered = -1
    for count, run in enumerate(run for run in runs if run.is_bill and _ends_in_total(inputs, run)):
        is_summed = run.table.starts[0] > covered and _is_summed(inputs, [run])
        if is_summed or not count:
            yield run
        covered = run.table.starts[-1] if is_summed else covered


def _is_of_bill(fields: Sequence[ItemField]) -> bool:
    return any(field.sense.role in ("amount", "price") for field in fields)


def _best(inputs: CallInputs, target: Target, pairings: Sequence[Pairing]) -> list[Pairing]:
    """The tables that most speaks for; or, if none has enough, one that the model may make sense of."""

    def named(table: ItemTable) -> float:
        return max(
            likeness(target.name, table.title), _is_named(target, table) and not WORDS["rows"].whole(target.name)
        )

    strengths = {
        each: each.strength + _PRINTED_SUM * (_is_summed(inputs, [each]) + named(each.table))
        for each in pairings
        if each.holds_list
    }
    if strengths:
        return [each for each, strength in strengths.items() if strength > max(strengths.values()) - _SAME_STRENGTH]
    rows = len(inputs.printout.rows)
    hopeful = (
        each
        for each in pairings
        if all(any(field is other for other, _ in each.scores) for field in each.fields if field.is_needed)
        and len(each.table.starts) > 1
        and (each.columns or len(each.table.starts) >= _MAIN_TABLE * rows)
    )
    return nlargest(1, hopeful, key=lambda each: (each.strength, len(each.table.starts)))


def _is_summed(inputs: CallInputs, pairings: Sequence[Pairing]) -> bool:
    """Whether the sum of these tables' amounts is printed outside their items."""
    reader, printout = CellReader(inputs), inputs.printout
    columns = [each.column_of("amount", "price") for each in pairings]
    if not all(columns) or sum(len(each.table.starts) for each in pairings) > _MOST_SUMMED:
        return False
    amounts = [reader.value(NUMBER, cell) for content in columns if content for cell in content.column.cells]
    total = sum(Decimal(str(amount.data)) for amount in amounts if amount)
    own = {printout.row_at(amount.start) for amount in amounts if amount}
    last = max(own, default=0)
    rows = {*range(_ROWS_WITH_TOTALS), *range(last, last + _ROWS_WITH_TOTALS)} - own
    return any(
        found.value == total
        for index in rows
        if index < len(printout.rows)
        for found in numbers_and_dates_of(printout, index, inputs.conventions)
    )


def _ends_in_total(inputs: CallInputs, pairing: Pairing) -> bool:
    """Whether lines without headings are a bill's: a total follows them, or, of several, their sum."""
    printout, table = inputs.printout, pairing.table
    labels = (label_of(printout.line(printout.row_at(start))) for start in table.left_out if start > table.starts[-1])
    is_closed = any(label and label.kind == "total" for label in labels)
    return is_closed or (len(table.starts) > 1 and _is_summed(inputs, [pairing]))


def _read(inputs: CallInputs, target: Target, pairing: Pairing) -> Asking[Findings | None]:
    if not pairing.holds_list:
        return None
    selecting = select(pairing, target, CellReader(inputs), inputs.instructions)
    return then(selecting, cast(Any, partial(read_rows, inputs, target, pairing)))


def _joined(problems: Sequence[Problem], parts: Sequence[Findings | None]) -> Findings | None:
    return joined([Findings(problems=problems, is_accounted=True), *filter(None, parts)]) if any(parts) else None
