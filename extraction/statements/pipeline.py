"""A document in, a checked statement out: the stages in order, and again with the hints of a person or the model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from extraction.errors import ExtractionError
from extraction.hints import DateOrder, Hints
from extraction.options import Options
from extraction.reading.document import Document, Page
from extraction.result import Problem
from extraction.statements.accounts.by_column import split_by_column
from extraction.statements.accounts.opening_closing import with_given_ends, with_named_ends
from extraction.statements.accounts.split import split_accounts
from extraction.statements.ask.answers import read_answers, with_answers
from extraction.statements.ask.header import ask_about_header
from extraction.statements.ask.plan import choose_questions
from extraction.statements.ask.question import Question, calls_for, proposals_from
from extraction.statements.ask.rows import RowQuestion, about_row
from extraction.statements.cells.classify import read_lines, read_number_style
from extraction.statements.cells.panels import in_reading_order
from extraction.statements.cells.sidebars import with_sidebars_first
from extraction.statements.hints import NO_HINTS, with_line_hints
from extraction.statements.metadata.account_kind import account_kinds
from extraction.statements.metadata.account_numbers import account_numbers
from extraction.statements.metadata.calendar import is_in_dollars, read_calendar
from extraction.statements.metadata.hinted_dates import hinted_calendar
from extraction.statements.pages.copies import find_copies
from extraction.statements.pages.numbering import page_numbers
from extraction.statements.pages.split import split_statements
from extraction.statements.parties.ask import ask_about_parties
from extraction.statements.proposals.case import Case
from extraction.statements.proposals.reading import Reading
from extraction.statements.reconcile.search import reconcile
from extraction.statements.reconcile.unlabelled_balances import with_implied_ends
from extraction.statements.report import report
from extraction.statements.rows.dates import other_dates, row_dates, with_days
from extraction.statements.rows.scan import prose_among, scan_tables
from extraction.statements.rows.strays import without_strays
from extraction.statements.stages import Geometry, Stages, StatementStages
from extraction.statements.tables.column_roles import find_layouts
from extraction.statements.tables.labelled_figures import find_figures
from extraction.statements.tables.sections import find_tables
from extraction.statements.verify.verdict import judge
from extraction.steps import Answer, Questions, Step, then
from replica.protocol import CallError, Failure, Reply

NOT_A_STATEMENT = (
    "No table of transactions and no balances were found. To read another kind of document, send a schema."
)
_MAX_ROUNDS = 2


def extract_statement(document: Document, options: Options) -> Step:
    case = open_case(document, options.hints or NO_HINTS, options.date_order)
    reading = case.reading()
    if options.strategy == "model" and reading.transactions:
        rows = [about_row(row, books) for row, books in reading.transactions.values()]
        calls = [row.call(options.instructions) for row in rows]
        return Questions(calls, partial(_with_row_answers, case, options, rows))
    # Hints that describe the columns are those of an earlier result, or of someone who has looked.
    if options.strategy == "auto" and not case.hints.columns:
        return _ask(case, options, rounds=[])
    return _result(case, options, reading)


def open_case(document: Document, hints: Hints, date_order: DateOrder | None = None) -> Case:
    """The document, read by the rules and then with those of `hints` that its figures allow."""
    return Case.opened(partial(_read, document, date_order), hints)


def _read(document: Document, date_order: DateOrder | None, hints: Hints) -> Reading:
    """All that the layout and the sums show under `hints`, with no model."""
    whole = _geometry(document.pages, hints)
    numbers = page_numbers(whole.lines, whole.prose)
    copies = find_copies(document.pages, numbers, whole.rows)
    originals = [page for page in document.pages if page.number not in copies]
    parts = split_statements(originals, numbers, whole.prose, whole.rows)
    geometries = [whole] if len(parts) == 1 and not copies else [_geometry(pages, hints) for pages in parts]
    statements = [_statement(geometry, date_order, hints) for geometry in geometries]
    stages = Stages(document, whole, numbers, copies, statements)
    return Reading(hints, stages, judge(stages))


def _geometry(pages: Sequence[Page], hints: Hints) -> Geometry:
    style = read_number_style(pages)
    lines = with_sidebars_first(in_reading_order(read_lines(pages, style, hints.columns)))
    lines = with_line_hints(lines, hints.lines)
    figures = find_figures(lines, hints.labels)
    tables = find_tables(lines, figures, hints)
    layouts = find_layouts(tables, figures, hints.columns)
    entries = scan_tables(tables, layouts, figures)
    return Geometry(pages, style, lines, figures, tables, layouts, entries, prose_among(lines, entries))


def _statement(geometry: Geometry, date_order: DateOrder | None, hints: Hints) -> StatementStages:
    entries, prose, dates = geometry.entries, geometry.prose, row_dates(geometry.entries)
    in_dollars = is_in_dollars(geometry.lines)
    in_order = partial(read_calendar, dates, other_dates(entries), prose, month_first=in_dollars)
    calendar = hinted_calendar(in_order, date_order, dates, hints)
    kinds = account_kinds(prose)
    entries = without_strays(with_days(entries, calendar), calendar)
    ledgers = split_by_column(entries, geometry.pages) or split_accounts(entries, account_numbers(prose), prose)
    ledgers = with_named_ends(ledgers)
    ledgers = with_implied_ends(ledgers, prose)
    ledgers = with_given_ends(ledgers, hints) if any(ledger.is_account for ledger in ledgers) else []
    accounts = [reconcile(ledger, calendar, kinds, hints.kind) for ledger in ledgers]
    return StatementStages(geometry, calendar, kinds, accounts)


def _ask(case: Case, options: Options, rounds: Sequence[Sequence[Question]]) -> Step:
    """The next questions, after these `rounds` of them; or the result. Answers can bring a table to light."""
    asked = [question for questions in rounds for question in questions]
    if len(rounds) == _MAX_ROUNDS or not (questions := choose_questions(case.reading(), asked)):
        return _result(case, options, case.reading())
    resume = partial(_with_proposals, case, options, [*rounds, questions])
    return Questions(calls_for(questions, options.instructions), resume)


def _with_proposals(
    case: Case, options: Options, rounds: Sequence[Sequence[Question]], answers: Sequence[Answer]
) -> Step:
    if failure := next((answer for answer in answers if isinstance(answer, Failure)), None):
        message = f"No model was available, so this is what the layout alone shows. {failure.message}"
        return _result(case, options, case.reading(), [Problem(code="model_unavailable", message=message)])
    proposals = proposals_from(rounds[-1], (answer.probabilities for answer in answers if isinstance(answer, Reply)))
    return _ask(case.with_proposals(proposals), options, rounds)


def _with_row_answers(
    case: Case, options: Options, questions: Sequence[RowQuestion], answers: Sequence[Answer]
) -> Step:
    if failure := next((answer for answer in answers if isinstance(answer, Failure)), None):
        raise CallError(failure)
    chosen, before = read_answers(questions, answers), case.reading()
    statements = [replace(each, accounts=with_answers(each.accounts, chosen)) for each in before.stages.statements]
    stages = replace(before.stages, statements=statements)
    return _result(case, options, case.trials.judged(Reading(before.hints, stages, judge(stages))))


def _result(case: Case, options: Options, reading: Reading, notes: Sequence[Problem] = ()) -> Step:
    """The result of a reading whose figures are settled, once the model has been asked about its words."""
    if not reading.accounts:
        doubts = [page.unread for page in reading.stages.document.pages if page.sheet and page.unread][:1]
        causes = [NOT_A_STATEMENT, *doubts, *(note.message for note in case.notes)]
        raise ExtractionError("not_a_statement", " ".join(causes))
    result = case.laid_over(report(reading.stages, reading.verdict, notes), reading)
    if options.words != "model":
        return result
    return then(ask_about_header(reading, options, result), partial(ask_about_parties, reading, options))
