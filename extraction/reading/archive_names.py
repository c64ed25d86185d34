"""The names of a ZIP's files as plain relative paths, and the litter among a folder's or a ZIP's names."""

import re
import struct
import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from zipfile import ZipInfo

_LITTER = re.compile(
    r"(?i)(^|/)(__MACOSX|\.DS_Store|\._[^/]*|Icon_|Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|~\$[^/]*|\.~lock\.[^/]*)(?=/|$)"
)
_IS_UTF8 = 0x800
# Info-ZIP's extra field: a version byte, the CRC of the name that it stands for, and that name in UTF-8.
_UNICODE_PATH = 0x7075
_MAX_CHARACTERS = 255
# Those of Windows that a few short names tell apart: Western, Cyrillic, Japanese, Chinese and Korean.
_CODE_PAGES = ("cp850", "cp866", "cp932", "gb18030", "big5hkscs", "cp949")


def litter_in(name: str) -> str | None:
    """The file or folder in this path that macOS, Windows or Office keeps for itself, or None."""
    return name[: found.end()] if (found := _LITTER.search(name)) else None


def member_names(entries: Sequence[ZipInfo]) -> dict[str, ZipInfo]:
    """The entries that are files, each under a name of its own that leads nowhere but down."""
    named: dict[str, ZipInfo] = {}
    uses: Counter[str] = Counter()
    for entry, text in zip(entries, _decoded(entries), strict=True):
        if (path := text.replace("\\", "/")).endswith("/"):
            continue
        name = first = _relative(path)
        while name in named:
            uses[first] += 1
            name = re.sub(r"(\.[^./]*)?$", rf" ({uses[first] + 1})\1", first, count=1)
        named[name] = entry
    return named


def _decoded(entries: Sequence[ZipInfo]) -> list[str]:
    """The names as text. Windows writes them in its code page without saying which, so all of those are evidence."""
    names = list(map(_stored_name, entries))
    encoding = "cp850"
    if evidence := b"\n".join(name for name in names if isinstance(name, bytes)):
        import chardet

        encoding = (
            chardet.detect(evidence, include_encodings=_CODE_PAGES, no_match_encoding=encoding)["encoding"] or encoding
        )
    return [name.decode(encoding, "replace") if isinstance(name, bytes) else name for name in names]


def _stored_name(entry: ZipInfo) -> str | bytes:
    """Text if the name is in UTF-8, which macOS writes without saying so, and otherwise its bytes."""
    if entry.flag_bits & _IS_UTF8:
        return entry.orig_filename
    stored = entry.orig_filename.encode("cp437")
    with suppress(UnicodeDecodeError):
        return (_unicode_path(entry.extra, stored) or stored).decode()
    return stored


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        content, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and content.startswith(struct.pack("<BL", 1, zlib.crc32(stored))):
            return content[5:]
    return None


def _relative(path: str) -> str:
    """`path` without a drive, a root or steps upward, and with accents joined to their letters as Windows has them."""
    text = re.sub(r"^[A-Za-z]:/", "", unicodedata.normalize("NFC", path)[-_MAX_CHARACTERS:])
    shown = "".join(each if each.isprintable() else " " if unicodedata.category(each) == "Zs" else "_" for each in text)
    return "/".join(part for part in shown.split("/") if part not in ("", ".", "..")) or "_"
