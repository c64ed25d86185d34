import json

import pytest
from typer.testing import CliRunner

from extraction.hints import Hints
from router.cli import app
from router.cli.hints import read_hints
from tests.harness import EXAMPLES

STATEMENT = EXAMPLES / "statement.pdf"


def run(*arguments):
    """The exit code, and standard error without its frame and line breaks."""
    result = CliRunner().invoke(app, list(map(str, arguments)))
    return result.exit_code, " ".join(result.stderr.replace("│", " ").split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    hints = {"columns": [{"heading": "Débit", "role": "debit"}]}
    (file := tmp_path / "h.json").write_text(json.dumps(hints, ensure_ascii=False, indent=2), encoding, newline="\r\n")
    assert read_hints(file) == Hints(**hints)


@pytest.mark.parametrize("command", ["extract", "explain"])
@pytest.mark.parametrize(
    ("content", "told"), [(b'{"year": 24}', "`hints.year`"), (b"", "not valid JSON"), (bytes(range(256)), "not a JSON")]
)
def test_a_bad_file_is_a_mistake_in_the_command(tmp_path, command, content, told):
    (file := tmp_path / "h.json").write_bytes(content)
    code, message = run(command, STATEMENT, "--hints", file)
    assert code == 2 and told in message


@pytest.mark.parametrize(("flag", "told"), [("--schema", "--hints is for statements"), ("-o", "is an input")])
def test_hints_go_with_no_schema_and_are_not_overwritten(tmp_path, flag, told):
    (file := tmp_path / "h.json").write_text("{}")
    code, message = run("extract", STATEMENT, "--hints", file, flag, file)
    assert code == 2 and told in message
