"""What the wording of a list says about which entries it wants."""

from collections.abc import Sequence

from extraction.schemas.ask.targets import Target
from extraction.schemas.find.patterns.vocabulary import EXCLUDES, FILLER, LINES, NARROWS, NEGATES, words_of

# The probability that an entry is wanted, if the list is worded as a selection, and if its wording leaves that open.
_SELECTION, _PERHAPS_ALL = 0.5, 0.85
# The same for an entry that prints the most words of a selection, and for one that prints none though others do.
_MENTIONED, _UNMENTIONED = 0.75, 0.2
# Words that share so many first letters are one: `failed` and `failure`.
_STEM = 4


def share_wanted(target: Target, instructions: str | None) -> float:
    """The share of entries that the list's wording leads one to expect: 1 if it plainly means them all."""
    name, description = set(words_of(target.name)), set(words_of(target.description))
    if (name | description) & (EXCLUDES | NARROWS) or EXCLUDES.intersection(words_of(instructions or "")):
        return _SELECTION
    return 1 if LINES & (description or name) or name | description <= FILLER | LINES else _PERHAPS_ALL


def chances_wanted(target: Target, instructions: str | None, entries: Sequence[str]) -> list[float]:
    """For each of `entries`, the probability that it is wanted, by the words that it shares with a selection."""
    usual = share_wanted(target, instructions)
    words = set(words_of(f"{target.name} {target.description} {instructions or ''}"))
    stems = {word[:_STEM] for word in words - FILLER - LINES - EXCLUDES if len(word) >= _STEM}
    counts = [len(stems & {word[:_STEM] for word in words_of(entry)}) for entry in entries]
    if usual != _SELECTION or words & NEGATES or len(set(counts)) < 2:
        return [usual] * len(entries)
    by_count = {0: _UNMENTIONED, max(counts): _MENTIONED}
    return [by_count.get(count, usual) for count in counts]
