"""Continuous batching: which slot a call gets, what it reuses from the cache, and what each step computes."""

import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from replica.generation import Generation
from replica.llama import Feed, Llama, Logits
from replica.protocol import BATCH_TOKENS, Counters
from replica.speculation import Guess, Odds, StepCost, worth_drafting

# A call sits a step out, rather than compute a prefix that another slot is computing, if it saves this many tokens.
_WORTH_WAITING = 16


@dataclass(eq=False)
class Slot:
    index: int
    # The tokens whose keys and values the cache holds for this slot. They outlive the call, for the next to reuse.
    cached: list[int] = field(default_factory=list)


class Scheduler:
    def __init__(self, llama: Llama, slots: int, tokenize_guess: Callable[[str], list[int]] | None) -> None:
        """Without `tokenize_guess` it does not speculate."""
        self._tokenize_guess = tokenize_guess
        self._odds = Odds()
        self._cost = StepCost()
        self.counters = Counters()
        self._llama = llama
        self._slots = [Slot(index) for index in range(slots)]
        self._waiting: deque[Generation] = deque()
        # In order of arrival, so that prompts are fed first come, first served.
        self._running: dict[Generation, Slot] = {}

    @property
    def idle(self) -> bool:
        return not self._waiting and not self._running

    def add(self, generation: Generation) -> None:
        self._waiting.append(generation)

    def step(self) -> None:
        """Let calls leave and join, compute one batch, and advance every call that got logits."""
        started = time.perf_counter()
        self._running = {generation: slot for generation, slot in self._running.items() if not generation.done}
        self._seat_waiting()
        batch = self._plan()
        if not batch:
            return
        guesses = self._add_drafts(batch)
        planned = time.perf_counter()
        outputs = self._llama.decode(list(batch.values()))
        decoded = time.perf_counter()
        for (generation, feed), logits in zip(batch.items(), outputs, strict=True):
            self._settle(generation, feed, logits, guesses.get(generation, []))
        tokens = sum(len(feed.tokens) for feed in batch.values())
        self._cost.learn(tokens, decoded - planned)
        self.counters.steps += 1
        self.counters.computed_tokens += tokens
        self.counters.decode_s += decoded - planned
        self.counters.own_s += planned - started + time.perf_counter() - decoded

    def _seat_waiting(self) -> None:
        """Seat each call with the longest prefix that any slot holds, unless a longer one is about to be there."""
        for generation in list(self._waiting):
            free = [slot for slot in self._slots if slot not in self._running.values()]
            if generation.done:
                self._waiting.remove(generation)
            elif free:
                # The prompt's last token is always computed, for its logits.
                wanted = generation.tokens[: generation.prompt_length - 1]
                held = {slot: self._held(slot, wanted) for slot in self._slots}
                if self._coming(wanted) < max(held.values()) + _WORTH_WAITING:
                    self._waiting.remove(generation)
                    self._seat(generation, free, held)

    def _held(self, slot: Slot, wanted: list[int]) -> int:
        return shared_length(slot.cached, wanted) if self._llama.holds_start(slot.index) else 0

    def _coming(self, wanted: list[int]) -> int:
        """The longest prefix of `wanted` that a running call has yet to compute."""
        lengths = (
            length
            for other, slot in self._running.items()
            if self._llama.can_rewind and (length := shared_length(other.tokens, wanted)) > len(slot.cached)
        )
        return max(lengths, default=0)

    def _seat(self, generation: Generation, free: list[Slot], held: dict[Slot, int]) -> None:
        # The slot that keeps the most of its cache and loses the least.
        slot = max(free, key=lambda slot: held[slot] - (len(slot.cached) - held[slot]))
        source = max(held, key=held.__getitem__)
        if held[source] > held[slot]:
            length = held[source]
            self._llama.share(source.index, slot.index, length)
        else:
            length = self._llama.truncate(slot.index, held[slot])
        slot.cached = generation.tokens[:length]
        generation.cached_tokens = length
        self._running[generation] = slot

    def _plan(self) -> dict[Generation, Feed]:
        """Calls that are decoding go first; prompts take what is left of the batch."""
        batch: dict[Generation, Feed] = {}
        room = BATCH_TOKENS
        for generation, slot in sorted(
            self._running.items(), key=lambda run: len(run[1].cached) < run[0].prompt_length
        ):
            position = len(slot.cached)
            if tokens := generation.tokens[position : position + room]:
                caught_up = position + len(tokens) == len(generation.tokens)
                batch[generation] = Feed(slot.index, position, tokens, outputs=int(caught_up))
                room -= len(tokens)
        return batch

    def _add_drafts(self, batch: dict[Generation, Feed]) -> dict[Generation, list[Guess]]:
        """Add the guesses that pay to the batch. Returns all of them: the others still teach the odds."""
        if self._tokenize_guess is None:
            return {}
        guesses = {generation: generation.guess(self._tokenize_guess) for generation, f in batch.items() if f.outputs}
        room = BATCH_TOKENS - sum(len(feed.tokens) for feed in batch.values())
        break_even = self._cost.break_even(len(batch))
        for generation, guessed in guesses.items():
            feed, draft = batch[generation], worth_drafting(guessed, self._odds, break_even)[:room]
            batch[generation] = replace(feed, tokens=[*feed.tokens, *draft], outputs=1 + len(draft))
            self.counters.drafted_tokens += len(draft)
            room -= len(draft)
        return guesses

    def _settle(self, generation: Generation, feed: Feed, logits: Logits, guesses: list[Guess]) -> None:
        """Advance a call for as long as what it chooses is what was drafted, and drop the rest from the cache."""
        slot = self._running[generation]
        slot.cached += feed.tokens
        if not feed.outputs:
            return
        known = len(generation.tokens)
        draft = slot.cached[known:]
        new: list[int] = []
        while not generation.done and new == draft[: len(new)]:
            generation.advance(logits[len(new)])
            new = generation.tokens[known:]
        accepted = shared_length(new, draft)
        self.counters.accepted_tokens += accepted
        if accepted < len(draft):
            del slot.cached[self._llama.truncate(slot.index, known + accepted) :]
        for guess, token in zip(guesses, new, strict=False):
            self._odds.learn(guess, held=guess.token == token)
            if guess.token != token:
                break


def shared_length(first: list[int], second: list[int]) -> int:
    """The length of the common prefix. Comparing slices keeps the loop out of Python."""
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])
