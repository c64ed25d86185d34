"""The documents of a folder, each with its expected file and its schema."""

import os
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from extraction.evaluation.expected import Expected, read_expected
from extraction.reading.archive_names import litter_in
from router.cli.documents import SUFFIXES, InputFile, is_hidden, shown_path, walk

EXPECTED, SCHEMA = ".expected.json", "schema.json"
# Beside a document of the same name, such a file is likely to be its result.
_EXPORT_SUFFIXES = {".csv", ".xlsx"}


@dataclass(frozen=True)
class Case:
    document: InputFile
    expected: Expected
    # None for a statement.
    schema: Path | None


@dataclass
class Cases:
    usable: list[Case] = field(default_factory=list)
    # The names of documents that have no expected file.
    unlabelled: list[str] = field(default_factory=list)
    # By the name of an expected file or a folder: why it is of no use.
    faults: dict[str, str] = field(default_factory=dict)


def find_cases(folder: Path, schema: Path | None, but: Collection[Path | None] = ()) -> Cases:
    """What `folder` holds, `but` for the files that flags name. Without `schema`, each gets the nearest schema.json."""
    guides = {os.path.realpath(path) for path in (schema, *but) if path}
    found = (
        path for path in walk(folder, set()) if path == folder or not (is_hidden(path.name) or litter_in(path.name))
    )
    paths = [path for path in found if os.path.realpath(path) not in guides]
    files = [path for path in paths if not path.name.endswith(EXPECTED) and path.name != SCHEMA]
    by_name: dict[Path, list[Path]] = defaultdict(list)
    for path in files:
        for name in {path.stem, path.name}:
            by_name[path.parent / (name + EXPECTED)].append(path)

    def shown(path: Path) -> str:
        return shown_path(path.relative_to(folder))

    cases = Cases(faults={shown(path): "the folder cannot be listed" for path in files if os.path.isdir(path)})  # noqa: PTH112 (it never raises)
    # `a.pdf.expected.json` comes after `a.expected.json`, and takes its place for that document.
    labels = sorted((path for path in paths if path.name.endswith(EXPECTED)), key=lambda path: len(path.name))
    label_of = {document: label for label in labels for document in _documents(by_name[label])}
    cases.faults |= {shown(label): "no document has its name" for label in labels if not _documents(by_name[label])}
    cases.unlabelled = [shown(path) for path in files if path.suffix.lower() in SUFFIXES and path not in label_of]
    for document, label in sorted(label_of.items()):
        own = schema or _nearest_schema(folder, document)
        try:
            expected = read_expected(label.read_bytes(), statement=not own)
            cases.usable.append(Case(InputFile(document, shown(document)), expected, own))
        except OSError as error:
            cases.faults[shown(label)] = f"it cannot be read: {error.strerror}"
        except ValueError as error:
            cases.faults[shown(label)] = str(error)
    return cases


def _documents(namesakes: Sequence[Path]) -> list[Path]:
    """Of the files with an expected file's name, those of the usual kinds; or else any, such as a log, but a result."""
    usual = [path for path in namesakes if path.suffix.lower() in {*SUFFIXES} - _EXPORT_SUFFIXES]
    return usual or [path for path in namesakes if path.suffix.lower() != ".json"] or list(namesakes)


def _nearest_schema(folder: Path, document: Path) -> Path | None:
    candidates = (folder / parent / SCHEMA for parent in document.relative_to(folder).parents)
    return next((path for path in candidates if os.path.lexists(path)), None)
