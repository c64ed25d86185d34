"""Several accounts in one table of a spreadsheet."""

import pytest

from extraction.exports.ledger import CheckedStatement
from extraction.ledger.pipeline import combine
from extraction.options import Options
from extraction.pipeline import extract

FIRST = [
    "01/03/2025,Opening balance,,1000.00",
    "13/03/2025,Rent,-500.00,500.00",
    "15/03/2025,Pay,900.00,1400.00",
    "18/03/2025,Tea,-4.00,1396.00",
    "31/03/2025,Closing balance,,1396.00",
]
SECOND = [
    "01/03/2025,Opening balance,,7000.00",
    "14/03/2025,Interest,2.00,7002.00",
    "16/03/2025,Transfer,100.00,7102.00",
    "19/03/2025,Fee,-1.00,7101.00",
    "31/03/2025,Closing balance,,7101.00",
]
ORDERS = {
    "in blocks": list,
    "by date": lambda rows: sorted(rows, key=lambda row: row.split(",")[-4]),
    "newest first": lambda rows: ORDERS["by date"](rows)[::-1],
}


@pytest.fixture
def read(tmp_path):
    def read(heading, rows):
        (path := tmp_path / "file").write_text("\n".join([f"{heading},Date,Description,Amount,Balance", *rows]))
        return extract(path, Options(strategy="layout"), max_pages=3, context=4096)

    return read


def named(first, second, part=slice(None)):
    return [f"{name},{row}" for name, rows in ((first, FIRST), (second, SECOND)) for row in rows[part]]


@pytest.mark.parametrize("order", ORDERS)
def test_each_account_is_proved_by_itself(read, order):
    result = read("Account", ORDERS[order](named("11112222", "33334444")))
    found = {(each.number, each.closing_balance, len(each.transactions)) for each in result.data.accounts}
    assert found == {("11112222", "1396.00", 3), ("33334444", "7101.00", 3)}
    assert result.verification.status == "verified"


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("heading", "names", "currencies"),
    [
        ("Account Name", ("Checking", "Savings"), {None}),
        ("Currency", ("EUR", "USD"), {"EUR", "USD"}),
        ("IBAN,Ccy", ("11112222,EUR", "11112222,USD"), {"EUR", "USD"}),
    ],
)
def test_names_and_currencies_tell_accounts_apart_in_a_ledger_too(read, order, heading, names, currencies):
    result = read(heading, ORDERS[order](named(*names, slice(1, -1))))
    assert {each.currency for each in result.data.accounts} == currencies
    assert {problem.code for problem in result.verification.problems} == {"not_anchored"}
    ledger = combine({"a.csv": CheckedStatement(data=result.data, verification=result.verification)}, {})
    assert [len(history.counted) for history in ledger.histories] == [1, 1]


def test_a_row_that_one_account_has_lost_is_a_mismatch(read):
    rows = [row for row in named("11112222", "33334444") if "Transfer" not in row]
    [problem] = (verification := read("Account", ORDERS["by date"](rows)).verification).problems
    assert (verification.status, problem.path.split("/")[2]) == ("mismatch", "1")


def test_the_accounts_of_the_other_parties_hide_no_lost_row(read):
    rows = [f"{at}0004444,{row}" for at, row in enumerate(FIRST, 1) if "Pay" not in row]
    result = read("Account", rows)
    assert (result.verification.status, len(result.data.accounts)) == ("mismatch", 1)
