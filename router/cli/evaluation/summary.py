"""The figures of a run. `--json` prints them as they are, and the report is written from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from extraction.evaluation.score import (
    Mark,
    Miss,
    Score,
    accuracy,
    f1,
    score_failure,
    score_result,
    separation,
    total_of,
)
from extraction.result import MODEL_NOTES
from extraction.schemas.answers.doubts import LOW_CONFIDENCE
from router.cli.batch import Outcome
from router.cli.documents import InputFile, shown_path
from router.cli.evaluation.cases import Case, Cases


class Counts(BaseModel):
    accuracy: float | None
    f1: float | None
    # Of the values that the documents print.
    right: int
    wrong: int
    missing: int
    # Values that came back, and should not have.
    extra: int
    # The values that the documents do not print, and how many of them came back so.
    absent: int
    absent_right: int


class Flagged(BaseModel):
    """Of the returned values that have a confidence, how many there are, and how many have a low one."""

    wrong: int
    wrong_flagged: int
    right: int
    right_flagged: int
    # How often a wrong value has less confidence than a right one.
    separation: float | None


class Work(BaseModel):
    model_calls: int
    # Those of prompts that were not cached, and those of answers.
    computed_tokens: int
    cached_tokens: int
    seconds: float


class DocumentSummary(BaseModel):
    file: str
    # Its verification's, or `failed`.
    status: str
    error: str | None
    # What it should have asked a model, and could not.
    warnings: list[str]
    counts: Counts
    work: Work | None
    misses: list[Miss]


class Summary(BaseModel):
    models: list[str]
    notices: list[str]
    counts: Counts
    low_confidence: Flagged | None
    work: Work
    fields: dict[str, Counts]
    unscored_fields: list[str]
    documents: list[DocumentSummary]
    without_expected: list[str]
    unusable: dict[str, str]


def summarise(folder: Path, cases: Cases, outcomes: Mapping[InputFile, Outcome], seconds: float) -> Summary:
    """The figures of the cases that have an outcome. `seconds` is the length of the whole run."""
    done = [(case, outcomes[case.document]) for case in cases.usable if case.document in outcomes]
    scores = [_score(case, outcome.result) for case, outcome in done]
    is_mixed = len({case.schema for case, _ in done}) > 1
    prefixes = (_prefix(folder, case) if is_mixed else "" for case, _ in done)
    total = total_of(zip(prefixes, scores, strict=True))
    results = [outcome.result for _, outcome in done if outcome.result]
    return Summary(
        models=sorted({result["model"] for result in results} - {None}),
        notices=sorted({result["notice"] for result in results} - {None}),
        counts=_counts(total.marks),
        low_confidence=_flagged(total.flags) if total.flags else None,
        work=_work(results, seconds),
        fields={name: _counts(marks) for name, marks in total.fields.items()},
        unscored_fields=sorted(total.unscored),
        documents=[_document(outcome, score) for (_, outcome), score in zip(done, scores, strict=True)],
        without_expected=cases.unlabelled,
        unusable=cases.faults,
    )


def _score(case: Case, result: Mapping[str, Any] | None) -> Score:
    if result is None:
        return score_failure(case.expected)
    return score_result(case.expected, result["data"], result.get("confidence", {}))


def _prefix(folder: Path, case: Case) -> str:
    """What keeps the fields of one subfolder's schema apart from another's."""
    within = case.schema and case.schema.parent.relative_to(folder)
    return f"{shown_path(within)}: " if within and within.parts else ""


def _document(outcome: Outcome, score: Score) -> DocumentSummary:
    result, work = outcome.result, None
    if result:
        # The wait for a first slot is other documents' time, or the model's loading.
        work = _work([result], (result["timings"]["total_ms"] - result["timings"]["queue_ms"]) / 1000)
    problems = result["verification"]["problems"] if result else []
    return DocumentSummary(
        file=outcome.document.name,
        status=outcome.status,
        error=outcome.error,
        warnings=[problem["message"] for problem in problems if problem["code"] in MODEL_NOTES],
        counts=_counts(score.marks),
        work=work,
        misses=score.misses,
    )


def _counts(marks: Counter[Mark]) -> Counts:
    return Counts(
        accuracy=accuracy(marks),
        f1=f1(marks),
        right=marks["right"],
        wrong=marks["wrong"],
        missing=marks["missing"],
        extra=marks["filled"] + marks["extra"],
        absent=marks["null"] + marks["filled"],
        absent_right=marks["null"],
    )


def _flagged(levels: Counter[tuple[bool, float]]) -> Flagged:
    flags = Counter((is_right, level < LOW_CONFIDENCE) for is_right, level in levels.elements())
    return Flagged(
        wrong=flags[False, True] + flags[False, False],
        wrong_flagged=flags[False, True],
        right=flags[True, True] + flags[True, False],
        right_flagged=flags[True, True],
        separation=separation(levels),
    )


def _work(results: Sequence[Mapping[str, Any]], seconds: float) -> Work:
    usage = sum((Counter(result["usage"]) for result in results), Counter[str]())
    return Work(
        model_calls=usage["model_calls"],
        computed_tokens=usage["prompt_tokens"] - usage["cached_tokens"] + usage["completion_tokens"],
        cached_tokens=usage["cached_tokens"],
        seconds=round(seconds, 2),
    )
