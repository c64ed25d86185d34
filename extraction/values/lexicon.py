"""Finds the phrases of a vocabulary in printed text."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning", bound=str)

# Scripts written without spaces are looked up character by character.
_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")

# Some files lose the spaces between words. A phrase with this many letters is still known by them.
_MIN_UNSPACED_LETTERS = 7
# S A L D O
_SPACED_OUT = re.compile(r"\b(?:[a-z] ){4,}[a-z]\b")
# The letters of a code such as 4B7F are no words.
_CODE = re.compile(r"[0-9]+[a-z]{1,2}(?![a-z])|(?<![a-z])[a-z][0-9]+")


@lru_cache(maxsize=8192)
def tokens(text: str) -> tuple[str, ...]:
    """The words of `text`, without case, accents, digits or punctuation."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("ı", "i").replace("ø", "o").replace("ł", "l"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter)).replace("æ", "ae")
    return tuple(_TOKEN.findall(_CODE.sub(" ", _SPACED_OUT.sub(lambda run: run[0].replace(" ", ""), text))))


class Match(NamedTuple, Generic[Meaning]):
    """A known phrase, and its place among the tokens of a text."""

    meaning: Meaning
    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start


class Lexicon(Generic[Meaning]):
    """Phrases by their meaning."""

    def __init__(self, phrases: Mapping[Meaning, str]) -> None:
        self._meanings = {
            tokens(phrase): meaning for meaning, listed in phrases.items() for phrase in re.split(r"[,\n]", listed)
        }
        self._meanings |= {
            ("".join(phrase),): meaning
            for phrase, meaning in self._meanings.items()
            if len(phrase) > 1 and len("".join(phrase)) >= _MIN_UNSPACED_LETTERS
        }
        self._longest: dict[str, int] = {}
        for phrase in filter(None, self._meanings):
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def matches(self, words: Sequence[str]) -> list[Match[Meaning]]:
        """The known phrases in `words`, from left to right, each as long as it can be."""
        found: list[Match[Meaning]] = []
        if self._longest.keys().isdisjoint(words):
            return found
        for start, word in enumerate(words):
            if word not in self._longest or (found and start < found[-1].end):
                continue
            for end in range(min(len(words), start + self._longest[word]), start, -1):
                if meaning := self._meanings.get(tuple(words[start:end])):
                    found.append(Match(meaning, start, end))
                    break
        return found

    def known(self, words: Sequence[str]) -> set[int]:
        """The positions of the `words` that are part of a known phrase."""
        return {at for match in self.matches(words) for at in range(match.start, match.end)}

    def meanings(self, text: str) -> list[Meaning]:
        """The meanings of the known phrases in `text`, from left to right."""
        return [match.meaning for match in self.matches(tokens(text))]

    def whole(self, text: str) -> Meaning | None:
        """The meaning of `text`, if all of it is one phrase."""
        return self._meanings.get(words) if (words := tokens(text)) else None
