"""Jobs on disk: rows in SQLite, and each unfinished job's document beside it. Blocks; one thread uses it."""

import errno
import fcntl
import json
import os
import shutil
import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Literal, TextIO

from extraction.result import Status
from router.errors import RequestError, SetupError

State = Literal["queued", "running", "done", "failed", "cancelled"]

_DATABASE, _UPLOADS = "jobs.sqlite", "jobs.uploads"

# Each script takes the database from one format version to the next; the version is the number applied.
# Append to the list, and never change a script that has been released.
MIGRATIONS = [
    """
    CREATE TABLE jobs (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        idempotency_key TEXT,
        fingerprint TEXT,
        filename TEXT,
        request TEXT,
        state TEXT NOT NULL,
        interruptions INTEGER NOT NULL,
        created_at REAL NOT NULL,
        finished_at REAL,
        verification TEXT,
        error_code TEXT,
        error_message TEXT,
        result BLOB,
        UNIQUE (owner, idempotency_key)
    );
    CREATE INDEX jobs_by_state ON jobs (state, number);
    CREATE INDEX jobs_by_owner ON jobs (owner, number);
    """,
]


class StoreInUse(Exception):
    """Another service has the state folder."""


class StoreDamaged(Exception):
    """The database cannot be trusted, and nothing in its folder was changed."""

    def __init__(self, folder: Path) -> None:
        self.problem = f"{folder / _DATABASE} is damaged, so jobs are off. It was left untouched."
        self.remedy = f"Restore a backup or, to start with no jobs, move it and {_UPLOADS} aside. Then restart."
        super().__init__(f"{self.problem} {self.remedy}")


@dataclass(frozen=True)
class Job:
    id: str
    # The name of the key that made it.
    owner: str
    created_at: float
    idempotency_key: str | None = None
    # Of the document and the fields, to tell a retry from another request with the same key.
    fingerprint: str | None = None
    filename: str | None = None
    # The request's fields as JSON, without the password.
    request: str | None = None
    state: State = "queued"
    # How often the service died while this ran.
    interruptions: int = 0
    finished_at: float | None = None
    verification: Status | None = None
    error_code: str | None = None
    error_message: str | None = None
    number: int | None = None


_COLUMNS = ", ".join(field.name for field in fields(Job))
# Even erasing needs room, for its journal. This much is held back for when the disk fills.
_RESERVE_BYTES = 16 * 2**20
_UNFINISHED = "state IN ('queued', 'running')"


class Store:
    def __init__(self, folder: Path) -> None:
        self._uploads = folder / _UPLOADS
        self._reserve = folder / "jobs.reserve"
        path = folder / _DATABASE
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = _take_lock(folder / "jobs.lock")
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))  # SQLite would let others read it.
            self._database = sqlite3.connect(path)
            if _is_damaged(self._database, folder):
                self.close()
                raise StoreDamaged(folder)
            self._migrate(path)
            self._uploads.mkdir(mode=0o700, exist_ok=True)
            self._recover()
        except (OSError, sqlite3.Error) as error:
            raise SetupError(f"cannot keep jobs in {folder} (`state_dir`): {error}") from error

    def close(self) -> None:
        self._database.close()
        self._lock.close()

    def _migrate(self, path: Path) -> None:
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            self.close()
            raise SetupError(
                f"{path} has format {version}, from a newer slotwise; this one reads up to {len(MIGRATIONS)}. "
                "It was left untouched. Upgrade, or set another `state_dir`"
            )
        # With these and the default rollback journal, a commit survives a power cut and what is erased leaves no copy.
        self._database.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")
        if version == 0:
            self._database.execute("PRAGMA auto_vacuum = FULL")  # Erasing gives the space back.
        for reached, script in enumerate(MIGRATIONS[version:], version + 1):
            self._database.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT")

    def _recover(self) -> None:
        """Queue what was running when the service died, and erase documents that no job needs."""
        self._change("UPDATE jobs SET state = 'queued', interruptions = interruptions + 1 WHERE state = 'running'")
        needed = {job_id for (job_id,) in self._database.execute(f"SELECT id FROM jobs WHERE {_UNFINISHED}")}
        for path in self._uploads.iterdir():
            if path.name not in needed:
                path.unlink()

    def document(self, job_id: str) -> Path:
        return self._uploads / job_id

    def add(self, jobs: Sequence[tuple[Job, Path | None]], max_pending: int) -> list[Job]:
        """Stores all the jobs and their documents, or none, and returns the jobs once they are safe on disk.

        A retry gets the jobs that its first attempt made. A job that has ended already has no document.
        """
        earlier = {job.id: found for job, _ in jobs if (found := self._first_attempt(job))}
        new = {job: document for job, document in jobs if job.id not in earlier}
        documents = {self.document(job.id): document for job, document in new.items() if document}
        if len(documents) > max_pending:
            raise RequestError("document_too_large", f"At most {max_pending} jobs may wait (`max_pending`).")
        if documents and (pending := self.pending()) + len(documents) > max_pending:
            raise RequestError("queue_full", f"{pending} jobs are waiting already (`max_pending`).")
        if new:
            self._insert(list(new), documents)
        return [earlier.get(job.id, job) for job, _ in jobs]

    def _first_attempt(self, job: Job) -> Job | None:
        for earlier in self._select("owner = ? AND idempotency_key = ?", job.owner, job.idempotency_key):
            if earlier.fingerprint != job.fingerprint:
                raise RequestError("idempotency_conflict", "This Idempotency-Key was used for another request.")
            return earlier
        return None

    def _insert(self, jobs: Sequence[Job], documents: Mapping[Path, Path]) -> None:
        try:
            self._keep_reserve()
            for target, document in documents.items():
                _copy_durably(document, target)
            values = [value for job in jobs for value in astuple(job)]
            rows = ", ".join([f"({', '.join('?' * len(fields(Job)))})"] * len(jobs))
            self._change(f"INSERT INTO jobs ({_COLUMNS}) VALUES {rows}", *values)
        except BaseException:
            for target in documents:
                target.unlink(missing_ok=True)
            raise

    def _keep_reserve(self) -> None:
        """Makes the reserve whole. If the disk fills first, it raises `OSError` and keeps as much as did fit."""
        if (lacking := _RESERVE_BYTES - (self._reserve.stat().st_size if self._reserve.exists() else 0)) > 0:
            self._reserve.touch(0o600)
            with self._reserve.open("ab") as file:
                file.write(os.urandom(lacking))  # Zeros would take no room on a disk that compresses.

    def pending(self) -> int:
        return int(self._database.execute(f"SELECT count(*) FROM jobs WHERE {_UNFINISHED}").fetchone()[0])

    def get(self, owner: str, job_id: str) -> Job:
        for job in self._select("owner = ? AND id = ?", owner, job_id):
            return job
        raise RequestError("unknown_job", "There is no such job. It may have been erased, or belong to another key.")

    def result(self, owner: str, job_id: str) -> tuple[Job, bytes | None]:
        job = self.get(owner, job_id)
        return job, self._database.execute("SELECT result FROM jobs WHERE id = ?", [job_id]).fetchone()[0]

    def page(self, owner: str, state: State | None, before: int | None, limit: int) -> list[Job]:
        """Up to `limit` of the owner's jobs numbered below `before`, newest first."""
        where = "owner = ? AND state = coalesce(?, state) AND number < coalesce(?, number + 1)"
        return self._select(f"{where} ORDER BY number DESC LIMIT ?", owner, state, before, limit)

    def next_queued(self, but: Sequence[str] = ()) -> Job | None:
        where = "state = 'queued' AND id NOT IN (SELECT value FROM json_each(?))"
        return next(iter(self._select(f"{where} ORDER BY number LIMIT 1", json.dumps(but))), None)

    def move(self, job_id: str, old: State, new: State) -> bool:
        """Changes a job's state from `old` to `new`. False if the job has been cancelled meanwhile."""
        return bool(self._change("UPDATE jobs SET state = ? WHERE id = ? AND state = ?", new, job_id, old))

    def finish(self, job_id: str, result: bytes, verification: Status) -> None:
        self._end(job_id, "done", result=result, verification=verification)

    def fail(self, job_id: str, error: RequestError) -> None:
        self._end(job_id, "failed", error_code=error.code, error_message=error.message)

    def erase(self, owner: str, job_id: str) -> Job:
        """Of an unfinished job, only the fact that it was cancelled remains. Of any other, nothing."""
        job = self.get(owner, job_id)
        if job.state in ("queued", "running"):
            self._end(job_id, "cancelled", filename=None, fingerprint=None, idempotency_key=None)
            return self.get(owner, job_id)
        self._change("DELETE FROM jobs WHERE id = ?", job_id)
        return job

    def expire(self, finished_before: float) -> None:
        self._change("DELETE FROM jobs WHERE finished_at < ?", finished_before)

    def _end(self, job_id: str, state: State, **columns: object) -> None:
        columns |= {"state": state, "finished_at": time.time(), "request": None}
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self._change(f"UPDATE jobs SET {assignments} WHERE id = ? AND {_UNFINISHED}", *columns.values(), job_id)
        self.document(job_id).unlink(missing_ok=True)

    def _select(self, where: str, *values: object) -> list[Job]:
        return [Job(*row) for row in self._database.execute(f"SELECT {_COLUMNS} FROM jobs WHERE {where}", values)]

    def _change(self, statement: str, *values: object) -> int:
        """The number of rows changed. Room that the reserve gave up is taken back before something else takes it."""
        try:
            return self._commit(statement, values)
        finally:
            with suppress(OSError):
                if self._database.execute("SELECT 1 FROM jobs LIMIT 1").fetchone():
                    self._keep_reserve()

    def _commit(self, statement: str, values: Sequence[object]) -> int:
        try:
            with self._database:
                return self._database.execute(statement, values).rowcount
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
                raise
            if not self._reserve.exists():
                raise OSError(errno.ENOSPC, "the disk is full") from error
            self._reserve.unlink()
            return self._commit(statement, values)


def check_store(folder: Path) -> None:
    """Raises `StoreDamaged` if the folder has a damaged database. It changes nothing, and a service may be running."""
    if (path := folder / _DATABASE).exists():
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            if _is_damaged(database, folder):
                raise StoreDamaged(folder)


def means_damage(error: sqlite3.Error) -> bool:
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _is_damaged(database: sqlite3.Connection, folder: Path) -> bool:
    try:
        sound = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        (version,) = database.execute("PRAGMA user_version").fetchone()
    except sqlite3.DatabaseError as error:
        if means_damage(error):
            return True
        raise
    # A file that was emptied looks like a new one, but documents are waiting beside it.
    return not sound or (not version and any((folder / _UPLOADS).glob("*")))


def _take_lock(path: Path) -> TextIO:
    lock = os.fdopen(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600), "w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise StoreInUse from None
    return lock


def _copy_durably(source: Path, target: Path) -> None:
    target.touch(0o600)
    shutil.copyfile(source, target)
    for path in (target, target.parent):  # the content, then its name
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
