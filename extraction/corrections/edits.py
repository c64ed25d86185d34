"""What was changed in a result, as far as its `sources` tell. They quote each value as the document prints it.

Values are compared by what they say and not by their pointers, which are stale once a row is added, removed or moved.
"""

import datetime
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from extraction.corrections.posted import MAX_DIGITS, PostedResult, money_in, size_of
from extraction.values.dates import PrintedDate, parse_date
from extraction.values.numbers import DecimalMark, parse_number

ROW_PATH = re.compile(r"/accounts/[0-9]+/transactions/[0-9]+")
_MARKS: tuple[DecimalMark, ...] = (".", ",")
# This many amounts show which decimal mark is in use.
_SAMPLE = 500
_ENDS = ("/opening_balance", "/closing_balance")
# What a row is recognised by, surest first.
_LIKENESSES: tuple[Callable[["_Row"], object], ...] = (
    lambda row: row,
    lambda row: (row.size, row.description),
    lambda row: row.balance,
    lambda row: row.size,
    lambda row: row.description,
)


class _Row(NamedTuple):
    size: Decimal | None
    description: str | None
    balance: Decimal | None


class Edits:
    """Without `sources`, nothing is known to be changed and nothing to be as printed."""

    def __init__(self, result: PostedResult) -> None:
        self._result = result
        self._sources: dict[str, Any] = result.sources if isinstance(result.sources, dict) else {}
        self._quotes = {path: text for path, source in self._sources.items() if (text := _quote(source))}
        self._sizes = {
            f"/accounts/{number}{path}": size_of(text)
            for number, account in enumerate(result.data.accounts)
            for path, text in money_in(account)
        }

    @property
    def has_sources(self) -> bool:
        return bool(self._quotes)

    def printed_size(self, text: str) -> Decimal | None:
        """The amount that `text` prints, without its sign."""
        return _parse_size(text, self._marks)

    def changed(self, *fields: str) -> bool:
        """Whether the money in fields with these endings is known to differ from what is printed."""
        return self.has_sources and not self.as_printed(*fields)

    def as_printed(self, *fields: str) -> bool:
        """Whether the money in fields with these endings is what is printed, in any order."""
        return self.has_sources and _count(self._sizes, fields) == _count(self._printed, fields)

    @cached_property
    def new_amounts(self) -> Counter[Decimal | None]:
        """The amounts of rows that were added or corrected."""
        return _count(self._sizes, ("/amount",)) - _count(self._printed, ("/amount",)) if self._quotes else Counter()

    @cached_property
    def rows_gained(self) -> int:
        """Negative if there are fewer rows than were read."""
        now, then = (_count(sizes, ("/amount",)).total() for sizes in (self._sizes, self._printed))
        return now - then if self._quotes else 0

    def has_new_end(self, path: str) -> bool:
        """Whether the account that `path` is in has an opening or a closing balance that was not read as one."""
        account = "/".join(path.split("/")[:3])
        ends = {(end, self._sizes[account + end]) for end in _ENDS if account + end in self._sizes}
        return self.has_sources and not ends <= self._printed_ends

    @cached_property
    def period_changed(self) -> bool:
        data = self._result.data
        return any(
            self._date_at(path) and not (day and self.prints_date(path, day))
            for path, day in (("/period_start", data.period_start), ("/period_end", data.period_end))
        )

    def was_read(self, path: str) -> bool:
        return path in self._quotes

    def path_of(self, source: dict[str, Any]) -> str | None:
        """The pointer of the balance that was read from `source`, if one was."""
        return self._balance_paths.get(_place(source))

    def takes_lines(self, reasons: Iterable[str]) -> bool:
        """Whether lines were left out for these reasons, and each now has a row with an amount that it prints."""
        lines = self._result.left_out if isinstance(self._result.left_out, list) else []
        texts = [_quote(x.get("source")) for x in lines if isinstance(x, dict) and x.get("reason") in (*reasons,)]
        unclaimed = self.new_amounts.copy()
        for words in map(str.split, texts):
            spans = (" ".join(words[at : at + length]) for length in (3, 2, 1) for at in range(len(words)))
            size = next((size for size in map(self.printed_size, spans) if unclaimed[size]), None)
            if size is None:
                return False
            unclaimed[size] -= 1
        return bool(texts)

    def prints_date(self, path: str, day: datetime.date) -> bool:
        """Whether the text that `path` was read from can mean `day`."""
        printed = self._date_at(path)
        readings = filter(None, printed.readings if printed else ())
        return any(p.day == day.day and p.month in (0, day.month) and p.year in (None, day.year) for p in readings)

    def row_now(self, path: str) -> str | None:
        """The pointer of the row that was read as `path`; None if it is gone."""
        return self._moves.get(path) if self._quotes else path

    def row_as_read(self, path: str) -> str | None:
        """The pointer under which the row at `path` was read; None if it is new."""
        return self._origins.get(path)

    def _date_at(self, path: str) -> PrintedDate | None:
        return parse_date(self._quotes.get(path, "")[:MAX_DIGITS])

    @cached_property
    def _marks(self) -> tuple[DecimalMark, ...]:
        """The decimal marks, with the one first under which more of the printed money is in `data`."""
        figures = (figure.source.text for figure in self._result.as_read.figures)
        texts, sizes = [*islice(self._money_quotes.values(), _SAMPLE), *figures], set(self._sizes.values())
        return max(_MARKS, _MARKS[::-1], key=lambda marks: sum(_parse_size(each, marks[:1]) in sizes for each in texts))

    @cached_property
    def _money_quotes(self) -> dict[str, str]:
        return {path: text for path, text in self._quotes.items() if path.endswith(("/amount", "balance"))}

    @cached_property
    def _printed(self) -> dict[str, Decimal | None]:
        """The money as it was read. An end that a hint gave has no source, and is no edit either."""
        hints = self._result.hints if isinstance(self._result.hints, dict) else {}
        hinted = {
            path: size
            for end in _ENDS
            if (given := _parse_size(str(hints.get(end[1:])), _MARKS)) is not None
            for path, size in self._sizes.items()
            if path.endswith(end) and size == given
        }
        return hinted | {path: self.printed_size(text) for path, text in self._money_quotes.items()}

    @cached_property
    def _printed_ends(self) -> set[tuple[str, Decimal | None]]:
        return {(end, size) for path, size in self._printed.items() for end in _ENDS if path.endswith(end)}

    @cached_property
    def _balance_paths(self) -> dict[str, str]:
        return {_place(self._sources[path]): path for path in self._money_quotes if path.endswith("balance")}

    @cached_property
    def _moves(self) -> dict[str, str]:
        """Pairs the rows that were read with those in `data`. Rows that are alike keep their order."""
        then = {
            row: _Row(size, self._quotes.get(f"{row}/description"), self._printed.get(f"{row}/balance"))
            for path, size in self._printed.items()
            if ROW_PATH.fullmatch(row := path.removesuffix("/amount"))
        }
        now = {
            f"/accounts/{number}/transactions/{at}": _Row(
                size_of(row.amount), row.description, size_of(row.balance) if row.balance else None
            )
            for number, account in enumerate(self._result.data.accounts)
            for at, row in enumerate(account.transactions)
        }
        moves: dict[str, str] = {}
        for likeness in _LIKENESSES:
            alike: defaultdict[object, deque[str]] = defaultdict(deque)
            for path in now:
                alike[likeness(now[path])].append(path)
            for path in then:
                if path not in moves and (key := likeness(then[path])) is not None and alike[key]:
                    moves[path] = alike[key].popleft()
                    del now[moves[path]]
        return moves | {path: path for path in then if path in now and path not in moves}

    @cached_property
    def _origins(self) -> dict[str, str]:
        return {now: then for then, now in self._moves.items()}


def _quote(source: object) -> str:
    text = source.get("text") if isinstance(source, dict) else None
    return " ".join(text.split()) if isinstance(text, str) else ""


def _place(source: dict[str, Any]) -> str:
    # JavaScript writes the 12.0 of a box as 12.
    return re.sub(
        r"\.0\b|[][()]", "", str([source.get(key) for key in ("page", "box", "start", "sheet", "row", "column")])
    )


def _parse_size(text: str, marks: Iterable[DecimalMark]) -> Decimal | None:
    forms = (" ".join(text.split()), "".join(text.split())) if len(text) <= MAX_DIGITS else ()
    numbers = (parse_number(form, mark) for form in forms for mark in marks)
    return next((number.value.copy_abs() for number in numbers if number), None)


def _count(sizes: Mapping[str, Decimal | None], fields: tuple[str, ...]) -> Counter[Decimal | None]:
    return Counter(size for path, size in sizes.items() if path.endswith(fields))
