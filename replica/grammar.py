"""Constraints compiled by llguidance, and one call's place in its grammar."""

import json
import re
from functools import lru_cache
from typing import Any, cast

import numpy as np
from llguidance import LLMatcher
from llguidance.llamacpp import lltokenizer_from_vocab
from numpy.typing import NDArray

from replica.protocol import JSON_OPTIONS, MAX_DRAFT, MAX_SCHEMA_CHARS, CallError, Constraint
from replica.vocabulary import Vocabulary

# llguidance recurses once for each level of a schema, `$ref`s included. A stack this size holds the deepest schema
# of the largest size, and costs only address space.
STACK_BYTES = 256 * 2**20
# Ends only where one space parts two words, which no token runs across.
_WORD = re.compile(r".+?(?:(?<=\S)(?= \S)|\Z)", re.DOTALL)


class Grammar:
    def __init__(self, matcher: LLMatcher, vocabulary: Vocabulary) -> None:
        self._matcher = matcher
        self._vocabulary = vocabulary

    @property
    def complete(self) -> bool:
        """Whether only the end may follow."""
        return self._matcher.is_stopped()

    def allows(self, token: int) -> bool:
        if token in self._vocabulary.ends:
            return self._matcher.is_accepting()
        return self.accepts([token]) == 1

    def accepts(self, tokens: list[int]) -> int:
        """How many of `tokens` may come next, in that order."""
        return self._matcher.validate_tokens(tokens)

    def allowed(self) -> NDArray[np.intp]:
        """Every token that may come next. Far dearer than `allows`."""
        mask = np.frombuffer(self._matcher.compute_bitmask(), np.uint8)
        _check(self._matcher)
        return np.flatnonzero(np.unpackbits(mask, count=self._vocabulary.size, bitorder="little").view(bool))

    def advance(self, token: int) -> list[int]:
        """Take `token`, and return the tokens that must follow it, which are taken too."""
        self._matcher.consume_token(token)
        return self.take_forced()

    def take_forced(self) -> list[int]:
        """The tokens that must come next, which are taken."""
        forced = [] if self._matcher.is_stopped() else self._matcher.compute_ff_tokens()
        if forced and (by_byte := self._vocabulary.byte_tokens) and (right := self.accepts(forced)) < len(forced):
            # The tokenizer has made a space of U+2581, which only the tokens of its bytes can spell.
            rest = self._matcher.compute_ff_bytes()[len(self._vocabulary.text(forced[:right])) :]
            forced[right:] = [by_byte[byte] for byte in rest if byte in by_byte]
        if forced:
            self._matcher.consume_tokens(forced)
        _check(self._matcher)
        return forced


class Grammars:
    """Compiles constraints. llguidance drops the GIL meanwhile, so a compiling thread never stalls the batch."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        ends = sorted(vocabulary.ends, key=lambda token: token != vocabulary.eos)
        self._tokenizer = lltokenizer_from_vocab(vocabulary.handle, eos_token=ends)
        self._word_tokens = lru_cache(maxsize=2**14)(self._tokenizer.tokenize_str)
        self._compiled = lru_cache(maxsize=64)(self._compile)

    def tokenize(self, text: str) -> list[int]:
        """The first tokens of `text`, more than a draft if it has them, as they would be in the middle of an output.

        Word by word, since guesses at successive steps share most of their words.
        """
        tokens: list[int] = []
        for word in _WORD.finditer(text):
            tokens += self._word_tokens(word[0])
            if len(tokens) > MAX_DRAFT:
                break
        return tokens

    def start(self, constraint: Constraint, *, spaced: bool = False) -> Grammar:
        """The grammar of `constraint` at its start, behind one space if the model writes its answers `spaced`."""
        return Grammar(self._compiled(constraint, spaced).deep_copy(), self._vocabulary)

    def _compile(self, constraint: Constraint, spaced: bool) -> LLMatcher:
        try:
            source = _spaced_source(constraint) if spaced else _source(constraint)
            matcher = LLMatcher(self._tokenizer, source, log_level=0)
        except ValueError as error:
            raise CallError.of("bad_constraint", f"The {constraint.kind} cannot be used: {error}") from error
        _check(matcher)
        return matcher


def _source(constraint: Constraint) -> str:
    match constraint.kind:
        case "schema":
            if len(constraint.text) > MAX_SCHEMA_CHARS:
                raise ValueError(f"it is larger than {MAX_SCHEMA_CHARS >> 10} KB")
            return LLMatcher.grammar_from_json_schema(constraint.text, overrides=cast(Any, JSON_OPTIONS))
        case "regex":
            # Whoever writes \d wants a digit that a program can parse, not one from any script.
            pattern = re.sub(r"\\.", lambda escape: "[0-9]" if escape[0] == r"\d" else escape[0], constraint.text)
            return LLMatcher.grammar_from_regex(pattern)
        case "grammar":
            return LLMatcher.grammar_from_lark(constraint.text)


def _spaced_source(constraint: Constraint) -> str:
    """A grammar of one space and then `constraint`."""
    source, name = _source(constraint), {"schema": "json_schema"}.get(constraint.kind, constraint.kind)
    if constraint.kind == "grammar":
        source = json.dumps({"grammars": [{"name": name, "lark_grammar": source}]})
    # Put first in the list of grammars as text: a schema may be nested more deeply than Python's JSON parser goes.
    return source.replace("[", "[" + json.dumps({"lark_grammar": f'start: " " @{name}'}) + ",", 1)


def _check(matcher: LLMatcher) -> None:
    """A matcher never raises: it goes into an error state."""
    if matcher.is_error():
        # What follows the cause is the matcher's state, or a numbered line of a grammar that the sender never saw.
        cause = re.split(r"<state>|\n +\d+ \| ", matcher.get_error())[0].strip()[:500]
        raise CallError.of("bad_constraint", f"The schema or grammar cannot be enforced: {cause}")
