import json

import pytest
from typer.testing import CliRunner

from router.cli import app
from router.errors import SetupError
from tests.generator import generate
from tests.harness import ECHO_SCHEMA, EXAMPLES, RouterProcess


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with RouterProcess(tmp_path_factory.mktemp("eval"), [{"name": "a", "slots": 2}]) as router:
        yield lambda *words: CliRunner().invoke(app, [*map(str, words), "--url", router.url], catch_exceptions=False)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def test_a_corrected_result_is_an_expected_file(run, tmp_path):
    (document := tmp_path / "may.pdf").write_bytes((EXAMPLES / "statement.pdf").read_bytes())
    run("extract", document, "-o", expected := tmp_path / "may.expected.json")
    assert "Accuracy 100.0%" in run("eval", tmp_path, "--min-accuracy", 1).stdout
    result = json.loads(expected.read_text())
    rows = result["data"]["accounts"][0]["transactions"]
    rows[4]["amount"] = "1.23"
    del rows[1]
    expected.write_text(json.dumps(result))
    summary = json.loads(run("eval", tmp_path, "--json").stdout)
    assert [(miss["kind"], miss["path"]) for miss in summary["documents"][0]["misses"]] == [
        ("wrong", "/accounts/0/transactions/4/amount"),
        ("extra", "/accounts/0/transactions/1"),
    ]
    assert summary["fields"]["accounts.transactions.amount"]["accuracy"] == 0.8
    assert [run("eval", tmp_path, "--min-accuracy", least).exit_code for least in (0.5, 1)] == [0, 3]


def test_an_expected_file_may_hold_its_statements_password(run, tmp_path):
    (tmp_path / "locked.pdf").write_bytes(generate(3, password="sesame").pdf)
    write(tmp_path, {"locked.expected.json": {"password": "sesame", "accounts": [{}]}})
    result = run("eval", tmp_path, "--json")
    assert json.loads(result.stdout)["documents"][0]["status"] == "verified" and "sesame" not in result.stdout


def test_nothing_in_a_folder_is_passed_over_in_silence(run, tmp_path):
    documents = {
        "a.txt": "echo=one",
        "sub/b.log": "echo=two",
        "bare.txt": "x",
        "[red]bad.pdf": "%PDF-1.4",
        "c.txt": "x",
    }
    labels = {f"{name}.expected.json": {"echo": "one"} for name in ("a.txt", "sub/b", "[red]bad", "lone")}
    write(tmp_path, documents | labels | {"schema.json": ECHO_SCHEMA, "c.expected.json": "{", "sub/b.json": {}})
    result = run("eval", tmp_path, "--no-grounded", "--json")
    summary = json.loads(result.stdout)
    assert result.exit_code == 1
    assert {each["file"]: (each["status"], each["counts"]["accuracy"]) for each in summary["documents"]} == {
        "[red]bad.pdf": ("failed", 0),
        "a.txt": ("unverified", 1),
        "sub/b.log": ("unverified", 0),
    }
    assert (summary["counts"]["accuracy"], summary["work"]["computed_tokens"]) == (1 / 3, 2 * (10 - 4 + 3))
    assert summary["without_expected"] == ["bare.txt"]
    assert summary["unusable"].keys() == {"c.expected.json", "lone.expected.json"}
    text = run("eval", tmp_path, "--no-grounded").stdout
    for said in ('/echo: "two", expected "one"', "[red]bad.pdf failed", "bare.txt", "lone.exp", "c.expected.json is"):
        assert said in text


def test_each_subfolder_has_its_schema_and_confidence_is_counted(run, tmp_path):
    for name, total in (("one", 18), ("two", 19)):
        schema = {"type": "object", "properties": {"total": {"type": "number"}}}
        files = {"schema.json": schema, "a.txt": "Total 18.00", "a.expected.json": {"total": total}}
        write(tmp_path / name, files)
    summary = json.loads(run("eval", tmp_path, "--json").stdout)
    assert {name: counts["accuracy"] for name, counts in summary["fields"].items()} == {
        "one: total": 1,
        "two: total": 0,
    }
    counts = {"wrong": 1, "wrong_flagged": 0, "right": 1, "right_flagged": 0}
    assert summary["low_confidence"] == counts | {"separation": 1 / 2}


def test_a_folder_with_nothing_to_score_says_what_it_needs(run, tmp_path):
    write(tmp_path, {"a.txt": "Total 18.00"})
    with pytest.raises(SetupError, match=r"NAME\.expected\.json"):
        run("eval", tmp_path)
    write(tmp_path, {"a.expected.json": {"total": 18}})
    with pytest.raises(SetupError, match="give --schema"):
        run("eval", tmp_path)
