"""The marks that reasoning models put around a thought, which is never part of an answer."""

from replica.vocabulary import Vocabulary

_MARKS = {
    "<think>": "</think>",
    "<seed:think>": "</seed:think>",
    "[THINK]": "[/THINK]",
    "<|START_THINKING|>": "<|END_THINKING|>",
    "<|channel>": "<channel|>",
}
# Prompts that end within a thought, and what their makers write to leave it empty and begin the answer.
_CLOSINGS = {
    "<think>\n": "\n</think>\n\n",
    "<think>": "</think>",
    "<|START_THINKING|>": "<|END_THINKING|><|START_TEXT|>",
    "Here are my reasoning steps:\n": "[BEGIN FINAL RESPONSE]\n",
}


def closing(prompt: str) -> str:
    """The text that ends the thought that `prompt` leaves open, if it leaves one."""
    return next((text for ending, text in _CLOSINGS.items() if prompt.endswith(ending)), "")


def thought_tokens(vocabulary: Vocabulary) -> dict[int, int]:
    """Each token that opens a thought, and the one that closes it."""
    pairs = (vocabulary.tokenize(first + last, continues=True) for first, last in _MARKS.items())
    return {pair[0]: pair[1] for pair in pairs if len(pair) == 2}


class Preamble:
    """Keeps out of an answer what comes before it: a thought that the model opens itself, or a token's own space."""

    def __init__(self, thoughts: dict[int, int], *, spaced: bool) -> None:
        self.thoughts = thoughts
        self._spaced = spaced
        self._awaited: int | None = None
        self._has_thought = self._over = False

    def shown(self, token: int, piece: bytes) -> bytes:
        """The part of `piece`, which is the text of the output's next token, that belongs to the answer."""
        if self._over:
            return piece
        if self._awaited is not None or token in self.thoughts:
            self._awaited = None if token == self._awaited else self._awaited or self.thoughts[token]
            self._has_thought = True
            return b""
        if self._has_thought:
            piece = piece.lstrip()
        elif self._spaced and piece:
            piece, self._spaced = piece.removeprefix(b" "), False
        self._over = bool(piece.strip())
        return piece
