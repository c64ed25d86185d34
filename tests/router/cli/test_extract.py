import csv
import io
import json
import os
import subprocess

import pytest
from typer.testing import CliRunner

from router.cli import app
from router.cli.ledger import resumed
from router.cli.listing import list_documents
from tests.extraction.ledger.months import statement
from tests.generator import alter_amount, generate
from tests.harness import ECHO_SCHEMA, EXAMPLES, SLOTWISE, RouterProcess
from tests.zips import zipped

STATEMENT = EXAMPLES / "statement.pdf"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """With no queue, so that the command also meets 429."""
    with RouterProcess(tmp_path_factory.mktemp("cli"), [{"name": "a", "slots": 2}], queue={"max_waiting": 0}) as router:
        yield lambda *arguments: CliRunner().invoke(app, ["extract", "--url", router.url, *map(str, arguments)])


@pytest.fixture
def inbox(tmp_path):
    (folder := tmp_path / "in/sub").mkdir(parents=True)
    (folder.parent / "good.pdf").write_bytes(STATEMENT.read_bytes())
    (folder / "again.PDF").write_bytes(STATEMENT.read_bytes())
    (folder / "altered.pdf").write_bytes(alter_amount(generate(1, password=None), 1).pdf)
    (folder / "[red]broken.pdf").write_bytes(b"%PDF-1.4")
    (folder / "notes.odt").write_bytes(b"PK")
    return folder.parent


def test_a_folder_goes_on_past_a_bad_file_and_a_rerun_skips_what_is_done(run, inbox, tmp_path):
    out = tmp_path / "out"
    first = run(inbox, "-o", out)
    assert (first.exit_code, first.stdout) == (1, "")
    assert "2 verified, 0 unverified, 1 mismatch, 1 failed" in first.stderr and "[red]broken" in first.stderr
    assert sorted(path.name for path in out.rglob("*.json")) == ["again.json", "altered.json", "good.json"]
    (inbox / "sub/[red]broken.pdf").unlink()
    (out / "good.json").unlink()
    second = run(inbox, "-o", out)
    assert second.exit_code == 3 and "2 skipped" in second.stderr
    (inbox / "sub/altered.pdf").write_bytes(STATEMENT.read_bytes())
    third = run(inbox, "-o", out, "--combine")
    assert third.exit_code == 0 and third.stderr.count("is the same statement") == 2
    rows = list(csv.DictReader(io.StringIO((out / "ledger.csv").read_text("utf-8-sig"))))
    assert [row["source"] for row in rows] == ["good.pdf"] * 10


def test_data_goes_to_stdout_alone(run, inbox):
    assert json.loads(run(STATEMENT).stdout)["verification"]["status"] == "verified"
    assert run(STATEMENT, "--format", "csv").stdout.startswith("\ufeffdate,")
    files = [json.loads(line)["file"] for line in run(inbox).stdout.splitlines()]
    assert sorted(files) == ["good.pdf", "sub/again.PDF", "sub/altered.pdf"]


def test_the_outputs_ending_chooses_the_format_and_a_mismatch_is_no_ofx(run, inbox, tmp_path):
    arguments = inbox / "sub/altered.pdf", "-o", tmp_path / "a.ofx"
    assert run(*arguments).exit_code == 1 and not (tmp_path / "a.ofx").exists()
    assert run(*arguments, "--force").exit_code == 3
    assert (tmp_path / "a.ofx").read_text().startswith("<?xml")


def test_an_unknown_ending_is_a_mistake_that_lists_the_formats(run, tmp_path):
    refused = run(STATEMENT, "-o", tmp_path / "a.qif")
    assert refused.exit_code == 2 and not list(tmp_path.iterdir())
    assert all(word in refused.stderr for word in (".qif", "json", "xlsx", "ofx", "bank-csv", "journal"))
    assert run(STATEMENT, "-o", tmp_path / "a.txt", "--format", "journal").exit_code == 0
    assert run(STATEMENT, "-o", tmp_path / "a.Ledger").exit_code == 0
    assert (tmp_path / "a.txt").read_text() == (tmp_path / "a.Ledger").read_text()


def test_a_rerun_writes_a_csv_again_when_its_kind_or_its_dates_change(run, tmp_path):
    for flags, start in [
        (["csv"], "2025-03-03,"),
        (["bank-csv"], "03/03/2025,"),
        (["bank-csv", "--date-format", "YYYY/MM/DD"], "2025/03/03,"),
    ]:
        assert run(STATEMENT, "-o", tmp_path, "--format", *flags).exit_code == 0
        assert (tmp_path / "statement.csv").read_text().splitlines()[1].startswith(start)


def test_a_schema_as_windows_saves_it(run, tmp_path):
    (tmp_path / "s.json").write_text(json.dumps(ECHO_SCHEMA), "utf-16")
    (tmp_path / "a.txt").write_text("echo=hi")
    result = run(tmp_path / "a.txt", "--schema", tmp_path / "s.json", "--no-grounded")
    assert (result.exit_code, json.loads(result.stdout)["data"]) == (0, {"echo": "hi"})


def test_mistakes_in_the_command(run, inbox):
    for arguments in [
        (inbox, "--format", "csv"),
        (inbox, "-o", "a.csv"),
        (STATEMENT, "--format", "csv", "--date-format", "mm/dd/yyyy"),
        (inbox, "-o", "a.xls", "--combine"),
        (inbox / "good.pdf", "-o", inbox / "good.pdf"),
    ]:
        assert run(*arguments).exit_code == 2


def test_a_result_replaces_no_file_but_its_own(run, tmp_path):
    for name in ("jan/a.pdf", "feb/a.pdf"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(STATEMENT.read_bytes())
    (tmp_path / "jan/a.ofx").write_text("the bank's own")
    for folder in ("jan", "feb", "jan"):
        assert run(tmp_path / folder, "-o", tmp_path / "jan", "--format", "ofx").exit_code == 0
    assert sorted(path.name for path in tmp_path.glob("jan/*.ofx")) == ["a-2.ofx", "a.ofx", "a.pdf.ofx"]
    assert (tmp_path / "jan/a.ofx").read_text() == "the bank's own"


def test_a_ledger_keeps_its_mode_and_link_and_outlives_a_run_that_read_nothing(run, inbox, tmp_path):
    (real := tmp_path / "real.csv").touch(0o600)
    (link := tmp_path / "ledger.csv").symlink_to(real)
    assert "broken.pdf could not be read" in run(inbox, "-o", link, "--combine").stderr
    assert run(inbox / "sub/[red]broken.pdf", "-o", link, "--combine").exit_code == 1
    assert (link.is_symlink(), real.stat().st_mode & 0o777, "good.pdf" in real.read_text()) == (True, 0o600, True)


def test_linked_folders_are_followed_once_and_a_dead_link_is_a_document(tmp_path, inbox):
    (inbox / "sub/loop").symlink_to(inbox)
    (folder := tmp_path / "links").mkdir()
    (folder / "in").symlink_to(inbox)
    (folder / "self.pdf").symlink_to("self.pdf")
    found = list_documents([folder], tmp_path, None, []).documents.values()
    assert [document.name for document in found][:2] == ["self.pdf", "in/good.pdf"]
    assert len(list_documents([folder, inbox], tmp_path, None, []).documents) == 5


def test_without_a_service_a_model_is_started_only_if_needed(starter):
    def own(*arguments):
        done = subprocess.run([*SLOTWISE, "extract", STATEMENT, *arguments], capture_output=True, check=True)
        return json.loads(done.stdout)

    assert own("--model", os.devnull)["model"] is None
    assert own("--model", os.path.relpath(starter), "--strategy", "model")["usage"]["model_calls"] == 10


def test_a_table_shows_a_statements_rows_and_verdict_on_one_screen(run, inbox):
    lines = [" ".join(line.split()) for line in run(STATEMENT, "--table").stdout.splitlines()]
    assert "2025-03-03 Standing order Quayside Lettings 925.00 1493.62" in lines
    assert "Totals and closing balance 1273.85 3041.51 4186.28" in lines
    assert any(line.startswith("Verdict: verified.") for line in lines) and len(lines) <= 24
    altered = run(inbox / "sub/altered.pdf", "--table")
    assert altered.exit_code == 3 and "Verdict: mismatch." in altered.stdout
    assert run(STATEMENT, "--table", "--format", "csv").exit_code == 2


def test_a_rerun_notices_other_hints_but_not_another_way_to_write_them(run, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in "ab":
        (folder / f"{name}.pdf").write_bytes(STATEMENT.read_bytes())
    hints, skipped = tmp_path / "hints.json", []
    for given in ({"kind": "bank"}, {"verification": {}, "hints": {"kind": "bank"}}, {"date_order": "dmy"}, None):
        hints.write_text(json.dumps(given))
        result = run(folder, "-o", tmp_path / "out", *(["--hints", hints] if given else []))
        assert result.exit_code == 0
        skipped.append("2 skipped" in result.stderr)
    assert skipped == [False, True, False, False]


def test_a_rerun_notices_other_categories_or_words_and_their_file_is_no_document(run, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in "ab":
        (folder / f"{name}.pdf").write_bytes(STATEMENT.read_bytes())
    (file := folder / "kinds.txt").write_text("Food\nRent\n")
    skipped = []
    for flags in ([], [], ["--words", "rules"]):
        done = run(folder, "-o", tmp_path / "out", "--categories", file, *flags)
        skipped.append("2 skipped" in done.stderr)
    file.write_text("Food\nPay\n")
    done = run(folder, "-o", tmp_path / "out", "--categories", file, "--words", "rules")
    assert [*skipped, "skipped" in done.stderr] == [False, True, False, False]
    assert done.exit_code == 0 and "test questions" in done.stderr


def test_a_folder_names_each_file_that_it_does_not_read(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in ("a.csv", "b.HEIC", "bank.ofx", ".secret.pdf", "Thumbs.db", "kinds.txt"):
        (folder / name).write_text("words")
    (folder / "no ending").write_bytes(STATEMENT.read_bytes())
    (folder / "saved again.csv").write_text(
        "source;date;value_date;description;reference;counterparty;direction;amount"
    )
    (folder / "z.csv").symlink_to("a.csv")
    os.mkfifo(folder / "pipe.pdf")
    listing = list_documents([folder], tmp_path, None, [folder / "kinds.txt"])
    assert [document.name for document in listing.documents.values()] == ["a.csv", "b.HEIC", "no ending"]
    words = {"bank.ofx": "type", ".secret.pdf": "hidden", "Thumbs.db": "Windows", "kinds.txt": "flag"}
    words |= {"saved again.csv": "slotwise", "z.csv": "link", "pipe.pdf": "ordinary"}
    assert {name: words[name] in reason for name, reason in listing.passed_over.items()} == dict.fromkeys(words, True)


def test_a_zip_is_a_folder_also_within_one_and_a_rerun_skips_its_files(run, tmp_path):
    files = {"../../a.pdf": STATEMENT.read_bytes(), "sub/b.pdf": STATEMENT.read_bytes(), "bank.ofx": b"OFX"}
    (tmp_path / "year.zip").write_bytes(zipped(files | {"__MACOSX/._a.pdf": b""}))
    (tmp_path / "cut.zip").write_bytes(zipped(files)[:100])
    first = run(tmp_path, "-o", tmp_path, "--format", "bank-csv")
    assert first.exit_code == 1 and all(word in first.stderr for word in ("damaged", "year.zip/bank.ofx", "__MACOSX"))
    assert sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.csv")) == [
        "year/a.csv",
        "year/sub/b.csv",
    ]
    second = run(tmp_path, "-o", tmp_path, "--format", "bank-csv")
    assert "2 verified, 0 unverified, 0 mismatch, 1 failed; 2 skipped" in second.stderr
    lines = run(tmp_path / "year.zip").stdout.splitlines()
    assert sorted(json.loads(line)["file"] for line in lines) == ["a.pdf", "sub/b.pdf"]
    assert run(tmp_path / "year.zip", "--combine", "--format", "csv", "-o", tmp_path / "year.zip").exit_code == 2


def test_a_ledger_in_a_file_resumes_and_is_not_read_back(run, tmp_path):
    for name in ("a.pdf", "b.pdf"):
        (tmp_path / name).write_bytes(STATEMENT.read_bytes())
    assert "skipped" not in run(tmp_path, "--combine", "-o", tmp_path / "all.xlsx").stderr
    (tmp_path / "all.xlsx").rename(tmp_path / "moved.xlsx")
    for _ in range(2):
        done = run(tmp_path, "--combine", "-o", tmp_path / "xero.csv", "--format", "bank-csv")
        assert done.exit_code == 0 and "0 unverified, 0 mismatch, 0 failed; 2 skipped" in done.stderr
    assert len((tmp_path / "xero.csv").read_text().splitlines()) == 11
    refused = run(tmp_path, "--combine", "--account", "2")
    assert refused.exit_code == 1 and "There is no account 2" in refused.stderr


def test_a_stored_result_keeps_its_status_unless_its_sums_contradict_it():
    results = [statement("01-05 10 Pay", opening=0, closing_balance=closing) for closing in ("10", "11")]
    stored = [resumed(result | {"verification": {"status": "verified"}}) for result in results]
    assert [each.verification.status for each in stored] == ["verified", "mismatch"]
