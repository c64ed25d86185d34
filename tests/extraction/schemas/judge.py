"""A stand-in model that also answers questions about tables."""

from collections.abc import Callable
from dataclasses import dataclass

from extraction.schemas.find.tables.questions import COLUMNS, ROWS
from replica.protocol import Reply
from tests.extraction.schemas.reader import Reader

CONTROLS = {control.text: control.choices[0] for subject in (COLUMNS, ROWS) for control in subject.controls}


def is_about_table(call):
    return call.messages[0].content.startswith((COLUMNS.task, ROWS.task))


@dataclass
class Judge(Reader):
    """`verdict` gives the choice for a question. One that is not credible also fails the controls."""

    verdict: Callable = lambda question: None
    is_credible: bool = True

    def answer(self, call):
        if not is_about_table(call):
            return super().answer(call)
        self.calls.append(call)
        question = call.messages[-1].content
        chosen = (self.is_credible and CONTROLS.get(question)) or self.verdict(question)
        weights = [20 if choice == chosen else 1 for choice in call.choices]
        return Reply(text=chosen or call.choices[0], probabilities=[weight / sum(weights) for weight in weights])
