"""The forms of narration that banks print are read by the rules alone."""

import re
from pathlib import Path
from random import Random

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


@pytest.mark.parametrize(
    "statement",
    [
        pytest.param(("UTALAS [Kiss Anna]", "UTALAS [Nagy Peter]", "UTALAS [Toth Eva]"), id="opening"),
        pytest.param(
            ("TRF [Kiss Anna] KOZL <lakber>", "TRF [Nagy Peter] KOZL <ebed>", "TRF [Toth Eva] KOZL <mozi>"), id="label"
        ),
        pytest.param(("POS [RED KETTLE] STROUD", "POS [OLD FORGE] STROUD", "POS [BLUE DOOR] STROUD"), id="town"),
        pytest.param(("TRANSFER FROM [JO BLOGGS]", "TRANSFER TO [JO BLOGGS] <TENNIS>"), id="name"),
        pytest.param(
            ("TRF/<Ski Weekend>/[Kiss Anna]", "TRF/<new boiler>/[Toth Eva]", "TRF/<rent>/[Eva Nagy]"), id="order"
        ),
    ],
)
def test_the_rows_of_a_statement_teach_what_the_glossary_lacks(statement):
    assert found(*statement) == [*map(marks, statement)]


def test_two_rows_teach_an_opening_before_clear_names():
    statement = ("Plata factura [Tidewell Gym]", "Plata factura [Harrow Vale Energy]")
    assert found(*statement) == [*map(marks, statement)]


def test_a_given_name_tells_the_name_from_the_remark():
    assert found("TRF/Roof Tiles/Anna Moreau")[0]["counterparty"] == "Anna Moreau"


@pytest.mark.parametrize(
    "narration",
    [
        "Gutschrift Katrin Vogel Grillabend Elbufer",
        "TRF Utalas Anna Kiss",
        "TWINT-Zahlung Coop Pronto Zürich",
        "OTHERBANK PAY ZESTIO",
        "VIR SEPA SOLVEX BIRTHDAY GIFT",
        "SEPA DD SOLVEX KDNM 17844621",
        "Transfer to Savings Maximiser",
        "HELD ONLY - EFTPOS PURCHASE AT GREEN LADLE",
    ],
)
def test_a_name_whose_start_or_end_is_in_doubt_is_null(narration):
    assert "counterparty" not in found(narration)[0]


def test_words_alone_are_no_name_where_names_follow_an_opening():
    assert found("Kamatjovairas", "POS RED KETTLE", "POS ZESTIO", "TRF JO BLOGGS", "DD SOLVEX")[0] == {}
    assert found("Kamatjovairas", "Zestio")[1] == {"counterparty": "Zestio"}


def test_two_names_after_an_unknown_opening_are_not_guessed_between():
    statement = ("UTALAS/Ski Weekend/Kiss Anna", "UTALAS/Roof Tiles/Nagy Peter", "UTALAS/Toth Eva/Spare Keys")
    assert found(*statement) == [{}] * 3


def test_any_text_gives_parts_of_itself():
    random, pieces = Random(0), [*"/-:,*+#()~ ", "9", "12345678", "TO", "REF", "POS", "Jo", "Ltd", "TX", "for", "é"]
    for _ in range(500):
        text = random.choice(("", " ")).join(random.choices(pieces, k=random.randrange(12)))
        assert all(value and value in text.replace("~", "\n") for value in found(text)[0].values())
