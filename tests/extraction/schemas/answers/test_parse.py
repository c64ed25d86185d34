"""Whatever a model makes of a grammar, the answer can be read and is grounded."""

import random

import numpy as np
import pytest
from llguidance import LLMatcher

from extraction.steps import Questions
from replica.protocol import Reply
from tests.extraction.schemas.reader import BYTES, array, begin, record

TEXT = """Order A-17/3 of 01/02/2024 10:30, "rush" => yes; C:\\tmp 東京都 \x1b[1mbold\x1b[0m
item      qty    price
Tea, hot    2    (1,234.50)
Bun        -0     0.80 €
mail ann@example.com by 3 May, 1e3 or 007
"""
LEAVES = [
    *({"type": kind} for kind in ("string", "number", "integer", "boolean")),
    *({"type": "string", "format": form} for form in ("date", "date-time", "time", "email")),
    {"anyOf": [{"type": "number"}, {"type": "string"}]},
    {"type": "string", "maxLength": 5},
    {"type": "string", "maxLength": 5, "x-grounded": False},
    {"enum": ["a\nb", 1.5, None, {"k": [1]}]},
    {},
]


def some_schema(chance, depth):
    def inner():
        return some_schema(chance, depth - 1)

    builders = [
        lambda: record(**{"a": inner(), 'b/"c': inner()}),
        lambda: array(inner()),
        lambda: {"anyOf": [inner(), inner(), {"type": "null"}]},
        lambda: {"additionalProperties": inner()},
        lambda: {"prefixItems": [inner(), inner()]},
        lambda: chance.choice(LEAVES),
    ]
    return chance.choice(builders)() if depth else chance.choice(LEAVES)


def babble(call, chance):
    if call.choices:
        weights = [chance.random() ** 4 for _ in call.choices]
        return Reply(text=call.choices[0], probabilities=[weight / sum(weights) for weight in weights])
    matcher = LLMatcher(BYTES, LLMatcher.grammar_from_lark(call.constraint.text), log_level=0)
    text = bytearray()
    while not matcher.is_stopped():
        allowed = np.unpackbits(np.frombuffer(matcher.compute_bitmask(), np.uint8), bitorder="little")[:256]
        if matcher.is_accepting() or matcher.is_error():
            break
        text.append(chance.choice(np.flatnonzero(allowed).tolist()))
        matcher.consume_token(text[-1])
    assert not matcher.is_error(), matcher.get_error()
    return Reply(text=text.decode())


@pytest.mark.parametrize("seed", range(40))
def test_any_answer_within_the_grammar_gives_a_grounded_result(seed):
    chance = random.Random(seed)
    result = begin(TEXT, some_schema(chance, 3))
    while isinstance(result, Questions):
        result = result.resume([babble(call, chance) for call in result.calls])
    assert "schema_violation" not in {problem.code for problem in result.verification.problems}
    for path, source in result.sources.items():
        value = result.data
        for name in path.split("/")[1:]:
            value = value[int(name) if isinstance(value, list) else name.replace("~1", "/")]
        assert value not in (None, "")
        assert source.text == TEXT[source.start : source.end]
