"""Tells a label, such as "EREF+", "/NAME/" or "Ref:", from the same word as part of a name or a remark."""

from collections.abc import Sequence
from typing import NamedTuple

from extraction.statements.parties.pieces import Piece, Pieces

PARTIES = ("payer", "payee", "party")
# What a label says of the part after it, by the list that it is in. The first that fits counts.
_MEANINGS = {"to": "payee", "from": "payer"} | {name: name for name in (*PARTIES, "reference", "remark")}
_MEANINGS |= {"cheque": "number", "other": "other", "number": "number"}
_MARKS = frozenset(':+="：')
_FIGURES = ("number", "code", "shape")
# A shorter word, such as BEN or RE, needs a mark to be a label. So many letters before a slash are one: MDT/4417.
_MIN_LETTERS, _TAG_LETTERS = 4, 3


class Label(NamedTuple):
    # "payer", "payee", "party", "reference", "number", "remark" or "other"; or an unknown label's word and a colon.
    meaning: str
    # The position of the piece that follows it.
    end: int


class Context(NamedTuple):
    """What comes before a word."""

    opening: Sequence[Piece]
    # Whether any words beyond the opening's do, and whether they run up to it.
    has_text: bool
    in_text: bool


def label_at(pieces: Pieces, at: int, context: Context) -> Label | None:
    piece, end = pieces[at], at + 1
    if piece.among("label"):
        return Label(f"{piece.words[0]}:", end)
    if piece.is_unknown:
        return Label(f"{piece.words[0]}:", end + 1) if pieces[end].text in (":", "=") and not context.in_text else None
    if not (names := [name for name in _MEANINGS if name in piece.sense.lists]):
        return None
    # "Ref No."
    while pieces[end].among("number") and (pieces[end + 1].kind != "word" or piece.among("reference")):
        end += 1
    if _is_marked(pieces, at, end):
        return Label(_MEANINGS[names[0]], end + 1)
    value = (
        pieces[end + 1]
        if pieces[end].text == "#" or (piece.among("cheque") and pieces[end].text == "-")
        else pieces[end]
    )
    # "VIR SEPA /DE JO BLOGGS"
    flagged = pieces[at - 1].text == "/" and pieces[at - 1].end == piece.start and not pieces.is_tight(at - 1)
    is_spaced = pieces[at - 1].kind != "mark"
    bare = (
        name for name in names if (flagged and value.kind == "word") or _is_bare(name, piece, value, context, is_spaced)
    )
    return Label(_MEANINGS[name], end) if (name := next(bare, None)) else None


def _is_marked(pieces: Pieces, at: int, end: int) -> bool:
    piece, mark = pieces[at], pieces[end].text
    if mark != "/" or not piece.text.isupper() or piece.among("to", "from", "cheque", "purpose", "trade"):
        return mark in _MARKS
    return pieces[at - 1].text == "/" or len(piece.text) == _TAG_LETTERS


def _is_bare(name: str, piece: Piece, value: Piece, context: Context, is_spaced: bool) -> bool:
    """Whether a word of the list `name` is a label with no mark before `value`. `is_spaced` if none is before it."""
    if name in ("to", "from"):
        return _is_preposition(piece, value, context)
    if name in ("other", "cheque"):
        return value.kind in _FIGURES and not (context.in_text and piece.among("trade"))
    if name == "number":
        return value.kind == "code" or (value.kind == "word" and "9" in value.text)
    if name == "remark" and piece.among("filler"):
        # "Transfer to Jo Bloggs for lunch"
        follows = is_spaced if context.has_text else value.among("purpose") or not value.among("card", "transfer")
        return bool(context.opening) and value.kind == "word" and follows
    # A shop may be called "BLUE NOTE CAFE", and nobody writes a remark at a till.
    if name == "reference" or any(each.among("card") for each in context.opening):
        return name == "reference"
    is_long = len(piece.text) >= _MIN_LETTERS or piece.among("tag")
    return is_long and not (name == "party" and context.has_text) and (value.kind != "mark" or value.text == "\n")


def _is_preposition(piece: Piece, value: Piece, context: Context) -> bool:
    """Most count only straight after an opening in their own language, since an A or a DE may be part of a name."""
    if len(piece.words) > 1:
        return True
    if context.has_text:
        return piece.among("anywhere") and value.kind == "word" and bool(context.opening or piece.among("from"))
    # "Tikkie van Jo Bloggs"
    is_plain = piece.text.islower() and bool(context.opening)
    languages = {"en"}.union(*(each.sense.languages for each in context.opening))
    return is_plain or not languages.isdisjoint(piece.sense.governs)
