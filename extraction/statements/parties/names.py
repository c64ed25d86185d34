"""Where a name ends in a run of words, and how much some words look like a name."""

import re
from itertools import pairwise
from typing import NamedTuple

from extraction.statements.parties.glossary import GLUED_BANK
from extraction.statements.parties.people import is_given_name, is_person
from extraction.statements.parties.pieces import Piece, Run, words_of
from extraction.statements.parties.towns import is_place, is_town, without_place
from extraction.values.currencies import CODES

# The words of these lists are no name by themselves.
_COMMON = frozenset(
    ("card", "transfer", "cheque", "filler", "own", "purpose", "month", "blank", "end", "to", "from", "other", "number")
)
_BANK_WORDS = frozenset(("card", "transfer", "number", "other", "reference"))
# In words: a name that can have lost none to a remark, the longest likely one of a person, and the longest of all.
_SHORT_NAME, _LONG_NAME, _MAX_NAME_WORDS = 2, 3, 8
# What each sign is worth, on a scale on which 0 is a single word that nothing is known of.
_FIRM, _PERSON, _PURPOSE, _BANK, _LOWER_CASE, _SEVERAL_WORDS = 1.5, 1.5, -1.5, -1.0, -1.0, 0.5
# A shorter word may be part of a name, though it is also a legal form or a kind of transaction.
_MIN_LEGAL_LETTERS, _MIN_TYPE_LETTERS = 3, 4
_MAX_ABBREVIATION = 4
_SCRAMBLED = re.compile(r"[a-z][A-Z]{2}|[A-Za-z]9+[A-Za-z]|[B-DF-HJ-NP-TV-XZ]{5}")
_WEBSITE = re.compile(r"(?i)^www\.|\w\.(?:com?|net|org)\b")
_VOWELLESS = re.compile(r"[B-DF-HJ-NP-TV-XZ]{2,4}")


def is_abbreviation(run: Run) -> bool:
    return len(run) == 1 and run[0].is_unknown and run[0].text.isupper() and len(run[0].text) <= _MAX_ABBREVIATION


def is_vowelless(piece: Piece) -> bool:
    return bool(_VOWELLESS.fullmatch(piece.text))


def is_cipher(run: Run) -> bool:
    """Whether it is one word that nobody would say, such as "BacUQCFJ" or "CRCARDPMT"."""
    return len(run) == 1 and run[0].is_unknown and bool(_SCRAMBLED.search(run[0].text))


def is_common(run: Run) -> bool:
    """Whether the words are all everyday ones, such as "Electric bill" or "Savings account"."""
    return all(piece.kind != "word" or not _COMMON.isdisjoint(piece.sense.lists) for piece in run)


def is_bank(run: Run) -> bool:
    return any(piece.among("bank") for piece in run) or GLUED_BANK in "".join(words_of(run))


def is_aside(run: Run) -> bool:
    """Whether words after a name are a bank, a place, a website, a currency or more of the opening's."""
    if run[0].text in CODES or _WEBSITE.search(run[0].text) or any(piece.among("currency") for piece in run):
        return True
    if run[1:] and run[-1].among("region") and run[-1].text.isupper():
        return True
    if any(piece.among("purpose", "month") for piece in run):
        return False
    if run[-1].among("end"):
        return True
    # "Torrent Es". A town alone may be a name.
    if run[1:] and run[-1].among("region") and is_place(run):
        return True
    return is_bank(run) or is_common(run) or all(piece.among("town", "region") or piece.kind != "word" for piece in run)


def likeness(run: Run) -> float:
    """Above 0 for words that look like a name, and below for those that look like a remark."""
    words = [piece for piece in run if piece.kind == "word"]
    if is_common(words) or len(words) > _MAX_NAME_WORDS:
        return 2 * _PURPOSE
    if any(piece.among("name") for piece in words) or any(piece.among("legal") for piece in words[1:]):
        return _FIRM + _SEVERAL_WORDS
    if is_person(words) and not words[-1].text.islower():
        return _PERSON
    purposes = _PURPOSE * sum(piece.among("purpose") and not piece.among("trade") for piece in words) / len(words)
    if 2 * sum(piece.text.islower() and "." not in piece.text for piece in words) >= len(words):
        return _LOWER_CASE + purposes
    if (words[1:] and is_town(words)) or (words[2:] and all(len(piece.text) < _MIN_LEGAL_LETTERS for piece in words)):
        return -_SEVERAL_WORDS
    score = _SEVERAL_WORDS * (len(words_of(words)) > 1)
    if any(piece.among("bank") for piece in words):
        return score + _BANK
    return score + (_FIRM if words[0].among("title") or any(piece.among("trade") for piece in words[1:]) else purposes)


class Name(NamedTuple):
    words: Run
    # What follows it with nothing between, and may be a remark.
    rest: Run = ()
    # False where the name might as well start or end at another word.
    is_clear: bool = True


def find_name(run: Run, *, is_shop: bool, is_card: bool) -> Name:
    """The name in a run of words that no separator bounds."""
    name = _cut(run, is_shop, is_card)
    if not (words := name.words):
        return name
    while words[2:] and _is_bank_word(words[-1]):
        words = words[:-1]
    # "SHOP MONZA", but also "PAPA MURPHY"
    may_have_town = is_card and len(run) == len(words) == _SHORT_NAME and is_town(words[1:])
    is_clear = name.is_clear and not (may_have_town and not words[0].among("trade"))
    return Name(words, name.rest, is_clear and not _may_have_opening(words, is_card) and not _has_aside(words))


def _has_aside(name: Run) -> bool:
    """Whether a large town, a preposition or a channel follows a whole name: "COOP PRONTO ZURICH", "SENT ON TO BO"."""
    if name[-1].among("legal", "trade"):
        return False
    return any(
        piece.among("anywhere", "channel") or (piece.among("town") and not before.among("before_town", "town_start"))
        for before, piece in pairwise(name)
        if not (piece.among("town") and is_person(name))
    )


def starts_as_opening(name: Run) -> bool:
    """Whether a preposition or a kind of transaction comes before what could be a whole name."""
    is_type = (
        name[0].among("transfer", "card") and not name[0].among("filler", "purpose", "title") and not is_firm(name[:2])
    )
    return len(name) > _SHORT_NAME and (is_type or name[0].among("anywhere"))


def starts_as_remark(name: Run) -> bool:
    """Whether a name starts with an everyday word, and has no trade or legal form to show that it is a firm's."""
    return name[0].among("purpose", "anywhere", "link") and not any(
        piece.among("trade", "legal", "particle") for piece in name[1:]
    )


def _is_bank_word(piece: Piece) -> bool:
    """Whether a word is only ever a label or a kind of transaction, and no initials or everyday word."""
    return bool(piece.sense.lists) and piece.sense.lists <= _BANK_WORDS and is_vowelless(piece)


def _is_type(piece: Piece) -> bool:
    """Whether a word says the kind of transaction, and is unlikely to be initials or part of a firm's name."""
    is_word = len(piece.text) >= _MIN_TYPE_LETTERS or piece.among("purpose") or is_vowelless(piece)
    return is_word and piece.among("transfer") and not piece.among("trade", "filler")


def _may_have_opening(name: Run, is_card: bool) -> bool:
    """Whether the name's first words may be the bank's: "MST GRAB RIDES", "ACME XFER BLOGGS", "UTALAS Anna Kiss"."""
    first = name[0]
    if first.is_unknown and first.text.endswith(".") and len(first.words[0]) > _MAX_ABBREVIATION:
        return True
    if starts_as_opening(name):
        return True
    is_lead = len(first.words[0]) > 1 and not (is_card or is_given_name(first) or first.among("title", "name", "trade"))
    if is_lead and not is_firm(name) and any(is_person(name[at:]) for at in range(1, len(name) - 1)):
        return True
    if any(_is_type(piece) and not following.among("trade", "legal") for piece, following in pairwise(name)):
        return True
    if not is_card and any(piece.sense.lists == {"card"} for piece in name[1:-1]):
        return True
    is_code = len(name) > _SHORT_NAME and is_vowelless(name[0]) and not name[0].among("title")
    return is_code and not is_firm(name[:2]) and not name[-1].among("legal")


def _cut(run: Run, is_shop: bool, is_card: bool) -> Name:
    """The words up to the first sign that the name has ended.

    ACME PTE LTD INVOICE 41
    JO BLOGGS dinner
    """
    start = 0 if run[0].among("title") else next((at for at, piece in enumerate(run) if piece.among("name")), 0)
    placeless = without_place(run[start:], is_shop=is_shop, is_card=is_card)
    for at in range(1, len(placeless)):
        name, rest = placeless[:at], placeless[at:]
        if _is_dropped(name, rest):
            if len(placeless) == len(run):
                name = without_place(name, is_shop=is_shop, is_card=is_card) or name
            return Name(name, (), is_firm(name) or is_common(rest) or not _may_have_name(name, rest))
        if _may_end(name, rest) and _ends_clearly(name, rest, is_shop):
            return Name(name, rest)
        if _may_end(name, rest) and _starts_remark(name, rest, is_shop):
            # Of "J PAPAS NOOSA TRIP", the third word may be either's.
            is_short = _size(name) <= _SHORT_NAME and not name[-1].among("purpose")
            return Name(name, rest, is_short or name[-1].among("trade"))
    return Name(placeless, (), _size(placeless) <= _LONG_NAME + is_shop or _ends_as_firm(placeless, is_shop))


def _may_have_name(name: Run, rest: Run) -> bool:
    """Whether the real name may be among the dropped words: "LOCAL 4412 ACME STORES", "FIRST PAYMENT ACME"."""
    if rest[0].among("channel"):
        return False
    after = next((piece for piece in rest if not piece.among("transfer", "filler", "end")), rest[0])
    return is_firm(rest[1:]) or (len(name) == 1 and rest[0].among("transfer") and after.is_unknown)


def _ends_as_firm(name: Run, is_shop: bool) -> bool:
    """Whether a long name is a firm's. Unless it is a shop's, at most one word follows the trade or legal form."""
    return is_firm(name if is_shop else name[-3:])


def is_firm(run: Run) -> bool:
    """Whether a trade or a legal form follows the first word."""
    return any(piece.among("trade", "legal") and not piece.among("joiner") for piece in run[1:])


def _size(name: Run) -> int:
    """How many words a name has, without its title or particles, and with its initials as one."""
    words = [piece for piece in name if not piece.among("title", "joiner", "particle") and not piece.text.islower()]
    full = [word for word in words_of(words) if len(word) > 1]
    return len(full) + (len(full) < len(words))


def _is_dropped(name: Run, rest: Run) -> bool:
    """Whether `rest` is a branch's number and address, or words for the kind of transaction."""
    first = rest[0]
    if first.kind == "number" or (first.among("end") and not first.among("purpose")):
        return True
    if first.among("outlet") and rest[1:] and rest[1].kind == "number":
        return True
    is_type = first.among("transfer", "card") and not first.among("trade", "purpose")
    return is_type and len(name) > 1 and is_common(rest) and (len(rest) > 1 or len(first.text) >= _MIN_TYPE_LETTERS)


def _may_end(name: Run, rest: Run) -> bool:
    """Whether `rest` is not plainly more of the name: "JO BLOGGS SCHOOL FEES", but not "FENMOOR HILL SCHOOL"."""
    first = rest[0]
    is_trade = first.among("trade") and not (len(rest) > 1 and rest[1].among("purpose") and not rest[1].among("trade"))
    is_whole = len(name) > 1 or name[0].among("name")
    return is_whole and first.kind == "word" and not first.among("legal") and not is_trade


def _ends_clearly(name: Run, rest: Run, is_shop: bool) -> bool:
    """Whether other rows, a legal form or the end of the capitals show that the name ends here."""
    last = name[-1]
    if last.among("name") or (last.among("legal") and len(last.text) >= _MIN_LEGAL_LETTERS):
        return True
    return not is_shop and all(piece.text.isupper() for piece in name) and any(map(str.islower, rest[0].text))


def _starts_remark(name: Run, rest: Run, is_shop: bool) -> bool:
    first = rest[0]
    if first.among("purpose") or (first.among("month") and len(rest) > 1):
        return is_common(rest) or not (is_shop or is_firm(rest))
    is_lower = first.text.islower() and all(piece.text == piece.text.lower() for piece in rest)
    return is_lower and not is_shop and not any(piece.text.islower() for piece in name)
