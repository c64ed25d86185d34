"""Finds the lines that head a table's columns, and what each heading means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from extraction.hints import ColumnHint
from extraction.reading.document import Word
from extraction.statements.hints import Phrase, phrase
from extraction.statements.kinds import (
    DATES,
    MONEY,
    MOVEMENTS,
    Role,
)
from extraction.statements.line import Cell, Line
from extraction.statements.vocabulary import HEADINGS, LABELS, SECTIONS, WORDS, is_word, says, tokens

# A header reaches at most this many lines above and below the line on which it was found, with this gap between.
_MAX_STACKED_LINES, _MAX_STACKED_GAP = 2, 0.7
# In words: the longest cell of a header, and the longest part of a heading on one of its other lines.
_MAX_CELL_WORDS, _MAX_STACKED_WORDS = 12, 6
# The share of a header's words that the vocabulary must know: on their own, and with a row among the next lines.
_MIN_KNOWN, _MIN_KNOWN_ABOVE_ROW, _LINES_TO_ROW = 0.4, 0.25, 3
# A line belongs to the row below it, and not to the header, if it lies this much nearer to the row.
_NEARER = 0.2
# A column this wide holds descriptions, whatever its heading.
_DESCRIPTION_WIDTH = 12


@dataclass(frozen=True, slots=True)
class Heading:
    """The words over one column."""

    text: str
    left: float
    right: float
    height: float
    # None for words that the vocabulary lacks.
    role: Role | None
    # Whether the role is a hint's.
    hinted: bool = False


@dataclass(frozen=True, slots=True)
class Header:
    """The headings of one table, from left to right."""

    headings: tuple[Heading, ...]
    # The positions of its first and last line among the lines searched.
    first: int
    last: int


def find_headers(lines: Sequence[Line], hints: Sequence[ColumnHint] = ()) -> list[Header]:
    """The headers among `lines`, each with the lines above and below it that continue its headings."""
    headers: list[Header] = []
    hinted: dict[Phrase, Role] = {phrase(hint.heading): hint.role for hint in hints if hint.heading}
    for at, line in enumerate(lines):
        taken = headers[-1].last if headers else -1
        if at <= taken or not _is_wording(line):
            continue
        groups = [group for cell in line.cells for group in _split(cell)]
        known = sum(role_of(group) is not None for group in groups)
        if len(groups) < 2 or (known < 2 and not any(_begins_one_of(hinted, group) for group in groups)):
            continue
        if _are_titles(line, lines[at + 1 : at + 2]):
            continue
        first = last = at
        while first - 1 > max(taken, at - 1 - _MAX_STACKED_LINES) and _stack(
            groups, lines[first - 1], lines[first], above=True
        ):
            first -= 1
        while last + 1 < min(len(lines), at + 1 + _MAX_STACKED_LINES) and not _opens_row(lines[last : last + 3]):
            if not _stack(groups, lines[last + 1], lines[last], above=False):
                break
            last += 1
        cells = sorted(map(Cell.of, groups), key=lambda cell: cell.left)
        headings = tuple(_heading(cell, hinted) for cell in cells)
        above_row = any(map(_is_row, lines[last + 1 : last + 1 + _LINES_TO_ROW]))
        if _heads_a_table(headings, above_row=above_row) or (above_row and any(h.hinted for h in headings)):
            headers.append(Header(_with_fees(_with_references(_with_titled_descriptions(headings))), first, last))
    return headers


def _begins_one_of(hinted: Mapping[Phrase, Role], words: Sequence[Word]) -> bool:
    """Whether `words` are a hinted heading, or its first line."""
    own = phrase(" ".join(word.text for word in words)) if hinted else ()
    return any(whole[: len(own)] == own for whole in hinted)


def _heading(cell: Cell, hinted: Mapping[Phrase, Role]) -> Heading:
    role = hinted.get(phrase(cell.text))
    return Heading(cell.text, cell.left, cell.right, cell.height, role or role_of(cell.words), hinted=bool(role))


def _with_fees(headings: tuple[Heading, ...]) -> tuple[Heading, ...]:
    """The headings, with a word for fees beside that for the amount taken for a column that comes on top of it."""
    if all(heading.role != "amount" for heading in headings):
        return headings
    return tuple(replace(h, role="fee") if not h.hinted and says("fee", h.text) else h for h in headings)


def _with_references(headings: tuple[Heading, ...]) -> tuple[Heading, ...]:
    """The headings, with "Transaction reference" taken for the narration only where no other column holds that."""
    described = [heading for heading in headings if heading.role == "description"]
    coded = [h for h in described if not h.hinted and HEADINGS.meanings(h.text) == ["description", "reference"]]
    coded = [h for h in coded if len(h.text.split()) == 2 and "/" not in h.text] if len(coded) < len(described) else []
    return tuple(replace(heading, role="reference") if heading in coded else heading for heading in headings)


def _are_titles(line: Line, below: Sequence[Line]) -> bool:
    """Whether `line` holds the titles of tables that stand side by side, each over its heading for dates.

    Deposits           Withdrawals
    Date    Amount     Date    Amount
    """
    dates = [cell for other in below for cell in other.cells if role_of(cell.words) in DATES]
    return len(dates) > 1 and all(
        SECTIONS.whole(cell.text) and any(cell.overlap(date.left, date.right) > 0 for date in dates)
        for cell in line.cells
    )


def _is_row(line: Line) -> bool:
    return bool(line.dates and line.amounts) and "aside" not in LABELS.meanings(line.text)


def _opens_row(lines: Sequence[Line]) -> bool:
    """Whether the second of three lines is narration that begins above its amount, and so lies nearer to that."""
    return (
        len(lines) == 3 and bool(lines[2].amounts) and lines[1].gap_to(lines[2]) < lines[0].gap_to(lines[1]) - _NEARER
    )


def _is_wording(line: Line) -> bool:
    return all(not cell.money and not cell.date and len(cell.words) <= _MAX_CELL_WORDS for cell in line.cells)


def _with_titled_descriptions(headings: tuple[Heading, ...]) -> tuple[Heading, ...]:
    """The headings, with a section's title taken for that of the descriptions, as in "Date, Purchases, Amount"."""
    for at, (before, heading, after) in enumerate(zip(headings, headings[1:], headings[2:], strict=False), 1):
        titled = before.role in DATES and heading.role in ("debit", "credit") and SECTIONS.whole(heading.text)
        if (
            titled
            and after.left - heading.left > _DESCRIPTION_WIDTH * heading.height
            and [h.role for h in headings[at + 1 :] if h.role in MOVEMENTS] == ["amount"]
        ):
            return (*headings[:at], replace(heading, role="description"), *headings[at + 1 :])
    return headings


def _heads_a_table(headings: Sequence[Heading], *, above_row: bool) -> bool:
    """Whether these are the headings of transactions, rather than the labels of a summary box or a sentence."""
    roles = {heading.role for heading in headings}
    words = [tokens(heading.text) for heading in headings]
    known = sum(len(HEADINGS.known(text)) for text in words)
    # A box with "Opening balance" above its figure is a summary.
    labels = {meaning for heading in headings for meaning in LABELS.meanings(heading.text)}
    if "description" not in roles and sum("aside" in LABELS.meanings(heading.text) for heading in headings) > 1:
        return False
    if ("opening" in labels and not (roles & DATES and "description" in roles)) or (
        labels & {"aside", "owed"} and "description" not in roles and not {"debit", "credit"} <= roles
    ):
        return False
    total = sum(map(len, words))
    named = roles & DATES or (
        "description" in roles and (len(roles & MONEY) > 1 or ("amount" in roles and known == total))
    )
    # A row right below vouches for headings that the vocabulary knows only in part.
    vouched = (
        above_row
        and len(headings) > 2
        and len(roles - {None, "other"}) > (1 if named else 2) - ("description" in roles)
    )
    return bool(roles & MONEY) and (
        (named and known >= _MIN_KNOWN * total) or (vouched and known >= _MIN_KNOWN_ABOVE_ROW * total)
    )


def _split(cell: Cell) -> list[list[Word]]:
    """The headings in one cell: it is split where the meaning changes, as in "Debit Credit", or a space is wide."""
    if len(cell.words) == 1 or LABELS.whole(cell.text) == "aside":
        return [list(cell.words)]
    owners = [index for index, word in enumerate(cell.words) for _ in tokens(word.text)]
    matches = HEADINGS.matches(tokens(cell.text))
    within = {at for match in matches for at in range(owners[match.start] + 1, owners[match.end - 1] + 1)}
    cuts = [0, *(at for at in cell.wide_gaps if at not in within)]
    mostly_known = 2 * sum(match.size for match in matches) > len(owners)
    for before, match in pairwise(matches if mostly_known else ()):
        pair = {before.meaning, match.meaning}
        compound = (
            (len(pair) == 1 and not pair & DATES)
            or any(side.meaning == "other" and side.size == 1 for side in (before, match))
            or "/" in cell.words[owners[match.start] - 1].text[-1] + cell.words[owners[match.start]].text[0]
            or ("amount" in pair and pair & {"debit", "credit"})
            or (before.meaning, match.meaning) == ("balance", "amount")
            or pair == {"description", "reference"}
            or pair == {"description", "counterparty"}
            or (pair == {"description", "other"} and match.start > before.end)
            or is_word("in", tokens(cell.text)[match.start])
        )
        if not compound and owners[match.start] > owners[before.end - 1]:
            cuts.append(owners[match.start])
    return [list(cell.words[start:end]) for start, end in pairwise([*sorted(set(cuts)), len(cell.words)])]


def role_of(words: Sequence[Word]) -> Role | None:
    """What the column under a heading holds, or None if the vocabulary knows none of its words."""
    return _role(tokens(" ".join([word.text for word in words])))


@lru_cache(maxsize=4096)
def _role(text: tuple[str, ...]) -> Role | None:
    # "Amount in EUR" is no credit column.
    matches = [
        m
        for m in HEADINGS.matches(text)
        if m.size > 1 or not is_word("in", text[m.start]) or m.start == 0 or m.end == len(text)
    ]
    meanings = [match.meaning for match in matches]
    if "balance" in meanings:
        # The balance before a row is the one that the row above has printed.
        return "other" if len(text) == 2 and says("start", " ".join(text)) else "balance"
    if "amount" in meanings and WORDS["foreign"].matches(text):
        return "other"
    if {"debit", "credit"} <= set(meanings):
        return "amount"
    specific = [match for match in matches if match.meaning not in ("amount", "other")]
    if "amount" in meanings and not any(match.meaning in MOVEMENTS for match in specific):
        return "amount"
    best = max(
        specific or matches,
        key=lambda match: (match.size, match.meaning in DATES | MONEY, match.meaning == "description"),
        default=None,
    )
    return best.meaning if best else None


def _stack(groups: list[list[Word]], line: Line, beside: Line, *, above: bool) -> bool:
    """Adds `line` to `groups` if it holds more of the same headings, rather than a title or a narration."""
    gap = line.gap_to(beside) if above else beside.gap_to(line)
    if gap > _MAX_STACKED_GAP or not _is_wording(line) or (above and _are_titles(line, [beside])):
        return False
    spans = [Cell.of(group) for group in groups]
    placed = [
        (part, [at for at, span in enumerate(spans) if Cell.of(part).overlap(span.left, span.right) > 0])
        for cell in line.cells
        for part in _split(cell)
    ]
    if any(len(under) > 1 or len(part) > _MAX_STACKED_WORDS for part, under in placed):
        return False
    if len(placed) == 1:
        part, under = placed[0]
        titled = under == [0] or (under and role_of(groups[under[0]]) == "description") or (not under and gap > 0)
        completes = not above and under and HEADINGS.whole(Cell.of(groups[under[0]] + part).text)
        if titled and not completes and not (role_of(part) in DATES and len(part) <= 2):
            return False
    elif not above and not any(role_of(part) for part, _ in placed) and any(c.isdigit() for c in line.text):
        return False
    for part, under in placed:
        if under:
            groups[under[0]] = part + groups[under[0]] if above else groups[under[0]] + part
        else:
            groups.append(part)
    return True
