"""The candidates for an account's currency."""

from collections import Counter
from collections.abc import Iterator, Sequence

from extraction.statements.header.ballot import Ballot, Mention
from extraction.statements.header.sheet import Fragment
from extraction.statements.header.words import CURRENCY_NAMES, Phrase, has, has_digit, is_only, phrases
from extraction.statements.header.words import LABELS as HEADER_LABELS
from extraction.statements.line import Cell
from extraction.statements.vocabulary import HEADINGS, LABELS
from extraction.values.currencies import CODES, currency_code, may_be_written_with

_WEIGHTS = {
    # Printed with the account's own amounts. Nothing outweighs that.
    "amounts": 30,
    "labelled": 7,
    # In the heading of a column of money, or on the line of a balance.
    "heading": 4,
    "beside_number": 2,
    "letterhead": 3,
    "other_amount": 3,
    "sentence": 1,
    "repeated": 1,
    "first": 1,
    "foreign": -5,
    # A code that is also a word, among other capitals: "RON SMITH", "TRY OUR APP".
    "wordlike": -3,
    # The amounts have a dollar's sign, and this currency has another.
    "other_sign": -8,
}
# A fragment with more words is a sentence.
_MAX_WORDS = 9
_MONEY_HEADINGS = {"amount", "debit", "credit", "balance"}


def currency_ballot(fragments: Sequence[Fragment], amounts: Sequence[Cell], first_row: int | None) -> Ballot:
    """`amounts` are the account's own, and `first_row` is the index of its first line."""
    printed = [(code, cell) for cell in amounts if cell.number and (code := currency_code(cell.number.currency or ""))]
    usual = Counter(code for code, _ in printed).most_common(1)
    mentions = [Mention(code, cell.words, {"amounts": True}) for code, cell in printed if code == usual[0][0]][:1]
    in_dollars = any(cell.number and cell.number.currency == "$" for cell in amounts)
    for fragment in fragments:
        for code, start, end in _currencies(fragment):
            short, text = len(fragment.words) <= _MAX_WORDS, fragment.text
            above_rows = first_row is None or fragment.line.index < first_row
            label = fragment.label_before(start) or fragment.label_above(start)
            balance = {"opening", "closing", "balance", "owed"} & {*LABELS.meanings(fragment.line.text)}
            evidence = {
                "labelled": label == "currency",
                "heading": short and (_MONEY_HEADINGS & {*HEADINGS.meanings(text)} or balance),
                "beside_number": any(
                    each.meaning in ("number", "account", "iban") for each in phrases(HEADER_LABELS, fragment.words)
                )
                and (short or above_rows),
                "other_amount": short and not above_rows and has_digit(text),
                "other_sign": in_dollars and not may_be_written_with("$", code),
                "letterhead": short and above_rows,
                "sentence": not short,
                "foreign": has("foreign", text),
                "wordlike": _is_wordlike(fragment, start),
            }
            mentions.append(Mention(code, fragment.words[start:end], evidence))
    return Ballot.of(mentions, _WEIGHTS)


def _is_wordlike(fragment: Fragment, at: int) -> bool:
    word, others = fragment.words[at].text, [*fragment.words[:at][-1:], *fragment.words[at + 1 : at + 2]]
    among_capitals = any(other.text.isalpha() and other.text.isupper() for other in others)
    return among_capitals and word.isalpha() and is_only("wordlike_code", word)


def _currencies(fragment: Fragment) -> Iterator[Phrase]:
    """Each currency that a fragment names by its name, code or sign."""
    words = fragment.words
    yield from phrases(CURRENCY_NAMES, words)
    for at, word in enumerate(words):
        text = word.text.strip("()[]（）:,*").split("-")[0]
        if has_digit(text):
            text = text.strip("0123456789.,+")
        if not (code := currency_code(text) or currency_code(text.rstrip("."))):
            continue
        # Letters such as "R" and "Ft" are a sign only in brackets, after a label or beside an amount.
        marked = word.text.startswith("(") or fragment.label_before(at) == "currency" if currency_code(text) else False
        marked = marked or any(cell.money and word in cell.words for cell in fragment.line.cells)
        if marked or code == text.rstrip(".") in CODES or not text.isalpha():
            yield Phrase(code, at, at + 1)
