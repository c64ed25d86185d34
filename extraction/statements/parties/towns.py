"""Finds the town, state and country that a narration prints after a name."""

from functools import cache
from importlib.resources import files

from extraction.statements.parties.people import is_given_name
from extraction.statements.parties.pieces import Piece, Run, words_of

_MAX_TOWN_WORDS, _MAX_REGIONS, _STATE_LETTERS = 3, 2, 2


@cache
def _gazetteer() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("towns.txt").read_text(encoding="utf-8").splitlines()[1:])


def is_town(run: Run) -> bool:
    """Whether a town has this name. So may a person or a shop."""
    if len(run) == 1 and not run[0].is_unknown:
        return run[0].among("town")
    return all(piece.kind == "word" for piece in run) and " ".join(words_of(run)) in _gazetteer()


def is_place(run: Run) -> bool:
    """Whether the words are a town and no more than its state and country."""
    return is_town(run[: _regions_start(run)])


def without_place(run: Run, *, is_shop: bool, is_card: bool) -> Run:
    """The run less the place at its end. The likelier the words are a shop's, the less it takes to show a place.

    JO BLOGGS TACOMA WA
    FERNLEY STORES LONDON
    """
    end = _regions_start(run)
    town, regions, last = _town_start(run, end), run[end:], run[end - 1]
    if town and (run[town - 1].among("before_town") or (town == 1 and end == 2 and is_given_name(run[0]))):
        return run[:end]
    # A town that may as well be a family's name needs a whole name before it.
    is_after_name = town > 1 and (is_card or run[town - 1].among("trade", "legal"))
    if town and (regions or (is_shop and (is_after_name or last.among("town")))):
        return run[:town]
    if last.among("town") and is_shop and end == 1:
        return ()
    if not regions or not is_shop or not regions[0].text.isupper():
        return run
    if last.among("trade", "legal") or end == 1:
        # "FENMOOR GAS CO", "FENMOOR AUTO FIN"
        is_word = regions[0].among("legal") or (len(regions[0].text) > _STATE_LETTERS and not is_card)
        return run if is_word else run[:end]
    return run if regions[0].among("legal") and end < 3 else run[: end - 1]


def _regions_start(run: Run) -> int:
    """Where the codes of a state and a country start, or the run's length."""
    end = len(run)
    while end > 1 and len(run) - end < _MAX_REGIONS and _is_region(run[end - 1]):
        end -= 1
    return end


def _is_region(piece: Piece) -> bool:
    return piece.among("region") and not piece.text.islower()


def _town_start(run: Run, end: int) -> int:
    """Where the longest town that ends at `end` starts. 0 if there is none after the first word."""
    start = next((at for at in range(max(end - _MAX_TOWN_WORDS, 1), end) if is_town(run[at:end])), 0)
    return start - (start > 1 and run[start - 1].among("town_start"))
