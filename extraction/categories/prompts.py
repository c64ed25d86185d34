"""The question about a category, and the controls that a model must pass before it is believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean

from replica.protocol import Call, Message, Reply

_TASK = (
    "You are a bookkeeper. You are shown the other party or the description of a bank transaction, in any language. "
    "Answer with the name of the category that it belongs to, or with {none} if none fits or you cannot tell.\n"
    "Categories:"
)
# The least probability of a category that is given: more than all other answers together.
_SURE = 0.5
# The least probability that a model gives on average to the right answers of the controls.
_PASS_MARK = 0.6


@dataclass(frozen=True, slots=True)
class Prompt:
    """Its calls share all but their last message."""

    categories: Sequence[str]
    instructions: str | None = None

    def call(self, subject: str) -> Call:
        none = self._none()
        lines = _TASK.format(none=none), *(f"- {name}" for name in self.categories), self.instructions
        system = Message(role="system", content="\n".join(filter(None, lines)))
        question = Message(role="user", content=f"{subject}\nWhich category?")
        return Call(messages=(system, question), choices=(*self.categories, none))

    def category(self, reply: Reply) -> str | None:
        """None if the model finds that nothing fits, or is unsure."""
        return next((name for name, p in zip(self.categories, reply.probabilities, strict=False) if p > _SURE), None)

    def _none(self) -> str:
        """The answer for no category, which must not be the name of one."""
        taken = {name.casefold() for name in self.categories}
        return next(word for n in count() if (word := "Unknown" + "?" * n).casefold() not in taken)


_CONTROL = Prompt(("Housing", "Food", "Wages", "Transport", "Health"))
_CONTROLS = {
    "Money out: Corner Bakery": "Food",
    "Money out: Central Pharmacy": "Health",
    "Money in: Monthly Payroll": "Wages",
    "Money out: Airport Taxi": "Transport",
    "Money out: Apartment Rent": "Housing",
}
CONTROL_CALLS = tuple(map(_CONTROL.call, _CONTROLS))


def passes_controls(replies: Sequence[Reply]) -> bool:
    """Whether the replies to `CONTROL_CALLS` are those of a model that can tell categories apart."""
    rights = map(_CONTROL.categories.index, _CONTROLS.values())
    return fmean(reply.probabilities[right] for reply, right in zip(replies, rights, strict=True)) >= _PASS_MARK
