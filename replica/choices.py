"""The probability of each of a call's choices, from as few steps as tell the choices apart."""

from collections.abc import Callable, Sequence

import numpy as np

from replica.generation import Generation
from replica.peaks import Floats
from replica.protocol import Call, Event, Reply
from replica.speculation import Guess
from replica.thoughts import Preamble
from replica.vocabulary import Vocabulary

# Choices that begin alike get another step if they hold this much of the probability. Otherwise they share it evenly.
_WORTH_A_STEP = 0.05
# How many times the model may put off its answer, with a thought or with white space.
_MOST_DELAYS = 3

# Indexes of the choices that a token leaves open.
Group = tuple[int, ...]


class Weighing(Generation):
    """A call with `choices`. Its output is only the tokens that were computed to tell them apart: mostly none."""

    def __init__(
        self,
        call: Call,
        prompt: list[int],
        vocabulary: Vocabulary,
        context: int,
        emit: Callable[[Event], object],
        preamble: Preamble,
    ) -> None:
        super().__init__(call, prompt, None, vocabulary, context, emit, preamble)
        self._tokens_by_piece = vocabulary.tokens_by_piece
        self._probabilities = np.zeros(len(call.choices))
        # For each choice that the output may still become: what is left to write of each of its spellings.
        self._open = {index: _spellings(choice, call.choices) for index, choice in enumerate(call.choices)}
        # The probability that the open choices have yet to divide.
        self._undivided = 1.0
        self._delays_left = _MOST_DELAYS

    def guess(self, tokenize: Callable[[str], list[int]]) -> list[Guess]:
        return []

    def advance(self, logits: Floats) -> None:
        """Divide the probability by `logits`. Then reply, or write the likeliest token that several choices share."""
        logits = np.nan_to_num(logits)
        if delay := self._delay(int(logits.argmax())):
            self._delays_left -= 1
            self.tokens += delay
            return
        self._delays_left = 0
        groups = self._groups()
        shares = self._shares(groups, logits)
        shared = max((group for group in groups if len(group) > 1), key=shares.__getitem__, default=None)
        if shared and shares[shared] >= _WORTH_A_STEP and self._has_room(1):
            self._undivided = shares.pop(shared)
            self._write(max(groups[shared], key=logits.item), shared)
        else:
            self.done = True
        for group, share in shares.items():
            self._probabilities[list(group)] += share / len(group)
        if self.done:
            text = self._call.choices[self._probabilities.argmax()]
            self._emit(Reply(text=text, probabilities=tuple(self._probabilities.tolist()), usage=self.usage))

    def _delay(self, likeliest: int) -> list[int]:
        """The tokens that get past what the model wants to write before its answer. A thought is left empty."""
        if likeliest in self._preamble.thoughts:
            tokens = [likeliest, self._preamble.thoughts[likeliest]]
        else:
            tokens = [likeliest] if self._vocabulary.pieces[likeliest].isspace() else []
        return tokens if self._delays_left and self._has_room(len(tokens)) else []

    def _has_room(self, tokens: int) -> bool:
        return len(self.tokens) + tokens < self.limit

    def _groups(self) -> dict[Group, list[int]]:
        """Every token that goes on with an open choice, by the choices that it goes on with."""
        choices_of: dict[int, list[int]] = {}
        for index, rests in self._open.items():
            for piece in sorted({rest[:end] for rest in rests for end in range(1, len(rest) + 1)}):
                for token in self._tokens_by_piece.get(piece, ()):
                    choices_of.setdefault(token, []).append(index)
        groups: dict[Group, list[int]] = {}
        for token, indexes in choices_of.items():
            groups.setdefault(tuple(indexes), []).append(token)
        return groups

    def _shares(self, groups: dict[Group, list[int]], logits: Floats) -> dict[Group, float]:
        """Each group's part of the undivided probability.

        A choice that is written out, as "date" is on the way to "date of entry", gets all tokens that go on with none.
        """
        scores = {group: logits[tokens] for group, tokens in groups.items()}
        if whole := tuple(index for index, rests in self._open.items() if b"" in rests):
            others = np.delete(logits, [token for tokens in groups.values() for token in tokens])
            scores[whole] = np.append(others, scores.get(whole, others[:0]))
        if not scores:  # The vocabulary cannot spell them.
            return {tuple(self._open): self._undivided}
        top = max(float(row.max()) for row in scores.values())
        weights = {group: float(np.exp(row.astype(np.float64) - top).sum()) for group, row in scores.items()}
        return {group: self._undivided * weight / sum(weights.values()) for group, weight in weights.items()}

    def _write(self, token: int, group: Group) -> None:
        piece = self._vocabulary.pieces[token]
        self.tokens.append(token)
        self._open = {
            index: {rest.removeprefix(piece) for rest in self._open[index] if rest.startswith(piece)} for index in group
        }


def _spellings(choice: str, choices: Sequence[str]) -> set[bytes]:
    """`choice` with and without a space before it, and with its first letter in either case unless that is another."""
    recased = choice[0].swapcase() + choice[1:]
    texts = {choice} if recased in choices else {choice, recased}
    return {(space + text).encode() for text in texts for space in ("", " ")}
