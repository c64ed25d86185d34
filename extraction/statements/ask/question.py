"""A question about one kind of thing in a statement, whose answers are hints."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from extraction.statements.ask.topics import Topic
from extraction.statements.proposals.trials import Proposal
from replica.protocol import Call

# A model that is sure and wrong must not rule the right answer out.
_LEAST_PROBABILITY = 0.02
# The least probability that a model must give to the right answer of each control.
_PASS_MARK = 0.6


@dataclass(frozen=True, slots=True)
class Question:
    topic: Topic
    text: str
    # What each of the model's choices stands for, and how likely that is before it is asked.
    answers: Mapping[str, Proposal]
    # Whether the rules have no answer of their own, so that even the likeliest before asking is better than none.
    is_open: bool = False

    def weighed(self, probabilities: Sequence[float] | None) -> list[Proposal]:
        """The answers in the light of the model's probabilities; or, if it is not believed, as they were before."""
        weights = [
            answer.probability * (max(probabilities[at], _LEAST_PROBABILITY) if probabilities else 1)
            for at, answer in enumerate(self.answers.values())
        ]
        return [
            Proposal(
                answer.hint, weight / sum(weights), answer.is_beyond_sums and (bool(probabilities) or self.is_open)
            )
            for answer, weight in zip(self.answers.values(), weights, strict=True)
        ]


def calls_for(questions: Sequence[Question], instructions: str | None) -> list[Call]:
    """The calls for each topic in turn, which share a prefix: its controls, then its questions."""
    return [
        topic.call(text, choices, instructions)
        for topic, own in _by_topic(questions).items()
        for text, *choices in (*topic.controls, *((question.text, *question.answers) for question in own))
    ]


def proposals_from(questions: Sequence[Question], probabilities: Iterable[Sequence[float]]) -> list[list[Proposal]]:
    """Each question's answers. `probabilities` are those of the replies to `calls_for`."""
    replies, proposals = iter(probabilities), []
    for topic, own in _by_topic(questions).items():
        believed = min((next(replies)[0] for _ in topic.controls), default=1) > _PASS_MARK
        proposals += [
            question.weighed(found if believed else None) for question, found in zip(own, replies, strict=False)
        ]
    return proposals


def _by_topic(questions: Sequence[Question]) -> dict[Topic, list[Question]]:
    topics: dict[Topic, list[Question]] = defaultdict(list)
    for question in questions:
        topics[question.topic].append(question)
    return topics
