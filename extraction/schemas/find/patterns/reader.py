"""Reads a list form by form, and hands the lines that fit none to the model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from extraction.result import Problem
from extraction.schemas.answers.findings import Findings, joined
from extraction.schemas.answers.parse import ParsedAnswer
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.chunks import read_chunks
from extraction.schemas.find.patterns.columns import FEW_VALUES, Column, ParsedEntry
from extraction.schemas.find.patterns.entries import Entry, Form, commonest_form, lines_of, spread
from extraction.schemas.find.patterns.fields import Converter, ItemField, fields_of, tree_of
from extraction.schemas.find.patterns.looks import may_be
from extraction.schemas.find.patterns.messages import Judge, Verdict
from extraction.schemas.find.patterns.questions import Asker
from extraction.schemas.find.patterns.selection import chances_wanted, share_wanted
from extraction.schemas.find.patterns.templates import Template, templates_of, word_set, words_in
from extraction.schemas.find.patterns.vocabulary import BLANKS
from extraction.schemas.find.patterns.votes import Pick, pick_columns
from extraction.schemas.text.candidates import Value
from extraction.schemas.text.printout import Extent
from extraction.steps import Asking, then, together

_MOST_FORMS = 6
# A document is read by patterns if its commonest form takes this share of its lines.
_SMALLEST_SHARE = 0.3
# Entries that were left out are reported if they were wanted with this probability.
_DOUBTFUL = 0.2
# The factor on the confidence of a value that looks unlike the rest of its column.
_UNUSUAL = 0.45
# In characters: how much of a line a message quotes.
_LONGEST_QUOTED = 120


@dataclass(frozen=True)
class _Task:
    inputs: CallInputs
    asker: Asker
    fields: Sequence[ItemField]
    # From the forms that have been read.
    found: tuple[Findings, ...] = ()
    # Entries whose samples disagreed: no other form would read them better.
    unsettled: tuple[Entry, ...] = ()


def read_by_patterns(inputs: CallInputs, target: Target) -> Asking[Findings] | None:
    """The items of a list, or None if the document repeats no form or the items are not flat records."""
    fields = fields_of(target.shape)
    if not fields or target.parent or any(other.parent is target for other in inputs.targets):
        return None
    lines = lines_of(inputs.printout)
    form = commonest_form(inputs.printout, lines)
    if not form or len(form.others) > (1 - _SMALLEST_SHARE) * len(lines):
        return None
    asker = Asker(target, inputs.instructions)
    return _read_form(_Task(inputs, asker, fields), form)


def _read_form(task: _Task, form: Form) -> Asking[Findings]:
    return then(pick_columns(task.inputs, task.asker, form, task.fields), partial(_ask_templates, task, form))


def _ask_templates(task: _Task, form: Form, picks: Mapping[ItemField, Pick]) -> Asking[Findings]:
    """Sets aside the entries that the picked columns do not fit, and asks by template what those leave open."""
    text, converter = task.inputs.printout.text, Converter(task.inputs)
    whole = Column("rest", last=form.header.length - 1)
    wording = task.asker.target, task.asker.instructions
    selects = share_wanted(*wording) < 1
    is_judged = selects or any(not pick.column and f.leaf.kind == "choice" for f, pick in picks.items())
    telling = _few_valued(text, form) if is_judged else []
    named = _named_words(task) if is_judged else frozenset()
    entries, others, messages, kinds = [], list(form.others), [], []
    for entry in form.entries:
        parsed = ParsedEntry(text, form, entry)
        if not all(_fits(parsed, field, pick.column, converter) for field, pick in picks.items() if pick.column):
            others.append(entry)
            continue
        entries.append(entry)
        start = (parsed.extent(whole) or (entry.start,))[0] if not form.is_labelled else entry.start
        messages.append((start, entry.end if form.is_labelled else entry.first_line_end))
        mentions = named and named & word_set(text, (entry.start, messages[-1][1]))
        kinds.append((_open_fields(form, parsed, picks), tuple(map(parsed.printed, telling)), mentions))
    asked = [index for index, kind in enumerate(kinds) if selects or kind[0]]
    templates = [
        replace(template, members=[asked[member] for member in template.members])
        for template in templates_of(text, [messages[index] for index in asked], [kinds[index] for index in asked])
    ]
    judge = Judge(task.asker, text, entries, messages)
    firsts = [entries[template.members[0]] for template in templates]
    priors = chances_wanted(*wording, [text[entry.start : entry.first_line_end] for entry in firsts])
    verdicts = [
        judge.verdict(template, kinds[template.members[0]][0], converter, prior)
        for template, prior in zip(templates, priors, strict=True)
    ]
    fitting = replace(form, entries=entries, others=others)
    return then(together(verdicts), partial(_read_entries, task, fitting, picks, messages, templates))


def _named_words(task: _Task) -> frozenset[str]:
    """The words of the request. Entries that differ in one, as in "only logins of root", never share a template."""
    descriptions = (field.description for field in task.fields if field.leaf.kind == "choice")
    texts = [task.asker.target.description, task.asker.instructions or "", *descriptions]
    return frozenset(word for text in texts for word in word_set(text, (0, len(text))))


def _few_valued(text: str, form: Form) -> list[Column]:
    """The header's cells that have few values, such as a level or a status. They keep templates apart."""
    probe = [ParsedEntry(text, form, entry) for entry in spread(form.entries)]
    cells = enumerate(form.header.cells[: form.header.length])
    columns = [Column("cells", at, at) for at, cell in cells if cell.look in ("level", "status", "name", "method")]
    return [column for column in columns if len({entry.printed(column) for entry in probe}) <= FEW_VALUES]


def _fits(parsed: ParsedEntry, field: ItemField, column: Column, converter: Converter) -> bool:
    """Whether the entry has a value of the field's type in `column`, or plainly none."""
    if not (extent := parsed.extent(column)):
        return parsed.reaches(column)
    return parsed.printed(column).casefold() in BLANKS or bool(converter.value(field.leaf, extent))


def _open_fields(form: Form, parsed: ParsedEntry, picks: Mapping[ItemField, Pick]) -> tuple[ItemField, ...]:
    """The fields that have no column, or whose key this entry lacks though its message is free to name it otherwise."""
    is_free = not (form.header.is_keyed or form.is_labelled)
    return tuple(
        field
        for field, (column, *_) in picks.items()
        if not column or (is_free and column.kind == "key" and column.key not in parsed.pairs)
    )


def _read_entries(
    task: _Task,
    form: Form,
    picks: Mapping[ItemField, Pick],
    messages: Sequence[Extent],
    templates: Sequence[Template],
    verdicts: Sequence[Verdict],
) -> Asking[Findings]:
    """The items of a form, and then those of the lines that are left."""
    text, converter = task.inputs.printout.text, Converter(task.inputs)
    verdict_of = {member: verdict for each, verdict in zip(templates, verdicts, strict=True) for member in each.members}
    items, unsettled, unwanted = [], [], []
    for index, entry in enumerate(form.entries):
        verdict = verdict_of.get(index, Verdict(1, {}))
        if verdict.rulings is None:
            unsettled.append(entry)
        elif verdict.wanted < 0.5:
            unwanted.append((verdict.wanted, entry))
        else:
            values = dict(_values(ParsedEntry(text, form, entry), picks, messages[index], verdict, converter))
            if support := sum(1 for value in values.values() if value):
                items.append(ParsedAnswer(tree_of(values), entry.start, support))
            else:
                unwanted.append((verdict.wanted, entry))
    doubted = [entry for wanted, entry in unwanted if wanted >= _DOUBTFUL or not items]
    problems = _left_out(task, doubted) + _selected(task, len(unwanted) - len(doubted), len(form.entries))
    found = Findings(items, problems)
    task = replace(task, found=(*task.found, found), unsettled=(*task.unsettled, *unsettled))
    others = sorted(form.others, key=lambda entry: entry.start)
    following = commonest_form(task.inputs.printout, others) if form.entries and len(task.found) < _MOST_FORMS else None
    return _read_form(task, following) if following else _read_singly(task, [*others, *task.unsettled])


def _values(
    parsed: ParsedEntry, picks: Mapping[ItemField, Pick], message: Extent, verdict: Verdict, converter: Converter
) -> Iterator[tuple[ItemField, Value | None]]:
    """Each field's value in one entry. The message takes the continuation lines, unless another field does."""
    has_trace = any(column and column.kind == "continuation" for column, *_ in picks.values())
    for field, (column, confidence, look) in picks.items():
        extent = column and parsed.extent(column)
        if extent and not may_be(look, parsed.text[slice(*extent)]):
            confidence *= _UNUSUAL
        if ruling := (verdict.rulings or {}).get(field):
            confidence = ruling.confidence * (1 if column else confidence)
            if ruling.option is not None:
                yield field, Value(ruling.option, confidence=confidence * verdict.wanted)
                continue
            words = words_in(parsed.text, message)
            extent = ruling.run and (words[ruling.run[0]][0], words[ruling.run[1]][1])
        elif look == "rest" and not has_trace and parsed.entry.end > parsed.entry.first_line_end:
            extent = extent[0] if extent else parsed.entry.first_line_end + 1, parsed.entry.end
        is_null = extent and parsed.text[slice(*extent)] == "null" and parsed.text[extent[0] - 1] != '"'
        yield (
            field,
            converter.value(field.leaf, extent, confidence * verdict.wanted) if extent and not is_null else None,
        )


def _left_out(task: _Task, entries: Sequence[Entry]) -> list[Problem]:
    if not entries:
        return []
    target, first = task.asker.target, task.inputs.printout.line(entries[0].rows.start)
    message = (
        f"Entries were left out of {target.name} that may belong to it: {len(entries)}, "
        f"of which the first is {first[:_LONGEST_QUOTED]!r}."
    )
    return [Problem(code="skipped_lines", message=message, path=target.pointer)]


def _selected(task: _Task, rejected: int, entries: int) -> list[Problem]:
    target = task.asker.target
    message = (
        f"The model left {rejected} of {entries} entries out of {target.name}, and nothing checks its choice. "
        "To be sure, ask for all lines and filter them."
    )
    return [Problem(code="selected_rows", message=message, path=target.pointer)] if rejected else []


def _read_singly(task: _Task, entries: Sequence[Entry]) -> Asking[Findings]:
    """All that was found, with what the model reads in `entries`."""
    text = task.inputs.printout.text
    entries = [entry for entry in entries if any(map(str.isalnum, text[entry.start : entry.end]))]
    runs: list[range] = []
    for rows in sorted((entry.rows for entry in entries), key=lambda rows: rows.start):
        runs.append(range(runs.pop().start, rows.stop) if runs and runs[-1].stop == rows.start else rows)
    return then(read_chunks(task.inputs, task.asker.target, runs, alone=True), partial(_accounted, task, entries))


def _accounted(task: _Task, entries: Sequence[Entry], singly: Findings) -> Findings:
    """All that was found, with a problem for those of `entries` in which the model saw no item."""
    rows = {task.inputs.printout.row_at(item.position) for item in singly.answers}
    empty = sorted((entry for entry in entries if rows.isdisjoint(entry.rows)), key=lambda entry: entry.start)
    selects = share_wanted(task.asker.target, task.asker.instructions) < 1
    problems = _selected(task, len(empty), len(entries)) if selects else _left_out(task, empty)
    return replace(joined([*task.found, singly, Findings((), problems)]), is_accounted=True)
