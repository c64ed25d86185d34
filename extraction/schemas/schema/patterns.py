"""A schema's `pattern`, matched in linear time by the engine that pydantic uses, wherever that engine can read it."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import regress
from pydantic_core import SchemaError, SchemaValidator, core_schema

# What pydantic's engine would read in a way of its own: `\<` as the start of a word, `[a&&b]` and `[a[b]]` as sets.
_MISREAD = re.compile(r"\\[<>]|(?<!\\)\[(?:\\.|[^\]\\])*?(?:&&|~~|--|\[(?!:))")


@lru_cache(maxsize=1024)
def searcher(pattern: str) -> Callable[[str], object]:
    """A function that tells whether a text holds a match. Raises `re.error` for a pattern that is not valid."""
    if is_regular(pattern):
        return SchemaValidator(core_schema.str_schema(pattern=pattern)).isinstance_python
    # Lookarounds and backreferences need an engine that backtracks. A worker's time limit bounds it.
    with suppress(re.error, OverflowError, RecursionError), warnings.catch_warnings(action="ignore"):
        return re.compile(pattern).search
    # What only JavaScript has, such as `[^]`, `\cJ` and `[\w-.]`. Its Unicode mode is the stricter.
    with suppress(regress.RegressError):
        return regress.Regex(pattern, "u").find
    try:
        return regress.Regex(pattern).find
    except regress.RegressError as error:
        raise re.error(str(error)) from None


def is_regular(pattern: str) -> bool:
    """Whether Rust's regular expressions, which pydantic and llguidance use, read `pattern` as it is meant."""
    try:
        SchemaValidator(core_schema.str_schema(pattern=pattern))
    except SchemaError:
        return False
    return not _MISREAD.search(pattern)
