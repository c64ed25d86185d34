"""A statement's result in, the same with categories out: first the controls, then a question for each subject."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from extraction.categories.prompts import CONTROLS, Prompt
from extraction.categories.subjects import subject_of
from extraction.options import Options
from extraction.result import Extraction, Problem, Transaction
from extraction.steps import Answer, Questions, Step
from replica.protocol import Failure, Reply

_TOO_WEAK = "The model failed the test questions about categories, so no row has one. Use a model of 4B or more."

Subjects = Mapping[str, Sequence[Transaction]]


def categorise(options: Options, result: Extraction) -> Step:
    """`result` with a `category` for each row that the model is sure of. Nothing else changes, but for a note."""
    if not options.categories:
        return result
    subjects = defaultdict(list)
    for account in result.data.accounts:
        for row in account.transactions:
            if subject := subject_of(row):
                subjects[subject].append(row)
    resume = partial(_after_controls, Prompt(options.categories, options.instructions), subjects, result)
    return Questions(CONTROLS.control_calls(None), resume) if subjects else result


def _after_controls(prompt: Prompt, subjects: Subjects, result: Extraction, answers: Sequence[Answer]) -> Step:
    if failure := next((answer for answer in answers if isinstance(answer, Failure)), None):
        return _with_categories(prompt, subjects, result, [failure] * len(subjects))
    if not CONTROLS.is_passed(answer.probabilities for answer in answers if isinstance(answer, Reply)):
        result.verification.problems.append(Problem(code="model_too_weak", message=_TOO_WEAK))
        return result
    return Questions(list(map(prompt.call, subjects)), partial(_with_categories, prompt, subjects, result))


def _with_categories(prompt: Prompt, subjects: Subjects, result: Extraction, answers: Sequence[Answer]) -> Extraction:
    failures: list[Failure] = []
    for rows, answer in zip(subjects.values(), answers, strict=True):
        for row in rows:
            if isinstance(answer, Failure):
                failures.append(answer)
            else:
                row.category = prompt.category(answer)
    if failures:
        message = f"The model did not answer, so {len(failures)} of the rows got no category. {failures[0].message}"
        result.verification.problems.append(Problem(code="model_unavailable", message=message))
    return result
