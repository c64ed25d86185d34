"""A ZIP as a folder. Its files are unpacked under numbers, and their names stay text."""

import io
import re
import shutil
import stat
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from extraction.errors import ExtractionError
from extraction.reading.archive_names import litter_in, member_names

MAX_FILES = 1000
# A ZIP in a ZIP in a ZIP is still opened.
MAX_DEPTH = 3
# The list of a ZIP's entries is read whole. That of `MAX_FILES` files, their folders and their litter is smaller.
_MAX_LIST_BYTES = 2**21
# Of a ZIP with files, an empty one, and the first part of a split one.
_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
# Word, Excel, OpenDocument and iWork files are ZIPs with one of these entries.
_DOCUMENT_PARTS = frozenset(
    {"[Content_Types].xml", "xl/workbook.xml", "word/document.xml", "mimetype", "Index/Document.iwa"}
)
# How such a file begins, for when it is too damaged to be listed. The first entry's name starts at byte 30.
_DOCUMENT_START = re.compile(rb"(?s).{30}(\[Content_Types]|mimetype|_rels/|docProps/|xl/|word/)")
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_ENCRYPTED, _AES = 0x1, 99


@dataclass(frozen=True)
class Member:
    # Its path in the ZIP, with `/` between folders and through any inner ZIP.
    name: str
    # Where it was unpacked, or why it was not.
    content: Path | ExtractionError

    def path(self) -> Path:
        """Where it was unpacked. Raises the reason if it was not."""
        if isinstance(self.content, ExtractionError):
            raise self.content
        return self.content


@dataclass
class Archive:
    members: list[Member] = field(default_factory=list)
    # The names of what macOS, Windows and Office keep for themselves.
    litter: list[str] = field(default_factory=list)


def starts_like_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in _SIGNATURES


def is_archive(path: Path) -> bool:
    """Whether it is a ZIP of files, sound or not, as opposed to a document that is stored as a ZIP."""
    if not starts_like_zip(path):
        return False
    with _ListLimit(path) as file:
        try:
            return _DOCUMENT_PARTS.isdisjoint(_open(file).namelist())
        except ExtractionError:
            file.seek(0)
            return not _DOCUMENT_START.match(file.read(64))


def unpack(path: Path, folder: Path, *, max_bytes: int, max_file_bytes: int, password: str | None = None) -> Archive:
    """Unpacks the ZIP into `folder`. `max_bytes` and `MAX_FILES` hold for it and its inner ZIPs together.

    A fault of one file is that member's content. A fault of the whole ZIP is raised.
    """
    unpacker = _Unpacker(folder, max_bytes, max_file_bytes, password)
    unpacker.add(path, "", depth=1)
    return unpacker.archive


@dataclass
class _Unpacker:
    folder: Path
    max_bytes: int
    max_file_bytes: int
    password: str | None
    archive: Archive = field(default_factory=Archive)
    # What the ZIPs that were opened so far say that they hold.
    files: int = 0
    size: int = 0
    written: int = 0

    def add(self, path: Path, prefix: str, depth: int) -> None:
        with _ListLimit(path) as file, _open(file) as archive:
            names = member_names(archive.infolist())
            entries = {name: entry for name, entry in names.items() if not litter_in(name)}
            self._check(list(entries.values()))
            self.archive.litter += dict.fromkeys(prefix + litter for name in names if (litter := litter_in(name)))
            for name, entry in sorted(entries.items()):
                try:
                    self._add_member(self._write(archive, entry), prefix + name, depth)
                except ExtractionError as error:
                    self.archive.members.append(Member(prefix + name, error))

    def _add_member(self, path: Path, name: str, depth: int) -> None:
        if not is_archive(path):
            self.archive.members.append(Member(name, path))
            return
        try:
            if depth == MAX_DEPTH:
                raise ExtractionError("document_too_large", f"ZIPs are opened {MAX_DEPTH} deep, and this lies deeper.")
            self.add(path, f"{name}/", depth + 1)
        finally:
            path.unlink()

    def _check(self, entries: list[ZipInfo]) -> None:
        """Counts the entries against the limits by their stated sizes, beyond which `zipfile` unpacks nothing."""
        if not entries:
            raise ExtractionError("empty_document", "The ZIP holds no files.")
        files, size = self.files + len(entries), self.size + sum(entry.file_size for entry in entries)
        if files > MAX_FILES:
            raise _too_many_files()
        if size > self.max_bytes:
            message = f"The ZIP unpacks to {size / 2**20:,.1f} MB, and the limit is {self.max_bytes / 2**20:,g} MB."
            raise ExtractionError("document_too_large", f"{message} Split it.")
        if all(entry.flag_bits & _ENCRYPTED for entry in entries):
            self._check_encryption(entries[0])
        self.files, self.size = files, size

    def _check_encryption(self, entry: ZipInfo) -> None:
        if entry.compress_type == _AES:
            message = "The ZIP is encrypted with AES, which cannot be opened here. Unpack it, and send its files."
            raise ExtractionError("unreadable_document", message)
        if not self.password:
            raise ExtractionError("password_required", "The ZIP is encrypted. Send its `password`.")

    def _write(self, archive: ZipFile, entry: ZipInfo) -> Path:
        if is_encrypted := entry.flag_bits & _ENCRYPTED:
            self._check_encryption(entry)
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise ExtractionError("unsupported_file_type", "It is a link, and the ZIP does not hold its content.")
        # `zipfile` puts no bound on the memory that other methods take.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ExtractionError("unreadable_document", "It is not compressed with Deflate. Make an ordinary ZIP.")
        if entry.file_size > self.max_file_bytes:
            message = f"It unpacks to more than {self.max_file_bytes / 2**20:,g} MB (`max_upload_mb`)."
            raise ExtractionError("document_too_large", message)
        damaged = ExtractionError("unreadable_document", "It is damaged in the ZIP. Download or make the ZIP again.")
        if entry.header_offset < 0:
            raise damaged
        self.written += 1
        path = self.folder / str(self.written)
        try:
            with archive.open(entry, pwd=(self.password or "").encode()) as source, path.open("xb") as target:
                shutil.copyfileobj(source, target)
        except (*_DAMAGE, RuntimeError):  # The last is for a wrong password, which may also look like damage.
            path.unlink(missing_ok=True)
            if is_encrypted:
                raise ExtractionError("wrong_password", "The password does not open the ZIP.") from None
            raise damaged from None
        return path


class _ListLimit(io.BufferedReader):
    """A file that refuses the one large read in which `zipfile` would take an endless list of entries."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_LIST_BYTES:
            raise _too_many_files()
        return super().read(size)


def _open(file: _ListLimit) -> ZipFile:
    try:
        return ZipFile(file)
    except (*_DAMAGE, OSError):  # The last is for a seek to before the start.
        message = "The ZIP is damaged, cut short, or one part of a split ZIP. Download or make it again."
        raise ExtractionError("unreadable_document", message) from None


def _too_many_files() -> ExtractionError:
    return ExtractionError("document_too_large", f"The ZIP holds more than {MAX_FILES:,} files. Split it.")
