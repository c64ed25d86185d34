"""The choice of the next token, by one call's settings and within its grammar."""

import math
from collections import Counter

import numpy as np

from replica.grammar import Grammar
from replica.peaks import Floats, Indexes, Peaks
from replica.protocol import Sampling
from replica.race import races

# Below this, dividing by the temperature only overflows: the choice is the greedy one.
_COLDEST, _HOTTEST = 1e-4, 1e6
# Tokens that the grammar is asked about one by one, before it is asked for all that it allows.
_LIKELIEST_TRIED = 4
_CERTAIN = 0.995


class Sampler:
    def __init__(self, settings: Sampling, prompt: list[int], size: int) -> None:
        """`size` is that of the vocabulary."""
        self._settings = settings
        self._temperature = min(settings.temperature, _HOTTEST)
        random = np.random.default_rng(None if settings.seed is None else settings.seed % 2**64)
        self._races = races(random, size, self._temperature)
        self._prompt = np.unique(prompt) if settings.repetition_penalty != 1 else None

    def choose(self, logits: Floats, output: list[int], grammar: Grammar | None) -> int:
        """The next token after `output`. Overwrites `logits`."""
        self._penalise(logits, output)
        peaks = Peaks(logits)
        best, allowed = _likeliest(peaks, grammar)
        if self._temperature < _COLDEST or not math.isfinite(logits.item(best)):
            return best
        race = next(self._races)
        # Where the grammar allows only a few unlikely tokens, most of the vocabulary would be ahead of them.
        if self._settings.typical_p >= 1 and (allowed is None or len(allowed) > len(logits) / 2):
            # Whoever wins among all tokens also wins among those that the settings keep, if it is one of them.
            winner = _first_allowed(race.ahead_of(best, peaks), grammar, best)
            if winner == best or self._surely_kept(peaks, winner):
                return winner
        if allowed is None:
            allowed = grammar.allowed() if grammar else np.arange(len(logits))
        return race.winner(self._kept(logits, allowed), peaks)

    def _penalise(self, logits: Floats, output: list[int]) -> None:
        """The repetition penalty covers the prompt too, as in TGI; the other two only the output, as at OpenAI."""
        settings = self._settings
        if self._prompt is not None:
            seen = np.union1d(self._prompt, np.array(output, np.intp))
            penalty = np.float32(np.clip(settings.repetition_penalty, 1e-6, 1e6))
            logits[seen] = np.where(logits[seen] > 0, logits[seen] / penalty, logits[seen] * penalty)
        if output and (settings.frequency_penalty or settings.presence_penalty):
            counts = Counter(output)
            times = np.fromiter(counts.values(), np.float32)
            logits[list(counts)] -= times * settings.frequency_penalty + settings.presence_penalty

    def _surely_kept(self, peaks: Peaks, token: int) -> bool:
        """Whether `top_k` and `top_p` keep `token`, whatever the grammar allows and the less likely tokens weigh."""
        settings = self._settings
        if settings.top_k <= 0 and settings.top_p >= 1:
            return True
        logits = peaks.logits
        as_likely = logits[peaks.at_least(logits.item(token))]
        share = np.exp((logits[token] - as_likely.max()) / self._temperature)
        share /= np.exp((as_likely - as_likely.max()) / self._temperature).sum()
        return not 0 < settings.top_k < len(as_likely) and (settings.top_p >= 1 or 1 - share < settings.top_p)

    def _kept(self, logits: Floats, kept: Indexes) -> Indexes:
        """The tokens of `kept` that remain after `top_k`, `top_p` and `typical_p`, in that order."""
        settings = self._settings
        if 0 < settings.top_k < len(kept):
            kept = kept[np.argpartition(logits[kept], -settings.top_k)[-settings.top_k :]]
        scores = logits[kept]
        weights = np.exp((scores - scores.max()) / np.float32(self._temperature))
        for narrow, mass in ((_nucleus, settings.top_p), (_typical, settings.typical_p)):
            if mass < 1:
                chosen = narrow(weights / weights.sum(), mass)
                kept, weights = kept[chosen], weights[chosen]
        return kept


def chance_of(token: int, logits: Floats, grammar: Grammar | None) -> float:
    """The probability of `token` among the tokens that the grammar allows, or 1 if it is next to certain."""

    def among(rivals: Floats) -> float:
        rivals = np.nan_to_num(rivals)
        top = float(rivals.max())
        return math.exp(float(np.nan_to_num(logits[token])) - top) / float(np.exp(rivals - top).sum())

    chance = among(logits)
    if grammar and chance < _CERTAIN:
        chance = among(logits[grammar.allowed()])
    return chance if chance < _CERTAIN else 1


def _likeliest(peaks: Peaks, grammar: Grammar | None) -> tuple[int, Indexes | None]:
    """The likeliest token that the grammar allows, and all that it allows if finding that one took the whole list."""
    if grammar is None:
        return peaks.best(), None
    for _ in range(_LIKELIEST_TRIED):
        if grammar.allows(best := peaks.best()):
            return best, None
        peaks.strike(best)
    allowed = grammar.allowed()
    return int(allowed[peaks.logits[allowed].argmax()]), allowed


def _first_allowed(tokens: list[int], grammar: Grammar | None, otherwise: int) -> int:
    """The first of `tokens` that the grammar allows."""
    for token in tokens:
        if grammar is None or grammar.allows(token):
            return token
    return otherwise


def _nucleus(chances: Floats, mass: float) -> Indexes:
    # Tokens this unlikely cannot hold 1 - mass between them, so they are outside the nucleus and need no sorting.
    likely = np.flatnonzero(chances >= min((1 - mass) / len(chances), chances.max()))
    return _until(likely[np.argsort(-chances[likely])], chances, mass)


def _typical(chances: Floats, mass: float) -> Indexes:
    """The tokens whose surprise is nearest to the expected one."""
    possible = np.flatnonzero(chances)
    surprise = -np.log(chances[possible])
    return _until(possible[np.argsort(np.abs(surprise - chances[possible] @ surprise))], chances, mass)


def _until(order: Indexes, chances: Floats, mass: float) -> Indexes:
    return order[: np.searchsorted(np.cumsum(chances[order]), mass) + 1]
