from collections import Counter

import numpy as np
import pytest

from replica.peaks import Peaks
from replica.protocol import Sampling
from replica.race import races
from replica.sampling import Sampler, chance_of

CHANCES = [0.05, 0.5, 0.3, 0.15]


def draws(count=1000, prompt=(0,), output=(), seed=1, **settings):
    sampler = Sampler(Sampling(seed=seed, **settings), list(prompt), len(CHANCES))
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


class Allowed:
    """A grammar that allows the same tokens at every step."""

    def __init__(self, mask):
        self.allows = mask.__getitem__
        self.allowed = lambda: np.flatnonzero(mask)


def wide_logits(size, seed=0):
    """A few likely tokens, and a long tail that holds about half of the chance."""
    random = np.random.default_rng(seed)
    logits = random.normal(0, 1.5, size)
    logits[random.choice(size, 12, replace=False)] = np.log(size) - random.uniform(0.3, 3, 12)
    return logits.astype(np.float32)


def by_definition(logits, mask, settings, prompt, output):
    """Each token's chance, computed the slow way."""
    logits = logits.astype(float)
    for token in {*prompt, *output}:
        logits[token] *= settings.repetition_penalty ** (-1 if logits[token] > 0 else 1)
    for token in set(output):
        logits[token] -= settings.presence_penalty + settings.frequency_penalty * output.count(token)
    tokens = np.flatnonzero(mask)
    tokens = tokens[np.argsort(-logits[tokens])][: settings.top_k or None]

    def softmax():
        weights = np.exp((logits[tokens] - logits[tokens].max()) / settings.temperature)
        return weights / weights.sum()

    if settings.top_p < 1:
        tokens = tokens[np.cumsum(softmax()) - softmax() < settings.top_p]
    if settings.typical_p < 1:
        surprise = -np.log(softmax())
        tokens = tokens[np.argsort(abs(surprise - softmax() @ surprise))]
        tokens = tokens[np.cumsum(softmax()) - softmax() < settings.typical_p]
    chances = np.zeros(len(logits))
    chances[tokens] = softmax()
    return chances


def grammar_mask(kind, logits):
    if kind == "none":
        return np.ones(len(logits), bool)
    mask = np.random.default_rng(1).random(len(logits)) < (0.01 if kind == "narrow" else 0.6)
    mask[np.argsort(-logits)[: 1 if kind == "mild" else 40]] = False
    return mask


SETTINGS = [
    {"temperature": 1},
    {"temperature": 0.6},
    {"temperature": 3},
    {"temperature": 1, "top_k": 7},
    {"temperature": 1, "top_p": 0.3},
    {"temperature": 1, "top_p": 0.9},
    {"temperature": 1, "typical_p": 0.5},
    {"temperature": 1.3, "top_k": 50, "top_p": 0.8, "typical_p": 0.9},
    {"temperature": 1, "repetition_penalty": 1.2, "frequency_penalty": 0.4, "presence_penalty": 0.5},
]


@pytest.mark.parametrize("grammar", ["none", "mild", "harsh", "narrow"])
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_every_shortcut_chooses_the_winner_of_the_whole_race_among_the_tokens_that_are_kept(settings, grammar):
    size, settings = 7000, Sampling(seed=3, **settings)
    logits = wide_logits(size)
    mask, likeliest = grammar_mask(grammar, logits), np.argsort(-logits).tolist()
    prompt, output = likeliest[1:3], [likeliest[2], likeliest[3], likeliest[3]]
    chances = by_definition(logits, mask, settings, prompt, output)
    kept = np.flatnonzero(chances)
    exact = Peaks((np.log(np.where(chances, chances, 1)) * settings.temperature).astype(np.float32))
    sampler, same_races = Sampler(settings, prompt, size), races(np.random.default_rng(3), size, settings.temperature)
    for _ in range(60):
        chosen = sampler.choose(logits.copy(), output, None if grammar == "none" else Allowed(mask))
        assert chosen == next(same_races).winner(kept, exact)


@pytest.mark.parametrize(
    ("size", "temperature", "grammar"),
    [(60, 1, "none"), (7000, 1, "mild"), (3000, 2, "harsh"), (7000, 1, "narrow"), (150_000, 1, "mild")],
)
def test_head_and_tail_are_drawn_as_often_as_the_softmax_says(size, temperature, grammar):
    count, settings, logits = 4000, Sampling(seed=5, temperature=temperature), wide_logits(size)
    mask = grammar_mask(grammar, logits)
    chances, sampler = by_definition(logits, mask, settings, [], []), Sampler(settings, [], size)
    drawn = [sampler.choose(logits.copy(), [], Allowed(mask)) for _ in range(count)]
    assert mask[drawn].all()
    for order in (np.argsort(-chances), np.arange(size)):
        # Bins of about equal chance: by rank, and then by place in the vocabulary.
        bins = np.empty(size, int)
        bins[order] = np.minimum((np.cumsum(chances[order]) - chances[order]) * 20, 19)
        expected, seen = count * np.bincount(bins, chances, 20), np.bincount(bins[drawn], minlength=20)
        chi_squared = ((seen - expected)[expected > 0] ** 2 / expected[expected > 0]).sum()
        assert chi_squared < 43.8  # With 19 degrees of freedom, one in a thousand exact samplers exceeds this.


def test_a_seed_keeps_its_choice_when_the_logits_shift_slightly():
    logits = wide_logits(7000)
    shifted = logits + np.random.default_rng(2).normal(0, 0.005, len(logits)).astype(np.float32)
    first, second = (Sampler(Sampling(temperature=1, seed=9), [], len(logits)) for _ in range(2))
    same = [first.choose(logits.copy(), [], None) == second.choose(shifted.copy(), [], None) for _ in range(300)]
    assert sum(same) >= 295


def test_the_grammar_is_not_asked_for_every_token_while_it_allows_a_likely_one():
    logits = wide_logits(7000)
    grammar = Allowed(grammar_mask("mild", logits))
    grammar.allowed = lambda: pytest.fail("the whole mask was computed")
    sampler = Sampler(Sampling(temperature=1, seed=1), [], len(logits))
    assert len({sampler.choose(logits.copy(), [], grammar) for _ in range(100)}) > 20


def test_a_tokens_chance_is_among_those_that_the_grammar_allows():
    class FirstTwo:
        def allowed(self):
            return np.array([0, 1])

    logits = np.log(np.array([0.3, 0.1, 0.6], np.float32))
    assert (chance_of(0, logits, None), chance_of(0, logits, FirstTwo())) == pytest.approx((0.3, 0.75))
