"""Extracts a document into the user's schema: finds each of its targets, and merges what was found."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.document import Document
from extraction.result import Extraction
from extraction.schemas.answers.findings import Findings
from extraction.schemas.answers.merge import merge
from extraction.schemas.answers.parse import parse_json
from extraction.schemas.answers.report import report, validate_result
from extraction.schemas.ask import prompts
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.fitting import fit_shape, fit_text
from extraction.schemas.ask.targets import Target, targets_of
from extraction.schemas.ask.token_limits import SHORT_VALUE, fixed_token_limit, growing_token_limit
from extraction.schemas.find.chunks import DID_NOT_FIT
from extraction.schemas.find.lists import find_list
from extraction.schemas.find.values import find_values
from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.drafts import upgrade
from extraction.schemas.schema.enforceable import enforceable
from extraction.schemas.schema.shapes import Field, is_cut, shape_of
from extraction.schemas.sums.audit import audit, tree_of
from extraction.schemas.sums.equations import check_equations
from extraction.schemas.text.chunks import estimate_tokens
from extraction.schemas.text.numbers_and_dates import conventions_of
from extraction.schemas.text.printout import Printout, print_out
from extraction.schemas.text.row_quotes import quote_rows
from extraction.steps import Answer, Questions, Step, then, together
from replica.protocol import Call, CallError, Constraint, Failure


def check_request(options: Options) -> None:
    """Refuses a schema that cannot be served, before any time goes into reading the document."""
    schema = options.json_schema or {}
    if options.grounded or _states_checks(schema):
        check_equations(shape_of(schema, grounded=options.grounded).shape)
    else:
        upgrade(schema)


def _states_checks(schema: Schema) -> bool:
    return '"x-check"' in json.dumps(schema)


def extract_schema(document: Document, options: Options, context: int) -> Step:
    """The first step of the extraction, for `options` that have passed `check_request`.

    An ungrounded request whose text fits a slot is one call. Any other is asked target by target.
    """
    printout = print_out(document)
    if not options.grounded:
        schema = options.json_schema or {}
        messages = prompts.whole_document(printout, schema, options.instructions)
        if (size := sum(estimate_tokens(message.content) for message in messages)) < context:
            constraint = Constraint(kind="schema", text=json.dumps(enforceable(upgrade(schema).schema)))
            short_limit = _short_result_limit(schema)
            call = Call(messages=messages, constraint=constraint, max_tokens=short_limit or growing_token_limit(size))
            can_ask_by_target = bool(short_limit) or len(printout.rows) > 1
            return Questions([call], partial(_read_whole, printout, options, context, can_ask_by_target))
    return _begin(printout, options, context)


def _short_result_limit(schema: Schema) -> int | None:
    """A token limit that fits the whole result if its values are short, or None if the schema sets no bound."""
    try:
        shape = shape_of(schema, grounded=False).shape
    except ExtractionError:  # Too large for anything but the one call.
        return None
    return None if is_cut(shape) else fixed_token_limit(shape, SHORT_VALUE)


def _read_whole(
    printout: Printout, options: Options, context: int, can_ask_by_target: bool, answers: Sequence[Answer]
) -> Step:
    """The result of the single ungrounded call or, if that did not fit or compile, the first round by target."""
    [answer] = answers
    if not isinstance(answer, Failure):
        schema, data = options.json_schema or {}, parse_json(answer.text)
        result = validate_result(data, schema, printout, {}, [])
        if not _states_checks(schema):
            return result
        return audit(None, shape_of(schema, grounded=False).shape, tree_of(data), []).laid_over(result)
    if answer.code == "bad_constraint" or (answer.code in DID_NOT_FIT and can_ask_by_target):
        return _begin(printout, options, context)
    raise CallError(answer)


def prepare(printout: Printout, options: Options, context: int) -> tuple[Field, CallInputs]:
    """The schema's shape as far as it fits a slot, and what the calls about its targets are made from."""
    root = shape_of(options.json_schema or {}, grounded=options.grounded)
    root = replace(root, shape=fit_shape(root.shape, context))
    targets = tuple(targets_of(root))
    system_prompt = prompts.system_prompt(root, targets, options.instructions, context)
    quotes = tuple(quote_rows(printout)) if any(target.is_list for target in targets) else ()
    conventions = conventions_of(printout, options.date_order)
    background = "\n".join(filter(None, (fit_text(root.description, context // 16), options.instructions)))
    return root, CallInputs(
        printout, conventions, quotes, targets, system_prompt, context, options.instructions, background
    )


def _begin(printout: Printout, options: Options, context: int) -> Step:
    """The first round of calls, about all the targets of the schema."""
    schema, (root, inputs) = options.json_schema or {}, prepare(printout, options, context)
    values, lists = ([target for target in inputs.targets if target.is_list is is_list] for is_list in (False, True))
    steps = [find_values(inputs, values), together([find_list(inputs, target) for target in lists])]
    return then(together(steps), partial(_result, inputs, schema, root, [*values, *lists]))


def _result(
    inputs: CallInputs, schema: Schema, root: Field, targets: Sequence[Target], found: Sequence[Sequence[Findings]]
) -> Extraction:
    tree, problems = merge(inputs.printout, dict(zip(targets, chain(*found), strict=True)))
    # An equation may name what had to be cut from `root` to fit a slot.
    sums = audit(inputs, (shape_of(schema) if _states_checks(schema) else root).shape, tree, problems)
    return sums.laid_over(report(tree, root, schema, inputs.printout, problems))
