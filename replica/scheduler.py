"""Continuous batching: which slot a call gets, what it reuses from the cache, and what each step computes."""

import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from replica.generation import Generation
from replica.llama import Feed, Llama, Logits
from replica.protocol import Counters
from replica.saved_states import SavedStates
from replica.speculation import Guess, Odds, StepCost, worth_drafting

# A call sits a step out, rather than compute a prefix that another slot is computing, if it saves this many tokens.
_WORTH_WAITING = 16


@dataclass(eq=False)
class Slot:
    index: int
    # The tokens whose keys and values the cache holds for this slot. They outlive the call, for the next to reuse.
    cached: list[int] = field(default_factory=list)
    # The lengths at which other prompts part from this slot's, and at which its state is to be saved for them.
    forks: set[int] = field(default_factory=set)


class Scheduler:
    def __init__(self, llama: Llama, slots: int, tokenize_guess: Callable[[str], list[int]] | None) -> None:
        """Without `tokenize_guess` it does not speculate."""
        self._tokenize_guess = tokenize_guess
        self._odds = Odds()
        self._cost = StepCost()
        self.counters = Counters()
        self._llama = llama
        self._slots = [Slot(index) for index in range(slots)]
        self._saved = SavedStates(llama, most=2 * slots)
        # Between separate caches llama.cpp shares only with the next batch. Until then nothing is saved or restored.
        self._has_shared = False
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
        of_prompts = sum(len(feed.tokens) for call, feed in batch.items() if feed.position < call.prompt_length)
        self._cost.learn(tokens, decoded - planned, of_prompts=of_prompts)
        self.counters.steps += 1
        self.counters.computed_tokens += tokens
        self.counters.decode_s += decoded - planned
        self.counters.own_s += planned - started + time.perf_counter() - decoded

    def _seat_waiting(self) -> None:
        self._has_shared = False
        for generation in list(self._waiting):
            free = [slot for slot in self._slots if slot not in self._running.values()]
            if generation.done or (free and self._seat(generation, free)):
                self._waiting.remove(generation)

    def _seat(self, generation: Generation, free: list[Slot]) -> bool:
        """Seat a call with the longest prefix that is held or saved. Returns False if it had better wait a step."""
        # The prompt's last token is always computed, for its logits.
        wanted = generation.tokens[: generation.prompt_length - 1]
        common = {slot: shared_length(slot.cached, wanted) for slot in self._slots}
        held = {slot: n if n and self._llama.can_resume(slot.index, n) else 0 for slot, n in common.items()}
        longest, saved = max(held.values()), self._saved.length(wanted)
        restores = saved >= longest + _WORTH_WAITING
        if self._waits(wanted, saved if restores else longest) or (restores and self._has_shared):
            return False
        # A prompt that goes on from the very end of another, as in a conversation, is no fork.
        fork = max((n for other, n in common.items() if n < len(other.cached)), default=0)
        # The slot that keeps the most of its cache and loses the least.
        slot = max(free, key=lambda slot: common[slot] - (len(slot.cached) - common[slot]))
        length = self._saved.restore(slot.index, wanted) if restores else self._reuse(slot, held)
        slot.cached, slot.forks = wanted[:length], set()
        generation.cached_tokens = length
        self._running[generation] = slot
        if fork > length or (fork == length and not self._has_shared):
            self._mark_fork(slot, wanted[:fork])
            self._save_at_fork(slot)
        return True

    def _waits(self, wanted: list[int], reusable: int) -> bool:
        """Whether a running call has yet to compute much more of `wanted` than is `reusable`. Marks where they part."""
        coming = {
            slot: length
            for other, slot in self._running.items()
            if (length := shared_length(other.tokens, wanted)) > len(slot.cached)
        }
        if max(coming.values(), default=0) < reusable + _WORTH_WAITING:
            return False
        slot = max(coming, key=coming.__getitem__)
        self._mark_fork(slot, wanted[: coming[slot]])
        return True

    def _reuse(self, slot: Slot, held: dict[Slot, int]) -> int:
        """Make `slot` hold the longest of the prefixes that are `held`. Returns its length."""
        source = max(held, key=held.__getitem__)
        if held[source] == held[slot]:
            return self._llama.truncate(slot.index, held[slot])
        self._llama.share(source.index, slot.index, held[source])
        self._has_shared = True
        return held[source]

    def _mark_fork(self, slot: Slot, prefix: list[int]) -> None:
        """Have a slot stop after `prefix` to be saved, if its model forgets and no state is saved shortly before."""
        if self._llama.window:
            earlier = [self._saved.length(prefix), *(fork for fork in slot.forks if fork <= len(prefix))]
            if len(prefix) >= max(earlier) + _WORTH_WAITING:
                slot.forks.add(len(prefix))

    def _save_at_fork(self, slot: Slot) -> None:
        if slot.forks:
            length = len(slot.cached)
            if length in slot.forks and length >= self._saved.length(slot.cached) + _WORTH_WAITING:
                self._saved.save(slot.index, slot.cached)
            slot.forks = {fork for fork in slot.forks if fork > length}

    def _plan(self) -> dict[Generation, Feed]:
        """Calls that are decoding go first; prompts take what is left of the batch."""
        batch: dict[Generation, Feed] = {}
        room = max(self._llama.step_tokens, len(self._running))
        for generation, slot in sorted(
            self._running.items(), key=lambda run: len(run[1].cached) < run[0].prompt_length
        ):
            position = len(slot.cached)
            if tokens := generation.tokens[position : min([position + room, *slot.forks])]:
                caught_up = position + len(tokens) == len(generation.tokens)
                batch[generation] = Feed(slot.index, position, tokens, outputs=int(caught_up))
                room -= len(tokens)
        return batch

    def _add_drafts(self, batch: dict[Generation, Feed]) -> dict[Generation, list[Guess]]:
        """Add the guesses that pay to the batch. Returns all of them: the others still teach the odds."""
        if self._tokenize_guess is None:
            return {}
        guesses = {generation: generation.guess(self._tokenize_guess) for generation, f in batch.items() if f.outputs}
        room = max(0, self._llama.step_tokens - sum(len(feed.tokens) for feed in batch.values()))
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
        self._save_at_fork(slot)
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
