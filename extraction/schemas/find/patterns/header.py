"""Learns the header that the lines of a log share: a row of cells, after which each line may go on as it likes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from extraction.schemas.find.patterns.looks import TIMES, USUAL, look_after, share

# A mark ends a cell of several words only if it follows the first word in this share of lines.
_ONE_WORD_SHARE = 0.25
_MOST_CELLS = 24
# The search ends after so many plain words in a row, and keeps a few: they may be a host's or a logger's name.
_MOST_PLAIN, _KEPT_PLAIN = 5, 2
# So many telling cells make a line the start of an entry.
_OPENING_CELLS = 2

QUOTED = r'(?:[^"\\\n]|\\.)*'
_GAP = r"[,:]?(?:\s?\|\s?|\s-+\s|[\s,;]|$|(?=\[))"
_ENCLOSED = (r"\[\s?((?:[^\[\]]|\[[^\[\]]*\])*?)\s?\]", rf'"({QUOTED})"', r"\(([^()]*)\)", r"<([^<>]*)>")
_WORD = r"([^\s|]{1,200}?)"
# A name has up to four words, or more before a number in brackets: `Photo Agent Helper EH Renderer[71]:`.
_WORDS = r"([^\s|]{1,200}?(?:(?:\s[^\s|]{1,200}?){0,3}?|(?:\s[^\s|:\[]{1,200}){4,7}(?=\[\d+\])))"
# `[71]` or `( 71)`, and then perhaps a remark in parentheses.
_ATTACHED = r"(?:(?:\[|\s?\(\s?(?=\d+\)))(\w[^\[\]]{0,39}?)[\])])?(?:\s\([^()]{1,200}\))?"
_KEYED = re.compile(r'[\w.@-]+=|\{\s?"')

Ending = Literal["space", "enclosed", "separator", "colon", "dash"]
_MARKS: dict[Ending, str] = {"colon": rf"{_ATTACHED}\s?:(?:\s|$)", "dash": r"\s-\s"}
# Cells that no space ends, in the form that `_next_cell` takes.
_GLUED: list[tuple[str, str, Ending]] = [
    (r"[A-Za-z][\w.$-]*:[^\d\s/]", r"([A-Za-z][\w.$-]*):(?=\S)", "separator"),  # INFO:root:Started
    ("", r"([^\s\[]+)(?=\[)", "separator"),  # cron[71] Started
    ("", r"([A-Z])(?=\d{4}\s)", "separator"),  # I0708 17:48:36
    ("", r"([^\s\[\]]+)\]\s", "dash"),  # main.go:25] Started
]


@dataclass(frozen=True)
class CellForm:
    """One cell and what follows it. Group 1 is its value, and group 2 may be a bracket on it, as in `cron[71]:`."""

    pattern: re.Pattern[str]
    ending: Ending
    look: str
    # Whether few lines of another form would fit it.
    is_telling: bool

    @property
    def is_tag(self) -> bool:
        """Whether it is a name with a mark after it, as a logger's name is."""
        return self.ending in ("colon", "dash", "separator") and self.look in ("name", "text")


@dataclass(frozen=True)
class Header:
    cells: tuple[CellForm, ...]
    # Whether the lines go on with `key=value` or JSON.
    is_keyed: bool = False

    def match(self, text: str, start: int, end: int) -> list[re.Match[str]]:
        """A match for each cell of the line, as far as they fit."""
        matches = []
        for cell in self.cells:
            if not (found := cell.pattern.match(text, start, end)):
                break
            matches.append(found)
            start = found.end()
        return matches

    def opens(self, line: str) -> bool:
        """Whether `line` starts as the lines of this form do."""
        matches = self.match(line, 0, len(line))
        if telling := self._telling[:_OPENING_CELLS]:
            return len(matches) > telling[-1]
        return bool(_KEYED.match(line, matches[-1].end() if matches else 0))

    @property
    def landmarks(self) -> int:
        """How many cells are a level or part of a time."""
        return sum(cell.look in (*TIMES, "level") for cell in self.cells[: self.length])

    @property
    def is_distinctive(self) -> bool:
        """Whether prose, with its numbered clauses, could not have this header."""
        has_log_cell = any(cell.look in ("level", "stamp", "clock", "uptime") for cell in self.cells)
        return self.is_keyed or has_log_cell or len(self._telling) >= _OPENING_CELLS

    @property
    def length(self) -> int:
        """How many cells most likely come before the message. Cells after these are a message that seldom varies."""
        length, is_near_end = 0, False
        for index, cell in enumerate(self.cells):
            following = self.cells[index + 1 : index + 2]
            if is_near_end and not cell.is_telling and all(each.ending == "space" for each in following):
                break
            is_near_end |= cell.look == "level" or cell.is_tag
            length = index + 1 if cell.is_telling else length
            if cell.is_tag and cell.ending == "colon" and not any(each.look == "level" for each in following):
                break
        return length

    @property
    def _telling(self) -> list[int]:
        return [index for index, cell in enumerate(self.cells) if cell.is_telling]


def learn_header(lines: Sequence[str]) -> Header:
    """The cells with which nearly all of `lines` begin."""
    cells: list[CellForm] = []
    separator, rests, plain = _separator(lines), list(lines), 0
    while len(cells) < _MOST_CELLS and plain < _MOST_PLAIN and share(bool, rests) >= USUAL:
        if share(_KEYED.match, rests) >= USUAL:
            return Header(tuple(cells), is_keyed=True)
        cells.append(cell := _next_cell(rests, separator, [each.look for each in cells]))
        rests = [rest[found.end() :] for rest in rests if (found := cell.pattern.match(rest))]
        plain = 0 if cell.is_telling else plain + 1
    return Header(tuple(cells[: len(cells) - max(plain - _KEPT_PLAIN, 0)]))


def _separator(lines: Sequence[str]) -> str | None:
    """The character of which nearly all lines have the same number, and at least two."""
    for mark in "\t;,":
        counts = Counter(re.sub(rf'"{QUOTED}"|, ', "", line).count(mark) for line in lines)
        [(count, agreeing)] = counts.most_common(1)
        if count > 1 and agreeing == len(lines):
            return mark
    return None


def _next_cell(rests: Sequence[str], separator: str | None, before: Sequence[str]) -> CellForm:
    """The form of the cell with which nearly all of `rests` begin. `before` has the looks of the earlier cells."""
    # Each is a pattern for a cell of one word, a pattern for the whole cell, and how that ends.
    forms: list[tuple[str, str, Ending]] = [("", enclosed + _GAP, "enclosed") for enclosed in _ENCLOSED]
    forms.append((r"[^\s|]*\s?\|", r"([^|]{0,200}?)\s?\|\s?", "separator"))
    if separator:
        one_word = r"\S*(?:\t|$)" if separator == "\t" else ""
        forms.append((one_word, rf'"?((?<="){QUOTED}(?=")|[^{separator}]*)"?(?:{separator}|$)', "separator"))
    forms += [(_WORD + mark, _WORDS + mark, ending) for ending, mark in _MARKS.items()]
    forms += _GLUED
    plain: tuple[str, Ending] = r"(\S+?),?(?:\s|$)", "space"
    pattern, ending = next(
        (
            (whole, ending)
            for one_word, whole, ending in forms
            if share(re.compile(one_word).match, rests) >= _ONE_WORD_SHARE
            and share(re.compile(whole).match, rests) >= USUAL
        ),
        plain,
    )
    values = [found[1] for rest in rests if (found := re.match(pattern, rest))]
    look = look_after(before, values)
    is_numeric = share(re.compile(r"[-+]?\d").match, values) >= USUAL or look in ("integer", "status")
    # Any word fits a plain cell, so it is the numbers that turn away lines of another form.
    guard = r"(?=[\[\"(<]?\s?[-+\d])" if is_numeric and look != "address" and ending != "separator" else ""
    if look in ("date", "clock", "stamp"):
        [(outline, count)] = Counter(map(_outline, values)).most_common(1)
        guard = rf"(?=[\[\"(<]?\s?{outline})" if count >= USUAL * len(values) else guard
    is_telling = ending != "space" or is_numeric or look in (*TIMES, "level") or share(str.isupper, values) >= USUAL
    return CellForm(re.compile(guard + pattern), ending, look, is_telling)


def _outline(time: str) -> str:
    """A pattern for times that start as this one does, up to the second mark: `\\w+-\\w+-` for `2024-03-01`."""
    marks = re.findall(r"\W", time)[:2]
    return "".join(r"\w+" + (r"\s" if mark.isspace() else re.escape(mark)) for mark in marks) or r"\w+(?![-/.:\w])"
