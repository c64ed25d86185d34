"""Groups narrations by form, and settles for each form which of its parts is what."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from extraction.statements.parties import habits
from extraction.statements.parties.glossary import GLOSSARY, ORDERS, Phrase
from extraction.statements.parties.labels import PARTIES
from extraction.statements.parties.names import is_common, likeness
from extraction.statements.parties.parts import Part, Split, split
from extraction.statements.parties.pieces import words_of

Field = Literal["counterparty", "reference", "remark"]
# The position of each field among a form's parts.
Places = Mapping[Field, int]

# On the scale of `likeness`: being where the name usually is, being labelled as one elsewhere, and enough to be taken.
_IN_PLACE, _LABELLED_ELSEWHERE, _ENOUGH = 1.0, 2.0, 0.2
# A shorter code with no label is as likely a branch, a terminal or a date.
_MIN_REFERENCE, _MIN_SHOP_REFERENCE = 6.5, 8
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


def settle(texts: Collection[str]) -> dict[Form, Settled]:
    """The forms of a statement's masked narrations."""
    glossary, splits = GLOSSARY, {text: split(text, GLOSSARY) for text in texts}
    for learn in (habits.openings, habits.labels, habits.towns, habits.names):
        if learnt := list(learn(splits.values())):
            glossary, firsts = glossary.with_phrases(learnt), {phrase[0] for phrase, _ in learnt}
            splits |= {
                text: split(text, glossary)
                for text, old in splits.items()
                if any(firsts.intersection(part.words) for part in old.parts)
            }
    groups: dict[Form, dict[str, Split]] = defaultdict(dict)
    for text, each in splits.items():
        groups[_form(each)][text] = each
    named = {part.words for each in splits.values() for part in each.parts if part.label in PARTIES}
    # In a language that the glossary lacks, a narration with no parts is as likely a fee as a name.
    is_known = any(
        piece.sense is GLOSSARY.senses.get(piece.words) and piece.among("card", "transfer", "own", "trade", "legal")
        for each in splits.values()
        for piece in (*each.opening, *(piece for part in each.parts for piece in part.pieces))
    )
    return {form: _settled(form, own, named, is_known) for form, own in groups.items()}


def _form(each: Split) -> Form:
    texts = each.texts
    is_own = each.opens_with("own")
    if texts and not is_own and any(piece.among("own") for piece in texts[0].pieces):
        # In "NEFT/TUITION FEES/JO BLOGGS" the fees are not the bank's.
        is_own = not each.opening or (len(texts) == 1 and not texts[0].label)
    return Form(
        words_of(each.opening),
        tuple((part.kind, part.label) for part in each.parts),
        () if each.opening or len(each.parts) > 2 else tuple(word for part in texts for word in part.words),
        is_own,
        all(is_common(part.pieces) for part in texts),
    )


def _settled(form: Form, splits: Mapping[str, Split], named: Collection[Phrase], is_known: bool) -> Settled:
    sample = list(splits.values())[:_SAMPLE]
    columns = list(zip(*(each.parts for each in sample), strict=True))
    found: dict[Field, int | None] = {"reference": _first(form, "reference")}
    if not form.is_own:
        found |= {"counterparty": _labelled_party(form, columns), "remark": _first(form, "remark")}
    unsettled = [name for name, at in found.items() if at is None and not form.is_own]
    example, order = sample[0], _order(form)
    texts = [at for at, (kind, label) in enumerate(form.parts) if kind == "text" and _is_open(label)]
    if "counterparty" in unsettled and not form.is_plain and (is_known or not form.wording):
        found["counterparty"] = _likeliest_name(form, columns, texts, order, named)
    if "reference" in unsettled and order:
        found["reference"] = order.index("reference") if "reference" in order else None
    elif "reference" in unsettled:
        found["reference"] = _longest_code(
            form, columns, _MIN_SHOP_REFERENCE if example.may_be_shop else _MIN_REFERENCE
        )
    if "remark" in unsettled and "remark" in order and order.index("remark") != found["counterparty"]:
        found["remark"] = order.index("remark")
    elif "remark" in unsettled and not example.is_card and found["counterparty"] is not None:
        others = [at for at in texts if at != found["counterparty"]]
        found["remark"] = _likeliest_remark(form, columns, others, named)
    places = {name: at for name, at in found.items() if at is not None}
    return Settled(splits, places, {} if order or form.is_plain else _doubts(form, example, unsettled, texts))


def _doubts(form: Form, example: Split, fields: Collection[Field], texts: Sequence[int]) -> dict[Field, Sequence[int]]:
    """Those of `fields` that have more than one possible place, or that may have none."""
    codes = [at for at, (kind, _) in enumerate(form.parts) if kind == "code"]
    is_familiar = any(piece.words in GLOSSARY.senses for piece in example.opening)
    spare = len(texts) - ("counterparty" in fields)
    doubts: dict[Field, Sequence[int]] = {
        "counterparty": texts if spare or not is_familiar else (),
        "remark": texts if spare else (),
        "reference": codes if len(codes) > 1 else (),
    }
    return {name: places for name, places in doubts.items() if places and name in fields}


def _is_open(label: str) -> bool:
    return not label or label.endswith(":")


def _first(form: Form, label: str) -> int | None:
    return next((at for at, (_, own) in enumerate(form.parts) if own == label), None)


def _labelled_party(form: Form, columns: Sequence[Sequence[Part]]) -> int | None:
    labelled = (at for at, (_, label) in enumerate(form.parts) if label in PARTIES)
    return next((at for at in labelled if not all(is_common(part.pieces) for part in columns[at])), None)


def _order(form: Form) -> Sequence[str]:
    """What a published format says of the form's first parts, if one fits."""
    kinds = {"party": "text", "remark": "text", "reference": "code"}
    for opening, orders in ORDERS.items():
        for order in orders if opening.issubset(form.opening) else ():
            pairs = list(zip(order, form.parts, strict=False))
            if len(pairs) == len(order) and all(kinds.get(role, kind) == kind for role, (kind, _) in pairs):
                return order
    return ()


def _likeliest_name(
    form: Form, columns: Sequence[Sequence[Part]], texts: Sequence[int], order: Sequence[str], named: Collection[Phrase]
) -> int | None:
    unlabelled = [at for at in texts if not form.parts[at][1]]
    usual = order.index("party") if "party" in order else unlabelled[0] if unlabelled else None
    scores = {at: _likeness(columns[at], named) + _IN_PLACE * (at == usual) for at in texts}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] >= _ENOUGH else None


def _likeliest_remark(
    form: Form, columns: Sequence[Sequence[Part]], texts: Iterable[int], named: Collection[Phrase]
) -> int | None:
    """With no opening or under an unknown label, the words must look like a remark. Otherwise, not like a firm."""
    scores = {at: _likeness(columns[at], named) for at in texts}
    best = min(scores, key=scores.__getitem__, default=None)
    if best is None:
        return None
    return best if scores[best] < (_IN_PLACE + _ENOUGH if form.opening and not form.parts[best][1] else 0) else None


def _likeness(parts: Sequence[Part], named: Collection[Phrase]) -> float:
    return fmean(likeness(part.pieces) + _LABELLED_ELSEWHERE * (part.words in named) for part in parts)


def _longest_code(form: Form, columns: Sequence[Sequence[Part]], least: float) -> int | None:
    """The longest code, where a letter counts for half a digit."""
    sizes = {
        at: fmean((len(part.pieces[0].text) + part.pieces[0].text.count("9")) / 2 for part in columns[at])
        for at, (kind, _) in enumerate(form.parts)
        if kind == "code"
    }
    best = max(sizes, key=sizes.__getitem__, default=None)
    return best if best is not None and sizes[best] >= least else None
