"""A question about one kind of thing in a statement, whose answers are hints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from extraction.statements.ask.topics import CONTROLS, Topic
from extraction.statements.proposals.trials import Proposal
from replica.protocol import Call

# A model that is sure and wrong must not rule the right answer out.
_LEAST_PROBABILITY = 0.02


@dataclass(frozen=True, slots=True)
class Question:
    topic: Topic
    text: str
    # What each of the model's choices stands for, and how likely that is before it is asked.
    answers: Mapping[str, Proposal]

    @property
    def is_open(self) -> bool:
        """Whether the rules have no answer of their own, so that any is better than none."""
        return all(answer.hint for answer in self.answers.values())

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
    """A call for each question, and then for each control."""
    asked = [(question.topic, question.text, tuple(question.answers)) for question in questions]
    return [topic.call(text, choices, instructions) for topic, text, choices in (*asked, *CONTROLS)]


def proposals_from(questions: Sequence[Question], probabilities: Sequence[Sequence[float]]) -> list[list[Proposal]]:
    """Each question's answers. `probabilities` are those of the replies to `calls_for`."""
    believed = all(found and found[0] == max(found) > min(found) for found in probabilities[len(questions) :])
    return [
        question.weighed(found if believed else None) for question, found in zip(questions, probabilities, strict=False)
    ]
