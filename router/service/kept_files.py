"""Files that are kept for a while, so that their pages can be shown without another upload."""

import asyncio
import secrets
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from router.errors import RequestError

IDLE_S = 600.0
MAX_FILES, MAX_BYTES = 64, 256 * 2**20


@dataclass(frozen=True)
class _Kept:
    owner: str
    size: int
    expiry: asyncio.TimerHandle


class KeptFiles:
    """A request gets a hard link of its own, so a file may be erased while a worker still draws it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # By id, the least recently used first.
        self._files: dict[str, _Kept] = {}

    def keep(self, upload: Path, owner: str) -> str | None:
        """The id under which `upload` is kept, or None if there is no room. Other files may have to make some."""
        if (size := upload.stat().st_size) > MAX_BYTES:
            return None
        self._path(name := secrets.token_hex(16)).hardlink_to(upload)
        self._renew(name, owner, size)
        while len(self._files) > MAX_FILES or sum(each.size for each in self._files.values()) > MAX_BYTES:
            self._erase(self._first_to_go())
        return name if name in self._files else None

    def lend(self, name: str, owner: str, link: Path) -> None:
        """Makes `link` the kept file, which starts its time anew."""
        kept = self._files.get(name)
        if kept is None or kept.owner != owner:
            raise RequestError("not_found", "No file is kept under that id, or no longer. Send the file again.")
        try:
            link.hardlink_to(self._path(name))
        except FileNotFoundError:
            self._erase(name)
            raise RequestError("not_found", "The kept file is gone from the disk. Send it again.") from None
        self._files.pop(name).expiry.cancel()
        self._renew(name, owner, kept.size)

    def release(self, name: str, owner: str) -> None:
        """Erases the file, if `owner` has one of that id."""
        if name in self._files and self._files[name].owner == owner:
            self._erase(name)

    def _first_to_go(self) -> str:
        """The least recently used file of the key that takes the most room, so that one key cannot crowd out others."""
        shares: Counter[str] = Counter()
        for each in self._files.values():
            shares[each.owner] += max(each.size, MAX_BYTES // MAX_FILES)
        return max(self._files, key=lambda name: shares[self._files[name].owner])

    def _renew(self, name: str, owner: str, size: int) -> None:
        self._files[name] = _Kept(owner, size, asyncio.get_running_loop().call_later(IDLE_S, self._erase, name))

    def _erase(self, name: str) -> None:
        self._files.pop(name).expiry.cancel()
        self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self._folder / f"kept-{name}"
