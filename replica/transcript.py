"""A call's output as text: whole characters only, and ended by its stop strings."""

import codecs
from collections.abc import Sequence


class Transcript:
    def __init__(self, stops: Sequence[str]) -> None:
        self.text = ""
        # The stop string that ended the text, which is not part of it.
        self.stopped_by: str | None = None
        self._stops = [stop for stop in stops if stop]
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._taken = 0

    def add(self, piece: bytes) -> str:
        """Returns the characters that `piece` adds, as far as the end of a stop string."""
        old = len(self.text)
        self.text += self._decoder.decode(piece)
        found = [(at, stop) for stop in self._stops if (at := self.text.find(stop, max(0, old - len(stop) + 1))) >= 0]
        if found:
            at, self.stopped_by = min(found)
            self.text = self.text[:at]
        return (self.text + self.stopped_by if self.stopped_by else self.text)[old:]

    def take(self, *, final: bool) -> str:
        """The text not yet taken, short of an ending that may still turn out to be a stop string."""
        end = len(self.text) - (0 if final else self._undecided())
        text, self._taken = self.text[self._taken : end], end
        return text

    def _undecided(self) -> int:
        starts = (size for stop in self._stops for size in range(1, len(stop)) if self.text.endswith(stop[:size]))
        return max(starts, default=0)
