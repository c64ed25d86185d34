"""Seeded statements, sound and spoilt, with words forgotten and hints and answers drawn at random."""

from random import Random

import pytest

from tests.generator import generate
from tests.generator.hint_trials import hint_faults
from tests.generator.spoilers import SCANS, SPOILERS, Case, Outcome, spoil

NAMES = [name for name in SPOILERS if name not in SCANS]
# With this seed the model calls a card's purchases credits, which brings the balances to light but is then overruled.
OVERRULED_ANSWER = 3021


@pytest.mark.parametrize("seed", [*range(16), OVERRULED_ANSWER])
def test_no_hint_or_answer_makes_a_false_proof_and_a_results_hints_reproduce_it(tmp_path, seed):
    case = spoil(Random(seed).choice(NAMES), seed) if seed % 3 else Case.of(Outcome.SOUND, generate(seed))
    assert list(hint_faults(case, tmp_path, Random(seed), draws=6)) == []
