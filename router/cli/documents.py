"""The files that a command is given, and where each one's result goes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from router.errors import SetupError

_SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".txt")


@dataclass(frozen=True)
class Document:
    path: Path
    # As it is shown: its name, or its path within the folder that was given.
    name: str
    target: Path | None


def find_documents(
    given: Sequence[Path], folder: Path | None, suffix: str, reserved: Sequence[Path] = ()
) -> list[Document]:
    """With a `folder` for results, each gets a file there that is no other's, nor an input, nor `reserved`."""
    found: dict[Path, tuple[Path, Path]] = {}
    for root in given:
        for path, within in _walk(root) if root.is_dir() else [(root, Path(root.name))]:
            found.setdefault(path.resolve(), (path, within))
    if not found:
        raise SetupError(f"found no file that ends in {', '.join(_SUFFIXES)}")
    # Case is folded for the file systems that do so.
    taken = {str(path.resolve()).casefold() for path in (*found, *reserved)}
    names: set[str] = set()
    documents = []
    for path, within in found.values():
        target = None
        if folder:
            target = next(t for t in _targets(folder / within, suffix) if str(t.resolve()).casefold() not in taken)
            taken.add(str(target.resolve()).casefold())
        name = _shown(path if _shown(within) in names else within)
        names.add(name)
        documents.append(Document(path, name, target))
    return documents


def _walk(root: Path) -> Iterator[tuple[Path, Path]]:
    for path in sorted(root.rglob("*")):
        within = path.relative_to(root)
        hidden = any(part.startswith(".") for part in within.parts)
        if path.suffix.lower() in _SUFFIXES and not hidden and not path.is_dir():
            yield path, within


def _targets(path: Path, suffix: str) -> Iterator[Path]:
    yield path.with_suffix(suffix)
    yield path.with_name(path.name + suffix)
    yield from (path.with_name(f"{path.stem}-{number}{suffix}") for number in count(2))


def _shown(path: Path) -> str:
    """A file's name may hold bytes that are not text, or codes that a terminal would obey."""
    return "".join(character if character.isprintable() else "?" for character in str(path))
