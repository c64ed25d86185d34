"""Currency codes for the signs and names that a text prints."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from babel.numbers import list_currencies

from extraction.schemas.schema.patterns import searcher
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.conversions.words import WORDS, asks_for, either, named_for
from extraction.statements.header.words import CURRENCY_NAMES
from extraction.values.currencies import CODES, SYMBOLS, currency_code
from extraction.values.lexicon import tokens

_SHARED = {name: codes.split() for names, codes in WORDS["currencies"]["shared"].items() for name in names.split()}
_CODE = re.compile(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])")
# The rarer codes include words such as ALL and TOP, so they count only after a label or beside an amount.
_RARE_CODES = frozenset(list_currencies()) - CODES
_CODE_APART = re.compile(r"(?<=:\s)[A-Z]{3}$|(?<=[.,]\d\d )[A-Z]{3}\b|\b[A-Z]{3}(?= ?\d[\d.,]*[.,]\d\d)", re.MULTILINE)
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")
_SIGNS = [sign for sign in SYMBOLS if currency_code(sign) or sign in _SHARED]
_LETTERED = either([sign for sign in _SIGNS if sign.rstrip(".").isalpha()])
# A sign that is made of letters, such as R or kr, is one only beside a number.
_SIGN = re.compile(
    rf"(?<![A-Za-z])(?:{either([sign for sign in _SIGNS if not sign.rstrip('.').isalpha()])})|[$€£]"
    rf"|(?<![^\W\d])(?:{_LETTERED})(?= ?\d)|(?:(?<=\d)|(?<=\d ))(?:{_LETTERED})(?![A-Za-zа-я])"
)


class Currency(NamedTuple):
    start: int
    end: int
    code: str
    # Whether other currencies are printed in the same way, and the document does not name one of them.
    is_guessed: bool = False


def asks_for_currency_code(leaf: Leaf) -> bool:
    """Whether a string field is for an ISO 4217 code: it says so, names such a code, or has a pattern for one."""
    asked = asks_for(leaf)
    # `price_currency` may be a code. `price`, "with its currency code", and `currency_symbol` are none.
    named = [meaning for meaning in named_for(leaf) if meaning in ("currency", "not_currency")]
    if "as_printed" in asked or named[-1:] == ["not_currency"]:
        return False
    if "currency_code" in asked or "4217" in leaf.description:
        return True
    if not named:
        return False
    fits = searcher(leaf.schema.get("pattern", ""))
    is_three_letters = (fits("USD") and not fits("$")) or leaf.schema.get("minLength") == 3
    return bool(asked & {"iso", "code"} or is_three_letters or codes_in(leaf.description))


def codes_in(text: str) -> frozenset[str]:
    """The currency codes that `text` prints."""
    return CODES & frozenset(_CODE.findall(text))


def currencies_in(text: str, start: int, end: int, named: Collection[str]) -> Iterator[Currency]:
    """Each code, name and sign of a currency in `text[start:end]`. The document's `named` codes settle shared signs."""
    found = [Currency(*code.span(), code[0]) for code in _CODE.finditer(text, start, end) if code[0] in CODES]
    found += [Currency(*c.span(), c[0]) for c in _CODE_APART.finditer(text, start, end) if c[0] in _RARE_CODES]
    words = [(token, word) for word in _WORD.finditer(text, start, end) for token in tokens(word[0])]
    for name in CURRENCY_NAMES.matches([token for token, _ in words]):
        found.append(Currency(words[name.start][1].start(), words[name.end - 1][1].end(), name.meaning))
    shared = (word for token, word in words if token in _SHARED and token not in SYMBOLS)
    for sign in (*_SIGN.finditer(text, start, end), *shared):
        if not any(each.start <= sign.start() < each.end for each in found):
            codes = [code] if (code := currency_code(sign[0])) else _SHARED.get(sign[0]) or _SHARED[tokens(sign[0])[0]]
            likely = [code for code in codes if code in named] or codes
            found.append(Currency(*sign.span(), likely[0], is_guessed=len(likely) > 1))
    yield from sorted(found)
