"""What `explain` says and draws, and that a mask gives nothing away."""

import re

import pytest

from extraction.hints import Hints
from extraction.mask import mask
from extraction.reading.files import read_document
from extraction.statements.explain.pictures import draw_page, marks
from extraction.statements.explain.text import explain
from extraction.statements.pipeline import open_case
from tests.extraction.statements.typed import document
from tests.generator import generate

STATEMENT = """
    Fernhill Bank
    Account holder: Ada Quill
    Account number: 1234 5678
    Period: 1 March 2024 to 31 March 2024
    Opening balance   100.00
    Closing balance   130.00

    Date      Details      Paid out    Paid in    Balance
    2 Mar     Grocer          20.00                 80.00
              Card fee         5.17
              Refund                      5.10
    14 Mar    Wages                      80.00     161.00
    20 Mar    Rent            30.00                130.00
"""


def explained(typed, masked=False):
    reading = open_case(typed, Hints()).reading()
    return "\n".join(explain(reading.stages, reading.verdict, masked=masked))


def picture(typed, masked):
    reading = open_case(typed, Hints()).reading()
    return draw_page(typed.pages[0], reading.stages, reading.verdict, None, masked=masked).tobytes()


def scrambled(text):
    """Another person's statement in the same layout."""
    for old, new in (("Ada Quill", "Bob Marsh"), ("1234 5678", "8765 4321"), ("Grocer", "Bakery"), ("5.17", "6.28")):
        text = text.replace(old, new)
    return text.replace("161.00", "172.00").replace("2024", "2023")


@pytest.mark.parametrize(
    "expected",
    [
        '"Paid out" = debit',
        "debit, under its heading",
        "Chosen: 3 rows, oldest first, balances held",
        "Rejected by the figures",
        "A balance does not follow on page 1, at: 14 Mar Wages 80.00 161.00",
        "Page 1: unexplained, which stops the proof: Card fee 5.17",
        "Verdict: unverified",
    ],
)
def test_it_gives_the_columns_the_hypotheses_what_was_left_out_and_the_verdict(expected):
    assert expected in explained(document(STATEMENT))


def test_masked_two_statements_of_one_layout_cannot_be_told_apart():
    first, second = document(STATEMENT), document(scrambled(STATEMENT))
    assert explained(first) != explained(second)
    assert explained(first, masked=True) == explained(second, masked=True)
    assert picture(first, masked=False) != picture(second, masked=False)
    assert picture(first, masked=True) == picture(second, masked=True)


def test_a_mask_keeps_the_layout_and_the_reasons():
    text = explained(document(STATEMENT), masked=True)
    assert re.search(r"row, out +\| 9 Xxx {5}Xxxxxx {10}99\.99 {17}99\.99", text)
    assert "line_unread at /accounts/0: Page 1 has an amount that is in no row" in text


def test_a_mask_covers_every_script():
    assert mask("Élodie Ткач 山田 ٣٤ ½ Ⓐ €-1,20") == "Xxxxxx Xxxx xx 99 9 X €-9,99"


@pytest.mark.parametrize("seed", range(8))
def test_no_name_number_or_amount_of_a_generated_statement_survives_a_mask(tmp_path, seed):
    sample, path = generate(seed), tmp_path / "statement.pdf"
    path.write_bytes(sample.pdf)
    printed = read_document(path, password=sample.password)
    account = sample.truth.accounts[0]
    secrets = [account.number, *account.holder.split(), str(sample.truth.period_end)]
    assert all(secret in explained(printed) for secret in secrets)
    text = explained(printed, masked=True)
    assert [secret for secret in secrets if secret in text] == []
    assert set("".join(re.findall(r"\|.*", text))).isdisjoint("012345678")


def test_a_documents_control_characters_do_not_reach_the_terminal():
    assert "\x1b" not in explained(document(STATEMENT.replace("Grocer", "\x1b[2JGr")))


def test_the_marks_are_where_the_words_are():
    typed = document(STATEMENT)
    reading = open_case(typed, Hints()).reading()
    found = list(marks(typed.pages[0], reading.stages, reading.verdict))

    def words_in(kind, label=""):
        boxes = [mark.box for mark in found if (mark.kind, mark.label) == (kind, label)]
        words = (word for line in typed.pages[0].lines for word in line)
        return [w.text for w in words if any(a <= w.left <= w.right <= c and b <= w.top < d for a, b, c, d in boxes)]

    assert words_in("money out") == ["20.00", "30.00"]
    assert words_in("column", "balance") == ["80.00", "161.00", "130.00"]
    assert words_in("stops the proof", "unexplained") == ["Card", "fee", "5.17", "Refund", "5.10"]


def test_a_document_that_is_no_statement_is_explained_too():
    assert "not_a_statement" in explained(document("Dear Ada, thank you for the 12.00."))
