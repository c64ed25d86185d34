"""The names of businesses in a text: capitalised words that end in a legal form or a trade."""

import re

from extraction.schemas.text.printout import Extent
from extraction.schemas.text.vocabulary import WORDS, any_of

# Not the "Co." of "Co. No.", nor a state such as NV before its postcode.
_FORM = rf"(?:{any_of('legal_form')}|{any_of('trade')})(?![\w’'-]|\.? ?(?i:no|nr|reg)\b| \d{{5}}\b)"
# One form may follow another, as in "Co. (M) Bhd" and "GmbH & Co. KG".
_ENDING = re.compile(rf"(?<![\w.])(?=[A-ZО]|plc|e\.){_FORM}(?:\.?,?\s?(?:& |\([A-Z]\w*\) )?\b(?=[A-Z]){_FORM})*")
# A word of the language, unlike "GmbH". It ends no name in "Bank Account" or "General Corporation Law".
_PLAIN_WORD = re.compile(rf"{any_of('trade')}|(?i:company|corporation|limited)")
_GOES_ON = re.compile(r" [A-Z][a-z]| ?:")
_ABBREVIATED = re.compile(r"(?i)(?:\b(?:inc|corp|co|ltd|bhd)|\.\w)$")
_IN_NAME = re.compile(r"\(?[\w&][\w&'’./+-]*\)?")
# A few words in any case, which are all that a cell has before a legal form.
_WHOLE_CELL = re.compile(r"(?:^|(?<=[\n\t]))[A-Z][\w'’-]*(?: [\w'’-]+){0,3} \Z")
# In characters: how far before its ending a name may start, and the shortest line of running text.
_LONGEST_NAME, _PROSE_LINE = 70, 70
# A longer word with a dot after it ends a sentence.
_LONGEST_ABBREVIATION = len("Bros.")
# In digits: a number that may begin a name, as in "24 Hour Plumbing Ltd".
_LONGEST_NUMBER = 3
# In characters: how far away other mentions of a name are looked for.
_NEARBY = 20_000


def organisations_in(text: str, start: int, end: int) -> list[Extent]:
    """The names between `start` and `end`. Two that overlap are one."""
    names: list[Extent] = []
    for ending in _ENDING.finditer(text, start, end):
        if (first := _start(text, max(start, ending.start() - _LONGEST_NAME), ending)) is not None:
            has_dot = text.startswith(".", ending.end()) and _ABBREVIATED.search(ending[0])
            if names and first < names[-1][1]:
                first = min(first, names.pop()[0])
            names.append((first, ending.end() + bool(has_dot)))
    return names


def is_alias(text: str, name: str) -> bool:
    """Whether `text` gives `name` as another word for someone: Acme Inc. (the “Seller”), trading as Acme Tools."""
    bare = r"\s+".join(map(re.escape, re.sub(r"(?i)^the ", "", name).split()))
    defined, other = rf"[“\"]\s?{bare}\s?[,.]?[”\"]", rf"\b{any_of('before_other_name')}\.?\s(?:the\s)?{bare}"
    return bool(re.search(f"{defined}|{other}", text, re.IGNORECASE))


def _start(text: str, earliest: int, ending: re.Match[str]) -> int | None:
    """Where the name with that ending starts, or None if it ends no name."""
    is_plain = _PLAIN_WORD.fullmatch(ending[0])
    if is_plain and (_GOES_ON.match(text, ending.end()) or text.endswith(", ", 0, ending.start())):
        return None
    first, following = None, ending.start()
    for word in reversed(list(re.compile(r"\S+").finditer(text, earliest, ending.start()))):
        printed = word[0].removesuffix(",") if following == ending.start() else word[0]
        gap = text[word.end() : following]
        if "\t" in gap or ("\n" in gap and (first or is_plain) and not _wraps(text, word, ending.start())):
            break
        if first is not None and printed.lower() == "and" and _is_joined(text, word, ending.end()):
            following = word.start()
            continue
        ends_sentence = printed.endswith(".") and len(printed) > _LONGEST_ABBREVIATION
        if not _IN_NAME.fullmatch(printed) or printed.lower() in WORDS["before_name"] or ends_sentence:
            break
        heads_line = printed.isdigit() and len(printed) <= _LONGEST_NUMBER and _opens_line(text, word.start())
        if re.sub(r"^[(\d-]+", "", printed)[:1].isupper() or (first is not None and heads_line):
            first = word.start()
        elif printed != "&" and printed not in WORDS["particle"]:
            break
        following = word.start()
    if first is None and not is_plain and (cell := _WHOLE_CELL.search(text, earliest, ending.start())):
        return cell.start()
    return None if first is None or text[first : ending.start()].strip().lower() == "the" else first


def _is_joined(text: str, word: re.Match[str], end: int) -> bool:
    """Whether the "and" that is `word` belongs to a name, as in "Heron Gas and Light Company".

    It does if what follows it is mentioned again nearby, and each time after the same word and "and".
    """
    before = text[max(0, word.start() - _LONGEST_NAME) : word.start()].split()[-1:]
    if not (before and before[0].isalpha() and before[0][0].isupper()):
        return False
    rest = r"\s+".join(map(re.escape, text[word.end() : end].split()))
    mention = re.compile(rf"(?i)({before[0]}\s+and\s+)?\b{rest}")
    joined = mention.findall(text, max(0, end - _NEARBY), end + _NEARBY)
    return len(joined) > 1 and all(joined)


def _opens_line(text: str, offset: int) -> bool:
    return not offset or text[offset - 1] == "\n"


def _wraps(text: str, word: re.Match[str], ending: int) -> bool:
    """Whether the line that ends with `word` goes on in the next, where the name has its ending."""
    rest = text[word.end() : ending]
    line_length = word.end() - text.rfind("\n", 0, word.start())
    return line_length > _PROSE_LINE or word[0] == "&" or rest.count(")") > rest.count("(") or rest[1:2] == "&"
