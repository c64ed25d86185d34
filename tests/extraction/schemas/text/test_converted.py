import json

import pytest

from bench.log_forms import Log
from extraction.reading.text import read_text
from extraction.schemas.schema.shapes import leaves, shape_of
from extraction.schemas.text.candidates import Excerpt
from extraction.schemas.text.numbers_and_dates import conventions_of
from extraction.schemas.text.printout import print_out
from tests.extraction.schemas.judge import Judge
from tests.extraction.schemas.reader import Reader, array, problems, record
from tests.standins.log_reader import LogReader


def excerpt_of(text):
    printout = print_out(read_text(text.encode(), 1000))
    return Excerpt(printout, conventions_of(printout, None), range(len(printout.rows)))


def leaf_of(name="field", **schema):
    return next(leaves(shape_of(record(**{name: {"type": "string"} | schema})).shape))


def offers(text, name="field", **schema):
    """Each value on offer, with the text that is its source and its doubt, if any. None if they are not listed."""
    excerpt = excerpt_of(text)
    if (listed := excerpt.candidates(leaf_of(name, **schema))) is None:
        return None
    values = (value for group in listed.values() for value in group)
    return {v.data: " ".join(filter(None, [excerpt.printout.source(v.place).text, v.doubt])) for v in values}


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({"pattern": r"^\d{4}-\d{2}-\d{2}$"}, "2023-06-17"),
        ({"pattern": r"\d{4}-\d{2}-\d{2}"}, "2023-06-17"),
        ({"pattern": r"^\d\d\.\d\d\.\d{4}$"}, "17.06.2023"),
        ({"pattern": r"^(0[1-9]|1[0-2])/\d\d/\d{4}$"}, "06/17/2023"),
        ({"pattern": r"^\d{8}$", "name": "startDate"}, "20230617"),
        ({"description": "When it starts, as YYYY-MM-DD."}, "2023-06-17"),
        ({"description": "Start (mm/dd/yy)"}, "06/17/23"),
        ({"description": "Start, as D MMM YYYY"}, "17 Jun 2023"),
        ({"description": "Start in ISO 8601"}, "2023-06-17"),
        ({"description": "As DD/MM/YYYY", "pattern": r"^\d\d/\d\d/\d{4}$"}, "17/06/2023"),
        ({"name": "isoDate"}, "2023-06-17"),
        ({"name": "start_yyyy_mm_dd"}, "2023-06-17"),
    ],
)
def test_a_date_is_written_in_the_layout_that_the_field_asks_for(schema, expected):
    assert offers("It starts on 17 June 2023 in hall 4.", **schema) == {expected: "17 June 2023"}


@pytest.mark.parametrize(
    "schema",
    [
        {"name": "date"},
        {"description": "The number, such as INV-YYYY-MM"},
        {"description": "From YYYY-MM-DD to YYYY-MM-DD"},
        {"description": "The date as printed, often DD/MM/YYYY"},
        {"description": "An ISO 8601 duration"},
        {"description": "The date and body of the ISO 9001 audit"},
        {"description": "Two-letter ISO country code"},
        {"name": "currency"},
        {"name": "currency_symbol", "description": "Such as $ for USD"},
        {"name": "amount_in_currency", "description": "With its ISO 4217 code"},
        {"name": "price", "description": "The amount with its currency code"},
    ],
)
def test_a_field_that_names_no_one_form_takes_any_printed_text(schema):
    assert offers("It starts on 17 June 2023 and costs €4.", **schema) is None


def test_times_and_months_have_layouts_too():
    assert offers("Doors open at 7:30 pm.", description="HH:MM") == {"19:30": "7:30 pm"}
    assert set(offers("From Sept. 2019 to 03/2021, and on 4 May 2022", description="YYYY-MM")) == {
        "2019-09",
        "2021-03",
        "2022-05",
    }
    assert set(offers("Sent 2024-03-01 01:00:00+02:00", description="YYYY-MM-DDTHH:MM:SSZ")) == {"2024-02-29T23:00:00Z"}


def test_what_is_printed_in_the_layout_is_offered_though_it_is_no_date():
    assert offers("Valid thru 12/27", description="Expiry, MM/YY") == {"12/27": "12/27"}
    assert offers("Worked 36:20, until 07:30 pm", description="HH:MM") == {"36:20": "36:20", "19:30": "07:30 pm"}


def test_a_layout_that_takes_a_guess_is_flagged():
    assert offers("On 3 June 2023", pattern=r"^\d\d/\d\d/\d{4}$") == {"03/06/2023": "3 June 2023 assumed_form"}
    assert offers("On 3 June 2023", description="YYYY-MM-DDTHH:MM:SSZ")["2023-06-03T00:00:00Z"].endswith("assumed_form")
    assert offers("On 3 June", description="YYYY-MM-DD") == {None: "3 June missing_year"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("made this 9th day of\nOctober, 2011 between", "2011-10-09"),
        ("made this 9 th day of October , 2011", "2011-10-09"),
        ("made this __9th__ day of __October__, 2011", "2011-10-09"),
        ("on the twenty-first day of October 2011", "2011-10-21"),
        ("in force from October\n9, 2011 on", "2011-10-09"),
        ("in force from October 9,\n2011 on", "2011-10-09"),
        ("in force from 9\nOctober 2011 on", "2011-10-09"),
        ("in force from October 9 , 2011", "2011-10-09"),
        ("계약은 2011년 10월 9일에 끝났다.", "2011-10-09"),
        ("TILL 2  27 OCT 19 14:02", "2019-10-27"),
        ("Salem, MA 01970\nSigned 10/9/11", "2011-10-09"),
    ],
)
def test_dates_are_found_as_contracts_and_receipts_print_them(text, expected):
    assert set(offers(text, format="date")) == {expected}


def test_a_time_may_have_spaces_around_its_colons():
    assert set(offers("27-10-2019 2 : 05 PM", format="date-time")) == {"2019-10-27T14:05:00"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is €4.50", {"EUR": "€"}),
        ("TOTAL RM12.00 FIRM", {"MYR": "RM"}),
        ("Paid in Swiss francs", {"CHF": "Swiss francs"}),
        ("Paid HK$40", {"HKD": "HK$"}),
        ("合計1,200円です", {"JPY": "円"}),
        ("Paid $40", {"USD": "$ ambiguous_currency"}),
        ("Forty Dollars", {"USD": "Dollars ambiguous_currency"}),
        ("Prices in CAD\nPaid $40", {"CAD": "$"}),
        ("Total 40.00 BAM\nALL SALES FINAL", {"BAM": "BAM"}),
        ("Mr R Smith paid 40", {}),
    ],
)
def test_a_currency_code_is_offered_for_a_sign_or_name(text, expected):
    for schema in ({"description": "Such as USD"}, {"pattern": "^[A-Z]{3}$"}, {"description": "ISO 4217"}):
        assert offers(text, "currency", **schema) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It runs for thirty-six months.", {36: "thirty-six"}),
        ("The sum of Two Million Five Hundred Thousand dollars", {2_500_000: "Two Million Five Hundred Thousand"}),
        ("On the third floor", {3: "third"}),
        ("Rupees Four Lakh Twenty Thousand only", {420_000: "Four Lakh Twenty Thousand"}),
        ("Die Frist beträgt vierzehn Tage.", {14: "vierzehn"}),
        ("Le bail est de quatre-vingt-dix jours.", {90: "quatre-vingt-dix"}),
        ("Die Miete ist zweihundertvierundzwanzig Euro.", {224: "zweihundertvierundzwanzig"}),
        ("Le prix est de mille cent soixante et onze euros.", {1171: "mille cent soixante et onze"}),
        ("Le prix est de 50 cents.", {50: "50"}),
        ("El precio es dos mil trescientos treinta y dos.", {2332: "dos mil trescientos treinta y dos"}),
        ("Il canone è di milleduecentoventotto euro.", {1228: "milleduecentoventotto"}),
        ("Het is voor tweeëntwintig dagen.", {22: "tweeëntwintig"}),
        ("It is one hundred and\nfive, or a thousand", {105: "one hundred and\nfive", 1000: "thousand"}),
        ("Between two and five, on thirty-day notice", {2: "two", 5: "five", 30: "thirty"}),
        ("Between twenty and five", {20: "twenty", 5: "five"}),
        ("Between two hundred and three hundred", {200: "two hundred", 300: "three hundred"}),
        ("From two million and three million", {2_000_000: "two million", 3_000_000: "three million"}),
        ("Someone often phoned the tenant.", {}),
        ("MILK $3.99B", {3.99: "$3.99", 3_990_000_000: "$3.99B"}),
        ("Go to the fire door once it is due.", {}),
        ("Raised $7M.", {7_000_000: "$7M"}),
        ("Lost -1.25 billion 2024", {-1_250_000_000: "-1.25 billion", 2024: "2024"}),
        ("Sold 12k", {12: "12", 12_000: "12k"}),
        ("A wall of 5 m", {5: "5"}),
        ("价格为3万5千元", {35_000: "3万5千"}),
        ("売上は1億2000万円", {120_000_000: "1億2000万"}),
        ("共二千三百万，十五天，一百零五人", {23_000_000: "二千三百万", 15: "十五", 105: "一百零五"}),
        ("가격은 3만 5천원", {35_000: "3만 5천"}),
    ],
)
def test_numbers_in_words_and_with_multipliers_are_offered(text, expected):
    assert offers(text, type="number") == expected


def test_fields_that_share_an_excerpt_keep_their_own_forms_and_bounds():
    schema = record(
        iso={"type": "string", "description": "YYYY-MM-DD"},
        us={"type": "string", "description": "MM/DD/YYYY"},
        raised={"type": "integer", "minimum": 3000},
        day={"type": "integer", "minimum": 10, "maximum": 31},
    )
    excerpt = excerpt_of("Raised $7M on 17 June 2023")
    offered = [
        {group[0].data for group in excerpt.candidates(leaf).values()} for leaf in leaves(shape_of(schema).shape)
    ]
    assert offered == [{"2023-06-17"}, {"06/17/2023"}, {7_000_000}, {17}]


def test_a_field_in_millions_may_take_the_digits_alone():
    assert set(offers("Raised $7M.", type="number", description="In millions of dollars")) == {7, 7_000_000}


@pytest.mark.parametrize(
    ("text", "pattern", "expected"),
    [
        ("Ticket TK88127 costs 1,234.56789", r"^\d{5}$", {"88127": "88127"}),
        ("Ref A-2024-0042", r"^\d{4}$", {"2024": "2024", "0042": "0042"}),
        ("Call (312) 555-0188.", r"^\d{10}$", {"3125550188": "(312) 555-0188"}),
        ("IBAN NL91 ABNA 0417 1643 00", r"^NL\w{16}$", {"NL91ABNA0417164300": "NL91 ABNA 0417 1643 00"}),
        ("Summe 1.250,50 €", r"^\d+\.\d\d$", {"1250.50": "1.250,50 €"}),
    ],
)
def test_a_pattern_is_offered_what_code_can_make_of_a_printed_code_or_amount(text, pattern, expected):
    assert offers(text, pattern=pattern) == expected


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("박민준은 대전에서 일한다.", "박민준", "박민준"),
        ("박민준은 대전에서 일한다.", "박민준은", "박민준"),
        ("박민준은 대전에서 일한다.", "대전에서", "대전"),
        ("Acme는 대전에서 일한다.", "Acme는", "Acme"),
        ("김경은은 대전에서 일한다.", "김경은", "김경은"),
        ("김경은 씨가 왔다.", "김경은", "김경은"),
        ("이지은 그리고 친구가 왔다.", "이지은", "이지은"),
        ("성명: 김경은\n대전에서 일한다.", "김경은", "김경은"),
        ("경기도 수원에 산다.", "경기도", "경기도"),
        ("담당자는 박민준입니다.", "담당자는 박민준입니다", "담당자는 박민준입니다"),
    ],
)
def test_a_korean_noun_comes_without_its_particle(text, answer, expected):
    excerpt = excerpt_of(text)
    [value] = excerpt.occurrences(leaf_of(), answer)
    assert (value.data, excerpt.printout.source(value.place).text) == (expected, expected)


def test_the_model_may_choose_a_value_as_printed_or_as_converted():
    excerpt, leaf = excerpt_of("Due 17 June 2023"), leaf_of(description="YYYY-MM-DD")
    assert list(map(json.loads, excerpt.candidates(leaf))) == ["17 June 2023", "2023-06-17"]
    assert excerpt.occurrences(leaf, "17 June 2023") == excerpt.occurrences(leaf, "2023-06-17")


def test_a_result_has_the_converted_value_and_the_printed_source():
    schema = record(currency_code="string", months="integer")
    result = Reader({"currency_code": "USD", "months": 36}).extract("Pay $90 for thirty-six months.", schema)
    assert result.data == {"currency_code": "USD", "months": 36}
    assert [source.text for source in result.sources.values()] == ["$", "thirty-six"]
    assert ("ambiguous_currency", "/currency_code") in problems(result)


def test_the_question_whether_a_value_is_stated_leaves_out_its_layout():
    reader = Reader({"start": "2023-06-17"}, unstated=("YYYY",))
    schema = record(start={"type": "string", "description": "The first day, as YYYY-MM-DD"})
    assert reader.extract("It was 17 June 2023.", schema).data == {"start": "2023-06-17"}


def test_the_cells_of_a_table_are_converted():
    text = """Description     Delivered      Quantity    Amount
Oak shelf       3 May 2024     two         €40.00
One-way valve   17 June 2024   5           £15.00
Brass hook      1 July 2024    12          €6.00
"""
    delivered = {"type": "string", "description": "As YYYY-MM-DD"}
    item = record(
        description="string", delivered=delivered, quantity="integer", amount="number", currency_code="string"
    )
    result = Judge({}).extract(text, array(item))
    assert [list(row.values()) for row in result.data] == [
        ["Oak shelf", "2024-05-03", 2, 40, "EUR"],
        ["One-way valve", "2024-06-17", 5, 15, "GBP"],
        ["Brass hook", "2024-07-01", 12, 6, "EUR"],
    ]
    assert [result.sources[f"/0/{name}"].text for name in ("delivered", "currency_code")] == ["3 May 2024", "€"]


@pytest.mark.parametrize(("cell", "expected"), [("One size", []), ("5m", [5]), ("$5m", [5_000_000]), ("six", [6])])
def test_a_cell_gives_a_number_in_words_only_if_it_can_be_nothing_else(cell, expected):
    values = excerpt_of(cell).within(leaf_of(type="number"), ((0, len(cell)),))
    assert list({value.data for value in values}) == expected


def test_the_lines_of_a_log_are_converted():
    days = range(10, 30)
    text = "\n".join(f"at={day}/Mar/2024 ticket=TK{7000 + day} fee={day}.50 closed" for day in days)
    items = [{"at": f"2024-03-{day}", "ticket": str(7000 + day), "fee": day + 0.5} for day in days]
    at, ticket = {"type": "string", "description": "YYYY-MM-DD"}, {"type": "string", "pattern": r"^\d+$"}
    schema = record(entries=array(record(at=at, ticket=ticket, fee="number")))
    reader = LogReader.knowing(Log(text, schema, "entries", items))
    assert (reader.extract(text, schema).data["entries"], reader.read_singly) == (items, [])
