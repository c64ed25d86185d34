import re

import pytest
from typer.main import get_command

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


def test_every_route_field_and_error_code_is_documented():
    fields = [field.alias or name for name, field in ExtractFields.model_fields.items()]
    assert missing_from("docs/api.md", [*(path for _, path in OPERATIONS), *fields, *STATUSES]) == set()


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
