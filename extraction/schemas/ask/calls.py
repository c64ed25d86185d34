"""Plans and builds a request's calls: one for each target and chunk of the document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from operator import add

from extraction.schemas.ask import prompts
from extraction.schemas.ask.fitting import fit_text
from extraction.schemas.ask.grammar import list_grammar, value_grammar
from extraction.schemas.ask.targets import Target
from extraction.schemas.ask.token_limits import FREE_TEXT, HEADROOM, fixed_token_limit, growing_token_limit
from extraction.schemas.schema.shapes import Record, leaves
from extraction.schemas.text.candidates import Excerpt, to_json
from extraction.schemas.text.chunks import Chunk, cut_rows, estimate_tokens, shown_rows
from extraction.schemas.text.numbers_and_dates import Conventions
from extraction.schemas.text.printout import Printout
from extraction.schemas.text.row_quotes import ARROW, RowQuote
from replica.protocol import Call, Message

# All in tokens. However large a slot is, smaller chunks spread over the pool and keep their grammars quick.
_LARGEST_VALUE_CHUNK, _LARGEST_LIST_CHUNK = 8192, 4096
# For the chat template and the examples, the question with its shortlist, and a single value's answer.
_RESERVE = 350
# What a value in the model's own words is expected to take.
_FREE_VALUE = 30
# However long the system prompt is, a chunk may take this share of a slot.
_SMALLEST_SHARE = Fraction(1, 4)
# The share of a chunk's budget that is its margin. The rows shown around it take about two margins in all.
_MARGIN_SHARE = Fraction(1, 12)
_KEPT_EXCERPTS = 4


@dataclass(frozen=True)
class PlannedCall:
    """A call whose prompt and grammar are not built yet: one target, asked about one chunk."""

    target: Target
    chunk: Chunk
    # Those of the chunk's rows that it answers for.
    rows: range


@dataclass(frozen=True)
class CallInputs:
    """What all the calls of one request are made from."""

    printout: Printout
    conventions: Conventions
    # For each row, if the schema has a list.
    quotes: tuple[RowQuote, ...]
    targets: tuple[Target, ...]
    system_prompt: Message
    context: int
    instructions: str | None = None
    # What the schema's description and the request's instructions say of the whole task.
    background: str = ""

    @property
    def room(self) -> int:
        """How many tokens of the document fit a slot."""
        overhead = estimate_tokens(self.system_prompt.content) + _RESERVE
        return max(self.context - overhead, int(_SMALLEST_SHARE * self.context))

    def excerpt(self, chunk: Chunk) -> Excerpt:
        return self.excerpt_of(shown_rows(self.printout, chunk))

    def excerpt_of(self, rows: Sequence[int]) -> Excerpt:
        """The excerpt of `rows`. The targets of one round share it, and so what it has worked out."""
        return self._excerpts(tuple(rows))

    @cached_property
    def _excerpts(self) -> Callable[[tuple[int, ...]], Excerpt]:
        return lru_cache(_KEPT_EXCERPTS)(partial(Excerpt, self.printout, self.conventions))

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def plan_calls(inputs: CallInputs, target: Target, rows: range) -> list[PlannedCall]:
    """A call for each chunk of `rows`.

    Single values share their chunks. A list has its own, since its answer grows with the rows and must fit too.
    """
    printout = inputs.printout
    costs = [estimate_tokens(printout.line(index)) + 1 for index in rows]
    if target.is_list:
        costs = list(map(add, costs, _answer_sizes(inputs, target, rows)))
    budget = min(inputs.room, _LARGEST_LIST_CHUNK if target.is_list else _LARGEST_VALUE_CHUNK)
    within_margins = int((1 - 2 * _MARGIN_SHARE) * budget)
    runs = cut_rows(printout, rows, costs, budget if sum(costs) <= budget else within_margins)
    return [
        PlannedCall(target, Chunk(run, int(_MARGIN_SHARE * budget)), section)
        for run in runs
        for section in (_sections(inputs, run) if target.is_list else [run])
    ]


def build_call(inputs: CallInputs, planned: PlannedCall, excerpt: Excerpt) -> Call | None:
    """The call with its prompt, grammar and token limit, or None if the excerpt prints no possible answer."""
    target, rows = planned.target, planned.rows
    if target.is_list:
        constraint = list_grammar(excerpt, target.shape, {index: inputs.quotes[index].text for index in rows})
        asked = prompts.list_question(target)
    else:
        constraint = value_grammar(excerpt, target.shape, prompts.value_opening(target))
        asked = prompts.value_question(excerpt, target)
    if constraint is None:
        return None
    document, asked = prompts.document(excerpt), fit_text(asked, inputs.context // 4)
    listing = (inputs.system_prompt, Message(role="user", content=f"{document}\n\n{asked}"))
    return Call(
        messages=listing if target.is_list else prompts.about(document, asked, inputs.background),
        constraint=constraint,
        max_tokens=token_limit(inputs, planned),
        weigh=True,
    )


def _sections(inputs: CallInputs, rows: range) -> list[range]:
    """`rows`, split where a table starts: after a run of nulls, a small model would keep answering null."""
    starts = [index for index in rows[1:] if inputs.quotes[index].opens_table]
    return [range(*ends) for ends in pairwise([rows.start, *starts, rows.stop])]


def _answer_sizes(inputs: CallInputs, target: Target, rows: range) -> list[int]:
    """The estimated tokens of each row's answer, if the row is one item."""
    names = [field.name for field in target.shape.fields] if isinstance(target.shape, Record) else []
    per_leaf = (_FREE_VALUE if leaf.kind == "free" else 1 for leaf in leaves(target.shape))
    uncopied = estimate_tokens(to_json(names)) + sum(per_leaf)
    return [
        uncopied + estimate_tokens(inputs.quotes[index].text + ARROW + inputs.printout.line(index)) for index in rows
    ]


def token_limit(inputs: CallInputs, planned: PlannedCall) -> int | None:
    """The most tokens that the answer may take, or None for a list of one row, which may fill its slot.

    A list's limit shrinks with its chunk, so that a model that loops costs less with every split.
    """
    target, rows = planned.target, planned.rows
    if target.is_list:
        return growing_token_limit(sum(_answer_sizes(inputs, target, rows))) if len(rows) > 1 else None
    if fixed := fixed_token_limit(target.shape, FREE_TEXT):
        return fixed + HEADROOM * estimate_tokens(prompts.value_opening(target))
    # A copied passage is at most all of the rows, so their size is the limit, without headroom.
    return growing_token_limit(sum(estimate_tokens(inputs.printout.line(index)) for index in rows) // HEADROOM)
