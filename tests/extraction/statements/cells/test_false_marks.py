"""Letters that look like a Dr or Cr mark, and are none."""

import pytest

from tests.extraction.statements.typed import MOVES, assert_proven, column, march, read, rows


def table(heading, texts, balances=True):
    cells = [("Date", heading, "Amount", "Balance")]
    cells += zip(
        ("2 Mar", "14 Mar", "20 Mar"), texts, ("-20.00", "80.00", "-30.00"), ("80.00", "160.00", "130.00"), strict=True
    )
    return "\n".join(
        f"{day:10}{text:20}{amount:>8}{balance if balances else '':>12}" for day, text, amount, balance in cells
    )


@pytest.mark.parametrize("balances", [True, False])
@pytest.mark.parametrize(
    "texts",
    [("A", "B", "C"), ("Grocer", "D", "Rent"), ("H", "S", "C"), ("Grocer", "DB", "Rent"), ("C", "Wages", "C")],
    ids=" ".join,
)
def test_a_description_that_is_spelt_like_a_mark_is_a_description(texts, balances):
    assert_proven(table("Details", texts, balances), list(texts))


@pytest.mark.parametrize("codes", ["ABC", "CCC", "CCR", "  C"])
def test_a_code_beside_signed_amounts_does_not_prove_them_the_other_way_round(codes):
    texts = [f"{text:14}{code}" for text, code in zip(("Grocer", "Wages", "Rent"), codes, strict=True)]
    result = read(march(table("Details       Code", texts)))
    assert rows(result) == MOVES or (codes == "  C" and result.verification.status != "verified")


def test_a_letter_that_ends_a_description_does_not_prove_the_rows_the_other_way_round():
    result = read(march(table("Details", ("Grocer", "Wages", "Vitamin C".rjust(20)))).replace("C  -30", " C -30"))
    assert rows(result) == MOVES or result.verification.status != "verified"


@pytest.mark.parametrize("credit", "CK")
def test_a_column_of_marks_directs_the_amounts_though_one_of_its_letters_is_unknown(credit):
    result = read(
        march(f"""
        Date      Details    Amount
        2 Mar     Grocer      20.00    D
        14 Mar    Wages       80.00    {credit}
        20 Mar    Rent        30.00    D
        """)
    )
    assert (rows(result), result.verification.status) == (MOVES, "verified")


def test_one_letter_after_every_balance_is_its_mark_though_the_amounts_have_both_signs():
    result = read("""
        Date          Details            Amount     Balance
        2024-03-01    Opening balance                100.00    D
        2024-03-02    Grocer             -20.00      120.00    D
        2024-03-14    Wages               80.00       40.00    D
    """)
    assert (rows(result), column(result, "balance")) == (MOVES[:2], ["-120.00", "-40.00"])


@pytest.mark.parametrize("texts", ["DDD", "CCC", "DDA"])
def test_a_description_between_the_amount_and_the_balance_is_not_the_balances_mark(texts):
    assert_proven(
        """
        Date        Amount    Details    Balance
        2 Mar       -20.00    {}            80.00
        14 Mar       80.00    {}           160.00
        20 Mar      -30.00    {}           130.00
        """.format(*texts),
        list(texts),
    )
