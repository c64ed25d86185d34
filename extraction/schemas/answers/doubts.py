"""The problems that name doubtful values."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from extraction.result import Problem
from extraction.schemas.text.candidates import Value, to_json

# A value with less confidence is doubtful.
LOW_CONFIDENCE = 0.5
# Of one field of a list's items, so many values are named. The rest are counted.
_MOST_NAMED = 10
# In characters.
_LONGEST_QUOTED = 120


def doubts(values: Mapping[str, Value]) -> Iterator[Problem]:
    """A `low_confidence` problem for each of the doubtful `values`, which are keyed by their JSON pointers."""
    fields: dict[str, list[str]] = defaultdict(list)
    for path in values:
        fields[re.sub(r"/\d+(?=/|$)", "/*", path)].append(path)
    for field, paths in fields.items():
        for path in paths[:_MOST_NAMED]:
            instead = "".join(f" It may be {_quoted(rival)} instead." for rival in values[path].rivals[:1])
            yield Problem(code="low_confidence", message=f"{_quoted(values[path])} is doubtful.{instead}", path=path)
        if rest := paths[_MOST_NAMED:]:
            message = f"{len(rest):,} more values of {field} are doubtful. `confidence` shows which."
            yield Problem(code="low_confidence", message=message, path=rest[0])


def _quoted(value: Value) -> str:
    return to_json(value.data)[:_LONGEST_QUOTED]
