"""Chooses what to ask about a statement that the rules have not proven. No question is about a single row."""

from collections.abc import Iterable, Sequence

from extraction.statements.ask.columns import about_columns
from extraction.statements.ask.directions import about_kind, about_narrations
from extraction.statements.ask.labels import about_labels, about_titles
from extraction.statements.ask.question import Question
from extraction.statements.proposals.reading import Reading

# The most questions of each kind in a round, and of all kinds for a statement. Those come to less than 2,000 tokens.
_MAX_COLUMNS, _MAX_LABELS, _MAX_TITLES, _MAX_NARRATIONS = 8, 14, 8, 12
_MAX_QUESTIONS = 48


def choose_questions(reading: Reading, asked: Sequence[Question] = ()) -> list[Question]:
    """The questions whose answers could mend a problem of the reading, other than those that were `asked` before."""
    if reading.support.verified:
        return []
    known = {(question.topic, question.text) for question in asked}

    def first(count: int, questions: Iterable[Question]) -> list[Question]:
        distinct = {(question.topic, question.text): question for question in questions}
        return [question for key, question in distinct.items() if key not in known][:count]

    layout = [*first(_MAX_COLUMNS, about_columns(reading)), *first(_MAX_TITLES, about_titles(reading))]
    rest = [*first(1, about_kind(reading)), *first(_MAX_LABELS, about_labels(reading))]
    # What columns and titles mean may well settle the directions, so narrations wait for that.
    narrations = first(_MAX_NARRATIONS, about_narrations(reading, _MAX_NARRATIONS)) if asked or not layout else []
    return [*layout, *rest, *narrations][: _MAX_QUESTIONS - len(asked)]
