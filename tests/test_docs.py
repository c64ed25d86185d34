import ast
import re
from typing import get_args

import pytest
from typer.main import get_command

from extraction.ledger.findings import FindingCode
from extraction.result import Reason
from extraction.schemas.text.numbers_and_dates import Doubt
from extraction.statements.verify.verdict import _DOUBTS as LEFT_OUT_PROBLEMS
from router.cli import app
from router.errors import STATUSES
from router.http.extract import ExtractFields
from router.http.openapi import OPERATIONS
from router.settings import TABLE_OF_KEY
from tests.harness import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def missing_from(page, names):
    quoted = re.findall(r"`([^`\n]+)`", (ROOT / page).read_text())
    return set(names) - {word for text in quoted for word in text.split()}


def strings_in(node):
    """The strings that an expression such as `"a" if x else "b"` may have as its value."""
    match node:
        case ast.Constant(value=str(text)):
            return {text}
        case ast.IfExp():
            return strings_in(node.body) | strings_in(node.orelse)
    return set()


def codes_written_in(source):
    """The strings that a module passes, assigns or maps as `code`, or raises as the client's error."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case (
                ast.keyword(arg="code", value=value)
                | ast.Assign(targets=[ast.Name(id="code")], value=value)
                | ast.Call(func=ast.Name(id="SlotwiseError"), args=[value, *_])
            ):
                yield from strings_in(value)
            case ast.Dict(keys=keys, values=values):
                for key, value in zip(keys, values, strict=True):
                    if strings_in(key) == {"code"}:
                        yield from strings_in(value)


def codes_in_tables(page):
    """The names in the first column of each of a page's tables that is headed "Code"."""
    tables = re.findall(r"^\| Code \|.*\n((?:\|.*\n)+)", page.read_text(), re.MULTILINE)
    return [
        code
        for table in tables
        for cell in re.findall(r"^\|(.*?)\|", table, re.MULTILINE)
        for code in re.findall(r"`(.*?)`", cell)
    ]


def test_every_code_is_explained_once():
    sources = [path.read_text() for top in ("extraction", "router", "client") for path in (ROOT / top).rglob("*.py")]
    codes = {code for source in sources for code in codes_written_in(source)}
    codes |= {*STATUSES, *get_args(Doubt), *get_args(FindingCode), *(code for code, _ in LEFT_OUT_PROBLEMS.values())}
    assert sorted(codes_in_tables(ROOT / "docs/problems.md")) == sorted(codes)
    assert [page.name for page in PAGES if codes_in_tables(page)] == ["problems.md"]


def test_every_error_stands_beside_its_status():
    rows = re.findall(r"^\| `(\w+)` \| (\d{3}) \|", (ROOT / "docs/problems.md").read_text(), re.MULTILINE)
    # `schema_violation` is a problem too, and stands with those.
    assert {code: int(status) for code, status in rows} | {"schema_violation": 422} == STATUSES


def test_every_reason_to_leave_a_line_out_is_documented():
    assert missing_from("docs/statements.md", get_args(Reason)) == set()


def test_every_route_and_field_is_documented():
    fields = [field.alias or name for name, field in ExtractFields.model_fields.items()]
    assert missing_from("docs/api.md", [*(path for _, path in OPERATIONS), *fields]) == set()


def test_every_setting_is_documented():
    assert missing_from("docs/configuration.md", [*TABLE_OF_KEY, *TABLE_OF_KEY.values()]) == set()


def test_every_command_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in get_command(app).commands if f"slotwise {name}" not in manual] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
