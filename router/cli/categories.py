"""The `--categories` flag."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from extraction.category_names import parse_categories
from extraction.errors import ExtractionError
from extraction.reading.text import decode

CategoriesFlag = Annotated[
    list[str] | None,
    typer.Option(metavar="FILE|NAMES", help="A file with a category on each line, or names with commas between."),
]

_FILE_ENDINGS = (".txt", ".json", ".csv")


def categories_file(values: Sequence[str]) -> Path | None:
    """The file that the flag names, if it names one. A mistyped file name must not pass for a category."""
    if len(values) != 1:
        return None
    is_file = os.path.exists(values[0]) or values[0].lower().endswith(_FILE_ENDINGS)  # noqa: PTH110 (it never raises)
    return Path(values[0]) if is_file else None


def read_categories(values: Sequence[str]) -> tuple[str, ...]:
    """The names that the flag gives. Where it is repeated, each value is one name."""
    path = categories_file(values)
    try:
        return parse_categories(decode(path.read_bytes()) if path else values[0] if len(values) == 1 else values)
    except OSError as error:
        cause = f"cannot read {path}: {error.strerror}"
    except ExtractionError:
        cause = f"{path} is not a text file"
    except ValueError as error:
        cause = f"{path}: {error}" if path else str(error)
    raise typer.BadParameter(cause, param_hint="--categories")
