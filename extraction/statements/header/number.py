"""The candidates for an account's number."""

import re
from collections.abc import Iterator, Sequence

from stdnum import iban, luhn

from extraction.reading.document import Word
from extraction.statements.header.ballot import Ballot, Mention
from extraction.statements.header.sheet import Fragment
from extraction.statements.header.words import CURRENCY_NAMES, has_digit, phrases
from extraction.statements.line import Detail, text_of
from extraction.statements.metadata.account_numbers import same_number
from extraction.values.dates import parse_date

_WEIGHTS = {
    "number": 9,
    "card": 7,
    "iban": 5,
    "account": 4,
    "member": 3,
    "bare_number": 1,
    "long": 1,
    "with_currency": 3,
    "phone_form": -6,
    "other_number": -6,
    "check_digits": 3,
    "iban_form": 2,
    # Four groups of four, or a mask before the last digits.
    "card_form": 3,
    "heads_rows": 2,
    "first": 2,
    "repeated": 1,
    "below_rows": -3,
    "short": -2,
}
_LABELS = ("number", "card", "iban", "account", "member", "bare_number", "other_number")
_MASK = "xX*•●·#…"
_PART = re.compile(rf"\(?[A-Z0-9{_MASK}./+-]*[0-9*•●][A-Z0-9{_MASK}./-]*\)?[,;]?|[Xx]{{2,}}[Xx-]*|\.\.\.|…")
_IBAN_START, _IBAN_GROUP = re.compile(r"(?!XX)[A-Z]{2}[0-9X]{2}"), re.compile(r"[A-Z]{4}")
_CARD = re.compile(rf"([0-9{_MASK}]{{4}}[ .-]?){{3}}[0-9{_MASK}]{{4}}|[0-9]*([{_MASK}.][ -]?){{3,}}[0-9]{{3,5}}")
_PHONE = re.compile(r"(1[ .-]?8[0-9]{2}|0800|1300)[ .-][0-9 .-]{6,9}|[0-9]{3}[).-] ?[0-9]{3}[.-][0-9]{4}")
_IBAN = re.compile(r"[A-Z]{2}[0-9]{2}( [A-Z0-9]{4}){3,7}( [A-Z0-9]{1,3})?")
_LONG = 8
_LAST_DIGITS, _MIN_LENGTH, _MAX_LENGTH, _CARD_DIGITS = 4, 6, 34, 16


def number_ballot(fragments: Sequence[Fragment], heading: Detail | None, first_row: int | None) -> Ballot:
    """`heading` is the number under which the account's rows stand, and `first_row` the index of their first line."""
    mentions = []
    for fragment in fragments:
        for at, words in _numbers(fragment):
            value = text_of(words).strip("(),;").rstrip(".")
            beside, over = fragment.label_before(at), fragment.label_above(at)
            # "Savings" beside a number says less than "Account number" over it.
            label = beside if beside in _LABELS and not (beside == "account" and over == "number") else over
            compact = _compact(value)
            checked = iban.is_valid(compact, check_country=False) or (
                len(compact) == _CARD_DIGITS and luhn.is_valid(compact) and _CARD.fullmatch(value) and " " in value
            )
            evidence = {kind: kind == label for kind in _LABELS} | {
                "check_digits": bool(checked) and label != "iban",
                "iban_form": bool(_IBAN.fullmatch(value)) and not label,
                "card_form": bool(_CARD.fullmatch(value)) and not value.isdigit() and label not in ("number", "card"),
                "heads_rows": bool(heading and same_number(heading.value, value)) and label != "iban",
                "long": label == "bare_number" and len(compact) >= _LONG,
                "with_currency": label == "bare_number" and bool(phrases(CURRENCY_NAMES, fragment.words)),
                "phone_form": label != "number" and not beside and bool(_PHONE.fullmatch(value)),
                "below_rows": first_row is not None and fragment.line.index > first_row,
                "short": len(compact) < _MIN_LENGTH and not _CARD.fullmatch(value),
            }
            if any(holds and _WEIGHTS[name] > 0 for name, holds in evidence.items()):
                mentions.append(Mention(value, words, evidence))
    return Ballot.of(mentions, _WEIGHTS, same_number)


def _compact(number: str) -> str:
    return re.sub(r"[ ./,-]", "", number)


def _numbers(fragment: Fragment) -> Iterator[tuple[int, Sequence[Word]]]:
    """The runs of digits and masks in a fragment that are no date or amount, each with its position."""
    if not has_digit(fragment.text):
        return
    words = fragment.words
    figures = {word for cell in fragment.line.cells if cell.money and _has_decimals(cell.text) for word in cell.words}
    figures |= {word for cell in fragment.line.cells if cell.date and cell.date.has_year for word in cell.words}
    start = 0
    while start < len(words):
        end = start
        while end < len(words) and words[end] not in figures and _continues(words[start:end], words[end].text):
            end += 1
        # An IBAN's country may stand apart.
        if (
            end > start > 1
            and fragment.label_before(start - 1) == "iban"
            and re.fullmatch("[A-Z]{2}", words[start - 1].text)
        ):
            start -= 1
        run = words[start:end]
        text = " ".join(word.text for word in run)
        digits, masked = sum(map(str.isdigit, text)), sum(letter in _MASK for letter in text) >= _LAST_DIGITS
        if digits >= (2 if masked else _LAST_DIGITS) and len(_compact(text)) <= _MAX_LENGTH:
            date = parse_date(text) if not text.isdigit() else None
            if not (date and date.has_year):
                yield start, run
        start = max(end, start + 1)


def _has_decimals(text: str) -> bool:
    return bool(re.search(r"[.,][0-9]{2}\D*$|[$€£]", text))


def _continues(run: Sequence[Word], text: str) -> bool:
    """Whether the word `text` belongs to the number that begins with `run`."""
    if not run:
        return bool(_PART.fullmatch(text))
    so_far = "".join(word.text for word in run)
    if _IBAN_START.match(so_far):
        complete = iban.is_valid(so_far, check_country=False) and len(run[-1].text) != _LAST_DIGITS
        return not complete and bool(_PART.fullmatch(text) or (len(run) == 1 and _IBAN_GROUP.fullmatch(text)))
    # A Swedish number has a comma after its short clearing number. After a longer one, a comma ends it.
    ended = so_far.endswith((";", ")")) or (so_far.endswith(",") and len(so_far) > _MIN_LENGTH + 1)
    return not ended and not text.startswith("(") and not _IBAN_START.match(text) and bool(_PART.fullmatch(text))
