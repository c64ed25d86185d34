"""The forms of narration that banks print are read by the rules alone."""

import re
from pathlib import Path

import pytest

from extraction.statements.parties.forms import settle
from extraction.statements.parties.glossary import masked

MARKS = {"counterparty": r"\[(.*?)\]", "reference": r"\{(.*?)\}", "remark": r"<(.*?)>"}
LINES = Path(__file__).with_name("narrations.txt").read_text(encoding="utf-8").splitlines()


def found(*marked):
    """What the rules find in each of a statement's narrations, once the marks are gone."""
    texts = [re.sub(r"[][{}<>]", "", each).replace("~", "\n") for each in marked]
    forms = settle([masked(text) for text in (*texts, "Monthly fee")]).values()
    return [
        {name: text[slice(*form.splits[masked(text)].parts[at].span)] for name, at in form.places.items()}
        for text in texts
        for form in forms
        if masked(text) in form.splits
    ]


def marks(marked):
    return {name: match[1] for name, mark in MARKS.items() if (match := re.search(mark, marked))}


@pytest.mark.parametrize("marked", [line for line in LINES if line and not line.startswith("#")])
def test_a_published_form_is_read_from_one_row(marked):
    assert found(marked) == [marks(marked)]
