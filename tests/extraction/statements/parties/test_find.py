"""The fields of a whole statement's rows, and where they are printed."""

from extraction.reading.document import Document, Page, Word
from extraction.statements.parties.printed import Printed
from tests.extraction.statements.typed import column, document, march, read

TABLE = """
    Date          Description                                           Amount    Balance
    2024-03-02    UPI/DR/412345678901/JO BLOGGS/jo@okbank/RENT          -20.00      80.00
    2024-03-14    TRANSFER FROM ACME LTD TO ANN COLE REF 88213094        80.00     160.00
    2024-03-20    TRANSFER FROM ANN COLE TO OKA LTD                     -30.00     130.00
"""


def test_a_value_inside_a_word_has_a_source_of_its_own():
    result, text = read(march(TABLE)), document(march(TABLE)).text
    for field, value in {"counterparty": "JO BLOGGS", "reference": "412345678901", "remark": "RENT"}.items():
        source = result.sources[f"/accounts/0/transactions/0/{field}"]
        assert column(result, field)[0] == source.text == text[source.start : source.end] == value


def test_of_payer_and_payee_the_counterparty_is_the_other_side():
    assert column(read(march(TABLE)), "counterparty")[1:] == ["ACME LTD", "OKA LTD"]


def test_a_column_goes_before_the_narration():
    table = """
        Date          Description                     Reference    Amount    Balance
        2024-03-02    NEFT-412345678901-JO BLOGGS     A-17         -20.00      80.00
        2024-03-14    NEFT-512345678901-ACME LTD                    80.00     160.00
        2024-03-20    Monthly fee                                  -30.00     130.00
    """
    result = read(march(table))
    assert column(result, "reference") == ["A-17", "512345678901", None]
    assert column(result, "counterparty") == ["JO BLOGGS", "ACME LTD", None]


def test_a_name_goes_on_after_a_full_line_but_not_after_a_short_one():
    table = """
        Date          Description                         Amount    Balance
        2024-03-02    STANDING ORDER TO NORTHERN STAR     -20.00      80.00
                      PROPERTIES
        2024-03-14    TRANSFER FROM JO BLOGGS              80.00     160.00
                      TENNIS
        2024-03-20    Monthly fee                         -30.00     130.00
    """
    result = read(march(table))
    assert column(result, "counterparty") == ["NORTHERN STAR PROPERTIES", "JO BLOGGS", None]
    assert column(result, "remark") == [None, "TENNIS", None]


def test_a_part_of_a_word_that_a_line_end_cut_is_boxed_on_the_page():
    head, tail = Word("NEFT/AC", 0, 0, 70, 10, 1), Word("ME/RENT", 0, 12, 70, 22, 1)
    printed = Printed.of([head._replace(text="NEFT/ACME/RENT", pieces=(head, tail))])
    page = Document((Page(1, 100, 100, ((head,), (tail,))),))
    name, remark = page.source(printed.within(5, 9)), page.source(printed.within(10, 14))
    assert (name.text, name.box) == ("ACME", (0, 0, 70, 22))
    assert (remark.text, remark.box) == ("RENT", (30, 12, 70, 22))
