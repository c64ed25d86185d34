"""Groups narrations by form, and settles for each form which of its parts is what."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from statistics import fmean
from typing import Literal, NamedTuple

from extraction.statements.parties import habits
from extraction.statements.parties.glossary import GLOSSARY, ORDERS, Phrase
from extraction.statements.parties.labels import PARTIES
from extraction.statements.parties.names import (
    is_abbreviation,
    is_bank,
    is_cipher,
    is_common,
    is_firm,
    likeness,
    starts_as_opening,
)
from extraction.statements.parties.parts import UNCLEAR, Part, Split, split
from extraction.statements.parties.people import is_person
from extraction.statements.parties.pieces import Run, words_of
from extraction.statements.parties.towns import is_town

Field = Literal["counterparty", "reference", "remark"]
# The position of each field among a form's parts.
Places = Mapping[Field, int]

# On the scale of `likeness`: being where the name usually is, and being a name in another narration; a lead that
# settles which of two parts is the name; and the score from which words are no remark.
_IN_PLACE, _NAMED, _CLEAR, _LIKE_A_FIRM = 0.6, 2.0, 0.4, 1.2
# Words that stand beside so many different names, always in one place, are part of the form.
_MIN_FIXED = 3
# So many different names with no opening show that the bank prints them that way.
_MIN_BARE = 4
# A shorter code with no label is as likely a branch, a terminal or a date.
_MIN_REFERENCE, _MIN_SHOP_REFERENCE, _CLEARLY_LONGER = 6.5, 8, 1.5
_MAX_TILL, _CARD_DIGITS, _MIN_MIXED = 8, 16, 8
_MIXED = re.compile(r"[A-Za-z]9+[A-Za-z]+9")
# How many of a form's narrations are weighed.
_SAMPLE = 20


class Form(NamedTuple):
    """What narrations have in common when the same parts of them mean the same."""

    opening: Phrase
    # Each part's kind and label.
    parts: tuple[tuple[str, str], ...]
    # Words with no opening and little else could be anything, so each such wording is a form of its own.
    wording: Phrase
    # Whether it is the bank's own business, such as a fee, interest or cash.
    is_own: bool
    # Whether it has only everyday words, and so no name.
    is_plain: bool


@dataclass(frozen=True, slots=True)
class Settled:
    """A form's narrations, and what the rules make of them."""

    splits: Mapping[str, Split]
    places: Places
    # For each field that the rules could only weigh the evidence for, the places where it may be.
    open: Mapping[Field, Sequence[int]]


class _Statement(NamedTuple):
    """What all of a statement's narrations show."""

    # The names that they leave in no doubt.
    named: Collection[Phrase]
    # Whether the glossary has their language, and whether names come after an opening.
    is_known: bool
    is_led: bool


def settle(texts: Collection[str]) -> dict[Form, Settled]:
    """The forms of a statement's masked narrations."""
    splits = _with_habits({text: split(text, GLOSSARY) for text in texts})
    groups: dict[Form, dict[str, Split]] = defaultdict(dict)
    named = set()
    for text, each in splits.items():
        groups[_form(each)][text] = each
        is_alone = bool(each.opening) and len(each.texts) == 1 and likeness(each.texts[0].pieces) > 0
        named |= {part.words for part in each.texts if part.label in PARTIES or (is_alone and not part.label)}
    # In a language that the glossary lacks, words with no opening are as likely a fee as a name.
    is_known = any(
        piece.among("card", "transfer", "own", "trade", "legal") and piece.words in GLOSSARY.senses
        for each in splits.values()
        for piece in chain(each.opening, *(part.pieces for part in each.parts))
    )
    # Nor are they likely a name alone where that is rare, and most names follow an opening.
    bare = {each.texts[0].words[0] for each in splits.values() if each.is_bare}
    is_led = len(bare) < _MIN_BARE <= sum(bool(each.opening and each.texts) for each in splits.values())
    statement = _Statement(named, is_known, is_led)
    return {form: _Evidence(form, own, statement).settled() for form, own in groups.items()}


def _with_habits(splits: dict[str, Split]) -> dict[str, Split]:
    """The narrations split again with each kind of word that they teach."""
    glossary = GLOSSARY
    for learn in (habits.openings, habits.labels, habits.names):
        if learnt := list(learn(splits.values())):
            glossary, firsts = glossary.with_phrases(learnt), {phrase[0] for phrase, _ in learnt}
            changed = [text for text, old in splits.items() if not firsts.isdisjoint(words_of(old.pieces))]
            splits |= {text: split(text, glossary) for text in changed}
    return splits


def _form(each: Split) -> Form:
    texts, is_own = each.texts, each.opens_with("own")
    if texts and not is_own and any(piece.among("own") for piece in texts[0].pieces):
        # In "NEFT/TUITION FEES/JO BLOGGS" the fees are not the bank's.
        is_own = not each.opening or (len(texts) == 1 and not texts[0].label)
    elif texts[1:] and not each.opening and likeness(texts[0].pieces) < _LIKE_A_FIRM:
        # "KEEPING THE ACCOUNT - MONTHLY FEE"
        is_own = is_common(last := texts[-1].pieces) and any(piece.among("own") for piece in last)
    return Form(
        words_of(each.opening),
        tuple([(part.kind, part.label) for part in each.parts]),
        () if each.opening or len(each.parts) > 2 else tuple(word for part in texts for word in part.words),
        is_own,
        all(is_common(part.pieces) for part in texts),
    )


class _Evidence:
    """What one form's narrations show."""

    def __init__(self, form: Form, splits: Mapping[str, Split], statement: _Statement) -> None:
        self.form, self.splits, self.statement = form, splits, statement
        sample = list(islice(splits.values(), _SAMPLE))
        self.example, self.order = sample[0], _order(form, sample[0])
        self.columns = list(zip(*(each.parts for each in sample), strict=True))
        self.is_familiar = any(GLOSSARY.sense(piece.words, piece.text).lists for piece in self.example.opening)
        self.codes = [at for at, (kind, _) in enumerate(form.parts) if kind == "code"]
        # How much each part looks like a name, unless a known label says what it is.
        self.texts = {
            at: fmean([likeness(part.pieces) + _NAMED * (part.words in statement.named) for part in self.columns[at]])
            for at, (kind, label) in enumerate(form.parts)
            if kind == "text" and (not label or label.endswith(":")) and not self._is_fixed(at)
        }

    def settled(self) -> Settled:
        labelled: dict[Field, int | None] = {
            "counterparty": self._labelled_party(),
            "remark": self._labelled("remark"),
            "reference": self._labelled("reference"),
        }
        if self.form.is_own:
            return Settled(self.splits, _known({"reference": labelled["reference"]}), {})
        places = _known(labelled)
        if self._labelled(UNCLEAR) is not None:
            reference = self._reference() if self.is_familiar else None
            return Settled(self.splits, _known({"reference": reference}) | places, {})
        doubts = {name: own for name, own in self._doubts("counterparty" in places).items() if name not in places}
        party = places.get("counterparty", self._name())
        weighed: dict[Field, int | None] = {
            "counterparty": party,
            "remark": self._remark(party),
            "reference": self._reference(),
        }
        return Settled(self.splits, _known(weighed) | places, doubts)

    def _is_fixed(self, at: int) -> bool:
        """Whether a part is the same in all rows while the names differ, as a status, a channel or a label is."""
        column = self.columns[at]
        if len(column) == 1 or len({part.words for part in column}) > 1 or is_firm(column[0].pieces):
            return False
        names = max(len({p.words for p in own if p.kind == "text" and likeness(p.pieces) > 0}) for own in self.columns)
        is_remark = any(piece.among("purpose") for piece in column[0].pieces)
        return not is_remark and names >= _MIN_FIXED

    def _labelled(self, *labels: str) -> int | None:
        return next((at for at, (_, label) in enumerate(self.form.parts) if label in labels), None)

    def _labelled_party(self) -> int | None:
        """The first labelled name. A bank gives way to its customer: "SENT TO BIG BANK BENEFICIARY JO BLOGGS"."""
        own = (at for at, (_, label) in enumerate(self.form.parts) if label in PARTIES)
        names = (at for at in own if not self._is_always(at, is_common))
        return min(names, key=lambda at: self._is_always(at, is_bank), default=None)

    def _is_always(self, at: int, test: Callable[[Run], bool]) -> bool:
        return all(test(part.pieces) for part in self.columns[at])

    def _doubts(self, has_party: bool) -> dict[Field, Sequence[int]]:
        """The places of the fields that have more than one, or that may have none."""
        texts, spare = list(self.texts), len(self.texts) > (not has_party)
        doubts: dict[Field, Sequence[int]] = {
            "counterparty": texts if spare or not self.is_familiar else (),
            "remark": texts if spare else (),
            "reference": self.codes if len(self.codes) > 1 else (),
        }
        return {} if self.order or self.form.is_plain else {name: own for name, own in doubts.items() if own}

    def _name(self) -> int | None:
        """The part most like a name. Coming first counts only after a known opening."""
        if self.form.is_plain or (self.form.wording and not self.statement.is_known) or self._may_be_opening():
            return None
        usual = next((at for at in self.texts if not self.form.parts[at][1]), None)
        if self.order:
            usual = self.order.index("party") if "party" in self.order else None
        elif len(self.texts) > 1 and (not self.is_familiar or self._is_code_word(usual)):
            usual = None
        if usual is not None and self._is_always(usual, is_bank) and any(map(_is_address, self.example.parts)):
            usual = None
        ranked = sorted(((score + _IN_PLACE * (at == usual), at) for at, score in self.texts.items()), reverse=True)
        if not ranked or ranked[0][0] <= 0:
            return None
        (best, at), *others = ranked
        if self._is_always(at, starts_as_opening):
            return None
        return at if usual is not None or not others or best - others[0][0] >= _CLEAR else None

    def _may_be_opening(self) -> bool:
        """Whether words that stand alone may be, or start with, an opening that the glossary lacks."""
        if not (self.statement.is_led and self.example.is_bare):
            return False
        name = self.example.texts[0]
        is_short_firm = is_firm(name.pieces[:2])
        return not (name.words in self.statement.named or is_person(name.pieces) or is_short_firm)

    def _is_code_word(self, at: int | None) -> bool:
        """Whether a part is a few capitals, which at the head of a narration more often say its kind than a name."""
        return at is not None and self._is_always(at, is_abbreviation)

    def _remark(self, party: int | None) -> int | None:
        """The part least like a name. It must look like a remark, unless it is the only one after a known opening."""
        if "remark" in self.order and self.order.index("remark") != party:
            return self.order.index("remark")
        if party is None or self.example.is_card:
            return None
        if not (others := [at for at in self.texts if at != party and self._may_be_remark(at, party)]):
            return None
        best = min(others, key=self.texts.__getitem__)
        is_expected = self.is_familiar and others == [best] and best > party and not self.form.parts[best][1]
        return best if self.texts[best] < (_LIKE_A_FIRM if is_expected else 0) else None

    def _may_be_remark(self, at: int, party: int) -> bool:
        """Whether a part is none of these: a town, a code, the name again, more words of the opening."""
        first = self.columns[at][0].pieces
        # "Stipendio o pensione Ord: ACME", "NFC (AP-PAY) ACME"
        is_opening = not (at or self.form.opening) or all(piece.among("card", "transfer") for piece in first)
        if at < party and (self.form.parts[party][1] or is_opening):
            return bool(self.form.parts[at][1])
        odd = sum(
            is_town(part.pieces) or is_cipher(part.pieces) or is_abbreviation(part.pieces) or part.words == name.words
            for part, name in zip(self.columns[at], self.columns[party], strict=True)
        )
        return 2 * odd <= len(self.columns[at])

    def _reference(self) -> int | None:
        """The clearly longest code. Of two, that next to the opening."""
        if self.order:
            return self.order.index("reference") if "reference" in self.order else None
        texts = {at: [part.pieces[0].text for part in self.columns[at]] for at in self.codes}
        sizes = {at: fmean(map(_size, own)) for at, own in texts.items()}
        if self.example.is_card:
            sizes = {at: size for at, size in sizes.items() if not self._may_be_till(at, size)}
        least = _MIN_SHOP_REFERENCE if self.example.may_be_shop else _MIN_REFERENCE
        best = [at for at, size in sizes.items() if size >= least and size > max(sizes.values()) - _CLEARLY_LONGER]
        return best[0] if len(best) == 1 or (best[:1] == [0] and self.is_familiar) else None

    def _may_be_till(self, at: int, size: float) -> bool:
        """Whether a code after a shop's name may be the number of its till, its acquirer or the card."""
        kinds = [kind for kind, _ in self.form.parts[:at]]
        return kinds[-1:] == ["other"] or ("text" in kinds and (size <= _MAX_TILL or size == _CARD_DIGITS))


def _size(code: str) -> float:
    """A code's length, where a letter counts for half a digit unless letters and digits are well mixed."""
    size = (len(code) + code.count("9")) / 2
    return max(size, _MIN_REFERENCE) if len(code) >= _MIN_MIXED and _MIXED.search(code) else size


def _known(places: Mapping[Field, int | None]) -> dict[Field, int]:
    return {name: at for name, at in places.items() if at is not None}


def _order(form: Form, example: Split) -> Sequence[str]:
    """What a published format says of the form's first parts, if one fits."""
    for opening, orders in ORDERS.items():
        for order in orders if opening.issubset(form.opening) else ():
            if len(order) <= len(example.parts) and all(map(_fits, order, example.parts)):
                return order
    return ()


def _is_address(part: Part) -> bool:
    return "@" in part.pieces[0].text


def _fits(role: str, part: Part) -> bool:
    if role == "address":
        return _is_address(part)
    return role == "_" or part.kind == ("code" if role == "reference" else "text")
