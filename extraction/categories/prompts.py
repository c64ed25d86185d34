"""The question about a category, and the controls that a model must pass before it is believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean

from extraction.statements.ask.topics import Topic
from replica.protocol import Call, Reply

_TASK = "Choose the budget category that fits best. Answer with its name alone, or {none} if none fits."
# The least probability of a category that is given: more than all other answers together.
_SURE = 0.5
# The least probability that a model gives on average to the right answers of the controls.
_PASS_MARK = 0.6


@dataclass(frozen=True, slots=True)
class Prompt:
    """Its calls share all but their last words."""

    categories: Sequence[str]
    instructions: str | None = None

    def call(self, subject: str) -> Call:
        none = self._none()
        examples = (
            (_listed(("Tax", "Clothes", "Pension")) + _question('to "Town Shoe Shop"'), "Clothes"),
            (_question('to "K Adams"'), none),
        )
        topic, question = Topic(_TASK.format(none=none), examples), _listed(self.categories) + _question(subject)
        return topic.call(question, (*self.categories, none), self.instructions)

    def category(self, reply: Reply) -> str | None:
        """None if the model finds that nothing fits, or is unsure."""
        return next((name for name, p in zip(self.categories, reply.probabilities, strict=False) if p > _SURE), None)

    def _none(self) -> str:
        """The answer for no category, which must not be the name of one."""
        taken = {name.casefold() for name in self.categories}
        return next(word for n in count() if (word := "Unknown" + "?" * n).casefold() not in taken)


def _listed(categories: Sequence[str]) -> str:
    names = (f'"{name}"' if "," in name else name for name in categories)
    return f"Categories: {', '.join(names)}.\n"


def _question(subject: str) -> str:
    return f"Which category fits a payment {subject}?"


_CONTROL = Prompt(("Housing", "Food", "Wages", "Transport", "Health"))
_CONTROLS = {
    'to "Corner Bakery"': "Food",
    'to "Central Pharmacy"': "Health",
    'from "Monthly Payroll"': "Wages",
    'to "Airport Taxi"': "Transport",
    'to "Apartment Rent"': "Housing",
}
CONTROL_CALLS = tuple(map(_CONTROL.call, _CONTROLS))


def passes_controls(replies: Sequence[Reply]) -> bool:
    """Whether the replies to `CONTROL_CALLS` are those of a model that can tell categories apart."""
    rights = map(_CONTROL.categories.index, _CONTROLS.values())
    return fmean(reply.probabilities[right] for reply, right in zip(replies, rights, strict=True)) >= _PASS_MARK
