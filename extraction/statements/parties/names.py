"""Where a name ends in a run of words, and how much some words look like a name."""

from collections.abc import Sequence

from extraction.statements.parties.glossary import GLUED_BANK
from extraction.statements.parties.pieces import Piece, words_of
from extraction.values.currencies import CODES

Run = Sequence[Piece]

# The words of these lists are no name by themselves.
_COMMON = frozenset(
    ("card", "transfer", "cheque", "filler", "own", "purpose", "month", "blank", "end", "to", "from", "other", "number")
)
_MAX_NAME_WORDS = 8
# What each sign is worth, on a scale on which 0 is a single word that nothing is known of.
_FIRM, _PURPOSE, _BANK, _LOWER_CASE, _SEVERAL_WORDS = 1.5, -1.5, -1.0, -1.0, 0.5
# A shorter word may be part of a name, though it is also a legal form or a kind of transaction.
_MIN_LEGAL_LETTERS, _MIN_TYPE_LETTERS = 3, 4


def is_common(run: Run) -> bool:
    """Whether the words are all everyday ones, such as "Electric bill" or "Savings account"."""
    return all(piece.kind != "word" or not _COMMON.isdisjoint(piece.sense.lists) for piece in run)


def is_aside(run: Run) -> bool:
    """Whether words after a name are a bank, a place, a currency or more words for the kind of transaction."""
    if run[0].text in CODES or any(piece.among("currency") for piece in run):
        return True
    if run[1:] and run[-1].among("region") and run[-1].text.isupper():
        return True
    if any(piece.among("purpose", "month") for piece in run):
        return False
    is_bank = any(piece.among("bank") for piece in run) or GLUED_BANK in "".join(words_of(run))
    return is_bank or is_common(run) or all(piece.among("town", "region") or piece.kind != "word" for piece in run)


def likeness(run: Run) -> float:
    """Above 0 for words that look like a name, and below for those that look like a remark."""
    words = [piece for piece in run if piece.kind == "word"]
    if is_common(words) or len(words) > _MAX_NAME_WORDS:
        return 2 * _PURPOSE
    if any(piece.among("name") for piece in words) or any(piece.among("legal") for piece in words[1:]):
        return _FIRM + _SEVERAL_WORDS
    purposes = _PURPOSE * sum(piece.among("purpose") and not piece.among("trade") for piece in words) / len(words)
    if 2 * sum(piece.text.islower() and "." not in piece.text for piece in words) >= len(words):
        return _LOWER_CASE + purposes
    score = _SEVERAL_WORDS * (len(words_of(words)) > 1)
    if any(piece.among("bank") for piece in words):
        return score + _BANK
    return score + (_FIRM if words[0].among("title") or any(piece.among("trade") for piece in words[1:]) else purposes)


def split_name(run: Run, *, is_shop: bool) -> tuple[Run, Run]:
    """The name in a run, and the remark that follows it with nothing between.

    ACME PTE LTD INVOICE 41
    JO BLOGGS dinner
    """
    start = next((at for at, piece in enumerate(run) if piece.among("name")), 0)
    placeless = _without_place(run if run[0].among("title") else run[start:], is_shop=is_shop)
    for at in range(1, len(placeless)):
        name, rest = placeless[:at], placeless[at:]
        if _is_dropped(name, rest):
            return name if len(placeless) < len(run) else _without_place(name, is_shop=is_shop) or name, ()
        if _is_remark(name, rest, is_shop):
            return name, rest
    return placeless, ()


def _is_dropped(name: Run, rest: Run) -> bool:
    """Whether `rest` is a branch's number and address, or words for the kind of transaction."""
    first = rest[0]
    if first.kind == "number" or (first.among("end") and not first.among("purpose")):
        return True
    is_type = first.among("transfer", "card") and not first.among("trade", "purpose")
    return is_type and len(name) > 1 and is_common(rest) and (len(rest) > 1 or len(first.text) >= _MIN_TYPE_LETTERS)


def _is_remark(name: Run, rest: Run, is_shop: bool) -> bool:
    last, first = name[-1], rest[0]
    # "JO BLOGGS SCHOOL FEES", but not "FENMOOR HILL SCHOOL"
    is_trade = first.among("trade") and not (len(rest) > 1 and rest[1].among("purpose") and not rest[1].among("trade"))
    if first.kind != "word" or first.among("legal") or is_trade:
        return False
    if last.among("name"):
        return True
    if len(name) == 1:
        return False
    is_purpose = (first.among("purpose") or (first.among("month") and len(rest) > 1)) and is_common(rest)
    if is_purpose or (last.among("legal") and len(last.text) >= _MIN_LEGAL_LETTERS):
        return True
    if all(piece.text.isupper() for piece in name):
        return not is_shop and any(map(str.islower, first.text))
    is_lower = first.text.islower() and all(piece.text == piece.text.lower() for piece in rest)
    return is_lower and not is_shop and not any(piece.text.islower() for piece in name)


def _without_place(run: Run, *, is_shop: bool) -> Run:
    """The run less the town, state and country at its end. Only a shop's is known without both town and state.

    BLUEJAY COFFEE SAN MARCOS TX
    FERNLEY STORES LONDON
    """
    end = len(run)
    while end > 1 and len(run) - end < 2 and run[end - 1].among("region") and run[end - 1].text.isupper():
        end -= 1
    last, regions = run[end - 1], run[end:]
    if last.among("town") and (is_shop or regions):
        return run if end > 1 and run[end - 2].among("before_town") else run[: end - 1]
    if not regions or not is_shop or (regions[0].among("legal") and (end < 3 or last.among("trade"))):
        return run
    if end > 1 and not last.among("trade", "legal"):
        end -= 1 + (end > 2 and last.among("town_end"))
        end -= end > 1 and run[end - 1].among("town_start")
    return run[:end]
