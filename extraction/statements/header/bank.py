"""The candidates for the bank."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from extraction.reading.document import Word
from extraction.statements.header.ballot import Ballot, Mention
from extraction.statements.header.sheet import COLONS, Fragment, Sheet, trimmed, wording
from extraction.statements.header.words import BANK_ENDINGS, LABELS, WORDS, has, has_digit, is_only, phrases, plain
from extraction.statements.line import Detail
from extraction.statements.vocabulary import HEADINGS, tokens

_WEIGHTS = {
    "labelled": 7,
    "bank_word": 2,
    # "Elm Bank" and "Bank of Elm" are names. "Bank Elm" may be any phrase.
    "well_formed": 1,
    "brand": 2,
    "finance_word": 1,
    # In the largest type of the letterhead, and not the document's title.
    "masthead": 3,
    "tops_page": 2,
    "alone": 1,
    "legal_form": 1,
    "legal_line": 2,
    "domain": 2,
    "repeated": 1,
    "first": 1,
    "other_label": -2,
    "unmarked": -2,
    # In the holder's address, or the name of a street: "Halifax", "4 West Bank Road".
    "place": -6,
    # OCR seldom gets the letters of a logo right.
    "scanned_logo": -2,
}
_MAX_NAME_WORDS, _MIN_LETTERS, _TOP_LINES, _MAX_UNSPACED = 8, 4, 3, 14
# Times the usual size of type.
_LARGE = 1.25
_SAME_SIZE = 0.95
_DOMAIN = re.compile(
    r"([a-z][a-z0-9-]+)\.(?:com?|org|net|bank|[a-z]{2})(?:\.[a-z]{2})?(?![\w.-]*\w\.)\b", re.IGNORECASE
)
# In scripts without spaces or capitals, a name runs up to its word for a bank.
_UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]+")
_CAMEL_CASE = re.compile(r"[A-Z][a-z]+[A-Z][a-z]+")


def bank_ballot(sheet: Sheet, holder: Detail | None, address: Sequence[Fragment], *, scanned: bool) -> Ballot:
    """`address` is the holder's."""
    domains = {plain(name) for each in sheet.fragments if "." in each.text for name in _DOMAIN.findall(each.text)}
    titled = any(has("title", fragment.text) for fragment in sheet.head)
    sizes = [fragment.height for fragment in sheet.head if tokens(fragment.text) and not has("title", fragment.text)]
    largest = max(_SAME_SIZE * max(sizes), _LARGE * sheet.type_size) if sizes else math.inf
    mentions = []
    for fragment in sheet.fragments:
        top, large = (
            sheet.is_among_first(_TOP_LINES, fragment),
            fragment in sheet.in_head and fragment.height >= largest,
        )
        for at, words in _names(fragment) if large or _may_name_bank(fragment, domains) else ():
            name, label = _name(words), fragment.label_before(at)
            alone = len(words) == len(trimmed(fragment.words))
            marks = {
                "labelled": label == "bank",
                "bank_word": _has_bank_word(name),
                "brand": has("brand", name),
                "finance_word": has("finance", name),
                "domain": any(_is_domain_of(name, domain) for domain in domains),
            }
            logo = _CAMEL_CASE.fullmatch(name) or (top and alone and titled and not has("product", name))
            masthead = large and (any(marks.values()) or logo)
            if not (masthead or any(marks.values())) or (holder and plain(name) in plain(holder.value)):
                continue
            unmarked = not (marks["labelled"] or marks["bank_word"] or marks["brand"])
            evidence = marks | {
                "well_formed": marks["bank_word"] and not _opens_with_bank(words),
                "masthead": masthead,
                "tops_page": top and (not at or marks["bank_word"]),
                "alone": alone,
                "legal_form": has("legal_form", wording(fragment.words[at + 1 : at + len(words) + 1])),
                "legal_line": has("legal_line", fragment.text) or "©" in fragment.text,
                "other_label": label in ("other_name", "staff"),
                "unmarked": unmarked,
                "place": not marks["labelled"] and (fragment in address or _is_street(fragment, at, len(words))),
                "scanned_logo": scanned and masthead and not any(marks.values()),
            }
            mentions.append(Mention(name, words, evidence))
    return Ballot.of(mentions, _WEIGHTS, _same_bank)


def _may_name_bank(fragment: Fragment, domains: Iterable[str]) -> bool:
    """Whether anything in or before a fragment could mark a name as the bank's. Most have nothing, and are skipped."""
    text, before = fragment.text, fragment.before.text if fragment.before else ""
    marked = _has_bank_word(text) or has("brand", text) or has("finance", text)
    labelled = "bank" in (*LABELS.meanings(text), *LABELS.meanings(before))
    return marked or labelled or any(domain.removesuffix("bank") in plain(text) for domain in domains)


def _is_street(fragment: Fragment, at: int, count: int) -> bool:
    """Whether `count` words from `at` stand between a house's number and a word for a street."""
    before, after = fragment.words[:at][-1:], fragment.words[at + count : at + count + 1]
    return bool(before and after) and has_digit(before[0].text) and is_only("street", after[0].text)


def names_a_bank(text: str) -> bool:
    """Whether `text` has a word for a bank in it, or is little more than a bank's brand."""
    return _has_bank_word(text) or _is_brand(text)


def _has_bank_word(text: str) -> bool:
    """Whether `text` has a word for a bank, or one that ends like it and is no surname, as in "Tom Fairbank"."""
    words = tokens(text)
    endings = (at for at, word in enumerate(words) if word.endswith(BANK_ENDINGS))
    return has("bank", text) or any(not at or not is_only("person", words[at - 1]) for at in endings)


def _is_brand(text: str) -> bool:
    words = tokens(text)
    kinds = ("brand", "bank", "finance", "legal_form")
    return has("brand", text) and len({at for kind in kinds for at in WORDS[kind].known(words)}) == len(words)


def _is_domain_of(name: str, domain: str) -> bool:
    """Whether a web address is made of the name, of its first words, or of the name and a word for a bank."""
    words = tokens(name)
    if _has_bank_word(name) or has("brand", name):
        return any(domain.removesuffix("bank") == "".join(words[:count]) for count in range(1, len(words) + 1))
    return plain(name) in (domain, domain.removesuffix("bank")) and not _is_generic(name)


def _same_bank(first: str, second: str) -> bool:
    """Whether one name is part of the other, has its brand, or is in another script and so its translation."""
    short, long = sorted((plain(first), plain(second)), key=len)
    return short in long or bool(_brands(first) & _brands(second)) or short.isascii() != long.isascii()


def _brands(name: str) -> set[tuple[str, ...]]:
    return {tokens(name)[match.start : match.end] for match in WORDS["brand"].matches(tokens(name))}


def _opens_with_bank(words: Sequence[Word]) -> bool:
    return len(words) > 1 and is_only("bank", words[0].text) and not is_only("particle", words[1].text)


def _names(fragment: Fragment) -> Iterator[tuple[int, Sequence[Word]]]:
    """The runs of capitalised words in a fragment, each with the position of its first word.

    Of "Your Elm Bank statement. Member FDIC" that is "Elm Bank" alone.
    """
    words = fragment.words
    barred = {at for kind in ("never_name", "title") for _, *span in phrases(WORDS[kind], words) for at in range(*span)}
    runs: list[list[int]] = [[]]
    for at, word in enumerate(words):
        named = (at not in barred and _may_be_in_name(word.text)) or _UNSPACED.match(word.text)
        if named and (runs[-1] or not _is_joining(word.text)):
            runs[-1].append(at)
        if not named or _ends_name(word.text):
            runs.append([])
    for run in filter(None, runs):
        while _is_joining(words[run[-1]].text):
            run.pop()
        start, end = _without_product(whole := words[run[0] : run[-1] + 1])
        labels = whole[-1].text.endswith(COLONS)
        supervises = has("regulator", wording(words[run[0] : run[-1] + 3]))
        if end - start <= _MAX_NAME_WORDS and not supervises and not labels and _is_name(_name(whole[start:end])):
            yield run[0] + start, whole[start:end]


def _without_product(words: Sequence[Word]) -> tuple[int, int]:
    """Where the bank's name starts and ends in a run such as "Elm Bank Gold Saver"."""
    banks, brands = phrases(WORDS["bank"], words), phrases(WORDS["brand"], words)
    if is_only("legal_form", words[-1].text) or _is_brand(wording(words)):
        return 0, len(words)
    if banks and (end := banks[-1].end) < len(words):
        goes_on = is_only("particle", words[end].text) or _is_generic(wording(words[:end]))
        return 0, len(words) if goes_on else end
    return (brands[0].start, brands[0].end) if brands and not _has_bank_word(wording(words)) else (0, len(words))


def _may_be_in_name(text: str) -> bool:
    if text == "&" or is_only("particle", text):
        return True
    letters = [letter for letter in text if letter.isalpha()]
    return (
        bool(letters) and not text.islower() and not has_digit(text) and not re.search(r"@|\.com|www|[()]", text, re.I)
    )


def _is_joining(text: str) -> bool:
    """Whether a word may stand within a name but not at its ends."""
    return text == "&" or (is_only("particle", text) and text.islower() and not is_only("legal_form", text))


def _ends_name(text: str) -> bool:
    sentence = text.endswith(".") and len(text) > _MIN_LETTERS and text.count(".") == 1
    return sentence or text.endswith((",", ";", *COLONS))


def _name(words: Sequence[Word]) -> str:
    text = wording(words)
    if (run := _UNSPACED.match(text)) and _has_bank_word(run[0]):
        prefixes = (run[0][:end] for end in range(1, run.end() + 1))
        return next(prefix for prefix in prefixes if _has_bank_word(prefix))
    return text.removesuffix(".") if _ends_name(words[-1].text) else text


def _is_name(name: str) -> bool:
    if _is_brand(name):
        return True
    misfit = len(plain(name)) < _MIN_LETTERS or (_UNSPACED.match(name) and len(name) > _MAX_UNSPACED)
    return not (misfit or _is_generic(name) or has("title", name) or LABELS.whole(name) or HEADINGS.whole(name))


def _is_generic(name: str) -> bool:
    """Whether nothing in `name` tells one bank from another, as in "The Bank" or "Internet Banking"."""
    words = tokens(name)
    known = {at for kind in ("bank", "finance", "generic", "legal_form") for at in WORDS[kind].known(words)}
    return len(known) == len(words)
