"""Grammars, in llguidance's Lark dialect, under which a model can write only what an excerpt offers."""

import json
from functools import cached_property
from json.encoder import encode_basestring

from extraction.schemas.schema.enforceable import enforceable
from extraction.schemas.schema.shapes import Either, Leaf, Many, Record, Shape
from extraction.schemas.text.candidates import Excerpt, to_json
from extraction.schemas.text.row_quotes import ARROW
from extraction.schemas.text.substrings import most_values
from replica.protocol import Constraint

# Between two items that start on one row.
ITEM_SEPARATOR = "; "

_FIXED_WHITESPACE = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
# A longer limit on a string is checked afterwards.
_LONGEST_COUNTED = 1000


def value_grammar(excerpt: Excerpt, shape: Shape, opening: str) -> Constraint | None:
    """The grammar of a single value's answer: `opening`, a value or null, and `}`. None if the excerpt offers none."""
    rules = _Rules(excerpt)
    value = rules.of(shape)
    return rules.grammar(f'{_literal(opening)} ({value} | "null") "}}"') if value else None


def list_grammar(excerpt: Excerpt, item: Shape, quotes: dict[int, str]) -> Constraint | None:
    """The grammar of a list's answer: each row's quote, then its items or null. None if the excerpt offers no item.

    The quotes are forced, which takes no decode step. The model therefore cannot lose its place, stop early or loop.
    """
    rules = _Rules(excerpt)
    if not (value := rules.of(item)):
        return None
    lines = []
    for index, quote in quotes.items():
        further = most_values(excerpt.printout.line(index)) - 1
        more = f" ({_literal(ITEM_SEPARATOR)} {value}){{0,{further}}}" if further else ""
        items = rules.define("items", f'{value}{more} | "null"')
        lines.append(f"{_literal(quote + ARROW)} {items}")
    return rules.grammar(' "\\n" '.join(lines))


def _literal(text: str) -> str:
    """`text` as a string literal of the grammar."""
    return to_json(text).replace("\x7f", "\\u007f")


class _Rules:
    """Collects the named rules of one grammar. Equal rules share a name."""

    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt = excerpt
        self._names: dict[str, str] = {}

    def grammar(self, start: str) -> Constraint:
        lines = [f"start: {start}", *(f"{name}: {body}" for body, name in self._names.items())]
        return Constraint(kind="grammar", text="\n".join(lines))

    def define(self, prefix: str, body: str) -> str:
        """A name for `body`. An upper-case prefix makes it a terminal."""
        return self._names.setdefault(body, f"{prefix}_{len(self._names)}")

    def of(self, shape: Shape) -> str | None:
        """The name of the rule for a `shape` that is not null, or None if the excerpt offers no such value."""
        match shape:
            case Leaf():
                return self._leaf(shape)
            case Record():
                return self._record(shape)
            case Many(item):
                if not (value := self.of(item)):
                    return None
                most = sum(most_values(self._excerpt.printout.line(index)) for index in self._excerpt.rows)
                return self.define("array", f'"[" ({value} (", " {value}){{0,{most}}})? "]"')
            case Either(options):
                possible = list(filter(None, map(self.of, options)))
                return self.define("either", " | ".join(possible)) if possible else None

    def _record(self, record: Record) -> str | None:
        """The rule for an object with every key in order, each with a value or null. None if no field has a value."""
        values = [self.of(field.shape) for field in record.fields]
        if not any(values):
            return None
        members: list[str] = []
        for field, value in zip(record.fields, values, strict=True):
            key = _literal(f"{', ' if members else '{'}{to_json(field.name)}: ")
            members.append(f'{key} ({value} | "null")' if value else f'{key} "null"')
        return self.define("record", f'{" ".join(members)} "}}"')

    def _leaf(self, leaf: Leaf) -> str | None:
        """The rule for one value: free JSON, one of the listed candidates, or a substring of an allowed length."""
        if leaf.kind == "free":
            limits = enforceable(leaf.schema)
            return self.define("free", f"%json {json.dumps(limits | {'x-guidance': _FIXED_WHITESPACE})}")
        if (listed := self._excerpt.candidates(leaf)) is not None:
            return self.define("LISTED", " | ".join(map(_literal, listed))) if listed else None
        shortest, longest = max(int(leaf.schema.get("minLength", 1)), 1), leaf.schema.get("maxLength")
        if longest is not None and longest < shortest:
            return None
        limit = int(longest) if longest is not None and longest <= _LONGEST_COUNTED else ""
        length = rf"/([^\\]|\\[^u]|\\u....){{{min(shortest, _LONGEST_COUNTED)},{limit}}}/"
        return self.define("TEXT", rf'"\"" ({self._substrings} & /[^ ](.*[^ ])?/ & {length}) "\""')

    @cached_property
    def _substrings(self) -> str:
        """The terminal that matches any substring of the excerpt's copyable texts."""
        texts = ([encode_basestring(each)[1:-1] for each in text.segments] for text in self._excerpt.copyable_texts)
        terminals = [self.define("STRAND", f"%regex {json.dumps({'substring_chunks': each})}") for each in texts]
        return self.define("RUN", " | ".join(terminals))
