"""Asks the model which part is what, once for each form of narration that the rules leave open."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from extraction.options import Options
from extraction.reading.document import Document
from extraction.result import Extraction, Problem
from extraction.statements.ask.topics import Topic
from extraction.statements.line import text_of
from extraction.statements.parties.find import Narrated, Narrations
from extraction.statements.parties.forms import Field, Form, Places, Settled
from extraction.statements.proposals.reading import Reading
from extraction.steps import Answer, Questions, Step
from replica.protocol import Failure, Reply

_NONE = "none"
_ASKED: dict[Field, str] = {"counterparty": "Name?", "remark": "Purpose?", "reference": "Reference?"}
_PARTS = Topic(
    "You are shown the narration of a transaction in a bank statement, in any language. Copy the part that is asked "
    "for: the name of the person or business that paid or was paid, the purpose that the payer wrote, or the "
    "payment's reference. If there is no such part, say none.",
    (
        ("TRF/88213094/dog food/Ana Petrov\nName?", "Ana Petrov"),
        ("Kontoavgift\nName?", _NONE),
        ("Corner Bakery; Leeds\nName?", "Corner Bakery"),
        ("OUT; Oka Ltd; North branch; pipes\nPurpose?", "pipes"),
        ("Corner Bakery; Leeds\nPurpose?", _NONE),
        ("IN 4410023 Oka Ltd T90817263554\nReference?", "T90817263554"),
    ),
    (
        ("PAY/school trip/Omar Haddad/55120947\nName?", "Omar Haddad", "school trip"),
        ("PAY/Lena Fischer/new tyres/90417733\nName?", "Lena Fischer", "new tyres"),
        ("IN; piano lessons; Maria Silva\nPurpose?", "piano lessons", "Maria Silva"),
        ("IN; Ken Sato; concert tickets\nPurpose?", "concert tickets", "Ken Sato"),
        ("Quarterly account fee\nName?", _NONE, "Quarterly account fee"),
    ),
)
_TOO_WEAK = (
    "The model failed the test questions about narrations, so counterparties and remarks are the rules' own. "
    "Use a model of 4B or more."
)
# The most frequent forms are asked about, each by so many of its rows. The cost so stays the same for any number.
_MAX_FORMS, _EXAMPLES, _SHOWN_LETTERS = 30, 2, 240
# How many times likelier the rules' answer is than another, before the model is asked.
_RULES_ODDS = 3


@dataclass(frozen=True, slots=True)
class _Question:
    form: Form
    field: Field
    text: str
    # The position among the form's parts that each choice stands for.
    choices: Mapping[str, int | None]


def ask_about_parties(reading: Reading, options: Options, result: Extraction) -> Step:
    narrations = Narrations.of(reading.verdict.months)
    rows: dict[Form, list[Narrated]] = defaultdict(list)
    for row in narrations.rows.values():
        if narrations.forms[form := narrations.form_of[row.text]].open and "counterparty" not in row.given:
            rows[form].append(row)
    frequent = sorted(rows, key=lambda form: -len(rows[form]))[:_MAX_FORMS]
    if not (questions := [each for form in frequent for each in _questions(form, narrations.forms[form], rows[form])]):
        return result
    asked = (*_PARTS.controls, *((question.text, *question.choices) for question in questions))
    calls = [_PARTS.call(text, choices, options.instructions) for text, *choices in asked]
    return Questions(calls, partial(_with_answers, reading.stages.document, narrations, questions, result))


def _questions(form: Form, settled: Settled, rows: Sequence[Narrated]) -> Iterator[_Question]:
    for row in list({row.text: row for row in rows}.values())[:_EXAMPLES]:
        text, parts = row.printed.text, settled.splits[row.text].parts
        shown = "".join(
            letter if letter != "\n" else "; " if unwrapped == "\n" else " "
            for letter, unwrapped in zip(text[:_SHOWN_LETTERS], row.text, strict=False)
        )
        for field, places in settled.open.items():
            choices: dict[str, int | None] = {text_of(row.printed.within(*parts[at].span)): at for at in places}
            yield _Question(form, field, f"{shown}\n{_ASKED[field]}", choices | {_NONE: None})


def _with_answers(
    document: Document,
    narrations: Narrations,
    questions: Sequence[_Question],
    result: Extraction,
    answers: Sequence[Answer],
) -> Extraction:
    if failure := next((answer for answer in answers if isinstance(answer, Failure)), None):
        if not any(problem.code == "model_unavailable" for problem in result.verification.problems):
            message = f"No model was available, so counterparties and remarks are the rules' own. {failure.message}"
            result.verification.problems.append(Problem(code="model_unavailable", message=message))
        return result
    replies = (answer.probabilities for answer in answers if isinstance(answer, Reply))
    if not _PARTS.is_passed(replies):
        result.verification.problems.append(Problem(code="model_too_weak", message=_TOO_WEAK))
        return result
    votes: dict[Form, dict[Field, list[dict[int | None, float]]]] = defaultdict(lambda: defaultdict(list))
    for question, probabilities in zip(questions, replies, strict=True):
        votes[question.form][question.field].append(dict(zip(question.choices.values(), probabilities, strict=True)))
    places = {form: _places(narrations.forms[form], own) for form, own in votes.items()}
    _write(document, narrations, places, result)
    return result


def _places(settled: Settled, votes: Mapping[Field, Sequence[Mapping[int | None, float]]]) -> Places:
    """The likeliest place of each field in turn, among those that no other field has."""
    places = {field: at for field, at in settled.places.items() if field not in votes}
    for field, own in votes.items():
        odds = {
            at: fmean(vote.get(at, 0) for vote in own) * (_RULES_ODDS if at == settled.places.get(field) else 1)
            for at in (None, *settled.open[field])
            if at not in places.values()
        }
        # Without a counterparty, the words are the bank's own and no remark.
        if (best := max(odds, key=odds.__getitem__)) is not None and (field != "remark" or "counterparty" in places):
            places[field] = best
    return places


def _write(document: Document, narrations: Narrations, places: Mapping[Form, Places], result: Extraction) -> None:
    """Fills the fields of every row whose form has new `places`, with their sources."""
    for number, account in enumerate(result.data.accounts):
        for at, transaction in enumerate(account.transactions):
            path = f"/accounts/{number}/transactions/{at}"
            row = narrations.rows[path]
            if (form := narrations.form_of[row.text]) not in places or "counterparty" in row.given:
                continue
            found = narrations.fields(path, places[form])
            for field in _ASKED:
                setattr(transaction, field, text_of(words := found.get(field, ())) or None)
                result.sources.pop(f"{path}/{field}", None)
                result.sources |= {f"{path}/{field}": document.source(words)} if words else {}
