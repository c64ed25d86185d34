"""What `-o`, `--format` and `--combine` mean together."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Self, get_args

import typer

from extraction.exports.formats import ending
from extraction.exports.options import Format

_BY_ENDING: dict[str, Format] = {
    "json": "json",
    "csv": "csv",
    "xlsx": "xlsx",
    "ofx": "ofx",
    "journal": "journal",
    "hledger": "journal",
    "ledger": "journal",
}


@dataclass(frozen=True)
class Destination:
    """With neither `file` nor `folder`, standard output."""

    file: Path | None
    folder: Path | None
    # As the user chose it, by flag or by the file's ending.
    chosen: Format | None
    combine: bool

    @classmethod
    def of(cls, output: str | None, form: Format | None, *, several: bool, combine: bool, schema: bool) -> Self:
        path = Path(output) if output else None
        suffix = path.suffix[1:].lower() if path else ""
        file, folder = (None, path) if output and _is_folder(output, several=several) else (path, None)
        chosen = form or (_BY_ENDING.get(suffix) if file else None)
        if file and suffix and not chosen:
            raise typer.BadParameter(
                f"no format ends in .{suffix}. End the name in .{', .'.join(_BY_ENDING)}, "
                f"or give --format: {', '.join(get_args(Format))}",
                param_hint="-o",
            )
        tabular = chosen not in (None, "json")
        if schema and (tabular or combine):
            raise typer.BadParameter("with --schema, each result is JSON and there is no ledger")
        if several and not (combine or folder) and (file or tabular):
            raise typer.BadParameter("several results need -o FOLDER/, or --combine")
        if chosen == "xlsx" and not path and sys.stdout.isatty():
            raise typer.BadParameter("xlsx needs -o FILE")
        return cls(file, folder, chosen, combine)

    @staticmethod
    def takes_one(output: str | None, form: Format | None) -> bool:
        """Whether these leave room for only one result."""
        return not _is_folder(output, several=True) if output else form not in (None, "json")

    @property
    def form(self) -> Format:
        """Of each result. Beside a ledger that is to be booked they are JSON, which no statement is refused as."""
        return "json" if self.combine and self.chosen not in ("csv", "xlsx") else self.chosen or "json"

    @property
    def ledger_form(self) -> Format:
        return self.chosen or "csv"

    @property
    def ledger(self) -> Path | None:
        return self.folder / f"ledger.{ending(self.ledger_form)}" if self.folder else self.file


def _is_folder(output: str, *, several: bool) -> bool:
    path = Path(output)
    return path.is_dir() or output.endswith("/") or (several and not path.suffix[1:].isalpha())
