"""A model's tokens: text to tokens and back, and which tokens are special."""

import ctypes
import re
from functools import cached_property

import llama_cpp

_CONTROL = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_UNKNOWN
# On a long text llama.cpp's tokenizer takes quadratic time, and with some vocabularies it overflows the stack. So it
# gets stretches that end, where they can, before a word's space: no token runs across that.
_STRETCH = re.compile(r".{1,4000}\Z|.{1,4000}(?<=\w)(?= \w)|.{1,4000}(?=[<\[])|.{1,4000}", re.DOTALL)
# A character that merges with nothing.
_LEAD = "\x02"
_BLOCK = "\u2581"


class Vocabulary:
    """Read-only, so any thread may use it."""

    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        handle = llama_cpp.llama_model_get_vocab(model)
        assert handle is not None
        self.handle = handle
        self.size = llama_cpp.llama_vocab_n_tokens(handle)
        self.bos = llama_cpp.llama_vocab_bos(handle)
        self.eos = llama_cpp.llama_vocab_eos(handle)
        # The bytes that each token adds to the output: none for a control token.
        self.pieces = [self._piece(token) for token in range(self.size)]
        self.ends = frozenset(token for token in range(self.size) if llama_cpp.llama_vocab_is_eog(handle, token))

    def tokenize(self, text: str, *, continues: bool = False) -> list[int]:
        """Tokens of `text`, in which the spelling of a control token is that token.

        SentencePiece puts a space before a text, which is wrong for one that `continues` another.
        """
        tokens: list[int] = []
        for stretch in _STRETCH.findall(text):
            tokens += self._tokenize_within(stretch) if continues or tokens else self._tokenize(stretch)
        return tokens

    def _tokenize_within(self, text: str) -> list[int]:
        lead, tokens = self._tokenize(_LEAD), self._tokenize(_LEAD + text)
        return tokens[len(lead) :] if tokens[: len(lead)] == lead else self._tokenize(text)

    def _tokenize(self, text: str) -> list[int]:
        data = text.encode(errors="replace")
        room = len(data) + 8
        while True:
            tokens = (llama_cpp.llama_token * room)()
            count = llama_cpp.llama_tokenize(self.handle, data, len(data), tokens, room, False, True)
            if count >= 0:
                return list(tokens[:count])
            room = -count

    def text(self, tokens: list[int]) -> bytes:
        """What `tokens` add to an output."""
        return b"".join(self.pieces[token] for token in tokens)

    @cached_property
    def tokens_by_piece(self) -> dict[bytes, tuple[int, ...]]:
        """The tokens that add each text. With SentencePiece a letter has two: its own, and that of its byte."""
        found: dict[bytes, tuple[int, ...]] = {}
        for token, piece in enumerate(self.pieces):
            if piece:
                found[piece] = (*found.get(piece, ()), token)
        return found

    @cached_property
    def byte_tokens(self) -> dict[int, int]:
        """The token for each byte, if the tokenizer takes U+2581 for a space, as SentencePiece does. Else none."""
        if self.text(self.tokenize(_BLOCK, continues=True)) == _BLOCK.encode():
            return {}
        return {piece[0]: token for token, piece in enumerate(self.pieces) if len(piece) == 1}

    def with_bos(self, tokens: list[int]) -> list[int]:
        """`tokens` behind exactly one BOS if the model wants one: many chat templates write their own."""
        if llama_cpp.llama_vocab_get_add_bos(self.handle) and tokens[:1] != [self.bos]:
            return [self.bos, *tokens]
        return tokens

    def _piece(self, token: int) -> bytes:
        room = 64
        while True:
            buffer = ctypes.create_string_buffer(room)
            count = llama_cpp.llama_token_to_piece(self.handle, token, buffer, room, 0, False)
            if count >= 0:
                return buffer.raw[:count]
            room = -count

    def spelling(self, token: int) -> str:
        return llama_cpp.llama_vocab_get_text(self.handle, token).decode(errors="replace") if token >= 0 else ""

    @cached_property
    def control_spellings(self) -> list[str]:
        """Control tokens, and added tokens such as `<think>` that act like them."""
        spellings = []
        for token in range(self.size):
            attributes = llama_cpp.llama_vocab_get_attr(self.handle, token)
            if attributes & (_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED):
                text = self.spelling(token)
                if len(text) > 1 and (attributes & _CONTROL or text[0] + text[-1] in ("<>", "[]")):
                    spellings.append(text)
        return spellings
