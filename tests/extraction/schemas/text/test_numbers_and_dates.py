import pytest

from tests.extraction.schemas.reader import Reader, problems, record


def read(text, kind, printed, **options):
    result = Reader({"x": printed}).extract(text, record(x=kind), **options)
    if source := result.sources.get("/x"):
        assert printed in source.text == text[source.start : source.end]
    return result.data["x"], [code for code, _ in problems(result)]


@pytest.mark.parametrize(
    ("text", "printed", "value"),
    [
        ("Total: $1,234.50.", "1,234.50", 1234.5),
        ("Summe 1.234,50 €", "1.234,50 €", 1234.5),
        ("Solde 1 234,50", "1 234,50", 1234.5),
        ("CHF 1'234.50", "1'234.50", 1234.5),
        ("Rs. 1,23,456.00", "1,23,456.00", 123456),
        ("Loss (1,234.50)", "(1,234.50)", -1234.5),
        ("Saldo 12,50-", "12,50-", -12.5),
        ("It was −3.5°C", "−3.5", -3.5),
        ("took=250ms, ok", "250", 250),
        ("VAT (19%)", "19", 19),
        ("Ann (34) left", "34", 34),
        ("GET / 200 512", "512", 512),
        ('{"n":7,"m":8}', "7", 7),
        ("p = 1.5e-3", "1.5e-3", 0.0015),
        ("name,age,score\nAnn,30,120\nBo,41,7", "120", 120),
        ('name,sum\nAnn,"1,200.50"\nBo,7', "1,200.50", 1200.5),
        ('name,n,sum\nBo,1,2\nCy,3,4\n"Ann\nLee",30,120', "120", 120),
        ("合計 １２３４．５０", "１２３４．５０", 1234.5),
        ("took \x1b[1;32m250\x1b[0m ms", "250", 250),
        ("name;sum\nAnn;1200,50", "1200,50", 1200.5),
        ("合计金额1,234.50，请付款", "1,234.50", 1234.5),
        ("余额-1,234.56元", "-1,234.56", -1234.56),
        ("数量は3個です", "3", 3),
        ("ราคา250บาท", "250", 250),
        ("on 30-day notice", "30", 30),
        ("ten dollars ($10.00), payable", "$10.00", 10),
        ("Loss ($10.00)", "($10.00)", -10),
        ("the fee—$40—is due", "$40", 40),
        ("TEA 2x3.50", "3.50", 3.5),
        ("**12.50**", "12.50", 12.5),
        ("Rs 500/-", "500", 500),
        ("take .5 mg", ".5", 0.5),
        ("worker-3 died", "3", 3),
        ("from 10.0.0.1:8080", "8080", 8080),
        ("GET /a?n=5&m=6", "5", 5),
        ('{"ids":[17,2]}', "17", 17),
        ("rooms 1,2,3", "2", 2),
        ("1.250 kg at 0,5", "1.250", 1250),
        ("from 192.168.100.200 in 1.250 or 0.5", "1.250", 1.25),
    ],
)
def test_numbers_are_normalised(text, printed, value):
    assert read(text, "number", printed) == (value, [])


@pytest.mark.parametrize(
    ("text", "kind", "printed", "value"),
    [
        ("Signed on May 3, 2024.", "date", "May 3, 2024", "2024-05-03"),
        ("Berlin, 3. März 2024", "date", "3. März 2024", "2024-03-03"),
        ("Shipped (2024-03-01), late", "date", "2024-03-01", "2024-03-01"),
        ("at=2024-03-01T10:00:00+02:00", "date", "2024-03-01", "2024-03-01"),
        ("01/02/2024 to 13/02/2024", "date", "01/02/2024", "2024-02-01"),
        ("01/02/2024 to 02/13/2024", "date", "01/02/2024", "2024-01-02"),
        ("2024-03-01T10:00:05Z up", "date-time", "2024-03-01T10:00:05Z", "2024-03-01T10:00:05Z"),
        ("2024-03-01 10:00:05,123 up", "date-time", "2024-03-01 10:00:05,123", "2024-03-01T10:00:05.123"),
        ("[10/Oct/2000:13:55:36 -0700]", "date-time", "10/Oct/2000:13:55:36 -0700", "2000-10-10T13:55:36-07:00"),
        ("Doors open at 7:30 pm.", "time", "7:30 pm", "19:30:00"),
        ("Come at 3 pm", "time", "3 pm", "15:00:00"),
        ("本合同于2024年3月1日签订", "date", "2024年3月1日", "2024-03-01"),
        ("日期2024-03-01到期", "date", "2024-03-01", "2024-03-01"),
        ("this 1st day of March, 2024, by", "date", "1st day of March, 2024", "2024-03-01"),
        ("(dated March 1, 2024)", "date", "March 1, 2024", "2024-03-01"),
        ("Fri Mar 15 10:00:00 2024 up", "date-time", "Mar 15 10:00:00 2024", "2024-03-15T10:00:00"),
        ("Open 09:00-17:30", "time", "17:30", "17:30:00"),
    ],
)
def test_dates_and_times_are_normalised(text, kind, printed, value):
    assert read(text, kind, printed) == (value, [])


def test_an_order_that_the_document_leaves_open_is_reported_until_the_user_settles_it():
    assert read("On 01/02/2024", "date", "01/02/2024") == ("2024-02-01", ["ambiguous_date"])
    assert read("On 01/02/2024", "date", "01/02/2024", date_order="mdy") == ("2024-01-02", [])
    assert read("On 02/02/2024", "date", "02/02/2024") == ("2024-02-02", [])


def test_a_mark_that_the_document_leaves_open_is_reported():
    assert read("Weight 1.250", "number", "1.250") == (1.25, ["ambiguous_number"])


def test_a_year_is_borrowed_openly_and_never_invented():
    assert read("Sent 2 Jan 2024, ordered 28 Dec", "date", "28 Dec") == ("2023-12-28", ["assumed_year"])
    assert read("Ordered 28 Dec", "date", "28 Dec") == (None, ["missing_year", "missing_value"])


@pytest.mark.parametrize("printed", ["35,000원", "¥35,000", "£35,000"])
def test_a_sign_of_money_shows_that_a_comma_groups(printed):
    assert read(f"Total {printed}", "number", "35,000") == (35000, [])


@pytest.mark.parametrize(
    "text",
    [
        "5 March 2024 from 14:30",
        "5 March 2024 - 14:30",
        "14:30 on 5 March 2024",
        "5 March 2024\nTime: 14:30",
        "5. März 2024, 14.30 Uhr",
        "5 mars 2024 à 14h30",
    ],
)
def test_a_date_takes_the_time_that_is_printed_with_it(text):
    result = Reader({"x": "2024-03-05T14:30:00"}).extract(text, record(x="date-time"))
    assert (result.data["x"], result.sources["/x"].text.split()) == ("2024-03-05T14:30:00", text.split())


def test_a_range_of_days_gives_both_dates():
    assert read("Open 3-5 March 2024", "date", "3-5 March 2024") == ("2024-03-03", [])
    assert read("Open 3-5 March 2024", "date", "5 March 2024") == ("2024-03-05", [])


def test_a_dash_for_the_decimals_shows_which_mark_groups():
    assert read("Summe 1.234,- €", "number", "1.234,-") == (1234, [])


def test_a_dash_is_a_minus_before_a_percentage():
    assert read("Change \u20133.5%", "number", "\u20133.5") == (-3.5, [])
