"""Splits a narration into its opening, which says what kind of transaction it is, and its parts.

UPI/DR / 512345678901 / JO BLOGGS / jo@okbank / RENT
VIR SEPA RECU / DE: Jo Bloggs / MOTIF: Loyer
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from extraction.statements.parties.glossary import Glossary, Phrase
from extraction.statements.parties.labels import PARTIES, Context, Label, label_at
from extraction.statements.parties.names import (
    Name,
    find_name,
    is_abbreviation,
    is_aside,
    is_bank,
    is_common,
    is_firm,
    is_vowelless,
    starts_as_opening,
    starts_as_remark,
)
from extraction.statements.parties.people import is_given_name, is_person
from extraction.statements.parties.pieces import END, Piece, Pieces, Run, cut, words_of
from extraction.statements.parties.towns import without_place

Kind = Literal["text", "code", "other"]

# The label of words that have the counterparty among them, with nothing to show where it starts or ends.
UNCLEAR = "unclear"

_TYPES = ("card", "transfer", "cheque", "own", "end")
_LABELS = (*PARTIES, "reference", "remark", "number", "other")
_SORT_CODE, _ACCOUNT = "9" * 6, "9" * 8
_YEARS = ("/9999", ".9999")
_FIELD_ENDS, _SEPARATORS = frozenset("\n|;"), frozenset("/|;*-")
# A longer code after "Invoice" is the bank's, and a longer one in a shop's address is no telephone number.
_MAX_INVOICE_NUMBER, _MAX_PHONE = 8, 11
_BANK_CODE_LETTERS, _TAG_LETTERS, _LOOK_AHEAD, _NAME_WORDS, _MIN_CODE, _MIN_NUMBER = 4, 3, 5, 2, 6, 3


class Part(NamedTuple):
    kind: Kind
    # The meaning of the label before it, if any.
    label: str
    pieces: Sequence[Piece]

    @property
    def span(self) -> tuple[int, int]:
        return self.pieces[0].start, self.pieces[-1].end

    @property
    def words(self) -> Phrase:
        return words_of(self.pieces)


@dataclass(frozen=True, slots=True, eq=False)
class Split:
    opening: list[Piece] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    # The run of words that the first name was cut from, less its place, unless separators bound it.
    loose: list[Piece] = field(default_factory=list)
    # What followed the name in that run: a place, a remark, or words for the kind of transaction.
    tail: list[Piece] = field(default_factory=list)

    @property
    def texts(self) -> list[Part]:
        return [part for part in self.parts if part.kind == "text"]

    @property
    def pieces(self) -> list[Piece]:
        """All that follow the opening, but for labels and places."""
        own = {piece.start: piece for run in (self.loose, *(part.pieces for part in self.parts)) for piece in run}
        return [own[start] for start in sorted(own)]

    @property
    def is_card(self) -> bool:
        return self.opens_with("card", "processor")

    @property
    def may_be_shop(self) -> bool:
        return not self.opening or self.is_card

    @property
    def is_bare(self) -> bool:
        """Whether it is one run of words, with codes at most. Nothing then shows that the words are only a name."""
        others = [part for part in self.parts if part.kind != "code"]
        return not (self.opening or self.tail) and len(others) == 1 and others == self.texts and not others[0].label

    @property
    def types(self) -> list[Piece]:
        """The words for the kind of transaction that follow the first name."""
        return [piece for piece in self.tail if piece.among("transfer")]

    def opens_with(self, *lists: str) -> bool:
        return any(piece.among(*lists) for piece in self.opening)

    def other_side(self, at: int, *, is_debit: bool) -> Part:
        """The party at `at`; or, where both payer and payee are named, the one that is not the holder."""
        party, wanted = self.parts[at], "payee" if is_debit else "payer"
        if party.label not in ("payer", "payee") or party.label == wanted:
            return party
        others = (part for part in self.parts if part.label == wanted)
        return next((part for part in others if not (is_common(part.pieces) or is_bank(part.pieces))), party)


def split(text: str, glossary: Glossary) -> Split:
    """The opening and the parts of a masked narration."""
    splitter = _Splitter(cut(text, glossary), Split())
    while splitter.pieces[splitter.at] is not END:
        splitter.step()
    return splitter.found


@dataclass(slots=True)
class _Splitter:
    pieces: Pieces
    found: Split
    at: int = 0
    # The meaning of the label that waits for its value.
    label: str = ""
    has_text: bool = False
    # Whether hyphens part the fields, so that no name has one.
    hyphenated: bool = False

    def step(self) -> None:
        """Takes the next mark, word of the opening, label or part."""
        piece = self.pieces[self.at]
        if piece.kind == "mark":
            self.hyphenated |= piece.text == "-" and not self.has_text and self.pieces.is_tight(self.at)
            self.at += 1
            return
        if opens := piece.kind == "word" and not self.has_text and self._opens():
            self.found.opening.append(piece)
        in_text = (
            self.label in PARTIES if piece.is_unknown else self.pieces[self.at - 1].kind == "word" and self.has_text
        )
        if label := self._label(self.at, in_text=in_text):
            self.label, self.at = label
        elif opens or (self.label == "remark" and piece.among("blank", "channel")):
            self.label, self.at = "", self.at + 1
        elif self.label == "remark":
            self._take_remark(self._run())
        elif piece.kind != "word" or (self.label in ("reference", "number") and self._joined()[1:]):
            self._take_figure(piece)
        else:
            self._take_text(self._run())

    def _label(self, at: int, *, in_text: bool) -> Label | None:
        return label_at(
            self.pieces, at, Context(self.found.opening or self.found.types, self.has_text or in_text, in_text)
        )

    def _opens(self) -> bool:
        """Whether the next word is one of the opening's."""
        pieces, at = self.pieces, self.at
        piece, following = pieces[at], pieces[at + 1]
        if piece.among("processor") and following.text == "*":
            return True
        if self.label in ("remark", "reference", "other") or (piece.among("title") and is_given_name(following)):
            return False
        if piece.among(*_TYPES):
            # "TO CARD FACTORY", and "NEFT/512345678901/SALARY"
            is_name = "en" in pieces[at - 1].sense.governs and (following.is_unknown or following.among("trade"))
            is_remark = piece.among("purpose") and any(part.kind == "code" for part in self.found.parts)
            return not (is_name and self.label in PARTIES and "/" not in piece.text) and not is_remark
        if piece.among("filler"):
            return self._fills()
        # "W/D"
        return (piece.text[1:2] == "/" and not piece.among("title")) or (not self.label and self._leads_to_name())

    def _fills(self) -> bool:
        """Whether words such as "Online" or "Direct" are the opening's here, and not the first of a name."""
        pieces, at = self.pieces, self.at + 1
        if pieces[self.at].among("link") and self.found.opening and not self.label and pieces[at].text != "-":
            return True
        while not pieces[at].among(*_TYPES, "to", "from") and (pieces[at].among("filler") or pieces[at].text == "-"):
            at += 1
        ends = pieces[at].kind != "word" or pieces[at].among("to", "from", "reference", "remark")
        return pieces[at].among(*_TYPES) or pieces[at].text in ("/", ":") or (ends and bool(self.found.opening))

    def _leads_to_name(self) -> bool:
        """Whether more of the opening follows: "SUPERSAVER TRANSFER TO", "XYZ MOBILE BANKING PAYMENT"."""
        pieces, at = self.pieces, self.at
        if is_abbreviation([pieces[at]]) and pieces[at + 1].among("filler") and not pieces[at + 1].among("end"):
            return pieces[at + 2].among("card", "transfer")
        # "VISA DDA PUR"
        if self.found.is_card and is_abbreviation([pieces[at]]) and pieces[at + 1].sense.lists == {"card"}:
            return True
        # "MBS/TO JO BLOGGS", "Przelew ELIXIR od Jan Wolski"
        after = at + 1 + (pieces[at + 1].text in ("/", "-", ":"))
        is_code = pieces[at].text.isupper() and len(pieces[at].text) <= _TAG_LETTERS
        is_kind = is_code or (not self.found.may_be_shop and not is_given_name(pieces[at]))
        if is_kind and self._is_preposition(after):
            return True
        ahead = self.pieces.between(self.at, self.at + _LOOK_AHEAD)
        for piece, following in pairwise(takewhile(lambda each: each.kind == "word" or each.text == "-", ahead)):
            if piece.among("card", "transfer") and following.among("anywhere"):
                return True
        return False

    def _is_preposition(self, at: int) -> bool:
        """Whether a word would lead from the opening to a name, and is too long for an initial."""
        piece = self.pieces[at]
        if not piece.among("to", "from") or piece.among("particle") or len(piece.text) == 1:
            return False
        return self.pieces[at + 1].kind == "word" and bool(self._label(at, in_text=False))

    def _joined(self) -> Sequence[Piece]:
        """The next piece with the figures that hyphens or slashes tie to it, as in INV-2025/118."""
        pieces, end = self.pieces, self.at + 1
        while pieces[end].text in ("-", "/") and pieces.is_tight(end) and not self.hyphenated:
            if pieces[end + 1].kind == "mark" or (pieces[end + 1].kind == "word" and "9" not in pieces[end + 1].text):
                break
            end += 2
        return pieces.between(self.at, end)

    def _take_figure(self, piece: Piece) -> None:
        if self.label in ("reference", "number", "other"):
            run = self._joined()
            # Some references look like a bank's code, but none like a date, an amount or a creditor's identifier.
            is_reference = self.label != "other" and (
                piece.kind != "shape" or piece.text[_BANK_CODE_LETTERS:].isdigit()
            )
            is_reference &= run[-1].end - piece.start >= _MIN_NUMBER
            self.label, self.at = "reference", self.at + len(run)
            self._add("code" if is_reference else "other", run)
            return
        self.at += 1
        if self.label in PARTIES:
            # A number after "to" is an account's, and the name is still to come.
            self.found.parts.append(Part("other", "", [piece]))
        elif piece.kind != "shape" and piece.text.isdigit() and self.found.opens_with("cheque"):
            self.label = "reference"
            self._add("code", [piece])
        elif piece.kind != "number":
            # "CORNER HONDA 7075550123 CA"
            in_words = self.pieces[self.at - 2].kind == self.pieces[self.at].kind == "word"
            is_phone = in_words and self.has_text and self.found.may_be_shop and len(piece.text) <= _MAX_PHONE
            is_code = piece.kind == "code" and not is_phone and not self._is_account(self.at - 1)
            self._add("code" if is_code else "other", [piece])

    def _is_account(self, at: int) -> bool:
        """Whether a code follows a sort code, or is the middle of a longer number such as 20-44120988-3."""
        pieces = self.pieces
        is_tied = pieces[at - 1].text == "-" and pieces.is_tight(at - 1) and pieces[at - 2].kind == "number"
        is_sorted = pieces[at - 1].text.replace("-", "") == _SORT_CODE and pieces[at].text == _ACCOUNT
        return (is_tied and not self.hyphenated) or is_sorted

    def _run(self) -> Sequence[Piece]:
        """Takes the words up to the next label or separator."""
        start = self.at
        self.at += 1
        while self.pieces[self.at] is not END and self._goes_on(start):
            self.at += 1
        end = self.at
        while self.pieces[end - 1].kind == "mark" and self.pieces[end - 1].text != ")":
            end -= 1
        return self.pieces.between(start, end)

    def _goes_on(self, start: int) -> bool:
        """Whether the next piece is part of the run from `start`. Within a labelled remark, few marks separate."""
        piece, following = self.pieces[self.at], self.pieces[self.at + 1]
        is_purpose = self.pieces[start].among("purpose") and (self.has_text or self.at == start + 1)
        if piece.kind == "word":
            if piece.is_unknown:
                # "JO BLOGGS Motyw: RENT"
                is_marked = following.text in (":", "=", "#") and following.start == piece.end
                return not is_marked or self.at - start < _NAME_WORDS
            if not (label := self._label(self.at, in_text=True)):
                return True
            # "Rent for May"
            is_plain = label.end == self.at + 1 and piece.among("filler", "to") and following.kind == "word"
            in_remark = self.label == "remark" or (self.pieces[self.at - 1].among("purpose") and piece.among("remark"))
            return is_plain and (in_remark or (self.has_text and self.label not in PARTIES))
        if self.label == "remark":
            if piece.text == "/" == self.pieces[start - 1].text and self._starts_field(self.at + 1):
                return False
            runs_on = piece.text == "\n" and self.has_text and following.kind in ("word", "number")
            runs_on = runs_on and (following.among("purpose") or not following.among("card", "transfer"))
            return piece.text not in _FIELD_ENDS or (runs_on and not self._label(self.at + 1, in_text=False))
        if piece.kind != "mark":
            is_moment = piece.kind == "shape" and not piece.text.replace("/", "").replace(".", "").isdigit()
            is_short = len(piece.text) <= _MAX_INVOICE_NUMBER and not is_moment
            is_month = piece.text[-5:] in _YEARS and len(piece.text) <= _MAX_INVOICE_NUMBER
            is_purpose |= is_month and self.pieces[self.at - 1].among("purpose")
            return piece.kind == "number" or self.label == "other" or (is_purpose and is_short)
        if piece.text == "-" and self.pieces.is_tight(self.at):
            if following.kind != "word":
                is_range = self.pieces[self.at - 1].kind == "number" and not self.hyphenated
                return (is_purpose or is_range) and following.kind == "number"
            if following.text.islower() and self.pieces[self.at - 1].text.isupper() and self.at > start + 1:
                return False
            return not self.hyphenated and not following.among(*_TYPES, "purpose", "reference", "town")
        return following.among("legal") and (piece.text == "+" or (piece.text == "," and not following.among("region")))

    def _starts_field(self, at: int) -> bool:
        """Whether a code or an unknown tag is at `at`, as at the end of "/REMI/RENT/TRID/5977564491"."""
        piece = self.pieces[at]
        return piece.kind == "code" or (is_abbreviation([piece]) and self.pieces[at + 1].text == "/")

    def _take_text(self, run: Sequence[Piece]) -> None:
        is_letter = len(run) == 1 and len(run[0].text) == 1 and run[0].text.isascii()
        if self.label == "number" and len(run) == 1 and "9" in run[0].text and len(run[0].text) >= _MIN_CODE:
            self.label = "reference"
        if self.label in ("other", "number") or is_letter or all(piece.among("blank") for piece in run):
            self._add("other", run)
        elif self.label == "reference":
            # Where a payer may write anything as the reference, words are a remark.
            has_number = any("9" in piece.text for piece in run) and sum(piece.kind == "word" for piece in run) < 2
            if has_number:
                self._add("code", run)
            else:
                self._take_remark(run)
        elif self.label in PARTIES or not self.has_text:
            self._take_name(run)
        elif not self.found.opening and all(p.among("card", "transfer") and not p.among("purpose") for p in run):
            # "CORNER SHOP | Card payment | Elmby"
            self.found.opening.extend(run)
        elif not self.found.opening and starts_as_opening(run) and not is_aside(run):
            # "PENDING ONLY - EFTPOS PURCHASE AT CORNER SHOP"
            self.label = UNCLEAR
            self._add("text", run)
        elif run[0].among("end") and run[1:] and run[1].kind == "word" and not run[0].among("transfer"):
            # "PayID dinner"
            self._take_text(run[1:])
        elif (
            run[-1].among("region") and is_firm(run[:-1]) and (shop := without_place(run, is_shop=False, is_card=False))
        ):
            self._add("text", shop)
        else:
            self._add("other" if is_aside(run) or self._is_bank_code(run) or self._is_label(run) else "text", run)

    def _take_remark(self, run: Sequence[Piece]) -> None:
        """Takes the words after a remark's label. Before any name, they may be one: "CREDIT REF ACME LTD"."""
        is_name = is_person(run[:2]) or any(piece.among("legal") and not piece.among("region") for piece in run[1:])
        if is_name and not self.has_text:
            self.label = ""
            self._take_name(run)
        else:
            self.label = "remark"
            self._add("text", run)

    def _take_name(self, run: Sequence[Piece]) -> None:
        is_shop = self.found.is_card or not (self.found.opening or self.label)
        # "MONTHLY SERVICE FEE"
        is_named = self.label or (self.found.opening and (run[0].among("name") or all(p.is_unknown for p in run[:2])))
        is_whole = is_common(run) or (not is_named and any(piece.among("own") for piece in run))
        if is_whole or (self._is_field(run) and not is_shop):
            name, rest, is_clear = Name(run)
        else:
            name, rest, is_clear = find_name(run, is_shop=is_shop, is_card=self.found.is_card)
            if name and not self.found.is_card and len(name) == len(run):
                is_only = self.label or self.pieces[self.at].text not in _SEPARATORS
                is_clear &= not (is_only and starts_as_remark(name)) and not self._ends_in_label(name)
            # Nothing but the name stands between two labels, or between a label and a separator.
            is_clear |= (
                self.label in PARTIES
                and len(name) == len(run)
                and (is_person(name) or is_person(name[1:]))
                and self._ends_field()
            )
            if not self.has_text and not self._is_field(run):
                self.found.loose[:] = without_place(run, is_shop=is_shop, is_card=self.found.is_card)
                self.found.tail[:] = [piece for piece in run if name and piece.start > name[-1].start]
        if not name or (len(run) == 1 and run[0].among("bank") and self.pieces[self.at] is not END):
            self.found.parts.append(Part("other", "", run))
            return
        if self._leads_on(run):
            self.found.parts.append(Part("other", "", run))
            return
        self.label = self.label if is_clear else UNCLEAR
        self._add("text", name)
        # "CAR SHARE VIA MOBILE"
        rest = list(takewhile(lambda piece: not piece.among("channel"), rest))
        is_lost = not is_clear or self.found.is_card
        if rest and not (is_lost or is_aside(rest) or is_abbreviation(rest) or self._is_label(rest)):
            self._add("text", rest)

    def _ends_in_label(self, name: Run) -> bool:
        """Whether the last word of the name just taken may be the label of a code: "ACME MNDT 17844621"."""
        last = name[-1]
        is_tag = last.is_unknown and is_vowelless(last) and len(last.text) > _TAG_LETTERS
        return len(name) > 1 and is_tag and self.pieces[self.at].kind == "code"

    def _ends_field(self) -> bool:
        """Whether a remark's label or a separator follows the run just taken."""
        piece = self.pieces[self.at]
        return piece.among("remark") or (piece is not END and piece.text in _SEPARATORS | {",", "\n"})

    def _leads_on(self, run: Run) -> bool:
        """Whether the run just taken is more of the opening, as its preposition comes again: "TO SMALL TRADER TO"."""
        before, after = self.pieces[self.at - len(run) - 1], self.pieces[self.at]
        return before.among("anywhere") and before.words in (after.words, run[-1].words)

    def _is_field(self, run: Run) -> bool:
        """Whether the same separator stands on both sides of the run just taken, so that it is one value."""
        before, after = self.pieces[self.at - len(run) - 1], self.pieces[self.at]
        return before.text == after.text and after.text in _SEPARATORS

    def _is_label(self, run: Run) -> bool:
        """Whether the run just taken names a value: it has only a label's words, or is abbreviated as labels are."""
        following = self.pieces[self.at]
        if any(piece.among("purpose", "month") for piece in run):
            return False
        is_lone = len(run) == 1 and run[0].text.endswith(".")
        return is_lone or run[0].among("number") or following.text == "#" or all(p.among(*_LABELS) for p in run)

    def _is_bank_code(self, run: Sequence[Piece]) -> bool:
        """Whether the run is a few capitals with more fields after them, as the other party's bank is in India."""
        has_more = self.pieces[self.at].text in ("-", "/") and self.pieces[self.at + 1].kind != "mark"
        return is_abbreviation(run) and has_more

    def _add(self, kind: Kind, run: Sequence[Piece]) -> None:
        self.found.parts.append(Part(kind, self.label if kind != "other" else "", run))
        self.has_text |= kind == "text"
        self.label = ""
