"""Scores a result against what was expected: counts by field, and the misses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from extraction.evaluation.equality import comparable, is_absent
from extraction.evaluation.expected import Expected
from extraction.evaluation.pairing import pair_items, values_within
from extraction.schemas.schema.accept import pointer

# `null` is an absent value that came back absent, `filled` one that did not, and `extra` is in an item too many.
Mark = Literal["right", "wrong", "missing", "null", "filled", "extra"]
Keys = tuple[str, ...]


@dataclass(frozen=True)
class Miss:
    """A value that is not right, or a whole item that was lost or added."""

    kind: Literal["wrong", "missing", "extra"]
    # A JSON pointer into the result's `data`; for a lost item, into the expected data.
    path: str
    expected: Any
    returned: Any
    confidence: float | None = None


@dataclass
class Score:
    # By the names of fields, in which items have no index: `lines.amount`.
    fields: dict[str, Counter[Mark]] = field(default_factory=lambda: defaultdict(Counter))
    misses: list[Miss] = field(default_factory=list)
    # Of the returned values that have a confidence: by whether each is right, and by that confidence.
    flags: Counter[tuple[bool, float]] = field(default_factory=Counter)
    # Fields that came back with a value, and that the expected data does not mention.
    unscored: set[str] = field(default_factory=set)

    @property
    def marks(self) -> Counter[Mark]:
        return sum(self.fields.values(), Counter())


def separation(flags: Counter[tuple[bool, float]]) -> float | None:
    """How often a wrong value has less confidence than a right one, over all such pairs. A tie counts half."""
    right, wrong = (
        [(level, n) for (is_right, level), n in flags.items() if is_right is side] for side in (True, False)
    )
    pairs = sum(n for _, n in right) * sum(n for _, n in wrong)
    lower = sum(m * n * ((low < high) + (low == high) / 2) for high, m in right for low, n in wrong)
    return lower / pairs if pairs else None


def accuracy(marks: Counter[Mark]) -> float | None:
    """The share of values that are right or rightly absent, or None if there are none."""
    return (marks["right"] + marks["null"]) / marks.total() if marks.total() else None


def f1(marks: Counter[Mark]) -> float | None:
    """The harmonic mean of precision and recall, to which rightly absent values add nothing."""
    both = 2 * (marks["right"] + marks["wrong"])
    counted = both + marks["missing"] + marks["filled"] + marks["extra"]
    return 2 * marks["right"] / counted if counted else None


def score_result(expected: Expected, data: Any, confidence: Mapping[str, float]) -> Score:
    scorer = _Scorer(confidence, expected.is_complete)
    scorer.compare(expected.data, data, (), "", "")
    return scorer.score


def score_failure(expected: Expected) -> Score:
    """The score of a document that gave no result: all its values are missing."""
    score = Score()
    for keys, _ in values_within(expected.data):
        score.fields[_name(keys)]["missing"] += 1
    return score


def total_of(scores: Iterable[tuple[str, Score]]) -> Score:
    """The counts of all `scores`, each of which comes with a prefix for the names of its fields."""
    total = Score()
    for prefix, score in scores:
        for name, marks in score.fields.items():
            total.fields[prefix + name] += marks
        total.flags += score.flags
        total.unscored |= {prefix + name for name in score.unscored}
    total.unscored -= total.fields.keys()
    return total


def _name(keys: Keys) -> str:
    return ".".join(keys) or "(result)"


@dataclass(frozen=True)
class _Scorer:
    confidence: Mapping[str, float]
    is_complete: bool
    score: Score = field(default_factory=Score)

    def compare(self, want: Any, got: Any, keys: Keys, wanted_at: str, path: str) -> None:
        """Scores `got`, which is at `path` in the result, against `want`, which is at `wanted_at` in its file."""
        if want == {} and not self.is_complete:
            self.score.unscored |= {_name(inner) for inner, _ in values_within(got, keys)}
        elif isinstance(want, dict) and want and (isinstance(got, dict) or is_absent(got)):
            self._objects(want, got or {}, keys, wanted_at, path)
        elif isinstance(want, list) and (want or got) and (isinstance(got, list) or is_absent(got)):
            self._lists(want, got or [], keys, wanted_at, path)
        elif is_absent(want):
            self._mark("null" if is_absent(got) else "filled", want, got, keys, path)
        elif is_absent(got):
            self._mark("missing", want, got, keys, path)
        else:
            are_plain = not isinstance(want, dict | list) and not isinstance(got, dict | list)
            self._mark("right" if are_plain and comparable(want) == comparable(got) else "wrong", want, got, keys, path)

    def _objects(self, want: dict[str, Any], got: dict[str, Any], keys: Keys, wanted_at: str, path: str) -> None:
        for key in want | got:
            if key in want or (self.is_complete and not is_absent(got[key])):
                self.compare(want.get(key), got.get(key), (*keys, key), pointer(wanted_at, key), pointer(path, key))
            else:
                self.score.unscored |= {_name(inner) for inner, _ in values_within(got[key], (*keys, key))}

    def _lists(self, want: list[Any], got: list[Any], keys: Keys, wanted_at: str, path: str) -> None:
        pairs = pair_items(want, got)
        for index, item in enumerate(want):
            if index in pairs:
                self.compare(item, got[pairs[index]], keys, pointer(wanted_at, index), pointer(path, pairs[index]))
                continue
            self.score.misses.append(Miss("missing", pointer(wanted_at, index), item, None))
            for inner, _ in values_within(item, keys):
                self.score.fields[_name(inner)]["missing"] += 1
        labelled = {inner for inner, _ in values_within(want, keys)} if want and not self.is_complete else None
        for index in sorted(set(range(len(got))).difference(pairs.values())):
            at = pointer(path, index)
            self.score.misses.append(Miss("extra", at, None, got[index], self.confidence.get(at)))
            self._count_extra(got[index], keys, at, labelled)

    def _count_extra(self, value: Any, keys: Keys, path: str, labelled: set[Keys] | None) -> None:
        """Counts the values of an item too many: all, or those of the `labelled` fields."""
        if isinstance(value, dict):
            for key, inner in value.items():
                self._count_extra(inner, (*keys, key), pointer(path, key), labelled)
        elif isinstance(value, list):
            for index, inner in enumerate(value):
                self._count_extra(inner, keys, pointer(path, index), labelled)
        elif not is_absent(value) and (labelled is None or keys in labelled):
            self._count("extra", keys, path)

    def _mark(self, mark: Mark, want: Any, got: Any, keys: Keys, path: str) -> None:
        self._count(mark, keys, path)
        if mark not in ("right", "null"):
            kind = "extra" if mark == "filled" else mark
            self.score.misses.append(Miss(kind, path, want, got, self.confidence.get(path)))

    def _count(self, mark: Mark, keys: Keys, path: str) -> None:
        self.score.fields[_name(keys)][mark] += 1
        if path in self.confidence and mark not in ("missing", "null"):
            self.score.flags[mark == "right", self.confidence[path]] += 1
