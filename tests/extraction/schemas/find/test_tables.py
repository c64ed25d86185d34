from unittest.mock import patch

import pytest

from bench.invoices.__main__ import extract, f1
from bench.invoices.draw import Invoice
from extraction.reading.text import read_text
from extraction.schemas.find.tables import delimited
from extraction.schemas.text.printout import print_out
from tests.extraction.schemas.judge import Judge
from tests.extraction.schemas.reader import array, on_lines, problems, record

TEXT, NUMBER = {"type": ["string", "null"]}, {"type": ["number", "null"]}
LINE = record(description="string", amount="number")


def read(text, item=LINE, name="lines", judge=None, **about):
    result = (judge or Judge({})).extract(text, record(**{name: array(item) | about}))
    return [tuple(row.values()) for row in result.data[name]], result


@pytest.mark.parametrize(
    "text",
    [
        'Town,Height\n"Oslo, ""old""",12.5\n,7\n',
        'Town;Height\n"Oslo, ""old""";12.5\n;7\n',
        'Town\tHeight\nOslo, "old"\t12.5\n\t7\n',
        'Sites\n\n| Town | Height |\n|---|--:|\n| **Oslo, "old"** | 12.5 |\n| | 7 |\n| Total | 19.5 |\n\nThat is all.',
    ],
)
def test_delimited_tables_are_read_without_the_model(text):
    judge = Judge({})
    rows, result = read(text, record(town=TEXT, height="number"), judge=judge)
    assert rows == [('Oslo, "old"', 12.5), (None, 7)]
    assert (judge.calls, problems(result)) == ([], [])
    assert text[result.sources["/lines/1/height"].start] == "7"
    assert result.confidence["/lines/0/town"] > 0.9


def test_an_aligned_table_of_words_ends_where_prose_begins():
    text = "Name       Town\nAnn Lee    Rome\nBo Park    New\n           Delhi\n\nSigned by    Cy\n"
    assert read(text, record(name="string", town="string"))[0] == [("Ann Lee", "Rome"), ("Bo Park", "New Delhi")]


def test_lines_and_cells_that_do_not_fit_are_reported():
    rows, result = read("id,size\nA,1\nB,2,3\nC,big\nD,4\n", record(id="string", size=NUMBER))
    assert rows == [("A", 1), ("C", None), ("D", 4)]
    assert problems(result) == [("skipped_lines", "/lines"), ("unread_cells", "/lines")]


BILL = """Pos  Description                     Qty     Price     Amount

Hardware
1    [K-204] Desk lamp with a long     2 pcs  10.00    $20.00
     flexible arm
     Serial number: 4711
2    Total Care polish                 1 pcs   5.00     $5.00
                                   Subtotal            $25.00
\fPage 2 of 2

Pos  Description                     Qty     Price     Amount

Services
3    Tax advice                        3 h    30.00    $90.00
     Discount                                          -$9.00
                                   Subtotal           $106.00
                                   Shipping             $4.00
                                   VAT 10%             $11.00
                                   Total              $121.00
"""


def test_a_bill_gives_its_items_and_nothing_else():
    rows, result = read(BILL)
    assert rows == [("Desk lamp with a long flexible arm", 20), ("Total Care polish", 5), ("Tax advice", 90)]
    assert problems(result) == []


def test_fields_come_from_beside_above_and_below_the_columns():
    item = record(name="string", total="number", sku=TEXT, unit=TEXT, currency=TEXT, section=TEXT)
    item["properties"] |= {"serial_number": TEXT, "colour": TEXT}
    assert [row[2:] for row in read(BILL, item)[0]] == [
        ("K-204", "pcs", "$", "Hardware", "4711", None),
        (None, "pcs", "$", "Hardware", None, None),
        (None, "h", "$", "Services", None, None),
    ]


@pytest.mark.parametrize(
    "items",
    [
        "2 x Flat white 7.00 A\n1 x Bun 2.50 B",
        "Flat white\n  2 x 3.50   7.00\nBun\n  1 x 2.50   2.50",
        "QTY   ITEM   AMOUNT\n2   Flat white   7.00 T\n1   Bun   2.50 T",
        "Flat white ..... 2 3.50 7.00\nBun ..... 1 2.50 2.50",
    ],
)
def test_a_receipt_needs_no_headings(items):
    text = f"Corner Cafe, till 2\n\n{items}\nTOTAL 9.50\nCASH 10.00\nCHANGE 0.50\nThank you"
    rows, _ = read(text, record(name="string", quantity="integer", total="number"))
    assert rows == [("Flat white", 2, 7), ("Bun", 1, 2.5)]


def test_an_amount_that_is_broken_down_counts_once():
    taxed = "Storage      12.00\n  Charges    10.00\n  VAT         2.00\n"
    parts = "Phones       30.00\n  Mobile     18.00\n  Landline   12.00\n"
    assert read(f"{taxed}{parts}Total        42.00")[0] == [("Storage", 12), ("Mobile", 18), ("Landline", 12)]


def test_products_tell_the_columns_when_headings_mislead():
    text = (
        "Product    Amount    Cost    Price\nBolt            4    1.50     6.00\nNut             3    0.20     0.60\n"
    )
    item = record(name="string", quantity="number", unit_price="number", line_total="number")
    assert read(text, item)[0] == [("Bolt", 4, 1.5, 6), ("Nut", 3, 0.2, 0.6)]


def test_a_field_says_whether_it_is_the_net_or_the_gross_column():
    text = "Artikel   Nettobetrag   MwSt   Bruttobetrag\nTee             10,00   0,70          10,70\n"
    assert read(text, record(name="string", net_amount="number", tax="number", gross="number"))[0] == [
        ("Tee", 10, 0.7, 10.7)
    ]


def test_the_model_is_asked_about_unknown_headings_once_however_long_the_table():
    def asked(count):
        judge = Judge({}, verdict=lambda question: "Kota" if question.endswith("town") else "Siapa")
        text = "Siapa,Kota\n" + "".join(f"Ann {n},Rome {n}\n" for n in range(count))
        rows, _ = read(text, record(town="string", owner="string"), judge=judge)
        assert rows == [(f"Rome {n}", f"Ann {n}") for n in range(count)]
        return len(judge.calls)

    assert asked(5) == asked(500) == 4


def test_the_title_chooses_between_tables_with_the_same_headings():
    text = "Staff\n\nname,age\nAnn,30\n\nGuests\n\nname,age\nBo,40\nCy,50\n"
    assert read(text, record(name="string", age="integer"), "staff")[0] == [("Ann", 30)]


JOBS = "job,state,seconds\n" + "".join(f"J{n},{'failed' if n % 10 == 3 else 'done'},{n}\n" for n in range(30))


def test_a_selection_is_asked_once_for_each_value_that_decides_and_is_reported():
    judge = Judge({}, verdict=lambda question: "Yes" if "state failed" in question else "No")
    rows, result = read(JOBS, record(job="string", seconds="integer"), "failed_jobs", judge)
    assert rows == [("J3", 3), ("J13", 13), ("J23", 23)]
    assert (len(judge.calls), problems(result)) == (4, [("selected_rows", "/failed_jobs")])


def test_a_selection_that_only_its_name_tells_is_found_by_trying_rows():
    judge = Judge({}, verdict=lambda question: "Yes" if "Tea" in question else "No")
    rows, result = read("name,price\nTea,2.00\nBun,3.00\n", record(name="string", price="number"), "drinks", judge)
    assert (rows, problems(result)) == ([("Tea", 2)], [("selected_rows", "/drinks")])


def test_leaving_out_totals_is_no_selection():
    assert problems(read(BILL, description="The goods, excluding tax and totals")[1]) == []


@pytest.mark.parametrize(("is_credible", "is_sure"), [(True, True), (False, False)])
def test_a_judgement_is_as_sure_as_the_model_is_credible(is_credible, is_sure):
    judge = Judge({}, verdict=lambda question: "No" if "failed" in question else "Yes", is_credible=is_credible)
    item = record(job="string", state={"enum": ["DONE", "FAILED"]}, went_well="boolean")
    rows, result = read(JOBS, item, judge=judge)
    assert rows[2:4] == [("J2", "DONE", True), ("J3", "FAILED", False)]
    assert (result.confidence["/lines/3/went_well"] > 0.5) is is_sure
    assert result.sources["/lines/3/state"].text == "failed"


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 5, 7, 1056, 5173])
def test_generated_invoices_are_read_exactly(seed, tmp_path):
    wanted = Invoice(seed).draw(tmp_path / "invoice.pdf")
    assert f1(wanted, extract(tmp_path / "invoice.pdf").data["lines"]) == 1


PERSON = record(name="string", town=TEXT)
PEOPLE = [("Ann", "Rome"), ("Bo", "Oslo"), ("Cy", "Bern")]


@pytest.mark.parametrize(
    "text",
    [
        "name,town\nAnn,Rome\n\nBo,Oslo\nCy,Bern\n\nThanks, Di\n",
        "name,town\r\r\nAnn,Rome\r\r\nBo,Oslo\r\r\nCy,Bern\r\r\n",
        "name,town\nAnn,Rome\nBo,Oslo\nCy,Bern\n\nfruit,size\nFig,4\n",
        "name,town,note\nAnn,Rome,new\nBo,Oslo\nCy,Bern\n",
        "name\ttown\tnote\nAnn\tRome\tnew\nBo\tOslo\nCy\tBern\n",
        "Name   Town\nAnn    Rome\nBo     Oslo\n\nCy     Bern\n\nFruit  Size\nFig    4\n",
        "|name|town|\n|-|-|\n|Ann|Rome|\n\n|name|town|age|\n|-|-|-|\n|Bo|Oslo|4|\n|Cy|Bern|5|\n",
    ],
)
def test_a_list_goes_on_after_blank_lines_and_short_records_and_in_a_wider_table(text):
    rows, result = read(text, PERSON)
    assert (rows, problems(result)) == (PEOPLE, [])


def test_a_long_table_goes_on_after_some_lines_that_do_not_fit():
    rows, result = read("name,town\n" + "Ann,Rome\n" * 9 + "a,b,c\n" * 4 + "Bo,Oslo\n", PERSON)
    assert (rows[-1], problems(result)) == (("Bo", "Oslo"), [("skipped_lines", "/lines")])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name,amount,note\nRent,900,May\nTax,120,\nCash,20,\n", "Rent Tax Cash"),
        ("name,amount\nShell,900\nTotal,120\nBP,30\n", "Shell Total BP"),
        ("name,amount\nTea,2\nBun,3\nSubtotal,5\nJam,4\nTotal,9\n", "Tea Bun Jam"),
        ("|Name|Qty|Amount|\n|Tea|2|6.00|\n|Bun|1|2.00|\n|**Total**|3|**8.00**|\n", "Tea Bun"),
        ("|Name|Qty|Amount|\n|Tea|2|6.00|\n||VAT 20%|1.20|\n||Total to pay by Friday|7.20|\n", "Tea"),
        ("Name      Amount\nRent      900.00\nTax       120.00\nCash       20.00\n", "Rent Tax Cash"),
        ("Name     Amount\nMap        5.00\nTransport  1.00\nReport     3.00\nTotal      9.00", "Map Transport Report"),
        ("품명     금액\n사과  7,000원\n배    5,000원\n귤    1,000원\n", "사과 배 귤"),
    ],
)  # fmt: skip
def test_a_word_of_bills_alone_does_not_make_a_total(text, names):
    rows, result = read(text)
    assert ([name for name, _ in rows], problems(result)) == (names.split(), [])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Name    Amount\nTea      10.00\nBun      10.00\nCake     20.00\n", "Cake"),
        ("Name        Amount\nSales         9.00\nGross profit  9.00\nWages        -2.00\nNet profit    7.00", "Gross"),
        ("name,amount\nTea,2\nBun,3\n\nThen:\n\nAmount;Name\n4;Jam\n", "Jam"),
    ],
)  # fmt: skip
def test_what_looks_like_an_item_and_is_left_out_without_proof_is_named(text, line):
    [problem] = read(text)[1].verification.problems
    assert problem.code == "skipped_lines"
    assert line in problem.message


def test_a_first_line_that_may_be_an_item_is_named():
    judge = Judge({}, verdict=lambda question: "Rome" if question.endswith("town") else "Ann")
    [problem] = read("Ann,Rome\nBo,Oslo\nCy,Bern\n", PERSON, judge=judge)[1].verification.problems
    assert "Ann,Rome" in problem.message


def test_addresses_outside_the_table_are_named():
    text = "Write to help@example.org.\n\nname,email\nAnn,ann@example.org\n"
    result = Judge({}).extract(text, record(emails=array({"type": "string", "format": "email"})))
    assert problems(result) == [("skipped_lines", "/emails")]


def test_a_list_of_taxes_is_not_the_items_of_the_bill():
    judge = Judge({"taxes": on_lines({"VAT": [{"description": "VAT 10%", "amount": 11}]})})
    assert read("Item   Amount\nTea    110.00\nVAT 10%  11.00\nTotal  121.00", name="taxes", judge=judge)[0] == [
        ("VAT 10%", 11)
    ]


def test_the_first_heading_chooses_between_tables():
    text = "Earnings     Amount\nSalary      3000.00\nTotal       3000.00\n\nDeductions   Amount\nPension      150.00\nUnion         10.00\nTotal        160.00\n"  # noqa: E501
    assert read(text, name="deductions")[0] == [("Pension", 150), ("Union", 10)]


def test_an_item_without_a_price_is_not_joined_to_the_one_above():
    text = "Description   Qty   Price   Amount\nLamp            2   40.00    80.00\nBulb            1\n"
    rows, _ = read(text, record(description="string", quantity="number", amount=NUMBER))
    assert rows == [("Lamp", 2, 80), ("Bulb", 1, None)]


def test_groups_of_digits_are_one_cell():
    text = "Name    Phone           Town\nAnn     020 7946 0958   Rome\nBo      555 0101        Oslo\n"
    assert read(text, record(name="string", phone="string"))[0] == [("Ann", "020 7946 0958"), ("Bo", "555 0101")]


@pytest.mark.parametrize(("cell", "is_sure"), [("3/4", False), ("10-20", False), ("<0.5", False), ("5 m2", True)])
def test_a_number_is_doubtful_if_its_cell_says_more(cell, is_sure):
    _, result = read(f"id,size\nA,1\nB,{cell}\n", record(id="string", size=NUMBER))
    assert problems(result) == ([] if is_sure else [("low_confidence", "/lines/1/size")])


def test_a_column_is_not_taken_unasked_for_its_sibling():
    text, item = "Task,Start date\nPlan,2024-01-02\n", record(task="string", end_date=TEXT)
    _, result = read(text, item, judge=Judge({}, is_credible=False))
    assert problems(result) == [("low_confidence", "/lines/0/end_date")]


def test_instructions_on_how_to_answer_select_no_rows():
    judge, instructions = Judge({}), "Use only values from the document. Do not guess."
    result = judge.extract("name,town\nAnn,Rome\n", record(rows=array(PERSON)), instructions=instructions)
    assert (len(result.data["rows"]), judge.calls) == (1, [])


def test_a_constant_needs_no_question_and_a_judgement_may_be_absent():
    judge = Judge({}, verdict=lambda question: "fruit" if "Fig" in question else "none")
    item = record(type={"const": "item"}, name="string", size="number", kind={"enum": ["fruit", "nut", None]})
    rows, _ = read("name,size\nFig,1\nSaw,2\n", item, judge=judge)
    assert (rows, len(judge.calls)) == ([("item", "Fig", 1, "fruit"), ("item", "Saw", 2, None)], 4)


@pytest.mark.parametrize(
    "text",
    [
        "Name   Age\nAnn    30\nBo     41\n\nGuests\nCyd    50\n",
        "Name   Age      Name   Age\nAnn    30       Bo     41\nCyd    50\n",
        "Name   Age\nAnn    30\nBo     41\n\nPage 1 of 2\n\fStaff\n\nCyd    50\n\nRoom   Seats\nHall   90\n",
    ],
)
def test_a_table_goes_on_beside_itself_and_on_a_page_without_headings(text):
    assert read(text, record(name="string", age="integer"))[0] == [("Ann", 30), ("Bo", 41), ("Cyd", 50)]


def test_a_row_whose_first_cell_is_empty_is_not_joined_to_the_one_above():
    text = "Team   Name   Town\nRed    Ann    Rome\n       Bo     Oslo\nBlue   Cy     Bern\n"
    assert read(text, PERSON)[0] == PEOPLE


def test_a_last_line_of_one_cell_is_named():
    assert problems(read("name,town\nAnn,Rome\nBo\n", PERSON)[1]) == [("skipped_lines", "/lines")]


def test_goods_are_not_taken_for_another_list_in_silence():
    text = "Description   Qty   Amount\nTea             1     2.00\nTotal                 2.00\n"
    assert read(text, name="discounts")[0] == []
    _, result = read(text, record(name="string"), "people", Judge({}, is_credible=False))
    assert problems(result) == [("low_confidence", "/people/0/name")]


def test_lines_of_ragged_lists_are_not_each_searched_to_the_end():
    lines = "".join(f"w{n}" + ", fig" * (1 + n % 3) + "\n" for n in range(300))
    printout = print_out(read_text(lines.encode(), 1))
    with patch.object(delimited, "_record", wraps=delimited._record) as parse:
        assert not list(delimited.delimited_tables(printout))
    assert parse.call_count < 20 * len(printout.rows)


@pytest.mark.parametrize(("total", "row"), [("8.00", ("Tea", 2, None, 6)), ("14.00", ("Tea", 2, 6, None))])
def test_the_total_tells_whether_a_lone_price_is_for_one_or_for_the_line(total, row):
    text = f"Artikel   Menge   Preis\nTea           2    6.00\nBun           1    2.00\nSumme    {total:>14}\n"
    assert read(text, record(name="string", quantity="number", unit_price=NUMBER, amount=NUMBER))[0][0] == row
