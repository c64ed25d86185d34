"""The files that a command is given, and where each one's result goes."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from extraction.reading.archive_names import litter_in
from router.cli.results import Records

# The endings that a folder is searched for. What a file is, is told by its content.
SUFFIXES = (
    *(".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".heic", ".heif"),
    *(".txt", ".csv", ".tsv", ".xlsx", ".xls", ".docx", ".html", ".htm", ".eml"),
)


@dataclass(frozen=True)
class InputFile:
    path: Path
    # As it is shown: its name, or its path within the folder that was given.
    name: str
    target: Path | None = None
    # Where `path` is a photo of the first page: those of the others.
    more_pages: tuple[Path, ...] = ()
    # Where `path` was unpacked from a ZIP: the ZIP's real path, and the name in it.
    within_zip: str | None = None
    # Why it could not be unpacked.
    error: str | None = None

    @property
    def source(self) -> str:
        """What a later run knows it by."""
        return self.within_zip or os.path.realpath(self.path)


def with_targets(
    documents: Sequence[InputFile], records: Records, suffix: str, reserved: Path | None
) -> list[InputFile]:
    """Give each a file in the results' folder: a new one, or the one that it got in an earlier run."""
    # Case is folded for the file systems that do so.
    taken = {str(reserved).casefold()}
    placed = []
    for document in documents:
        # A ZIP's results go in a folder without its ending, since the ZIP itself may lie beside that.
        name = re.sub(r"(?i)(?<=[^/])\.zip/", "/", document.name) if document.within_zip else document.name
        within = Path(*(part for part in Path(name).parts if part not in ("/", "..")))
        free = (target for target in _targets(records.folder / within, suffix) if str(target).casefold() not in taken)
        target = next(target for target in free if records.may_write(target, document.source))
        taken.add(str(target).casefold())
        placed.append(replace(document, target=target))
    return placed


def walk(folder: Path, seen: set[str]) -> Iterator[Path]:
    """The files under `folder`, and the folders that are hidden, are litter or cannot be listed.

    It follows links, but into no folder twice.
    """
    seen.add(os.path.realpath(folder))
    try:
        paths = sorted(folder.iterdir())
        folders = [path for path in paths if not (is_hidden(path.name) or litter_in(path.name)) and path.is_dir()]
    except OSError:
        yield folder
        return
    yield from (path for path in paths if path not in folders)
    for path in folders:
        if os.path.realpath(path) not in seen:
            yield from walk(path, seen)


def is_hidden(name: str) -> bool:
    return name.startswith(".")


def _targets(path: Path, suffix: str) -> Iterator[Path]:
    yield path.with_suffix(suffix)
    yield path.with_name(path.name + suffix)
    yield from (path.with_name(f"{path.stem}-{number}{suffix}") for number in count(2))


def shown_path(path: Path | str) -> str:
    """`path` made safe to print: a file's name may hold bytes that are not text, or codes that a terminal obeys."""
    return "".join(character if character.isprintable() else "_" for character in str(path)) or "_"
