"""The result: data in the schema's form, checked against it, with its sources and problems."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

import jsonschema

from extraction.result import Extraction, Problem, Source, Verification
from extraction.schemas.answers.doubts import LOW_CONFIDENCE, doubts
from extraction.schemas.answers.parse import Tree, UnionValue, values_in
from extraction.schemas.schema.accept import Schema, pointer
from extraction.schemas.schema.drafts import upgrade
from extraction.schemas.schema.shapes import Field, Many, Record, Shape, is_cut
from extraction.schemas.schema.validation import violations
from extraction.schemas.text.candidates import Value, to_json
from extraction.schemas.text.numbers_and_dates import Doubt
from extraction.schemas.text.printout import Printout

# In characters. A validator's message opens with the whole value and ends with the fault, so the end is kept.
_LONGEST_MESSAGE = 300
_DOUBTS: dict[Doubt, str] = {
    "ambiguous_currency": "Several currencies are printed as {!r}, and the document does not say which it means.",
    "ambiguous_date": "The document does not settle the order of day and month in {!r}. Set `date_order`.",
    "ambiguous_number": "The document does not settle whether the mark in {!r} groups thousands or starts decimals.",
    "assumed_form": "Writing {!r} in the field's form took a guess, at the order of day and month or at the time zone.",
    "assumed_year": "{!r} has no year. It was given the one that puts it nearest to the document's first full date.",
    "missing_year": "{!r} has no year, and the document prints none.",
    "partial_value": "This passage reaches the edge of the part that the model was shown, and may go on beyond it.",
}


def report(tree: Tree, root: Field, schema: Schema, printout: Printout, problems: Sequence[Problem]) -> Extraction:
    """The result for a merged `tree`: its data with each value's source, validated against the schema."""
    writer = _DataWriter(printout)
    data = writer.write(root.shape, tree, "")
    if data is None and not root.nullable:
        writer.note_missing("")
    problems = [*problems, *_depth_problems([""] if data in (None, []) and is_cut(root.shape) else writer.cut)]
    result = validate_result(
        data, schema, printout, writer.sources, [*problems, *writer.problems, *doubts(writer.doubtful)]
    )
    return result.model_copy(update={"confidence": writer.confidence})


def validate_result(
    data: Any, schema: Schema, printout: Printout, sources: dict[str, Source], problems: Sequence[Problem]
) -> Extraction:
    """The result for `data`: `mismatch` with each violation if it breaks the schema, and otherwise `unverified`."""
    missing = {problem.path for problem in problems if problem.code == "missing_value"}
    upgraded = upgrade(schema)
    errors = violations(data, upgraded.schema)
    broken = [
        Problem(code="schema_violation", message=error.message[-_LONGEST_MESSAGE:], path=_path(error))
        for error in errors
        if not _is_explained(error, missing)
    ]
    pages = printout.document.pages
    unread = [
        Problem(code="unread_page", message=f"Page {page.number}: {page.unread}") for page in pages if page.unread
    ]
    verification = Verification(
        status="mismatch" if errors else "unverified",
        checks=[] if errors else ["schema"],
        problems=[*upgraded.problems, *unread, *problems, *broken],
    )
    return Extraction(data=data, verification=verification, sources=sources, pages=len(pages))


def _depth_problems(cut: Sequence[str]) -> list[Problem]:
    """One problem for all the places in the data at which the schema goes deeper than it was read."""
    others = f" The same holds at {len(cut) - 1:,} other places." if len(cut) > 1 else ""
    message = f"The schema is recursive or very large, and nothing was looked for at this depth.{others}"
    return [Problem(code="depth_limit", message=message, path=path) for path in cut[:1]]


def _path(error: jsonschema.ValidationError) -> str:
    return reduce(pointer, error.absolute_path, "")


def _is_explained(error: jsonschema.ValidationError, missing: set[str]) -> bool:
    """Whether the error only says again that a value is missing, perhaps from inside one branch of a union."""
    branches: dict[object, list[bool]] = {}
    for cause in error.context or ():
        # A branch that is just `false` has no path.
        branches.setdefault(next(iter(cause.relative_schema_path), None), []).append(_is_explained(cause, missing))
    return _path(error) in missing or any(map(all, branches.values()))


class _DataWriter:
    """Turns a tree into plain data, and collects sources and problems on the way."""

    def __init__(self, printout: Printout) -> None:
        self.sources: dict[str, Source] = {}
        self.confidence: dict[str, float] = {}
        self.doubtful: dict[str, Value] = {}
        self.problems: list[Problem] = []
        # The pointers of fields that were not asked for, for their depth.
        self.cut: list[str] = []
        self._printout = printout

    def write(self, shape: Shape, tree: Tree, path: str) -> Any:
        """The data of `tree` as a `shape`. `path` is its JSON pointer in the result."""
        match shape, tree:
            case _, Value() as value:
                return self._value(value, path)
            case _, UnionValue() as union:
                return self.write(union.shape, union.tree, path)
            case Record() as record, _:
                fields = dict(self._fields(record, tree if isinstance(tree, dict) else {}, path))
                return list(fields.values()) if record.positional else fields
            case Many(Record() as entry, keyed=True), _:
                return self._mapping(entry, tree if isinstance(tree, list) else [], path)
            case Many(item, unique=unique), list(branches):
                items = enumerate(self._distinct(item, branches) if unique else branches)
                return [self.write(item, branch, pointer(path, index)) for index, branch in items]
            case Many(), _:
                return []
        return None

    def note_missing(self, path: str) -> None:
        message = "The schema requires this value, and none was found in the document."
        self.problems.append(Problem(code="missing_value", message=message, path=path))

    def _distinct(self, item: Shape, trees: list[Tree]) -> list[Tree]:
        """The first of each group of `trees` that give equal data."""
        draft = _DataWriter(self._printout)
        first: dict[str, Tree] = {}
        for tree in trees:
            first.setdefault(to_json(draft.write(item, tree, "")), tree)
        return list(first.values())

    def _value(self, value: Value, path: str) -> Any:
        if value.data is not None:
            self.confidence[path] = round(value.confidence, 2)
            if self.confidence[path] < LOW_CONFIDENCE:
                self.doubtful[path] = value
        if value.place:
            source = self._printout.source(value.place)
            if value.data is not None:
                self.sources[path] = source
            if value.doubt:
                self.problems.append(
                    Problem(code=value.doubt, message=_DOUBTS[value.doubt].format(source.text), path=path)
                )
        return value.data

    def _fields(self, record: Record, trees: dict[str, Tree], path: str) -> Iterator[tuple[str, Any]]:
        """Each key and value of `record`. An absent field is left out unless it is required, nullable or a list."""
        self.cut += [pointer(path, field.name) for field in record.unasked if is_cut(field.shape)]
        for field in (*record.fields, *record.unasked):
            here, tree = pointer(path, field.name), trees.get(field.name)
            needed = field.required and not field.nullable
            is_list = isinstance(field.shape, Many) and field.shape.may_be_empty and field not in record.unasked
            is_written = needed or any(values_in(tree)) or (is_list and not field.nullable)
            data = self.write(field.shape, tree, here) if is_written else None
            if data is None and needed:
                self.note_missing(here)
            if data is not None or field.required or field.nullable:
                yield field.name, data

    def _mapping(self, entry: Record, trees: list[Tree], path: str) -> dict[str, Any]:
        """The object that records of a `key` and a `value` stand for. A repeated key keeps its first value."""
        mapping: dict[str, Any] = {}
        for tree in trees:
            if not isinstance(tree, dict) or not (key := next(values_in(tree["key"]), None)):
                continue
            name = str(key.data)
            if name in mapping:
                message = "This key was found more than once. The first value was kept."
                self.problems.append(Problem(code="conflicting_values", message=message, path=pointer(path, name)))
            elif any(values_in(tree["value"])):
                mapping[name] = self.write(entry.fields[1].shape, tree["value"], pointer(path, name))
        return mapping
