"""The slot books: who holds which slot, who waits, and who is next. Decisions only, no I/O."""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count


@dataclass(eq=False)
class Seats:
    """A replica's slots."""

    model: str
    total: int
    # Whether it takes new calls.
    open: bool = False
    holders: set["Claim"] = field(default_factory=set)
    last_turn: int = 0
    # The prompt prefixes of its latest calls, which its cache probably holds.
    warm: deque[Hashable] = field(default_factory=lambda: deque(maxlen=8))

    @property
    def load(self) -> float:
        return len(self.holders) / self.total

    @property
    def has_room(self) -> bool:
        return self.open and len(self.holders) < self.total and not any(claim.alone for claim in self.holders)

    def runs_together(self, request: Hashable) -> bool:
        return any(claim.together and claim.request == request for claim in self.holders)


@dataclass(eq=False)
class Claim:
    """One call's request for a slot, and then its hold on one."""

    request: Hashable
    model: str
    # Gets only the slots that no other call waits for.
    background: bool = False
    # Suspected of killing replicas, so it gets one to itself.
    alone: bool = False
    # Where it saw a replica die. It would rather go elsewhere, in case the fault was the replica's.
    shuns: tuple[Seats, ...] = ()
    prefix: Hashable = None
    # Waits for the replica that runs its request's other such calls: elsewhere their prefix would be most of its cost.
    together: bool = False
    seats: Seats | None = None


class SlotBooks:
    def __init__(self) -> None:
        self.replicas: list[Seats] = []
        # A line of claims for each request. The request that was served last is at the back.
        self._lines: dict[Hashable, deque[Claim]] = {}
        self._turns = count(1)

    @property
    def waiting(self) -> list[Claim]:
        return [claim for line in self._lines.values() for claim in line]

    @property
    def waiting_requests(self) -> int:
        return len(self._lines)

    def enqueue(self, claim: Claim) -> None:
        line = self._lines.setdefault(claim.request, deque())
        if claim.shuns:
            line.appendleft(claim)  # A replayed call has waited once already.
        else:
            line.append(claim)

    def release(self, claim: Claim) -> None:
        """Give up a claim, whether it waits or holds a slot."""
        if claim.seats is not None:
            claim.seats.holders.discard(claim)
        elif claim in (line := self._lines.get(claim.request, deque())):
            line.remove(claim)
            if not line:
                del self._lines[claim.request]

    def assign(self) -> Iterator[Claim]:
        """Hand out free slots, one to each request in turn."""
        while any(seats.has_room for seats in self.replicas) and (match := self._next()):
            claim, seats = match
            self.release(claim)
            if rest := self._lines.pop(claim.request, None):
                self._lines[claim.request] = rest
            claim.seats = seats
            seats.holders.add(claim)
            seats.last_turn = next(self._turns)
            if claim.prefix is not None and claim.prefix not in seats.warm:
                seats.warm.append(claim.prefix)
            yield claim

    def _next(self) -> tuple[Claim, Seats] | None:
        # Replicas that are left to empty for a call that must run alone.
        reserved: list[Seats] = []
        heads = (line[0] for line in self._lines.values())
        for claim in sorted(heads, key=lambda claim: (claim.background, not claim.alone)):
            serving = [seats for seats in self.replicas if seats.open and seats.model == claim.model]
            if claim.alone:
                serving = [seats for seats in serving if seats not in claim.shuns] or serving
            elif claim.together and not claim.shuns:
                serving = [seats for seats in serving if seats.runs_together(claim.request)] or serving
            usable = [seats for seats in serving if seats not in reserved and (claim.alone or seats.has_room)]
            if usable:
                seats = min(usable, key=lambda seats: _cost(seats, claim))
                if not (claim.alone and seats.holders):
                    return claim, seats
                reserved.append(seats)
        return None


def _cost(seats: Seats, claim: Claim) -> tuple[bool, float, bool, int]:
    """A sort key for replicas: those that the claim does not shun, then the least loaded.

    A warm cache breaks a tie, and after that the replica whose turn is longest ago.
    """
    return seats in claim.shuns, seats.load, claim.prefix not in seats.warm, seats.last_turn
