"""The `--hints` flag."""

from pathlib import Path
from typing import Annotated

import typer

from extraction.errors import ExtractionError
from extraction.hints import Hints
from extraction.reading.text import decode
from router.errors import RequestError
from router.service.hints import parse_hints

HintsFile = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help="A JSON file of hints, or an earlier result to take them from."),
]


def read_hints(path: Path) -> Hints:
    try:
        return parse_hints(decode(path.read_bytes()))
    except OSError as error:
        cause = f"cannot read {path}: {error.strerror}"
    except ExtractionError:
        cause = f"{path} is not a JSON file"
    except RequestError as error:
        cause = f"{path}: {error.message}"
    raise typer.BadParameter(cause, param_hint="--hints")
