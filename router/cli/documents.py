"""The files that a command is given, and where each one's result goes."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from router.cli.results import Records
from router.errors import SetupError

SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".txt")


@dataclass(frozen=True)
class InputFile:
    path: Path
    # As it is shown: its name, or its path within the folder that was given.
    name: str
    target: Path | None = None
    # Where `path` is a photo of the first page: those of the others.
    more_pages: tuple[Path, ...] = ()


def find_documents(given: Sequence[Path], but: Sequence[Path | None] = ()) -> list[InputFile]:
    """The documents in the given files and folders, each once, `but` for such files as a list of categories.

    A folder that cannot be listed counts as a document, so that it is reported as failed.
    """
    documents: dict[str, InputFile] = {}
    names: set[str] = set()
    for root in given:
        for path in walk(root, SUFFIXES, set()) if root.is_dir() else [root]:
            name = shown_path(path.name if path == root else path.relative_to(root))
            name = shown_path(path) if name in names else name
            names.add(name)
            documents.setdefault(os.path.realpath(path), InputFile(path, name))
    for path in filter(None, but):
        documents.pop(os.path.realpath(path), None)
    if not documents:
        raise SetupError(f"found no file that ends in {', '.join(SUFFIXES)}")
    return list(documents.values())


def with_targets(
    documents: Sequence[InputFile], records: Records, suffix: str, reserved: Path | None
) -> list[InputFile]:
    """Give each a file in the results' folder: a new one, or the one that it got in an earlier run."""
    # Case is folded for the file systems that do so.
    taken = {str(reserved).casefold()}
    placed = []
    for document in documents:
        within = Path(*(part for part in Path(document.name).parts if part not in ("/", "..")))
        free = (target for target in _targets(records.folder / within, suffix) if str(target).casefold() not in taken)
        target = next(target for target in free if records.may_write(target, document.path))
        taken.add(str(target).casefold())
        placed.append(replace(document, target=target))
    return placed


def walk(folder: Path, endings: tuple[str, ...], seen: set[str]) -> Iterator[Path]:
    """The files under `folder` with one of these `endings`. It follows links, but into no folder twice."""
    seen.add(os.path.realpath(folder))
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        folders = [path for path in paths if path.is_dir()]
    except OSError:
        yield folder
        return
    yield from (path for path in paths if path.name.lower().endswith(endings) and path not in folders)
    for path in folders:
        if os.path.realpath(path) not in seen:
            yield from walk(path, endings, seen)


def _targets(path: Path, suffix: str) -> Iterator[Path]:
    yield path.with_suffix(suffix)
    yield path.with_name(path.name + suffix)
    yield from (path.with_name(f"{path.stem}-{number}{suffix}") for number in count(2))


def shown_path(path: Path | str) -> str:
    """`path` made safe to print: a file's name may hold bytes that are not text, or codes that a terminal obeys."""
    return "".join(character if character.isprintable() else "_" for character in str(path)) or "_"
