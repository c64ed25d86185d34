"""The candidates for the account's holder."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from extraction.reading.document import Word
from extraction.statements import vocabulary
from extraction.statements.header.ballot import Ballot, Mention
from extraction.statements.header.bank import names_a_bank
from extraction.statements.header.sheet import COLONS, Fragment, Sheet, trimmed, wording
from extraction.statements.header.words import LABELS, WORDS, has, has_digit, is_only, phrases, plain
from extraction.statements.line import Detail
from extraction.statements.vocabulary import tokens

_WEIGHTS = {
    "labelled": 8,
    "under_label": 5,
    "heads_address": 4,
    "honorific": 3,
    "beside_number": 2,
    # Two to four words at the top of the first page, none of which is a word of statements.
    "tops_page": 2,
    "person": 2,
    "legal_form": 1,
    "initial": 1,
    "repeated": 1,
    "first": 1,
    "staff": -12,
    "other_label": -8,
    "bank": -6,
    "within_address": -5,
    # A building right under the bank's name begins the bank's own address.
    "under_bank": -2,
    "product": -4,
    "street": -3,
    "finance_word": -3,
    "post_box": -1,
    "large": -2,
    "statement_word": -1,
    "one_word": -3,
}
_MAX_NAME_WORDS, _SHORT_LINE_WORDS, _PERSON_WORDS = 9, 5, range(2, 5)
# In lines: the longest address, and the top of a page.
_ADDRESS_LINES, _TOP_LINES = 5, 6
# Times the usual size of type.
_LARGE = 1.4
# Shorter words of the vocabulary are also initials and particles.
_MIN_WORD_LETTERS = 4
# Anonymised statements print X for digits.
_POSTCODE = re.compile(
    r"(?<![\d.,/*])(\d{4,6}|X{5,6})(?![\d/]|[.,]\d)|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d]\b|\d\d-\d{3}\b"
)
_STREET = re.compile(r"#?[0-9][0-9/-]{0,6}\w?,? \D{4,}.*|\D{4,} [0-9]{1,4} ?\w?(,.*)?")
_INITIAL = re.compile(r"[A-Z]\.?")
_SEPARATORS = ("-", "–", "—", "|", "·", "•", "/")
_STATEMENT_WORDS = (LABELS, vocabulary.HEADINGS, vocabulary.LABELS, vocabulary.SECTIONS, WORDS["generic"])


def holder_ballot(sheet: Sheet) -> Ballot:
    names = [(fragment, *name) for fragment in sheet.fragments for name in _names(fragment)]
    short = (each.text for each in sheet.fragments if len(each.words) <= _SHORT_LINE_WORDS) if names else ()
    banks = " ".join({plain(text) for text in short if names_a_bank(text)})
    mentions = (_mention(sheet, banks, *name) for name in names)
    return Ballot.of(mentions, _WEIGHTS, same_name)


def stated_holder(sheet: Sheet) -> Detail | None:
    """The holder, if a label or an address says so. Less than that is no reason to split a file."""
    ballot = holder_ballot(sheet)
    stated = ballot.winner and ballot.candidates[0].evidence & {"labelled", "under_label", "heads_address"}
    return ballot.winner if stated else None


def address_of(sheet: Sheet, holder: Detail | None) -> list[Fragment]:
    """The lines under the holder's name, down to the last that has a street or a postcode."""
    named = next((each for each in sheet.fragments if holder and holder.words[0] in each.words), None)
    block = list(named.under(_ADDRESS_LINES)) if named and _heads_address(named) else []
    return block[: max((at + 1 for at, line in enumerate(block) if _is_address(line)), default=0)]


def same_name(first: str, second: str) -> bool:
    """Whether one name has all the words of the other, as "Mr A Quill" has those of "A QUILL"."""
    short, long = sorted((set(tokens(first)), set(tokens(second))), key=len)
    return short == long or (len(short) > 1 and short <= long)


def _mention(sheet: Sheet, banks: str, fragment: Fragment, at: int, words: Sequence[Word]) -> Mention:
    """`banks` holds the letters of the banks that the sheet names."""
    name, above = wording(words), fragment.above
    beside, over = fragment.label_before(at), fragment.label_above(at)
    if not at and fragment.before and not _is_close_label(fragment.before, fragment):
        beside = None
    greeted = above and _is_greeting(above.text) if not at else _is_greeting(wording(fragment.words[:at]))
    # "MS.OKWU" has no space after its title.
    opening = (words[0].text, words[0].text.partition(".")[0])
    titled = any(is_only("honorific", text) for text in opening) or is_only("honorific_after", fragment.words[-1].text)
    person = has("person", name) and len(words) in _PERSON_WORDS
    known = not person and any(len(token) >= _MIN_WORD_LETTERS for token in _statement_words(name))
    whole = len(words) == len(fragment.words)
    top = sheet.is_among_first(_TOP_LINES, fragment)
    rest = wording(fragment.words[at + len(words) :])
    labelled = beside in ("holder", "name")
    street = len(words) > 1 and is_only("street", words[-1].text) and not titled and not labelled
    evidence = {
        "labelled": labelled,
        "under_label": over in ("holder", "name") and not beside,
        "heads_address": not labelled and (_heads_address(fragment) or _STREET.fullmatch(rest.split(",")[0])),
        "honorific": titled or greeted,
        "beside_number": not whole and not beside and bool(re.search(r"[0-9]{4}", fragment.text)),
        "tops_page": top and whole and len(words) in _PERSON_WORDS and not known and not _follows_name(fragment),
        "initial": any(_INITIAL.fullmatch(word.text) for word in words[:-1]),
        "other_label": "other_name" in (beside, over if not labelled and not _heads_address(fragment) else None),
        "staff": not labelled and not greeted and ("staff" in (beside, over) or _signs_for_bank(fragment)),
        "under_bank": street and above and names_a_bank(above.text),
        "person": person,
        "legal_form": len(words) > 1 and is_only("legal_form", words[-1].text),
        "bank": (names_a_bank(name) or (not labelled and not person and plain(name) in banks)) and not titled,
        "finance_word": has("finance", name) and not labelled and not person,
        "product": has("product", name) and not person and not titled and not has("legal_form", name),
        "street": street,
        "within_address": not labelled and not titled and _follows_name(fragment),
        "post_box": fragment.below and vocabulary.says("post_box", fragment.below.text),
        "large": fragment.height > _LARGE * sheet.type_size,
        "statement_word": known,
        "one_word": len(words) == 1 and name.isascii(),
    }
    last = fragment.words[-1].text
    if (last == "&" or is_only("joint", last)) and fragment.below and _is_name(fragment.below.words):
        words = (*fragment.words[at:], *fragment.below.words)
    return Mention(wording(words), words, evidence)


def _signs_for_bank(fragment: Fragment) -> bool:
    """Whether the line under a name is a post such as "Branch Manager", and not the label of a further name."""
    below = fragment.below
    return bool(below and LABELS.whole(below.text) == "staff" and not below.after and not below.text.endswith(COLONS))


def _is_close_label(label: Fragment, value: Fragment) -> bool:
    """Whether `label` is of the `value` beside it, and not the heading of a block in another column."""
    marked = label.text.endswith(COLONS)
    heads_block = label.below and _is_name(label.below.words) and _heads_address(label.below)
    return not heads_block and (marked or value.left - label.left < 25 * value.height)


def _names(fragment: Fragment) -> Iterator[tuple[int, Sequence[Word]]]:
    """The parts of a fragment that could be a name, each with the position of its first word."""
    words = fragment.words
    cuts = {at + 1 for at, word in enumerate(words) if word.text.endswith(COLONS) or word.text in _SEPARATORS}
    labels = phrases(LABELS, words)
    opens = labels and not labels[0].start and labels[0].meaning in ("holder", "name", "account")
    if opens and not cuts and len(words) - labels[0].end > 1:
        cuts.add(labels[0].end)
    if is_only("salutation", words[0].text):
        cuts.add(1)
    # An address or a sentence may go on after the name.
    cuts |= {at for at in range(1, len(words)) if words[at - 1].text.endswith(",") and not words[at].text[0].isupper()}
    # "Name: Ada Quill Account No: 12" has a second label within it.
    cuts |= {label.start for label in labels if label.end in cuts and label.start}
    # "Ada Quill (Primary)" ends with a note.
    if words[-1].text.endswith(")"):
        cuts |= {at for at, word in enumerate(words) if word.text.startswith("(")}
    edges = sorted({0, *cuts, len(words)})
    for start, end in pairwise(edges):
        part = trimmed(words[start:end])
        if len(part) > 1 and is_only("honorific_after", part[-1].text):
            part = part[:-1]
        is_note = start and words[start].text.startswith("(")
        if part and not is_note and not words[end - 1].text.endswith(COLONS) and _may_be_holder(fragment, start, part):
            yield start, part


def _may_be_holder(fragment: Fragment, at: int, words: Sequence[Word]) -> bool:
    """Whether the words are a name. After the holder's label a firm may have any, as "Total 24 Fitness Ltd" has."""
    is_firm = 1 < len(words) <= _MAX_NAME_WORDS and is_only("legal_form", words[-1].text)
    return _is_name(words) or (is_firm and fragment.label_before(at) in ("holder", "name"))


def _is_name(words: Sequence[Word]) -> bool:
    if len(words) > _MAX_NAME_WORDS or has_digit(text := wording(words)) or re.search(r"[@?!%$€£:]|www\.", text):
        return False
    letters = plain(text)
    initials = text.isascii() and max(map(len, tokens(text)), default=0) < _MIN_WORD_LETTERS - 1
    if (
        initials
        or len(letters) < 2
        or set(letters) == {"x"}
        or _is_greeting(text)
        or has("never_name", text)
        or has("title", text)
    ):
        return False
    cased = all(not word.text[0].islower() or is_only("particle", word.text) for word in words)
    return cased and len(_statement_words(text)) < len(tokens(text))


def _statement_words(text: str) -> list[str]:
    words = tokens(text)
    return [words[at] for at in {at for lexicon in _STATEMENT_WORDS for at in lexicon.known(words)}]


def _is_greeting(text: str) -> bool:
    """Whether `text` is only a form of address, such as "Dear" or "Mr and Mrs"."""
    words = tokens(text)
    polite = {at for kind in ("honorific", "salutation", "courtesy") for at in WORDS[kind].known(words)}
    return bool(polite) and len(polite | WORDS["joint"].known(words)) == len(words)


def _heads_address(fragment: Fragment) -> bool:
    """Whether the lines under `fragment` hold a street or a postcode, and nothing that is no part of an address."""
    for line in fragment.under(_ADDRESS_LINES):
        if _is_address(line):
            return True
        if (
            not _is_name(line.words)
            and "@" not in line.text
            and not any(has(kind, line.text) for kind in ("street", "addressee"))
        ):
            return False
    return False


def _is_address(fragment: Fragment) -> bool:
    text = fragment.text
    if any(cell.money or cell.date for cell in fragment.line.cells if cell.words[0] in fragment.words):
        return False
    ends = (fragment.words[0].text, fragment.words[-1].text) if 1 < len(fragment.words) <= _SHORT_LINE_WORDS else ()
    if has("street", text) and (
        has_digit(text) or (any(is_only("street", end) for end in ends) and not has("person", text))
    ):
        return True
    labelled = has("never_name", text) or has("title", text) or ":" in text or LABELS.whole(text)
    return not labelled and bool(tokens(text) and (_STREET.fullmatch(text) or _POSTCODE.search(text)))


def _follows_name(fragment: Fragment) -> bool:
    """Whether the line above is a name or a street, of which `fragment` goes on with the address."""
    above = fragment.above
    if not above or abs(above.height - fragment.height) > 0.2 * fragment.height or names_a_bank(above.text):
        return False
    if _is_address(above):
        return not _heads_address(fragment) or not (has("person", fragment.text) or _POSTCODE.search(above.text))
    names = [wording(words) for _, words in _names(above) if len(words) > 1]
    if has("person", fragment.text):
        return any(has("person", name) or has("legal_form", name) or has("honorific", name) for name in names)
    return any(not has("product", name) for name in names)
