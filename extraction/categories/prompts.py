"""The question about a category, and the controls that a model must pass before it is believed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from extraction.statements.ask.topics import Topic
from replica.protocol import Call, Reply

_TASK = "Choose the budget category that fits best. Answer with its name alone, or {none} if none fits."
# The least probability of a category that is given: more than all other answers together.
_SURE = 0.5


@dataclass(frozen=True, slots=True)
class Prompt:
    """Its calls share all but their last words."""

    categories: Sequence[str]
    instructions: str | None = None

    @property
    def topic(self) -> Topic:
        none = self._none()
        examples = (
            (_listed(("Tax", "Clothes", "Pension")) + _question('to "Town Shoe Shop"'), "Clothes"),
            (_question('to "K Adams"'), none),
        )
        return Topic(_TASK.format(none=none), examples)

    @property
    def choices(self) -> tuple[str, ...]:
        return *self.categories, self._none()

    def question(self, subject: str) -> str:
        return _listed(self.categories) + _question(subject)

    def call(self, subject: str) -> Call:
        return self.topic.call(self.question(subject), self.choices, self.instructions)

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


def _controls(rights: Mapping[str, str]) -> Topic:
    """A topic with a control for each subject. Their right answers are the list of categories."""
    prompt = Prompt(tuple(rights.values()))
    controls = [
        (prompt.question(subject), right, *(choice for choice in prompt.choices if choice != right))
        for subject, right in rights.items()
    ]
    return replace(prompt.topic, controls=controls)


CONTROLS = _controls(
    {
        'to "Apartment Rent"': "Housing",
        'to "Corner Bakery"': "Food",
        'from "Monthly Payroll"': "Wages",
        'to "Airport Taxi"': "Transport",
        'to "Central Pharmacy"': "Health",
    }
)
