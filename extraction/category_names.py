"""The user's list of categories, from any of the forms in which it may come."""

import csv
import unicodedata

import pydantic_core

MAX_CATEGORIES, MAX_NAME_CHARACTERS = 200, 80


def parse_categories(given: object) -> tuple[str, ...]:
    """The names in a list, or in a text: a JSON array, a name on each line, or one line with commas.

    Raises `ValueError`, whose message quotes no name, since it may be logged.
    """
    listed = _split(given.strip()) if isinstance(given, str) else given
    if not isinstance(listed, list | tuple) or not all(isinstance(name, str) for name in listed):
        raise ValueError("should be a list of names, each a string")
    if not 0 < len(listed) <= MAX_CATEGORIES:
        raise ValueError(f"should have from 1 to {MAX_CATEGORIES} names, and has {len(listed)}")
    names = tuple(" ".join(name.split()) for name in listed)
    places: dict[str, int] = {}
    for place, name in enumerate(names, 1):
        if not 0 < len(name) <= MAX_NAME_CHARACTERS:
            raise ValueError(f"name {place} should have from 1 to {MAX_NAME_CHARACTERS} characters")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise ValueError(f"name {place} has a character that is not text")
        if (first := places.setdefault(name.casefold(), place)) != place:
            raise ValueError(f"names {first} and {place} are the same")
    return names


def _split(text: str) -> object:
    if text.startswith(("[", "{")):
        try:
            return pydantic_core.from_json(text)
        except (ValueError, TypeError) as error:
            raise ValueError(f"starts like JSON, but is not valid: {error}") from None
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) != 1:
        return lines
    try:
        return next(csv.reader([text.removesuffix(",")], skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"is not a list with commas: {error}") from None
