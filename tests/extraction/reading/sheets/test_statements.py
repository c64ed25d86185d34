import csv
import datetime
import io
import json
import zipfile
from dataclasses import replace

import pytest
import xlsxwriter
from reportlab.lib.pagesizes import A4
from reportlab.platypus import SimpleDocTemplate, Table

from bench.sheets.forms import FORMS, fill, rows_of
from bench.sheets.saving import PLAIN, WAYS, Locale, as_csv, as_html, as_xls, as_xlsx
from extraction.corrections.verdict import verify
from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.pipeline import extract
from extraction.reading.files import read_document
from extraction.reading.sheets import grid, workbook
from extraction.result import CellSource, CsvSource, Extraction, TextSource
from extraction.schemas.text.printout import print_out

EXPORT = fill("two_columns", count=10)
AMOUNT = "/accounts/0/transactions/0/amount"


@pytest.fixture
def statement(tmp_path):
    def read(content, **options):
        (path := tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return extract(path, Options(strategy="layout", **options), max_pages=3, context=4096)

    return read


def problems(result):
    return {problem.code: problem.message for problem in result.verification.problems}


def book(*rows, place=None):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yyyy"}) as written:
        sheet = written.add_worksheet("Rows")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        if place:
            sheet.write(place, "stray")
    return file.getvalue()


@pytest.mark.parametrize("way", WAYS)
def test_a_statement_reads_as_its_pdf_does_however_it_was_saved(statement, way):
    pdf = io.BytesIO()
    SimpleDocTemplate(pdf, pagesize=A4[::-1]).build([Table([list(map(PLAIN.text, row)) for row in EXPORT.rows])])
    printed, saved = statement(pdf.getvalue()), statement(WAYS[way](EXPORT))
    assert rows_of(saved) == rows_of(printed) == EXPORT.truth
    assert saved.verification.status == printed.verification.status == "verified"
    assert saved.verification.checks == printed.verification.checks


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_after_excel_has_dropped_its_zeros(statement, form):
    export = fill(form, count=12)
    result = statement(WAYS["csv, Excel German"](export))
    assert export.figures_are_in(result)
    assert export.words_are_in(result)
    assert (result.verification.status == "verified") == export.proven


@pytest.mark.parametrize("separator", ";\t|^~:#")
def test_any_separator_is_found(statement, separator):
    assert rows_of(statement(as_csv(EXPORT, delimiter=separator))) == EXPORT.truth


def test_the_order_of_the_columns_does_not_matter(statement):
    result = statement(as_csv(replace(EXPORT, rows=[row[::-1] for row in EXPORT.rows[4:]])))
    assert (rows_of(result), result.verification.status) == (EXPORT.truth, "verified")


def test_without_headings_an_amount_that_ends_a_description_is_part_of_it(statement):
    rows = rows_of(statement("".join(f"1{day}/03/2025,-{day}.25,HOTEL 12.50 USD\n" for day in (3, 4, 5))))
    assert [row[1::2] for row in rows] == [(f"-{day}.25", "HOTEL 12.50 USD") for day in (3, 4, 5)]


def test_a_source_names_its_sheet_row_and_column(statement):
    amount = EXPORT.truth[0][1].lstrip("-")
    for save, name in ((as_xlsx, "two_columns"), (as_xls, "two_columns"), (as_html, None)):
        source = statement(save(EXPORT)).sources[AMOUNT]
        assert (type(source), source.sheet, source.row, source.column) == (CellSource, name, 7, 3)
        assert float(source.text) == float(amount)


def test_a_source_in_csv_has_its_offsets_too(statement):
    text = 'sep=;\r\nDate;Details;Amount\r\n\r\n\r\n13.03.2025;"The ""Mill""\r\n5,5 kg";-5,5\r\n14.03.2025;="007";7\r\n'
    result = statement(text)
    start = text.index("-5,5")
    assert result.sources[AMOUNT] == CsvSource(sheet=None, row=4, column=3, start=start, end=start + 4, text="-5,5")
    assert [row[1::2] for row in rows_of(result)] == [("-5.50", 'The "Mill" 5,5 kg'), ("7.00", "007")]


@pytest.mark.parametrize("way", ["csv, Excel German", "xlsx"])
def test_a_result_can_be_sent_back(statement, way):
    result = statement(WAYS[way](EXPORT))
    body = result.model_dump(mode="json")
    assert Extraction.model_validate(body).sources == result.sources
    answer, status = verify(json.dumps(body).encode())
    assert status == "reconciled"
    assert json.loads(answer)["verification"]["figures"] == body["verification"]["figures"]
    body["data"]["accounts"][0]["transactions"][1]["amount"] = "1.01"
    assert verify(json.dumps(body).encode())[1] == "mismatch"


def test_a_table_goes_on_in_the_next_sheet(statement):
    first, second = EXPORT.rows[:10], [EXPORT.rows[4], *EXPORT.rows[10:]]
    sheets = {"One": first, "Blank": [], "Two": second}
    result = statement(as_xlsx(*(replace(EXPORT, name=name, rows=rows) for name, rows in sheets.items())))
    assert (rows_of(result), result.verification.status, result.pages) == (EXPORT.truth, "verified", 2)
    source = result.sources["/accounts/0/transactions/4/date"]
    assert (source.sheet, source.row, source.column) == ("Two", 2, 1)


def test_a_schema_gets_cells_from_a_workbook_and_offsets_from_csv(tmp_path):
    sources = []
    for save in (as_xlsx, as_csv):
        (path := tmp_path / "file").write_bytes(save(EXPORT))
        printout = print_out(read_document(path, thorough=False))
        start = printout.text.index("40118822")
        sources.append(printout.source(((start, start + 8),)))
    assert sources[0] == CellSource(sheet="two_columns", row=2, column=2, text="40118822")
    assert type(sources[1]) is TextSource


def test_cells_that_span_keep_the_others_in_their_columns(statement):
    result = statement(
        "<table><tr><th>Date<th colspan=2>Details<th>Paid out<th>Paid in"
        "<tr><td rowspan=2>13 Mar 2025<td colspan=2>M&uuml;ller<td>5.00<td><tr><td>Wages<td><td><td>7.00</table>"
    )
    assert [row[1::2] for row in rows_of(result)] == [("-5.00", "Müller"), ("7.00", "Wages")]


def test_what_html_hides_in_a_cell_or_a_column_is_no_part_of_a_row(statement):
    content = as_html(EXPORT).replace(b"<td>", b"<td><span hidden>20250313</span>")
    content = content.replace(b"<tr>", b"<tr><td class=key>9.99</td>").replace(b"td {", b".key {display: none} td {")
    result = statement(content)
    assert (rows_of(result), result.verification.status) == (EXPORT.truth, "verified")


@pytest.mark.parametrize(
    "hiding", ["<tr hidden>", "<tbody style='display: none'><tr>", "<tr style=visibility:collapse>"]
)
def test_a_row_that_html_hides_is_not_left_out_in_silence(statement, hiding):
    row = f"{hiding}<td>14 Mar 2025<td>Tea<td>4.00</table>"
    result = statement(as_html(EXPORT).replace(b"</table>", row.encode()))
    assert (rows_of(result), result.verification.status) == (EXPORT.truth, "unverified")
    assert "hides rows" in problems(result)["page_unread"]


@pytest.mark.parametrize(
    ("before", "after"),
    [("<table><tr><td>Menu<td>", "</table>"), ("<div style=display:flex><nav>Menu</nav>", "</div>")],
)
def test_a_table_is_read_within_the_frame_of_a_web_page(statement, before, after):
    content = as_html(EXPORT).decode().replace("<body>", f"<body>{before}").replace("</body>", f"{after}</body>")
    result = statement(content)
    assert (rows_of(result), result.verification.status) == (EXPORT.truth, "verified")


def test_a_table_that_lays_out_one_description_stays_in_its_cell(statement):
    head = "<table><tr><th>Date<th>Details<th>Paid out<th>Paid in"
    result = statement(f"{head}<tr><td>13 Mar 2025<td><table><tr><td>Rent<td>flat B</table><td>5.00</table>")
    assert [row[1::2] for row in rows_of(result)] == [("-5.00", "Rent flat B")]


def test_a_page_that_hides_until_its_script_runs_is_read(statement):
    result = statement(as_html(EXPORT).replace(b"td {", b"body {display: none !important} td {"))
    assert (rows_of(result), result.verification.status) == (EXPORT.truth, "verified")


def test_a_printout_in_the_only_cell_of_a_table_keeps_its_columns(statement):
    lines = f"Date        Details   Paid out   Paid in\n13/03/2025  Rent{5:14.2f}\n14/03/2025  Pay{7:25.2f}"
    result = statement(f"<table><tr><td><pre>{lines}</pre></table>")
    assert [row[1::2] for row in rows_of(result)] == [("-5.00", "Rent"), ("7.00", "Pay")]


def test_excels_xml_of_2003_is_read(statement):
    def cell(kind, value, index=""):
        return f'<Cell{index}><Data ss:Type="{kind}">{value}</Data></Cell>'

    head = "".join(cell("String", name) for name in ("Date", "Details", "Paid out", "Paid in"))
    row = cell("DateTime", "2025-03-04T00:00:00.000") + cell("String", "Pay") + cell("Number", 7.5, ' ss:Index="4"')
    table = f"<Table><Row>{head}</Row><Row>{row}</Row></Table>"
    space = '"urn:schemas-microsoft-com:office:spreadsheet"'
    head = f'\n<?xml version="1.0" encoding="windows-1252"?><Workbook xmlns={space} xmlns:ss={space}>'
    content = f'{head}<Worksheet ss:Name="May">{table}</Worksheet></Workbook>'
    with pytest.raises(ExtractionError, match="cut short"):
        statement(content[:-30])
    result = statement(content)
    assert rows_of(result) == [(datetime.date(2025, 3, 4), "7.50", "", "Pay")]
    assert result.sources[AMOUNT] == CellSource(sheet="May", row=2, column=4, text="7.5")


@pytest.mark.parametrize(
    "content",
    [
        "Date,Details,Amount\n45729,Rent,-5.5\n45730,Pay,7\n",
        "Date,Details,Amount\n13032025,Rent,-5.5\n14032025,Pay,7\n",
        "Date,Details,Amount\n2025-03-13T10:00:00+01:00,Rent,-5.5\n2025-03-14T09:00:00.12Z,Pay,7\n",
        "Date,D/C,Details,Amount\n13/03/2025,D,Rent,5.5\n14/03/2025,C,Pay,7\n",
        '"Date,Details,Amount"\n"13/03/2025,""Rent"",-5.5"\n"14/03/2025,Pay,7"\n',
        "Date\tDetails\tDebit\tCredit\n13/03/2025\tRent\t5.5\n14/03/2025\tPay\t\t7\n",
    ],
    ids=["serial dates", "bare dates", "time zones", "letters apart", "rows in quotes", "short rows"],
)
def test_odd_spellings_give_the_same_rows(statement, content):
    days = datetime.date(2025, 3, 13), datetime.date(2025, 3, 14)
    assert rows_of(statement(content)) == [(days[0], "-5.50", "", "Rent"), (days[1], "7.00", "", "Pay")]


def test_a_long_whole_amount_is_no_date_and_no_identifier(statement):
    result = statement(
        "Date,Details,Debit,Balance\n13/03/2025,A,20250304,12000000000\n14/03/2025,B,1000000000,11000000000"
    )
    assert [row[1:3] for row in rows_of(result)] == [("-20250304", "12000000000"), ("-1000000000", "11000000000")]


def test_errors_of_binary_fractions_are_no_decimals(statement):
    rows = [("Date", "Details", "Credit", "Balance"), ("2025-03-04", "Pay", 0.1 + 0.2, 1000.1 + 0.2 + 1e-11)]
    for content in (book(*rows), "\n".join(",".join(map(str, row)) for row in rows)):
        assert rows_of(statement(content))[0][1:3] == ("0.30", "1000.30")


@pytest.mark.parametrize("form", [name for name, form in FORMS.items() if form.get("proven")])
def test_no_export_is_verified_with_a_row_lost_or_doubled_or_its_end_cut_off(statement, form):
    export = fill(form, count=6)
    rows, at = export.rows, len(FORMS[form]["head"].splitlines()) + 2
    for spoilt in (rows[:at] + rows[at + 1 :], rows[: at + 1] + rows[at:], rows[:at]):
        assert statement(as_csv(replace(export, rows=spoilt))).verification.status != "verified"


HEAD = "Opening balance,100.00\nClosing balance,100.00\nDate,Details,Amount\n"
ROWS = "13/03/2025,Grocer,-5.00\n14/03/2025,Salary,5.00\n"


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (HEAD + ROWS + "15/03/2025,Rent, flat,0.00\n" + ROWS, "page_unread", "Row 6 has more cells"),
        (HEAD + '12/03/2025,"Rent,-5.00\n' + ROWS + '15/03/2025,Refund",0.00\n' + ROWS, "page_unread", "quote"),
        ("Date;Details;Amount\n13.03.2025;Rent;-1.250\n14.03.2025;Pay;2.500\n", "page_unread", "thousands or decimals"),
        (HEAD + "01/03/2025,Grocer,-5.00\n02/04/2025,Salary,5.00\n", "date_order_ambiguous", "date_order"),
        (
            book(("Date", "Details", "Amount"), (datetime.date(2025, 4, 3), "Rent", -5.5), ("03/25/2025", "Pay", 7)),
            "page_unread",
            "swapped day and month",
        ),
        ("Date,Details,Amount\n13/03/2025,Rent,-5,50\n14/03/2025,Pay,7,25\n", "page_unread", "Row 2 has more cells"),
        (HEAD + ROWS.replace("14/03/2025", "########"), "date_missing", "could not be read"),
        (HEAD + ROWS + "15/03/2025,Rent,#REF!\n", "page_unread", "Row 6, column 3 has the error #REF!"),
        (HEAD + ROWS + "15/03/2025,7,\n15/03/2025,-7,\n", "line_unread", "Row 7 of sheet 1"),
    ],
    ids=[
        "bare separator",
        "open quote",
        "three decimals",
        "day and month",
        "half converted",
        "cut",
        "hashes",
        "error",
        "slip",
    ],
)
def test_an_ambiguous_file_is_not_verified_and_the_cause_is_named(statement, content, code, cause):
    result = statement(content)
    assert result.verification.status == "unverified"
    assert cause in problems(result)[code]


def test_a_description_of_one_letter_does_not_turn_the_account_beside_another(statement):
    def account(opening, *moves):
        rows, balance = [("Date", "Description", "Amount", "Balance")], opening
        rows.append((datetime.date(2025, 3, 1), "Opening balance", None, balance))
        for day, (text, amount) in enumerate(moves, 13):
            rows.append((datetime.date(2025, 3, day), text, amount, balance := balance + amount))
        return [*rows, (datetime.date(2025, 3, 31), "Closing balance", None, balance)]

    left, right = (
        account(1000, ("Rent", -500.5), ("Pay", 900), ("Tea", -4)),
        account(50, ("A", -5), ("B", 9), ("C", -4)),
    )
    result = statement(book(*((*first, None, *second) for first, second in zip(left, right, strict=True))))
    rows = [(row.description, row.direction) for row in result.data.accounts[1].transactions]
    assert rows == [("A", "debit"), ("B", "credit"), ("C", "debit")]


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize("count", [1, 2])
def test_a_dated_row_with_no_amount_is_in_no_description_and_may_have_lost_one(statement, at, count):
    rows = ROWS.splitlines(keepends=True)
    rows[at:at] = ["13/03/2025,Chemist,\n"] * count
    result = statement(HEAD + "".join(rows))
    assert ([row[3] for row in rows_of(result)], result.verification.status) == (["Grocer", "Salary"], "unverified")
    assert f"Row {3 + at + count} of sheet 1 has a date, but no amount" in problems(result)["line_unread"]


def test_running_balances_show_that_a_dated_row_with_no_amount_moved_nothing(statement):
    rows = "13/03/2025,Grocer,-5.00,95.00\n13/03/2025,Rate changed,,\n14/03/2025,Salary,5.00,100.00\n"
    result = statement(HEAD.replace("Amount", "Amount,Balance") + rows)
    assert ([row[3] for row in rows_of(result)], result.verification.status) == (["Grocer", "Salary"], "verified")


@pytest.mark.parametrize(
    "rows",
    [
        "13/03/2025,Grocer,-5.00\n,Leeds,\n14/03/2025,Salary,5.00\n,March,\n",
        "13/03/2025,Grocer,\n,Leeds,-5.00\n14/03/2025,Salary,\n,March,5.00\n",
        "13/03/2025,Grocer,-5.00\n14/03/2025,Leeds,\n15/03/2025,Salary,5.00\n16/03/2025,March,\n",
    ],
    ids=["undated", "amount last", "value date under each"],
)
def test_a_transaction_may_take_two_rows(statement, rows):
    result = statement(book(*csv.reader((HEAD + rows).splitlines())))
    assert ([row[3] for row in rows_of(result)], problems(result)) == (["Grocer Leeds", "Salary March"], {})


def with_part(content, name, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return file.getvalue()


def locked_xls():
    """With the record that announces a password in place of the one after the first."""
    content = as_xls(EXPORT)
    return content.replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00", 1)


SHEET = "xl/worksheets/sheet1.xml"
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
REFUSALS = {
    "xlsx cut short": (lambda: as_xlsx(EXPORT)[:3000], "unreadable_document", "damaged"),
    "xlsx cut before its sheets": (lambda: as_xlsx(EXPORT)[:60], "unreadable_document", "cut short"),
    "sheet cut short": (
        lambda: with_part(as_xlsx(EXPORT), SHEET, lambda x: x[:2000]),
        "unreadable_document",
        "damaged",
    ),
    "xls cut short": (lambda: as_xls(EXPORT)[:2000], "unreadable_document", "damaged"),
    "html cut short": (lambda: as_html(EXPORT)[:900], "unreadable_document", "cut short"),
    "locked xlsx": (lambda: OFFICE + "EncryptedPackage".encode("utf-16-le"), "unreadable_document", "encrypted"),
    "locked xls": (locked_xls, "unreadable_document", "encrypted"),
    "empty xlsx": (book, "empty_document", "empty"),
    "empty xls": (lambda: as_xls(replace(EXPORT, rows=[])), "empty_document", "empty"),
    "empty html": (lambda: "<table><tr><td>&nbsp;</td></tr></table>", "empty_document", "empty"),
    "one column": (lambda: book(*[[line] for line in (HEAD + ROWS).split()[4:]]), "not_a_statement", "in one cell"),
    "far corner": (lambda: book(["a"], place="XFD1048576"), "document_too_large", "row 1,048,576"),
    "unpacks far": (lambda: with_part(book(), SHEET, lambda x: x + b" " * 2**21), "document_too_large", "unpacked"),
    "many sheets": (lambda: as_xlsx(*(replace(EXPORT, name=name) for name in "abcd")), "too_many_pages", "4 sheets"),
    "many cells": (lambda: HEAD + ROWS * 200, "document_too_large", "1,000 cells"),
    "many in html": (lambda: as_html(fill("signed", count=300)), "document_too_large", "1,000 cells"),
    "open quote": (lambda: HEAD + ROWS + '"' + "x" * csv.field_size_limit() * 2, "unreadable_document", "line 6"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_file_that_cannot_be_read_says_why(statement, monkeypatch, case):
    monkeypatch.setattr(grid, "MAX_CELLS", 1000)
    monkeypatch.setattr(workbook, "MAX_UNPACKED_MB", 1)
    make, code, cause = REFUSALS[case]
    with pytest.raises(ExtractionError, match=cause) as raised:
        statement(make())
    assert raised.value.code == code


def test_a_printout_with_commas_in_its_dates_and_amounts_is_no_csv(statement):
    lines = ["Date          Details    Amount    Balance", *["Mar 13, 2025  Grocer     -20.00   1,234.56"] * 3]
    assert type(statement("\n".join(lines)).sources[AMOUNT]) is TextSource


def test_accents_survive_in_windows_1252(statement):
    words = ["Transferência São João", "Señor Muñoz", "Crédit prélèvement", "Gebühr für Überweisung"]
    for text in words:
        content = as_csv(EXPORT, Locale()).decode().replace(EXPORT.truth[3][3], text).encode("cp1252")
        assert rows_of(statement(content))[3][3] == text
