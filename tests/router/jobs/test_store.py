import sqlite3
from contextlib import closing

import pytest

from router.errors import SetupError, as_request_error
from router.jobs import store as storage
from router.jobs.store import Job, Store, StoreInUse

# A store as format 1 wrote it. Every later release must open this.
FORMAT_1 = """
CREATE TABLE jobs (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, owner TEXT NOT NULL,
  idempotency_key TEXT, fingerprint TEXT, filename TEXT, request TEXT, state TEXT NOT NULL,
  interruptions INTEGER NOT NULL, created_at REAL NOT NULL, finished_at REAL, verification TEXT, error_code TEXT,
  error_message TEXT, result BLOB, UNIQUE (owner, idempotency_key));
CREATE INDEX jobs_by_state ON jobs (state, number);
CREATE INDEX jobs_by_owner ON jobs (owner, number);
INSERT INTO jobs VALUES (1, 'a', 'me', 'k', 'f', 'a.pdf', NULL, 'done', 0, 1, 2, 'verified', NULL, NULL, x'7b7d');
INSERT INTO jobs VALUES (2, 'b', 'me', NULL, 'g', NULL, '{}', 'running', 0, 3, NULL, NULL, NULL, NULL, NULL);
PRAGMA user_version = 1;
"""


@pytest.fixture
def document(tmp_path):
    (path := tmp_path / "upload").write_bytes(b"document")
    return path


def write_database(folder, script):
    with closing(sqlite3.connect(folder / "jobs.sqlite")) as database:
        database.executescript(script)


@pytest.mark.parametrize("later", [[], ["ALTER TABLE jobs ADD COLUMN later TEXT"]], ids=["as it is", "migrated"])
def test_format_1_opens_whole(tmp_path, monkeypatch, later):
    write_database(tmp_path, FORMAT_1)
    monkeypatch.setattr(storage, "MIGRATIONS", storage.MIGRATIONS + later)
    Store(tmp_path).close()
    with closing(Store(tmp_path)) as store:
        done = Job("a", "me", 1, "k", "f", "a.pdf", state="done", finished_at=2, verification="verified", number=1)
        assert store.result("me", "a") == (done, b"{}")
        assert (store.next_queued().id, store.next_queued().interruptions) == ("b", 1)


def test_a_newer_format_is_refused_untouched(tmp_path):
    write_database(tmp_path, FORMAT_1 + "PRAGMA user_version = 99")
    before = (tmp_path / "jobs.sqlite").read_bytes()
    with pytest.raises(SetupError, match="format 99"):
        Store(tmp_path)
    assert (tmp_path / "jobs.sqlite").read_bytes() == before


def test_only_one_service_and_only_its_user_has_the_store(tmp_path, document):
    with closing(Store(folder := tmp_path / "state")) as store:
        store.add([(Job("a", "me", 0), document)], 10)
        assert {path.stat().st_mode & 0o077 for path in [folder, *folder.rglob("*")]} == {0}
        with pytest.raises(StoreInUse):
            Store(folder)


def test_a_full_disk_refuses_the_job_and_keeps_nothing_of_it(tmp_path, document):
    with closing(Store(tmp_path)) as store:
        store._database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(OSError, match="full") as raised:
            store.add([(Job("a", "me", 0, request="x" * 100_000), document)], 10)
        assert as_request_error(raised.value).status == 507
        assert (store.pending(), store.document("a").exists()) == (0, False)


def test_an_expired_result_leaves_no_trace_and_an_unfinished_job_never_expires(tmp_path, document):
    with closing(Store(tmp_path)) as store:
        for name in "ab":
            store.add([(Job(name, "me", 0), document)], 10)
        store.finish("a", b"very private " * 1000, "verified")
        store.expire(finished_before=2e10)
        assert [job.id for job in store.page("me", None, None, 10)] == ["b"]
    assert b"very private" not in (tmp_path / "jobs.sqlite").read_bytes()


class FullDisk:
    """A connection on a disk whose only room is that of the reserve, once that is given up."""

    def __init__(self, database, reserve):
        self.database, self.reserve, self.filled_again = database, reserve, False

    def execute(self, statement, values=()):
        if not statement.startswith("SELECT") and (self.reserve.exists() or self.filled_again):
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        return self.database.execute(statement, values)

    def __enter__(self):
        return self.database.__enter__()

    def __exit__(self, *raised):
        return self.database.__exit__(*raised)

    def close(self):
        self.database.close()


def test_jobs_can_be_erased_each_time_that_the_disk_fills(tmp_path, document):
    with closing(Store(tmp_path)) as store:
        for name in "abc":
            store.add([(Job(name, "me", 0), document)], 10)
        store._database = disk = FullDisk(store._database, tmp_path / "jobs.reserve")
        for name in "abc":
            assert store.erase("me", name).state == "cancelled"
            disk.filled_again = not disk.reserve.exists()  # Something else takes whatever room was left.


def damage(path, how):
    content = path.read_bytes()
    damaged = {"no header": b"x" * 16 + content[16:], "cut short": content[:5000], "emptied": b""}
    path.write_bytes(damaged.get(how, content[:4096] + b"\xff" * (len(content) - 4096)))


@pytest.mark.parametrize("how", ["no header", "cut short", "emptied", "overwritten"])
def test_a_damaged_database_and_its_uploads_are_left_untouched(tmp_path, document, how):
    with closing(Store(folder := tmp_path / "state")) as store:
        store.add([(Job("a", "me", 0), document)], 10)
    damage(folder / "jobs.sqlite", how)
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    with pytest.raises(storage.StoreDamaged, match=r"jobs\.sqlite is damaged"):
        Store(folder)
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before
