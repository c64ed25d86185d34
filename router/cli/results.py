"""Results on disk, and beside them a record of what each was made from."""

import hashlib
import json
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from router.errors import SetupError

RECORDS = ".slotwise"


@dataclass(frozen=True)
class Records:
    """The records in a folder's `.slotwise`. They tell a rerun which results are its own, and which are done."""

    folder: Path

    def may_write(self, target: Path, source: str) -> bool:
        return not os.path.lexists(target) or self._read(target).get("source") == source

    def has(self, target: Path) -> bool:
        """Whether an earlier run wrote `target`."""
        return os.path.lexists(self._path(target))

    def place_for(self, source: str) -> Path:
        """What stands for the target of a result that goes only into a ledger."""
        return self.folder / RECORDS / hashlib.sha256(os.fsencode(source)).hexdigest()

    def earlier_result(self, target: Path, digest: str) -> dict[str, Any] | None:
        record = self._read(target)
        if record.get("digest") != digest:
            return None
        result: dict[str, Any] = record["result"]
        # One that was made without the model that it wanted is worth another try.
        return None if any(p["code"] == "model_unavailable" for p in result["verification"]["problems"]) else result

    def write(self, target: Path, source: str, digest: str, result: dict[str, Any]) -> None:
        record = {"source": source, "digest": digest, "result": result}
        write_whole(self._path(target), json.dumps(record).encode())

    def note_ledger(self, ledger: Path) -> None:
        write_whole(self._path(ledger), b"{}")

    def _read(self, target: Path) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._path(target).read_bytes()))
        return {}

    def _path(self, target: Path) -> Path:
        return self.folder / RECORDS / hashlib.sha256(bytes(target.relative_to(self.folder))).hexdigest()


def check_writable(folder: Path) -> None:
    """Creates `folder` if need be, and raises `SetupError` if no file can be written in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(f"cannot write in the folder {folder}: {error.strerror}") from error


def is_device(path: Path) -> bool:
    return path.is_relative_to("/dev") or (path.exists() and not path.is_file())


def write_whole(path: Path, content: bytes) -> None:
    """Writes `path` atomically: an interrupted run leaves the old file or the new, never half of one."""
    if is_device(path):
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{os.getpid()}.unfinished")
    try:
        unfinished.touch()
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
