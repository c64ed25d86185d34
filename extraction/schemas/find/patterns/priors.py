"""How well a column suits a field before the model is asked: by the field's name and type, and the column's values."""

from collections.abc import Sequence

from extraction.schemas.find.patterns.columns import Column, ParsedEntry, Profile
from extraction.schemas.find.patterns.entries import spread
from extraction.schemas.find.patterns.fields import Converter, ItemField
from extraction.schemas.find.patterns.header import Header
from extraction.schemas.find.patterns.looks import TIMES, share
from extraction.schemas.find.patterns.vocabulary import BLANKS

# All are odds, beside 1 for a column that looks as the field's role should.
# A column that does not look so; and any column, for a field of no known role.
_UNLIKE, _UNKNOWN = 0.005, 0.2
# That a field is in no column, but inside some messages or nowhere.
_ELSEWHERE, _ELSEWHERE_UNKNOWN = 0.02, 0.3
# A column whose key is the field's name.
_LABELLED = 300
# Factors for a piece of a cell in brackets or quotes, and of any other.
_PIECE, _BARE_PIECE = 0.4, 0.1
# Factors for a word of the message, and for each column that looks as right and stands in a likelier place.
_INSIDE, _FURTHER = 0.1, 0.4
# For each cell by which a message starts early or late. Small models like to begin it with the logger's name.
_EARLY, _LATE = 0.02, 0.05
# If nothing is known of a field, the factor for a column that never varies or is a process's number.
_UNINFORMATIVE = 0.2
# A column suits a type if this share of so many of its values convert.
_CONVERTED_SHARE, _TRIED = 0.7, 12
# The looks that only a field of their role is likely to want.
_RESERVED = TIMES | {"level", "rest", "continuation", "blank"}

# The odds of each column. None stands for no column.
Odds = dict[Column | None, float]


def priors_of(
    field: ItemField,
    siblings: Sequence[ItemField],
    header: Header,
    profiles: Sequence[Profile],
    probe: Sequence[ParsedEntry],
    converter: Converter,
) -> Odds:
    """The odds of each column whose values have the field's type, but for the most far-fetched."""
    typed = [profile for profile in profiles if _converts(field, profile, probe, converter)]
    looks = dict(field.role.looks) if field.role else {}
    if field.role and field.role.name == "time" and any(s.role and "day" in s.role.looks for s in siblings):
        looks |= {"clock": looks["stamp"], "stamp": looks["clock"]}
    if "integer" in looks:  # A few small numbers may all be HTTP statuses by chance.
        looks["status"] = looks["integer"] * _FURTHER**2
    whole = [p for p in typed if p.look in looks and not p.column.cuts and "inside" not in p.traits]
    ranked = {"first": whole, "last": whole[::-1]}.get(field.role.order or "" if field.role else "", [])
    odds: Odds = {None: _ELSEWHERE if field.role else _ELSEWHERE_UNKNOWN}
    for profile in typed:
        column = profile.column
        if column.cuts and profile.look == "stamp":  # Most of a timestamp is no value.
            continue
        if field.leaf.kind in ("choice", "date", "time", "date-time") or "format" in field.leaf.schema:
            weight = looks.get(profile.look, _UNKNOWN)
        elif field.role:
            weight = looks.get(profile.look, _UNLIKE)
        else:
            weight = _UNLIKE if profile.look in _RESERVED else _UNKNOWN
            weight *= _UNINFORMATIVE if profile.traits & {"constant", "attached"} else 1
        for trait in profile.traits if field.role and profile.look in looks else ():
            weight *= field.role.traits.get(trait, 1) if field.role else 1
        weight *= _FURTHER ** ranked.index(profile) if profile in ranked else 1
        if column.cuts and profile.look != "level":
            is_enclosed = column.kind == "rest" or header.cells[column.last].ending == "enclosed"
            weight *= _PIECE if is_enclosed else _BARE_PIECE
        weight *= _INSIDE ** (1 + ("constant" in profile.traits)) if "inside" in profile.traits else 1
        if column.kind == "rest":
            shift = column.last + 1 - header.length
            weight *= _LATE**shift if shift > 0 else _EARLY**-shift
        odds[column] = weight + _LABELLED * field.label_match(profile.label) * (1 if column.key else _INSIDE)
    return {column: weight for column, weight in odds.items() if weight >= _UNLIKE}


def _converts(field: ItemField, profile: Profile, probe: Sequence[ParsedEntry], converter: Converter) -> bool:
    """Whether the column's values have the field's type. A number within a message or a time does not count."""
    if field.leaf.kind != "text" and profile.look in ("rest", "continuation"):
        return False
    if field.leaf.kind in ("integer", "number", "decimal") and profile.look in ("date", "clock", "stamp", "address"):
        return False
    printed = [entry for entry in probe if entry.printed(profile.column).casefold() not in BLANKS]
    extents = spread(list(filter(None, (entry.extent(profile.column) for entry in printed))), _TRIED)
    return not extents or share(lambda extent: converter.value(field.leaf, extent), extents) >= _CONVERTED_SHARE
