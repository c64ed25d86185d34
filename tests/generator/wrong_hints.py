"""Hints and model answers that are drawn at random from what a statement prints, and so are mostly wrong."""

from random import Random
from typing import get_args

from extraction.hints import ColumnRole, Hints, LabelRole, LineRole, SectionRole
from extraction.reading.document import Document
from extraction.result import Extraction
from extraction.statements.ask import topics
from extraction.statements.pipeline import open_case
from extraction.statements.tables.labelled_figures import printed_labels
from extraction.steps import Questions, Step
from replica.protocol import Reply

CONTROLS = {
    control[0] for topic in vars(topics).values() if isinstance(topic, topics.Topic) for control in topic.controls
}


class WrongHints:
    """Draws hints for one document. Most of them match something, and some are aimed at the rows at its faults."""

    def __init__(self, document: Document, true: Hints) -> None:
        self.true = true.model_dump()
        reading = open_case(document, Hints()).reading()
        lines = reading.stages.whole.lines
        self.words = [cell.text for line in lines if not line.amounts and len(line.cells) > 2 for cell in line.texts]
        self.titles = [line.cells[0].text for line in lines if len(line.cells) == 1]
        odd = {books.ledger.rows[at].line.text for books in reading.accounts if books.ledger.rows for at in (0, -1)}
        odd |= {fault.row.line.text for books in reading.accounts for fault in books.audit.breaks[:2] if fault.row}
        prose = {line.text for line in reading.stages.whole.prose if line.amounts}
        self.lines = [line for line in lines if line.amounts for _ in range(12 if line.text in odd | prose else 1)]
        self.amounts = [str(cell.number.value) for line in self.lines for cell in line.amounts]

    def draw(self, random: Random) -> Hints:
        """A few wrong hints, half the time on top of the true ones."""
        hints = {"columns": [], "labels": [], "sections": [], "lines": []}
        if random.random() < 0.5:
            hints |= {name: list(value) if name in hints else value for name, value in self.true.items()}
        for _ in range(random.choice([1, 1, 2, 3, 6])):
            name, value = random.choice(self._choices(random, hints["columns"]))
            hints[name] = [*hints[name], *value] if isinstance(value, list) else value
        return Hints(**hints)

    def _choices(self, random, columns):
        def pick(items):
            return random.choice(list(items) or ["0"])

        def role(kind):
            return pick(get_args(kind))

        line = random.choice(self.lines) if self.lines else None
        label = pick(text for text, _ in printed_labels(line, [])) if line else "0"
        turned = {"debit": "credit", "credit": "debit", "date": "value_date", "value_date": "date"}
        return [
            ("columns", [{"heading": pick(self.words)[:200], "role": role(ColumnRole)}]),
            ("columns", [{"position": random.randint(1, 7), "role": role(ColumnRole)}]),
            ("columns", [column | {"role": turned.get(column["role"], column["role"])} for column in columns]),
            ("labels", [{"text": label[:200], "role": role(LabelRole)}]),
            ("labels", [{"text": label[:200], "role": pick(["opening", "closing"])}]),
            ("sections", [{"text": pick(self.titles)[:200], "role": role(SectionRole)}]),
            ("lines", [{"text": line.text[:200] if line else "0", "role": role(LineRole)}]),
            ("lines", [{"text": label.split()[0][:200], "role": role(LineRole)}]),
            ("kind", pick(["bank", "card"])),
            ("date_order", pick(["dmy", "mdy", "ymd"])),
            ("year", random.randint(2019, 2027)),
            (pick(["opening_balance", "closing_balance"]), pick(self.amounts)),
        ]


def answered_at_random(step: Step, random: Random) -> Extraction:
    """The result with a model that is sure of random answers, and yet gets the controls right."""
    while isinstance(step, Questions):
        replies = []
        for call in step.calls:
            chosen = 0 if call.messages[-1].content in CONTROLS else random.randrange(len(call.choices))
            weights = [random.random() + 30 * (place == chosen) for place in range(len(call.choices))]
            replies.append(Reply(text=call.choices[chosen], probabilities=[each / sum(weights) for each in weights]))
        step = step.resume(replies)
    return step
