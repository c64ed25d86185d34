from collections import Counter

import numpy as np
import pytest

from replica.protocol import Sampling
from replica.sampling import Sampler

CHANCES = [0.05, 0.5, 0.3, 0.15]


def draws(count=1000, prompt=(0,), output=(), seed=1, **settings):
    sampler = Sampler(Sampling(seed=seed, **settings), list(prompt))
    return [sampler.choose(np.log(np.array(CHANCES, np.float32)), list(output), None) for _ in range(count)]


@pytest.mark.parametrize("seed", [1, None])
def test_draws_follow_the_distribution(seed, monkeypatch):
    monkeypatch.setattr(np.random, "default_rng", lambda _, make=np.random.default_rng: make(1))
    counts = Counter(draws(temperature=1, seed=seed))
    assert [counts[token] / 1000 for token in range(4)] == pytest.approx(CHANCES, abs=0.04)


def test_a_seed_repeats_its_draws():
    assert draws(50, temperature=1, seed=-7) == draws(50, temperature=1, seed=-7) != draws(50, temperature=1, seed=8)


@pytest.mark.parametrize(
    ("settings", "tokens"),
    [
        ({}, {1}),
        ({"temperature": 1, "top_k": 3}, {1, 2, 3}),
        ({"temperature": 1, "top_p": 0.7}, {1, 2}),
        ({"temperature": 1, "top_p": 0}, {1}),
        ({"temperature": 1, "typical_p": 0.2}, {2}),
        ({"repetition_penalty": 2, "prompt": [1]}, {2}),
        ({"presence_penalty": 1, "prompt": [1]}, {1}),
        ({"presence_penalty": 1, "output": [1]}, {2}),
        ({"frequency_penalty": 0.3, "output": [1]}, {1}),
        ({"frequency_penalty": 0.3, "output": [1, 1]}, {2}),
    ],
)
def test_settings_narrow_the_choice(settings, tokens):
    assert set(draws(200, **settings)) == tokens
