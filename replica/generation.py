"""One call from prompt to reply: its tokens, its grammar and when it ends."""

from collections.abc import Callable
from itertools import accumulate
from typing import Literal

from replica.grammar import Grammar
from replica.peaks import Floats
from replica.protocol import MAX_DRAFT, Call, CallError, Delta, Event, Failure, Reply, Token, Usage
from replica.sampling import Sampler, chance_of
from replica.speculation import Guess, Lookup
from replica.thoughts import Preamble
from replica.transcript import Transcript
from replica.vocabulary import Vocabulary


class Generation:
    def __init__(
        self,
        call: Call,
        prompt: list[int],
        grammar: Grammar | None,
        vocabulary: Vocabulary,
        context: int,
        emit: Callable[[Event], object],
        preamble: Preamble,
    ) -> None:
        self.tokens = list(prompt)
        self.prompt_length = len(prompt)
        self.cached_tokens = 0
        self.limit = min(context, len(prompt) + (call.max_tokens or context))
        self.grammar = grammar
        # The one field that another thread writes: the server sets it when the caller has gone.
        self.done = False
        self._call = call
        self._vocabulary = vocabulary
        self._emit = emit
        self._output: list[int] = []
        self._chances: list[tuple[int, float]] = []
        self._listed: list[Token] = []
        self._streamed_tokens = 0
        self._sampler = Sampler(call.sampling, prompt, vocabulary.size)
        self._preamble = preamble
        self._transcript = Transcript(call.stop)
        self._lookup = Lookup(call.prompt or "\n".join(message.content for message in call.messages))

    @property
    def usage(self) -> Usage:
        written = len(self.tokens) - self.prompt_length
        return Usage(prompt_tokens=self.prompt_length, cached_tokens=self.cached_tokens, completion_tokens=written)

    def begin(self) -> None:
        """Take the opening that the grammar forces, so that it is fed along with the prompt."""
        # It is not streamed yet: a stream can be replayed only until its first text, and prefill is still to come.
        if self.grammar:
            self._extend(self.grammar.take_forced())

    def guess(self, tokenize: Callable[[str], list[int]]) -> list[Guess]:
        """What may come next if the output is copying, as far as the grammar and the room left allow."""
        text, matched = self._lookup.continuation(self._transcript.text)
        # The text was cut at any character, so its last token may be half of the real one.
        tokens = tokenize(text)[:-1][: min(MAX_DRAFT, self.limit - len(self.tokens) - 1)] if text else []
        if tokens and self.grammar:
            tokens = tokens[: self.grammar.accepts(tokens)]
        lengths = accumulate((len(self._vocabulary.pieces[token]) for token in tokens), initial=matched)
        return list(map(Guess, tokens, [self.tokens[-1], *tokens], lengths))

    def advance(self, logits: Floats) -> None:
        """Add the token that `logits` choose, and those that the grammar forces after it."""
        try:
            unchanged = logits.copy() if self._call.weigh else None
            token = self._sampler.choose(logits, self._output, self.grammar)
            if unchanged is not None and (chance := chance_of(token, unchanged, self.grammar)) < 1:
                self._chances.append((len(self._transcript.text), chance))
            if token in self._vocabulary.ends:
                self._list(token, "")
                self._finish("end")
            else:
                self._extend([token, *(self.grammar.advance(token) if self.grammar else ())])
                if not self.done:
                    self._stream(final=False)
        except CallError as error:
            self.done = True
            self._emit(error.failure)

    def _extend(self, tokens: list[int]) -> None:
        for token in tokens:
            if len(self.tokens) == self.limit:
                return self._finish("length")
            self.tokens.append(token)
            self._output.append(token)
            self._list(token, self._transcript.add(self._preamble.shown(token, self._vocabulary.pieces[token])))
            if self._transcript.stopped_by:
                return self._finish("stop")
        if self.grammar and self.grammar.complete:
            return self._finish("end")
        return self._finish("length") if len(self.tokens) == self.limit else None

    def _list(self, token: int, text: str) -> None:
        if self._call.list_tokens:
            special = token in self._vocabulary.ends or not self._vocabulary.pieces[token]
            self._listed.append(Token(id=token, text=text, special=special))

    def _stream(self, *, final: bool) -> None:
        if not self._call.stream:
            return
        if not self._call.list_tokens:
            if text := self._transcript.take(final=final):
                self._emit(Delta(text=text))
        elif not final:
            tokens, self._streamed_tokens = tuple(self._listed[self._streamed_tokens :]), len(self._listed)
            self._emit(Delta(text="".join(token.text for token in tokens), tokens=tokens))

    def _finish(self, finish: Literal["end", "stop", "length"]) -> None:
        self.done = True
        if finish == "length" and not self._call.allow_unfinished:
            message = (
                f"The answer was unfinished after {len(self._output)} tokens, with a prompt of {self.prompt_length}."
            )
            self._emit(Failure(code="unfinished_output", message=message))
            return
        self._stream(final=True)
        text, stopped_by = self._transcript.text, self._transcript.stopped_by
        chances, tokens = tuple(self._chances), tuple(self._listed)
        self._emit(
            Reply(text=text, finish=finish, stopped_by=stopped_by, chances=chances, tokens=tokens, usage=self.usage)
        )
