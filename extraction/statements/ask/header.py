"""Has the model choose among the printed candidates for the header's fields that the rules leave open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from extraction.options import Options
from extraction.result import Extraction, Problem, Source
from extraction.statements.ask.topics import Topic
from extraction.statements.header.ballot import Candidate
from extraction.statements.identity import header_ballots
from extraction.statements.proposals.reading import Reading
from extraction.steps import Answer, Questions, Step
from replica.protocol import Failure, Reply

_NONE = "none"
_FIELDS = {
    "bank": "the name of the bank that issued it",
    "holder": "the name of the account's holder",
    "number": "the account's number",
    "currency": "the account's currency",
}
_MAX_CANDIDATES, _MAX_LINE_LENGTH = 5, 120
# The least probability of an answer that is taken.
_SURE = 0.8
_TOO_WEAK = (
    "The model failed the test questions about the header, so only the rules have filled it. Use a model of 4B or more."
)


def _question(lines: Sequence[str], field: str, choices: Sequence[str]) -> str:
    return "\n".join(["Lines:", *lines, "", f"Which is {_FIELDS[field]}?", *(f"- {each}" for each in choices)])


def _control(lines: str, field: str, right: str, wrong: str) -> tuple[str, str, str]:
    return _question(lines.split("\n"), field, [*sorted({right, wrong} - {_NONE}), _NONE]), right, wrong


HEADER = Topic(
    "You are shown some lines of a bank statement, in any language, and a list of values from them. "
    f"Answer the question with one of the values, or with {_NONE} if it is not among them.",
    (
        _control("Premier Plus\nIvo Brandt\nYour adviser: Nora Vale", "holder", "Ivo Brandt", "Nora Vale")[:2],
        _control("Helpline 0800 5512 900", "number", _NONE, "0800 5512 900")[:2],
        _control("Monthly Overview\nQuillpay is an e-money firm", "bank", "Quillpay", "Monthly Overview")[:2],
    ),
    (
        _control("Gold Saver\nMaria Okafor", "holder", "Maria Okafor", "Gold Saver"),
        _control("Terms And Conditions", "holder", _NONE, "Terms And Conditions"),
        _control("Fax 20417755\nSavings 88310264", "number", "88310264", "20417755"),
        _control("Peter Lindqvist\n4 Mill Road", "bank", _NONE, "Peter Lindqvist"),
    ),
    is_strict=True,
)


@dataclass(frozen=True, slots=True)
class _OpenField:
    """A question, the JSON pointers that its answer fills, and where each answer is printed."""

    text: str
    paths: list[str]
    sources: dict[str, Source]


def ask_about_header(reading: Reading, options: Options, result: Extraction) -> Step:
    """`result`, once the model has been asked about each null field that has candidates."""
    fields: dict[str, _OpenField] = {}
    for path, ballot in header_ballots(reading.verdict.months).items():
        owner, name = _place(result, path)
        candidates = [each for each in ballot.candidates if each.points > 0][:_MAX_CANDIDATES]
        if name in _FIELDS and candidates and getattr(owner, name) is None:
            sources = {each.detail.value: reading.stages.document.source(each.detail.words) for each in candidates}
            text = _question(_lines_around(candidates, reading), name, [*sources, _NONE])
            fields.setdefault(text, _OpenField(text, [], sources)).paths.append(path)
    if not fields:
        return result
    calls = HEADER.control_calls(options.instructions)
    calls += [HEADER.call(field.text, [*field.sources, _NONE], options.instructions) for field in fields.values()]
    return Questions(calls, partial(_with_answers, result, list(fields.values())))


def _with_answers(result: Extraction, fields: Sequence[_OpenField], answers: Sequence[Answer]) -> Extraction:
    if failure := next((answer for answer in answers if isinstance(answer, Failure)), None):
        message = f"No model was available, so the header is what the rules alone show. {failure.message}"
        if all(problem.code != "model_unavailable" for problem in result.verification.problems):
            result.verification.problems.append(Problem(code="model_unavailable", message=message))
        return result
    replies = (answer.probabilities for answer in answers if isinstance(answer, Reply))
    if not HEADER.is_passed(replies):
        result.verification.problems.append(Problem(code="model_too_weak", message=_TOO_WEAK))
        return result
    for field, probabilities in zip(fields, replies, strict=True):
        for (value, source), probability in zip(field.sources.items(), probabilities, strict=False):
            for path in field.paths if probability >= _SURE else ():
                setattr(*_place(result, path), value)
                result.sources[path] = source
    return result


def _place(result: Extraction, path: str) -> tuple[object, str]:
    """The statement or the account that holds the field at `path`, and the field's name."""
    *account, name = path.split("/")[1:]
    return result.data.accounts[int(account[1])] if account else result.data, name


def _lines_around(candidates: Sequence[Candidate], reading: Reading) -> list[str]:
    """The lines that print the candidates, each with the one above and the one below."""
    firsts, prose = [each.detail.words[0] for each in candidates], reading.stages.whole.prose
    printing = [
        at
        for at, line in enumerate(prose)
        if any(word.page == line.page and line.top <= (word.top + word.bottom) / 2 <= line.bottom for word in firsts)
    ]
    near = sorted({at + step for at in printing for step in (-1, 0, 1)} & {*range(len(prose))})
    return ["  ".join(cell.text for cell in prose[at].cells)[:_MAX_LINE_LENGTH] for at in near]
