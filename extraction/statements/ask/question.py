"""A question about one kind of thing in a statement, whose answers are hints."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from extraction.statements.ask.topics import Topic
from extraction.statements.proposals.trials import Proposal
from replica.protocol import Call

# A model that is sure and wrong must not rule the right answer out.
_LEAST_PROBABILITY = 0.02
# The least probability of a credible answer.
_CREDIBLE = 0.15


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
        shares = [weight / sum(weights) for weight in weights]
        return [
            answer._replace(probability=share, is_credible=share >= _CREDIBLE if probabilities else self.is_open)
            for answer, share in zip(self.answers.values(), shares, strict=True)
        ]


def calls_for(questions: Sequence[Question], instructions: str | None) -> list[Call]:
    """The calls for each topic in turn, which share a prefix: its controls, then its questions."""
    calls = []
    for topic, own in _by_topic(questions).items():
        calls += topic.control_calls(instructions)
        calls += [topic.call(question.text, [*question.answers], instructions) for question in own]
    return calls


def proposals_from(questions: Sequence[Question], probabilities: Iterable[Sequence[float]]) -> list[list[Proposal]]:
    """Each question's answers. `probabilities` are those of the replies to `calls_for`."""
    replies, proposals = iter(probabilities), []
    for topic, own in _by_topic(questions).items():
        believed = topic.is_passed(replies)
        proposals += [
            question.weighed(found if believed else None) for question, found in zip(own, replies, strict=False)
        ]
    return proposals


def _by_topic(questions: Sequence[Question]) -> dict[Topic, list[Question]]:
    topics: dict[Topic, list[Question]] = defaultdict(list)
    for question in questions:
        topics[question.topic].append(question)
    return topics
