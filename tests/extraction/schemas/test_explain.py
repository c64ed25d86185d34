import pytest

from extraction.options import Options
from extraction.reading.text import read_text
from extraction.schemas.explain.text import explain
from tests.extraction.schemas.reader import array, record

BILL = """Zorblat Quux Ltd
Invoice date: 14 April 2031
Wibble date: 17 June 2031

Description        Qty    Frobs     Amount
Snarkle widget       4     8.75      35.00
Blivet gadget        2   437.25     874.50
                         Total      909.50
"""
BILL_SCHEMA = record(
    seller="string", invoice_date="date", total="number", lines=array(record(description="string", amount="number"))
)
LOG = "".join(f"2031-04-14 10:00:{at:02} WARN zorblat.Quux: Snarkle {at + 7700} wibbled\n" for at in range(20))
PAIRS = "".join(f"level=warn zorblat_msg=snarkle{at} frobs={at + 7700}\n" for at in range(20))
LOG_SCHEMA = record(entries=array(record(level="string", message="string")))
CLAUSE = (
    "The parties shall keep each wibble that they receive in confidence, and shall not show it to any other person.\n\n"
)
CONTRACT = f"This agreement is made on 14 April 2031 between Zorblat Quux Ltd and Snarkle Inc.\n\n{CLAUSE * 80}"
CONTRACT_SCHEMA = record(start="date", parties=array({"type": "string"}))
CASES = [(BILL, BILL_SCHEMA), (LOG + "Blivet 909\n", LOG_SCHEMA), (PAIRS, LOG_SCHEMA), (CONTRACT, CONTRACT_SCHEMA)]


def explained(text, schema, masked=False):
    return "\n".join(explain(read_text(text.encode(), 1000), Options(schema=schema), 4096, masked=masked))


def test_a_value_has_its_candidates_with_the_best_label_first_and_its_questions():
    text = explained(BILL, BILL_SCHEMA)
    best = text.index('"2031-04-14", printed "14 April 2031" on line 2: label "Invoice date"')
    assert best < text.index('"2031-06-17"') < text.index("Does the document state the invoice date?")
    assert '"Zorblat Quux Ltd" on line 1' in text and "7 lines on 1 page" in text


def test_a_table_has_its_columns_and_the_lines_left_out():
    text = explained(BILL, BILL_SCHEMA)
    for said in ("A table of 2 rows", 'Column 3: "Frobs"', "amount: column 4", '"Total 909.50"', "gives 2 items"):
        assert said in text


def test_a_log_has_its_form_templates_questions_and_the_lines_that_fit_none():
    text = explained(*CASES[1])
    for said in ("20 entries", 'level, such as "WARN"', '20 × "Snarkle * wibbled"', 'Give its "level"', '"Blivet 909"'):
        assert said in text


def test_a_long_text_has_the_passages_that_are_shown_first():
    text = explained(CONTRACT, CONTRACT_SCHEMA)
    assert "% of the text" in text and "The document is prose" in text and '"Snarkle Inc' in text


def test_what_cannot_be_found_or_is_not_copied_says_so():
    schema = record(
        at="time", gist={"type": "string", "x-grounded": False}, tags=array({"type": "string", "maxLenght": 3})
    )
    text = explained("Zorblat Quux", schema)
    for said in ("Nothing in the lines", "in its own words", "line by line", "maxLenght"):
        assert said in text


@pytest.mark.parametrize(("text", "schema"), CASES, ids=["bill", "log", "pairs", "contract"])
def test_a_mask_hides_the_documents_words_and_figures(text, schema):
    secrets = ("zorblat", "quux", "wibble", "snarkle", "blivet", "frobs", "april", "2031", "909", "437", "770", "warn")
    plain, masked = (explained(text, schema, masked).lower() for masked in (False, True))
    assert sum(secret in plain for secret in secrets) >= 4
    assert [secret for secret in secrets if secret in masked] == []


def test_a_document_cannot_steer_the_terminal():
    text = explained("Name: Ann\u202eLee", record(name="string"))
    assert "Ann" in text and "\u202e" not in text
