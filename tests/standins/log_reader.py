"""A stand-in model for the questions about a log's entries."""

import json
import pickle
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from extraction.steps import Questions
from replica.protocol import Reply
from tests.extraction.schemas.reader import Reader, begin


@dataclass
class LogReader:
    """`item_of` gives the item of an entry's text, or None if it is no item."""

    item_of: Callable
    calls: list = field(default_factory=list)
    # Answers by topic, as the router keeps them.
    kept: dict = field(default_factory=dict)

    @classmethod
    def knowing(cls, log):
        lines = log.text.splitlines()
        firsts = lines[:: len(lines) // len(log.items)]
        items = {" ".join(line.split()): item for line, item in zip(firsts, log.items, strict=True)}
        return cls(lambda entry: items.get(" ".join(entry.partition("\n")[0].replace(" | ", " ").split())))

    def extract(self, text, schema, **options):
        step = begin(text, schema, **options)
        while isinstance(step, Questions):
            step = pickle.loads(pickle.dumps(step.resume))([self.answer(call) for call in step.calls])
        return step

    def answer(self, call):
        if call.topic in self.kept:
            return self.kept[call.topic]
        self.calls.append(call)
        if not call.choices:
            return Reader({"entries": lambda text: list(filter(None, [self.item_of(text)]))}).answer(call)
        entry, _, question = call.messages[-1].content.removeprefix("Entry:\n").rpartition("\n\n")
        item, name = self.item_of(entry), re.search(r'"([^"]*)"', question)[1]
        value = (item or {}).get(name)
        if call.choices == ("Yes", "No"):
            right = ["Yes" if (item if question.startswith("Is") else value) is not None else "No"]
        else:
            right = [json.dumps({name: each}, ensure_ascii=False) for each in (value, str(value))]
        weights = [50 if any(each.startswith(choice) for each in right) else 1 for choice in call.choices]
        reply = Reply(text="", probabilities=[weight / sum(weights) for weight in weights])
        self.kept |= {call.topic: reply} if call.topic else {}
        return reply

    @property
    def read_singly(self):
        """The prompts of the calls that read line by line."""
        return [call.messages[-1].content for call in self.calls if not call.choices]
