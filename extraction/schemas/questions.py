"""A request as calls: one for each topic and part of the document."""

from dataclasses import dataclass
from functools import cache

from extraction.schemas import prompts
from extraction.schemas.candidates import Excerpt, spell
from extraction.schemas.figures import Conventions
from extraction.schemas.grammar import list_grammar, value_grammar
from extraction.schemas.parts import Part, cut, estimate_tokens, shown_rows
from extraction.schemas.printout import Printout
from extraction.schemas.shapes import Record, leaves
from extraction.schemas.topics import Topic
from replica.protocol import Call, Message

# All in tokens. However large a slot is, smaller parts spread over the pool and keep their grammars quick.
_LARGEST_VALUE_PART, _LARGEST_LIST_PART = 8192, 4096
# For the chat template, the question with its shortlist, and a single value's answer.
_RESERVE = 250
_ROW_NUMBER = 4


@dataclass(frozen=True)
class Question:
    topic: Topic
    part: Part


@dataclass(frozen=True)
class Inquiry:
    """What all the calls of one request are made from."""

    printout: Printout
    conventions: Conventions
    topics: tuple[Topic, ...]
    briefing: Message
    context: int

    def excerpt(self, part: Part) -> Excerpt:
        return Excerpt(self.printout, self.conventions, shown_rows(self.printout, part))


def first_questions(inquiry: Inquiry) -> list[Question]:
    """In the order of their parts, so that calls that share a prefix run together."""
    printout = inquiry.printout
    rows = range(len(printout.rows))
    sizes = [estimate_tokens(printout.line(index)) + _ROW_NUMBER for index in rows]
    room = max(inquiry.context - estimate_tokens(inquiry.briefing.content) - _RESERVE, inquiry.context // 4)

    @cache
    def parts(item_size: int | None) -> list[Part]:
        budget = min(room, _LARGEST_VALUE_PART if item_size is None else _LARGEST_LIST_PART)
        costs = sizes if item_size is None else [2 * size + item_size for size in sizes]
        if sum(costs) <= budget:
            return [Part(rows, budget // 12)]
        # The margins take about twice `margin` between them.
        return [Part(run, budget // 12) for run in cut(printout, rows, costs, budget * 5 // 6)]

    questions = [
        Question(topic, part)
        for topic in inquiry.topics
        for part in parts(_item_size(topic) if topic.is_list else None)
    ]
    return sorted(questions, key=lambda question: (question.part.rows.start, question.part.rows.stop))


def call_for(inquiry: Inquiry, question: Question, excerpt: Excerpt) -> Call | None:
    """None if the excerpt prints nothing that the answer could be."""
    topic, rows = question.topic, question.part.rows
    if topic.is_list:
        constraint = list_grammar(excerpt, topic.shape, {index: prompts.row_opening(excerpt, index) for index in rows})
        asked = prompts.list_question(excerpt, topic, rows)
    else:
        constraint = value_grammar(excerpt, topic.shape, prompts.value_opening(topic))
        asked = prompts.value_question(excerpt, topic)
    if constraint is None:
        return None
    document = prompts.document(excerpt, numbered=any(topic.is_list for topic in inquiry.topics))
    return Call(
        messages=(inquiry.briefing, Message(role="user", content=f"{document}\n\n{asked}")),
        constraint=constraint,
        max_tokens=_most_tokens(inquiry.printout, question),
    )


def _item_size(topic: Topic) -> int:
    """The tokens of an item beyond those that it copies."""
    names = [field.name for field in topic.shape.fields] if isinstance(topic.shape, Record) else []
    return estimate_tokens(spell(names)) + sum(30 if leaf.kind == "free" else 1 for leaf in leaves(topic.shape))


def _most_tokens(printout: Printout, question: Question) -> int | None:
    """A ceiling that shrinks with the part, so that a model that loops costs less with every split."""
    rows = question.part.rows
    if not question.topic.is_list or len(rows) == 1:
        return None
    return 256 + 2 * sum(estimate_tokens(printout.line(i)) + _ROW_NUMBER + _item_size(question.topic) for i in rows)
