"""Chooses what to ask about a statement that the rules have not proven. No question is about a single row."""

from collections.abc import Iterable
from itertools import islice

from extraction.statements.ask.columns import about_columns
from extraction.statements.ask.directions import about_kind, about_narrations
from extraction.statements.ask.labels import about_labels, about_titles
from extraction.statements.ask.question import Question
from extraction.statements.proposals.reading import Reading

# For each kind of question. With the prompts, they come to less than 2,000 tokens.
_MAX_COLUMNS, _MAX_LABELS, _MAX_TITLES, _MAX_NARRATIONS = 8, 14, 8, 12


def choose_questions(reading: Reading) -> list[Question]:
    """The questions whose answers could mend a problem of the reading, those of one topic together."""
    if reading.support.verified:
        return []
    return [
        *_first(_MAX_COLUMNS, about_columns(reading)),
        *_first(_MAX_LABELS, about_labels(reading)),
        *_first(_MAX_TITLES, about_titles(reading)),
        *about_kind(reading),
        *_first(_MAX_NARRATIONS, about_narrations(reading, _MAX_NARRATIONS)),
    ]


def _first(count: int, questions: Iterable[Question]) -> list[Question]:
    distinct: dict[object, Question] = {}
    for question in questions:
        distinct.setdefault(frozenset(answer.hint for answer in question.answers.values()), question)
    return list(islice(distinct.values(), count))
