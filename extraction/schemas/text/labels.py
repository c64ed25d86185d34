"""The words printed beside and above a value, and how well they match what a field is called."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from statistics import median

from extraction.reading.document import Word
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.billing import SYNONYMS, sense_of
from extraction.schemas.text.billing import WORDS as BILLING
from extraction.schemas.text.candidates import Excerpt, Value
from extraction.schemas.text.printout import Printout
from extraction.schemas.text.totals import parts_among
from extraction.schemas.text.vocabulary import WORDS, any_of

# A label that matches a field this well names it, and not another that shares a word with it.
GOOD_LABEL = 0.7

# The most words that a label has.
_LABEL_WORDS = 5
# What a match with a field's description counts for, where one with its name counts 1.
_DESCRIPTION_WEIGHT = 0.3
# What the heading above a value counts for, where a label beside it counts 1. It is less if the value has both.
_HEADING_WEIGHT, _HEADING_WEIGHT_WITH_LABEL = 0.95, 0.6
# In characters. A value that starts further into its cell than this is not what the heading above names.
_LONGEST_CELL_PREFIX = 4
# In characters. A longer string is prose, and is left off the shortlist.
_LONGEST_SHORTLISTED = 80
# In letters: the shortest known word that is looked for at the end of a compound, and the shortest rest.
_SHORTEST_COMPOUND_END, _SHORTEST_COMPOUND_START = 5, 4
# Cognates have at least so many letters, of which so many at the start are the same.
_SHORTEST_COGNATE, _COGNATE_PREFIX = 4, 3
# How alike they are at least, by difflib's ratio, and what they count for where the same word counts 1.
_COGNATE_RATIO, _COGNATE_WEIGHT = 0.75, 0.9
# What a word counts for at the end of a longer one, as "total" is in "subtotal".
_ENDING_WEIGHT = 0.4
# Type this many times the usual size marks a value as one of the document's main facts.
_LARGE_TYPE, _LARGE_TYPE_BONUS = 1.3, 0.5
# A candidate with less than this share of the best one's score is not worth its tokens.
_SHORTLIST_SHARE = 0.75
# A weaker match, such as one word of a description, misleads more often than it helps.
_WEAKEST_SHORTLISTED = 0.2
# What the label of a decoy counts for.
_DECOY_WEIGHT = 0.25
_UNIT = re.compile(r"\)?[ -]([^\W\d_]{2,})\b")
# After a word that is too long to be an abbreviation such as "incl.".
_SENTENCE_END = re.compile(r"(?<= [a-z]{5})[a-z]*[.!?] (?=[A-Z])")
_OTHER_EVENT = re.compile(rf"\b{any_of('other_event')}")
_FILLERS = WORDS["filler"]
_ENGLISH = {word: english for english, words in SYNONYMS.items() for word in words.split()}
# A field that is named so holds a code, which has a digit in it.
_CODES = frozenset({"number", "id", "code", "reference", "ref"})


@dataclass(frozen=True)
class Wording:
    """What a field is called, as the words that a label may share with it."""

    name: tuple[str, ...]
    description: tuple[str, ...]


@dataclass(frozen=True)
class Labelled:
    """A value, the label that it is printed with, and how well that matches a field."""

    value: Value
    label: str
    # From 0, for a label that shares nothing with the field's wording, to a little over 1.
    match: float
    # Whether it is plainly not the value that is wanted: a subtotal for the total, or a due date for the date.
    is_decoy: bool = False


def wording_of(name: str, description: str) -> Wording:
    """The search terms of a field's name, which may be in camelCase or snake_case, and of its description."""
    named = terms(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    return Wording(named, tuple(term for term in terms(description) if term not in named))


def labelled(printout: Printout, value: Value, wording: Wording) -> Labelled:
    """`value` with its label: the words before it, or the heading above it if that matches `wording` better."""
    beside = _beside(printout, value.start)
    above = _above(printout, value, has_label=bool(beside))
    # In "Total with tax at 6%", the rate is part of the label.
    if _is_percentage(printout, value) and "total" in wording.name:
        return Labelled(value, beside, 0)
    weight = _HEADING_WEIGHT_WITH_LABEL if beside else _HEADING_WEIGHT
    by_side, by_heading = _match(beside, wording), _match(above, wording) * weight
    # The unit of "for twenty-four months" names a field such as `term_months`.
    if (unit := _UNIT.match(printout.text, value.place[-1][1])) and _cents(value) and BILLING["units"].whole(unit[1]):
        by_side = max(by_side, _match(unit[1], wording))
    if above and (by_heading > by_side or not beside):
        return Labelled(value, above, by_heading)
    return Labelled(value, beside, by_side)


def all_labelled(printout: Printout, values: Sequence[Value], wording: Wording) -> list[Labelled]:
    """Each of `values` with its label. Those that only look like the field's value are marked, and match little."""
    options = [labelled(printout, value, wording) if value.place else Labelled(value, "", 0) for value in values]
    printed = sorted((each for each in options if each.value.place), key=lambda each: each.value.start)
    if "total" in wording.name and WORDS["grand_total"].issuperset(wording.name):
        decoys = _parts_of_total(printout, printed) | _net_beside_gross(printed, wording)
    else:
        decoys = _other_dates(printed) if is_own_date(wording) else set()
    return [
        replace(each, match=each.match * _DECOY_WEIGHT, is_decoy=True)
        if each.value.place and each.value.data in decoys
        else each
        for each in options
    ]


def is_own_date(wording: Wording) -> bool:
    """Whether the field is the date of the document itself, as `date`, `invoice_date` and `effective_date` are."""
    is_named_so = "date" in wording.name and WORDS["own_date"].issuperset(wording.name)
    return is_named_so and not _OTHER_EVENT.search(" ".join(wording.description))


def _is_percentage(printout: Printout, value: Value) -> bool:
    return printout.text.startswith(("%", " %"), value.place[-1][1])


def _parts_of_total(printout: Printout, options: Sequence[Labelled]) -> set[object]:
    """The values that are a subtotal, a tax or a count, and so not the grand total."""
    amounts = [each for each in options if not _is_percentage(printout, each.value)]
    parts = parts_among([(cents, each.label) for each in amounts if (cents := _cents(each.value))])
    return {each.value.data for each in options if _cents(each.value) in parts}


def _net_beside_gross(options: Sequence[Labelled], wording: Wording) -> set[object]:
    """The totals that are labelled only as without tax, where one with tax is both wanted and printed."""
    if sense_of(" ".join(wording.name + wording.description)).basis != "gross":
        return set()
    totals: dict[str | None, set[object]] = {"net": set(), "gross": set(), None: set()}
    for each in options:
        if (sense := sense_of(each.label)).words & {"total", "subtotal"}:
            totals[sense.basis].add(each.value.data)
    return totals["net"] - totals["gross"] - totals[None] if totals["gross"] else set()


def _other_dates(options: Sequence[Labelled]) -> set[object]:
    """The dates that are printed only as those of a delivery, a deadline or the like, unless all are."""
    plain = {each.value.data for each in options if not _OTHER_EVENT.search(" ".join(terms(each.label)))}
    return {each.value.data for each in options} - plain if plain else set()


def _cents(value: Value) -> int:
    """A number in hundredths, or 0 for anything else."""
    return round(float(value.data) * 100) if re.fullmatch(r"-?\d+(\.\d+)?", str(value.data)) else 0


def shortlist(excerpt: Excerpt, leaf: Leaf, wording: Wording, size: int) -> list[Labelled]:
    """The likeliest values for a field, best first. It is advice to the model, and never limits its choice."""
    listed = excerpt.candidates(leaf)
    values, printout = marked_values(excerpt, leaf, wording), excerpt.printout
    usual = median(_type_size(piece.word) for index in excerpt.rows for piece in printout.rows[index].pieces)

    def score(option: Labelled) -> float:
        stands_out = _type_size(printout.words(option.value.place[0])[0]) > _LARGE_TYPE * usual
        return option.match + _LARGE_TYPE_BONUS * stands_out

    # Between labels that match equally the first wins, except that a total is larger than the sums that lead to it.
    is_total = "total" in wording.name and leaf.kind in ("number", "integer", "decimal")
    values.sort(key=lambda value: -abs(float(value.data)) if is_total else value.start)
    best: dict[object, Labelled] = {}
    for option in sorted(all_labelled(printout, values, wording), key=score, reverse=True):
        best.setdefault(option.value.data, option)
    ranked = list(best.values())
    if ranked and (top := score(ranked[0])) >= _WEAKEST_SHORTLISTED:
        return [option for option in ranked[:size] if score(option) >= _SHORTLIST_SHARE * top]
    return ranked if listed is not None and len(ranked) <= size else []


def marked_values(excerpt: Excerpt, leaf: Leaf, wording: Wording) -> list[Value]:
    """The printed candidates for `leaf`. For a text, which may be any words, those that the layout sets apart."""
    if (listed := excerpt.candidates(leaf)) is None:
        return list(_marked_by_layout(excerpt, leaf, wording)) if leaf.kind == "text" else []
    return list({value.place: value for group in listed.values() for value in group if value.place}.values())


def _type_size(word: Word) -> float:
    return word.bottom - word.top


def _marked_by_layout(excerpt: Excerpt, leaf: Leaf, wording: Wording) -> Iterator[Value]:
    """The strings that look like values: for a code, words with a digit; otherwise cells and what follows a colon."""
    printout = excerpt.printout
    is_code = bool(wording.name) and wording.name[-1] in _CODES
    form = re.compile(r"(?<![\w/.,-])(?=[\w/.-]*\d)\w[\w/.-]+\w" if is_code else r"[^\s:][^\t:]*(?![^\t]*:)")
    dates = {each.start for each in excerpt.numbers_and_dates if each.kind == "date" and not each.doubt}
    for index in excerpt.rows:
        for found in form.finditer(printout.text, printout.rows[index].start, printout.rows[index].end):
            if len(found[0]) <= _LONGEST_SHORTLISTED and not (is_code and found.start() in dates):
                yield Value(found[0], (found.span(),))


def _beside(printout: Printout, start: int) -> str:
    """The label before the value at `start`: the last words of the nearest cell, back to a number or full stop."""
    before = printout.text[printout.rows[printout.row_at(start)].start : start]
    cells = [cell for cell in before.split("\t") if re.search(r"[\w#]", cell)]
    words: list[str] = []
    for word in reversed(_SENTENCE_END.split(cells[-1])[-1].strip(" :=").split()[-_LABEL_WORDS:] if cells else []):
        if re.search(r"\d", word) and "%" not in word:
            break
        words.insert(0, word)
    return " ".join(words).strip(" :=")


def _above(printout: Printout, value: Value, *, has_label: bool) -> str:
    """The heading over `value`: a short cell without digits in the row above. Empty if there is none."""
    index = printout.row_at(value.start)
    own = next(cell for cell in printout.cells(index) if cell.end > value.start)
    if index == 0 or own.start < value.start - _LONGEST_CELL_PREFIX:
        return ""
    # Of two labelled amounts under each other, the upper one's label is not the heading of the lower.
    if has_label and re.search(r"\d[.,]\d\d\b\W*$", printout.line(index - 1)):
        return ""
    over = (cell for cell in printout.cells(index - 1) if cell.left < own.right and cell.right > own.left)
    heading = next((printout.text[cell.start : cell.end] for cell in over), "")
    return "" if re.search(r"\d", heading) or len(heading.split()) > _LABEL_WORDS else heading.strip(" :")


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[str, ...]:
    """The distinct words of `text` without case, accents or fillers, and with known foreign words in English."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    words = (part for word in re.findall(r"#|n°|[^\W\d_]+", plain) for part in _uncompounded(word))
    return tuple(dict.fromkeys(_ENGLISH.get(word, word) for word in words if word not in _FILLERS))


@lru_cache(maxsize=16384)
def _uncompounded(word: str) -> tuple[str, ...]:
    """`word`, split in two if it ends in a known word: `kundennummer` is `kunden` and `nummer`."""
    for known in _ENGLISH:
        start = word.removesuffix(known)
        if start != word and len(known) >= _SHORTEST_COMPOUND_END and len(start) >= _SHORTEST_COMPOUND_START:
            return start, known
    return (word,)


@lru_cache(maxsize=4096)
def _match(label: str, wording: Wording) -> float:
    """The share of the field's wording that `label` has, reduced by up to half for the label's other words."""
    printed = terms(label)
    if not printed or not wording.name + wording.description:
        return 0

    def found(wanted: tuple[str, ...]) -> float:
        return sum(max(_likeness(word, term) for term in printed) for word in wanted) / max(len(wanted), 1)

    explained = sum(max(_likeness(word, term) for word in wording.name + wording.description) for term in printed)
    return (found(wording.name) + _DESCRIPTION_WEIGHT * found(wording.description)) * (1 + explained / len(printed)) / 2


@lru_cache(maxsize=16384)
def _likeness(word: str, term: str) -> float:
    """1 for the same word, a little less for a cognate such as `totaal` and `total`, and otherwise 0."""
    if word == term:
        return 1
    if len(word) >= _SHORTEST_COMPOUND_END and term.endswith(word):
        return _ENDING_WEIGHT
    if min(len(word), len(term)) < _SHORTEST_COGNATE or word[:_COGNATE_PREFIX] != term[:_COGNATE_PREFIX]:
        return 0
    return _COGNATE_WEIGHT if SequenceMatcher(None, word, term).ratio() >= _COGNATE_RATIO else 0
