"""The choice of the next token, by one call's settings and within its grammar."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from replica.grammar import Grammar
from replica.protocol import Sampling

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

# Below this, dividing by the temperature only overflows: the choice is the greedy one.
_COLDEST = 1e-4


class Sampler:
    def __init__(self, settings: Sampling, prompt: list[int]) -> None:
        self._settings = settings
        self._random = np.random.default_rng(None if settings.seed is None else settings.seed % 2**64)
        self._prompt = np.unique(prompt) if settings.repetition_penalty != 1 else None

    def choose(self, logits: Floats, output: list[int], grammar: Grammar | None) -> int:
        """The next token after `output`. Overwrites `logits`."""
        self._penalise(logits, output)
        if self._settings.temperature >= _COLDEST:
            return self._draw(logits, grammar.allowed() if grammar else np.arange(len(logits)))
        best = int(logits.argmax())
        if grammar is None or grammar.allows(best):
            return best
        allowed = grammar.allowed()
        return int(allowed[logits[allowed].argmax()])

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

    def _draw(self, logits: Floats, kept: Indexes) -> int:
        settings = self._settings
        if 0 < settings.top_k < len(kept):
            kept = kept[np.argpartition(logits[kept], -settings.top_k)[-settings.top_k :]]
        scores = logits[kept]
        weights = np.exp((scores - scores.max()) / np.float32(min(settings.temperature, 1e6)))
        for narrow, mass in ((_nucleus, settings.top_p), (_typical, settings.typical_p)):
            if mass < 1:
                chosen = narrow(weights / weights.sum(), mass)
                kept, weights = kept[chosen], weights[chosen]
        if settings.seed is not None:
            # A race, with a random number for each token: dearer than one for all, but the slight differences
            # in logits from one batch to another seldom change its winner.
            return int(kept[(weights / self._random.standard_exponential(len(logits))[kept]).argmax()])
        running = np.cumsum(weights, dtype=np.float64)
        return int(kept[np.searchsorted(running, self._random.random() * running[-1], side="right")])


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
