"""A document in, a checked statement out: the stages in order, then the model for what the strategy leaves to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.document import Document, Page
from extraction.result import Extraction, Problem
from extraction.statements.accounts.opening_closing import with_named_ends
from extraction.statements.accounts.split import split_accounts
from extraction.statements.ask.plan import Question, choose_questions, read_answers, with_answers
from extraction.statements.cells.classify import read_lines, read_number_style
from extraction.statements.cells.panels import in_reading_order
from extraction.statements.cells.sidebars import with_sidebars_first
from extraction.statements.hints import Hints
from extraction.statements.metadata import identity
from extraction.statements.metadata.account_kind import account_kinds
from extraction.statements.metadata.calendar import read_calendar
from extraction.statements.pages.copies import find_copies
from extraction.statements.pages.numbering import page_numbers
from extraction.statements.pages.split import split_statements
from extraction.statements.reconcile.search import reconcile
from extraction.statements.reconcile.unlabelled_balances import with_implied_ends
from extraction.statements.report import report
from extraction.statements.rows.dates import other_dates, row_dates, with_days
from extraction.statements.rows.scan import prose_among, scan_tables
from extraction.statements.stages import Geometry, Stages, StatementStages
from extraction.statements.tables.column_roles import find_layouts
from extraction.statements.tables.labelled_figures import find_figures
from extraction.statements.tables.sections import find_tables
from extraction.steps import Answer, Questions, Step
from replica.protocol import CallError, Failure

NOT_A_STATEMENT = (
    "No table of transactions and no balances were found. To read another kind of document, send a schema."
)


def extract_statement(document: Document, options: Options) -> Step:
    stages = run_stages(document, Hints(date_order=options.date_order))
    accounts = [books for _, books in stages.accounts()]
    if not accounts:
        raise ExtractionError("not_a_statement", NOT_A_STATEMENT)
    questions = choose_questions(accounts, options.strategy)
    if not questions:
        return report(stages)
    calls = [question.call(options.instructions) for question in questions]
    return Questions(calls, partial(_resume, stages, questions, required=options.strategy == "model"))


def run_stages(document: Document, hints: Hints) -> Stages:
    """All that the layout and the sums show, with no model."""
    whole = _geometry(document.pages)
    numbers = page_numbers(whole.lines, whole.prose)
    copies = find_copies(document.pages, numbers, whole.rows)
    originals = [page for page in document.pages if page.number not in copies]
    parts = split_statements(originals, numbers, whole.prose, whole.rows)
    geometries = [whole] if len(parts) == 1 and not copies else map(_geometry, parts)
    return Stages(document, whole, numbers, copies, [_statement(geometry, hints) for geometry in geometries])


def _geometry(pages: Sequence[Page]) -> Geometry:
    style = read_number_style(pages)
    lines = with_sidebars_first(in_reading_order(read_lines(pages, style)))
    figures = find_figures(lines)
    tables = find_tables(lines, figures)
    layouts = find_layouts(tables, figures)
    entries = scan_tables(tables, layouts, figures)
    return Geometry(pages, style, lines, figures, tables, layouts, entries, prose_among(lines, entries))


def _statement(geometry: Geometry, hints: Hints) -> StatementStages:
    entries, prose = geometry.entries, geometry.prose
    in_dollars = identity.is_in_dollars(geometry.lines)
    calendar = read_calendar(row_dates(entries), other_dates(entries), prose, hints.date_order, month_first=in_dollars)
    kinds = account_kinds(prose)
    ledgers = split_accounts(with_days(entries, calendar), identity.account_numbers(prose))
    ledgers = with_named_ends(ledgers)
    ledgers = with_implied_ends(ledgers, prose)
    accounts = [reconcile(ledger, calendar, kinds) for ledger in ledgers] if any(x.is_account for x in ledgers) else []
    return StatementStages(geometry, calendar, identity.holder(prose), kinds, accounts)


def _resume(stages: Stages, questions: Sequence[Question], answers: Sequence[Answer], *, required: bool) -> Extraction:
    if failure := next((answer for answer in answers if isinstance(answer, Failure)), None):
        if required:
            raise CallError(failure)
        message = f"No model was available, so this is what the layout alone shows. {failure.message}"
        return report(stages, notes=[Problem(code="model_unavailable", message=message)])
    chosen = read_answers(questions, answers)
    statements = [replace(each, accounts=with_answers(each.accounts, chosen)) for each in stages.statements]
    return report(replace(stages, statements=statements))
