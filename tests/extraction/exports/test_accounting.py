"""`bank-csv` against the import rules of Xero and QuickBooks, and `journal` in hledger and Ledger."""

import csv
import io
import json
import re
import shutil
import subprocess

import pytest

from extraction.errors import ExtractionError
from extraction.exports import formats
from extraction.exports.journal import journal
from extraction.exports.ledger import CheckedStatement
from extraction.exports.options import ExportOptions

needs_programs = pytest.mark.skipif(
    not all(map(shutil.which, ["hledger", "ledger"])), reason="needs hledger and ledger"
)

AWKWARD = [
    '=HYPERLINK("x")',
    "(42) in brackets",
    "(never closed",
    "* starred",
    "rent; date:2020-01-01, tag:x",
    "[2020-01-01] [=2020-13-45]",
    "two\n2024-01-01 lines\r\n    assets:x  5\u2028include other",
    "value:: 1/0",
    "tab\tand  spaces\u00a0\u00a0= 5 EUR",
    'a, "b" \x00',
    "::a:: :b:",
    "Café 東京 " * 900,
]


def row(day, amount, balance=None, **fields):
    direction = "debit" if amount.startswith("-") else "credit"
    date = day if day is None or isinstance(day, str) else f"2024-03-{day:02}"
    return {
        "date": date,
        "description": "Shop",
        "amount": amount.lstrip("-"),
        "direction": direction,
        "balance": balance,
    } | fields


def account(rows, opening=None, closing=None, **fields):
    return {
        "number": "12-34",
        "currency": "EUR",
        "opening_balance": opening,
        "closing_balance": closing,
        "transactions": rows,
    } | fields


def result(*accounts, status="verified", problems=(), **data):
    data = {"period_start": "2024-03-01", "period_end": "2024-03-31", "accounts": accounts} | data
    return json.dumps({"data": data, "verification": {"status": status, "problems": problems}}).encode()


def export(body, form, **options):
    return formats.export(body, ExportOptions(format=form, **options))


def table(body, **options):
    return list(csv.reader(io.StringIO(export(body, "bank-csv", **options).decode())))[1:]


def run(content, *command):
    done = subprocess.run(
        [command[0], "-f", "-", *command[1:]],
        input=content,
        capture_output=True,
        env={"LC_ALL": "C.UTF-8"},
        executable=shutil.which(command[0]),
    )
    assert (done.returncode, done.stderr) == (0, b""), done.stderr.decode()
    return done.stdout.decode()


def balances(content):
    """Each account's balance in hledger. Ledger has to accept the journal too."""
    run(content, "ledger", "--args-only", "balance")
    return dict(list(csv.reader(io.StringIO(run(content, "hledger", "balance", "-N", "-O", "csv"))))[1:])


MARCH = [row(2, "-3.50", "96.50"), row(2, "-1200.00", "-1103.50"), row(15, "2000.00", "896.50")]


def test_bank_csv_keeps_to_the_import_rules():
    texts = [*AWKWARD, None, "000123"]
    rows = [*MARCH, row(16, "0.00", direction=None), *(row(20, "-1", description=text) for text in texts)]
    heading, *lines, end = export(result(account(rows)), "bank-csv").decode().split("\r\n")
    assert (heading, len(lines), end) == ("Date,Description,Amount", 3 + len(texts), "")
    for date, description, amount in csv.reader(lines):
        assert re.fullmatch(r"\d\d/03/2024", date) and re.fullmatch(r"-?[1-9]\d*(\.\d+)?", amount)
        assert any(map(str.isalpha, description)) and description[0] not in "=+-@" and description.isprintable()
    assert lines[1] == "02/03/2024,Shop,-1200.00" and lines[-1] == "20/03/2024,Debit 000123,-1"


@pytest.mark.parametrize(
    ("form", "date"), [("MM/DD/YYYY", "03/02/2024"), ("yyyy/mm/dd", "2024/03/02"), ("yyyy-mm-dd", "2024-03-02")]
)
def test_bank_csv_has_dates_as_asked(form, date):
    assert table(result(account(MARCH)), date_format=form)[0][0] == date


@pytest.mark.parametrize("form", ["bank-csv", "journal"])
@pytest.mark.parametrize(("rows", "closing"), [(MARCH, "896.50"), (MARCH[:2], "-1103.50")], ids=["days", "one day"])
def test_rows_that_run_newest_first_give_the_same_file(form, rows, closing):
    assert export(result(account(rows[::-1], "100.00", closing)), form) == export(
        result(account(rows, "100.00", closing)), form
    )


def test_bank_csv_never_mixes_accounts_or_currencies():
    body = result(account(MARCH), account([row(1, "7")], currency="USD"), account([row(1, "8")], number="1234"))
    with pytest.raises(ExtractionError, match=r"several\. Set `account` to 1 for 12-34 EUR .*; 2 for 12-34 USD"):
        table(body)
    with pytest.raises(ExtractionError, match="no account 4"):
        table(body, account=4)
    assert [[line[2] for line in table(body, account=at)] for at in (1, 2)] == [
        ["8", "-3.50", "-1200.00", "2000.00"],
        ["7"],
    ]
    assert len(table(result(account([], number="9"), account(MARCH)))) == 3


@pytest.mark.parametrize("form", ["bank-csv", "journal"])
def test_nothing_is_booked_on_a_guess(form):
    with pytest.raises(ExtractionError, match="force"):
        export(result(account(MARCH), status="mismatch"), form)
    for missing in ("date", "direction"):
        with pytest.raises(ExtractionError, match=f"Row 2 of account 1 has no {missing}"):
            export(result(account([MARCH[0], MARCH[1] | {missing: None}])), form, force=True)


@needs_programs
def test_a_journal_has_categories_as_accounts_and_assertions_that_bite():
    rows = [each | {"category": name} for each, name in zip(MARCH, ["expenses:Food", "Home: Rent", None], strict=True)]
    content = export(result(account(rows, "100.00", "896.50")), "journal")
    assert balances(content) == {
        "assets:bank:1234": "896.50 EUR",
        "equity:opening balances": "-100.00 EUR",
        "expenses:Food": "3.50 EUR",
        "expenses:Home:Rent": "1200.00 EUR",
        "income:unknown": "-2000.00 EUR",
    }
    assert content.count(b" = ") == 5
    with pytest.raises(AssertionError, match="balance assertion"):
        run(content.replace(b"-3.50", b"-3.51"), "hledger", "check")


@needs_programs
def test_a_journal_keeps_cards_currencies_and_unnumbered_accounts_apart():
    card = account([row(3, "-30.00", "50.00"), row(4, "5.00", "45.00")], "20.00", "45.00", kind="card", number="** 77")
    dinars = account([row(3, "1.000")], None, "3.500", currency="KWD")
    bare = [account([], end, end, number=None, currency=None) for end in ("1", "2")]
    content = export(result(card, account(MARCH), dinars, *bare), "journal")
    assert {name: held for name, held in balances(content).items() if name.startswith(("assets", "liab"))} == {
        "liabilities:card:77": "-45.00 EUR",
        "assets:bank:1234:EUR": "896.50 EUR",
        "assets:bank:1234:KWD": "3.500 KWD",
        "assets:bank:unnumbered": "1",
        "assets:bank:unnumbered 2": "2",
    }
    assert b"printed-balance" not in content and content.count(b"worked back") == 2
    assert [line[2] for line in table(result(card))] == ["-30.00", "5.00"]


@needs_programs
def test_an_unproved_journal_is_pending_and_asserts_only_what_holds():
    problem = {"code": "balance_mismatch", "message": "Off by 1.", "path": "/accounts/0/transactions/2/balance"}
    rows = [*MARCH[:2], row(15, "2001.00", "896.50")]
    content = export(
        result(account(rows, "100.00", "896.50"), status="mismatch", problems=[problem]), "journal", force=True
    )
    assert balances(content)["assets:bank:1234"] == "897.50 EUR"
    assert content.startswith(b"; Statement, 2024-03-01 to 2024-03-31: mismatch\n; Off by 1.\n")
    assert content.count(b"printed-balance: 896.50 EUR") == 2 and run(content, "hledger", "print", "--cleared") == ""
    assert "2001.00" in run(content, "hledger", "register", "tag:problem")


@needs_programs
def test_months_join_though_a_row_is_posted_late_and_a_gap_shows():
    def month(number, rows, opening, closing):
        return result(
            account(rows, opening, closing), period_start=f"2024-0{number}-01", period_end=f"2024-0{number}-30"
        )

    march = month(3, MARCH, "100.00", "896.50")
    april = month(4, [row("2024-04-02", "-6.00", "890.50"), row(10, "-0.50", "890.00")], "896.50", "890.00")
    joined = balances(export(march, "journal") + export(april, "journal"))
    assert (joined["assets:bank:1234"], joined["equity:opening balances"]) == ("890.00 EUR", "-100.00 EUR")
    months = [month(6, [], "900.00", "900.00"), april, march]
    content = journal([CheckedStatement.model_validate_json(each) for each in months])
    assert balances(content) == joined | {"assets:bank:1234": "900.00 EUR", "equity:unexplained": "-10.00 EUR"}


@needs_programs
def test_text_stays_text_in_a_journal():
    fields = ("description", "reference", "counterparty", "category")
    rows = [row(9, "-1", **dict.fromkeys(fields, text)) for text in [*AWKWARD, "assets:bank:1234"]]
    problems = [{"code": "c", "message": text, "path": "/accounts/0/transactions/0"} for text in AWKWARD]
    others = [account([], "0", "0", number=text, currency=text) for text in AWKWARD]
    body = result(
        account(rows, "20", str(20 - len(rows))), *others, status="unverified", problems=problems, bank=AWKWARD[6]
    )
    content = export(body, "journal")
    assert balances(content)["assets:bank:1234"] == f"{20 - len(rows)} EUR"
    spent = list(csv.DictReader(io.StringIO(run(content, "hledger", "register", "^expenses:", "-O", "csv"))))
    assert [(each["date"], each["code"], each["amount"]) for each in spent] == [("2024-03-09", "", "1 EUR")] * len(rows)
    assert [each["description"] for each in spent[:5]] == [text.replace(";", ",") for text in AWKWARD[:5]]
    assert run(content, "hledger", "tags").split() == ["counterparty", "problem", "reference"]
    dates = run(content, "ledger", "--args-only", "register", "^expenses:", "--format", "%(date) %(payee)\n")
    assert dates.count("2024/03/09") == len(rows) and all(text in dates for text in AWKWARD[:4])
