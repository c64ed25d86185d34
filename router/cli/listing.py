"""The documents in the files, folders and ZIPs that a command is given, and why each other file is not read."""

import os
import tempfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from extraction.errors import ExtractionError
from extraction.reading.archive_names import litter_in
from extraction.reading.archives import Member, is_archive, unpack
from extraction.reading.files import file_type
from router.cli.documents import SUFFIXES, InputFile, is_hidden, shown_path, walk
from router.cli.own_outputs import is_own_output

_MAX_ZIP_BYTES = 2**31
# Each follows "Not read, ".
OTHER_TYPE = "as no type that a folder is searched for"
_LITTER = "as kept by macOS, Windows or Office for itself"
_HIDDEN = "as hidden"
_OWN = "as written by slotwise"
_GUIDE = "as named by a flag"
_NO_FILE = "as no ordinary file"
_LINKED = "as a link to what is read under another name"


@dataclass
class Listing:
    # Where ZIPs are unpacked.
    scratch: Path
    password: str | None
    # The real paths of files such as a list of categories.
    guides: Collection[str]
    # By their source.
    documents: dict[str, InputFile] = field(default_factory=dict)
    # By name: why the file is not read.
    passed_over: dict[str, str] = field(default_factory=dict)
    # The real paths of the ZIPs.
    archives: set[str] = field(default_factory=set)
    _names: set[str] = field(default_factory=set)

    def add(self, root: Path) -> None:
        """A file that is given by name is always tried. So is a folder that cannot be listed, so that it fails."""
        for path in walk(root, set()) if root.is_dir() else [root]:
            name, real = shown_path(path.name if path == root else path.relative_to(root)), os.path.realpath(path)
            name = shown_path(path) if name in self._names else name
            if real in self.documents or real in self.archives:
                if path.is_symlink():
                    self._pass_over(name, _LINKED)
            elif reason := _GUIDE if real in self.guides else path != root and _reason_to_pass(name, path):
                self._pass_over(name, reason)
            elif _is_zip(path):
                self._add_archive(path, name, prefix="" if path == root else f"{name}/")
            else:
                self._add(InputFile(path, name))

    def _add_archive(self, path: Path, name: str, prefix: str) -> None:
        self.archives.add(real := os.path.realpath(path))
        folder, limit = Path(tempfile.mkdtemp(dir=self.scratch)), _MAX_ZIP_BYTES
        try:
            archive = unpack(path, folder, max_bytes=limit, max_file_bytes=limit, password=self.password)
        except (ExtractionError, OSError) as error:
            self._add(InputFile(path, name, error=str(error)))
            return
        if not self._names.isdisjoint(prefix + member.name for member in archive.members):
            prefix = f"{shown_path(path) if name in self._names else name}/"
        self._names.add(name)
        for litter in archive.litter:
            self._pass_over(prefix + litter, _LITTER)
        for member in archive.members:
            self._add_member(member, prefix + member.name, path, f"{real}/{member.name}")

    def _add_member(self, member: Member, name: str, archive: Path, source: str) -> None:
        if any(map(is_hidden, member.name.split("/"))):
            self._pass_over(name, _HIDDEN)
        elif isinstance(member.content, ExtractionError):
            self._add(InputFile(archive, name, within_zip=source, error=member.content.message))
        elif reason := _reason_to_pass(name, member.content):
            self._pass_over(name, reason)
        else:
            self._add(InputFile(member.content, name, within_zip=source))

    def _add(self, document: InputFile) -> None:
        self._names.add(document.name)
        self.documents[document.source] = document

    def _pass_over(self, name: str, reason: str) -> None:
        self._names.add(name)
        self.passed_over[name] = reason


def list_documents(given: Sequence[Path], scratch: Path, password: str | None, but: Sequence[Path | None]) -> Listing:
    """What is in the given files, folders and ZIPs, each document once, `but` for the files that flags name."""
    listing = Listing(scratch, password, {os.path.realpath(path) for path in but if path})
    for root in given:
        listing.add(root)
    return listing


def _reason_to_pass(name: str, path: Path) -> str | None:
    """Why a file that was found in a folder or a ZIP is not read, or None if it is."""
    if litter_in(last := name.rpartition("/")[2]):
        return _LITTER
    if is_own_output(last, path):
        return _OWN
    if is_hidden(last):
        return _HIDDEN
    with suppress(OSError):
        if path.is_dir():
            return None
        if path.exists() and not path.is_file():
            return _NO_FILE
    if last.lower().endswith((*SUFFIXES, ".zip")):
        return None
    # Anything may be text or hold some markup, so only another type is known by its content.
    with suppress(OSError, ExtractionError):
        if file_type(path) not in ("text", "html"):
            return None
    return OTHER_TYPE


def _is_zip(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and is_archive(path)
    return False
