"""The particles that Korean writes onto a noun: 서울에서 is "in Seoul", and the city is 서울."""

import re
import unicodedata

from extraction.schemas.text.conversions.words import WORDS

_KOREAN: dict[str, list[str]] = {kind: words.split() for kind, words in WORDS["korean"].items()}
_SURE = _KOREAN["after_consonant"] + _KOREAN["after_vowel"] + _KOREAN["after_either"]
_PARTICLE = re.compile(rf"(?:{'|'.join(_SURE + _KOREAN['unsure'])})$")
_TITLE = re.compile(rf" (?:{'|'.join(_KOREAN['titles'])})")
_SENTENCE_END = re.compile(rf"[^\t]*?(?:{'|'.join(_KOREAN['sentence_endings'])})(?:[.?!]|$)", re.MULTILINE)
# In characters.
_SHORTEST_NOUN, _LONGEST_SENTENCE = 2, 300


def particle_of(word: str) -> str:
    """The ending of `word` that may be a particle, or an empty string."""
    if word.isascii() or not (found := _PARTICLE.search(word, _SHORTEST_NOUN)):
        return ""
    # A syllable is two letters, or three if it ends in a consonant. A foreign word's last sound is not known.
    letters = len(unicodedata.normalize("NFD", word[found.start() - 1]))
    barred = {2: _KOREAN["after_consonant"], 3: _KOREAN["after_vowel"]}.get(letters, ())
    return "" if found[0] in barred else found[0]


def sure_particle(text: str, start: int, end: int) -> str:
    """The particle that ends `text[start:end]`, if that is the end of a word within a sentence, and of no name."""
    particle = particle_of(text[start:end].rpartition(" ")[2])
    if particle not in _SURE or text[end : end + 1].isalpha() or _TITLE.match(text, end):
        return ""
    # A particle that ends a sentence stays with a value of several words, which may be all of that sentence.
    if particle.endswith(tuple(_KOREAN["sentence_endings"])):
        return "" if " " in text[start:end] else particle
    return particle if text[end : end + 1] == " " and _SENTENCE_END.match(text, end, end + _LONGEST_SENTENCE) else ""
