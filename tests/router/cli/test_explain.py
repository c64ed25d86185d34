import pytest
from PIL import Image
from typer.testing import CliRunner

from router.cli import app
from router.errors import SetupError
from tests.generator import generate
from tests.harness import EXAMPLES


def run(*arguments):
    return CliRunner().invoke(app, ["explain", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize(("flags", "name"), [([], "page-001.png"), (["--mask"], "masked-001.png")])
def test_it_explains_and_draws_without_a_service(tmp_path, flags, name):
    result = run(EXAMPLES / "statement.pdf", "-o", tmp_path / "pictures", *flags)
    assert (result.exit_code, "Verdict: verified" in result.stdout) == (0, True)
    assert ("Alderwick" in result.stdout) == (not flags)
    (picture,) = (tmp_path / "pictures").iterdir()
    assert (picture.name, Image.open(picture).format) == (name, "PNG")


def test_a_locked_file_needs_its_password(tmp_path):
    (locked := tmp_path / "locked.pdf").write_bytes(generate(3, password="sesame", rotated=True).pdf)
    with pytest.raises(SetupError, match="locked"):
        run(locked)
    assert "Verdict: verified" in run(locked, "--password", "sesame", "-o", tmp_path).stdout


@pytest.mark.parametrize("flags", [[], ["--mask"]])
def test_it_explains_a_schema_without_a_service(flags):
    result = run(EXAMPLES / "invoice.pdf", "--schema", EXAMPLES / "invoice.schema.json", *flags)
    assert (result.exit_code, "Value due_date" in result.stdout) == (0, True)
    assert ("FP-2025-0417" in result.stdout) == (not flags)


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "not valid JSON"), ("[]", "object"), ('{"type": "nmber"}', "nmber")]
)
def test_a_bad_schema_is_named(tmp_path, content, cause):
    (schema := tmp_path / "mine.json").write_text(content)
    with pytest.raises(SetupError, match=rf"mine\.json.*{cause}"):
        run(EXAMPLES / "invoice.txt", "--schema", schema)
