import re

import pytest

from replica.protocol import Reply
from tests.extraction.schemas.reader import Reader, array, problems, record

RECEIPT = "CORNER DELI\nKESTREL FOODS LTD\n4 Quay Street\nLeeds LS1 4AB\nTel 555 0101\n3 May 2024\nTea 2.50\nTotal 7.50"
FILLER = "Nothing of note happened on the day that these lines were written down.\n" * 150
MAYBE_TEXT, MAYBE_DATE = {"type": ["string", "null"]}, {"type": ["string", "null"], "format": "date"}


class Clueless(Reader):
    """Finds every choice as likely as any other."""

    def answer(self, call):
        if not call.choices:
            return super().answer(call)
        return Reply(text=call.choices[0], probabilities=[1 / len(call.choices)] * len(call.choices))


def asked(reader):
    return [call.messages[-1].content for call in reader.calls]


def test_a_value_that_is_not_stated_is_null_and_never_asked_for():
    reader = Reader({"loyalty_card": "0101"}, unstated=("loyalty",))
    result = reader.extract(RECEIPT, record(loyalty_card=MAYBE_TEXT))
    assert (result.data, result.confidence, problems(result)) == ({"loyalty_card": None}, {}, [])
    assert not any("Find" in question for question in asked(reader))


@pytest.mark.parametrize(("odds", "card"), [(0.6, None), (0.97, "0101")])
def test_a_model_that_leans_to_yes_is_measured_against_the_controls(odds, card):
    class Agreeable(Reader):
        def answer(self, call):
            reply = super().answer(call)
            if call.choices != ("Yes", "No"):
                return reply
            yes = odds if "loyalty" in call.messages[-1].content else 0.95 if reply.text == "Yes" else 0.6
            return Reply(text="Yes", probabilities=[yes, 1 - yes])

    assert Agreeable({"loyalty_card": "0101"}).extract(RECEIPT, record(loyalty_card=MAYBE_TEXT)).data == {
        "loyalty_card": card
    }


def test_with_a_model_that_cannot_tell_labels_decide_and_the_rest_is_doubtful():
    result = Clueless({"cashier": "Tea"}).extract(RECEIPT, record(total="number", cashier="string"))
    assert result.data == {"total": 7.5, "cashier": "Tea"}
    assert result.confidence["/total"] > 0.5 > result.confidence["/cashier"]
    assert problems(result) == [("low_confidence", "/cashier")]


def test_a_date_is_not_lent_to_a_field_that_the_document_does_not_mention():
    result = Clueless({}).extract(RECEIPT, record(date=MAYBE_DATE, due_date=MAYBE_DATE))
    assert result.data == {"date": "2024-05-03", "due_date": None}


@pytest.mark.parametrize(
    ("name", "copied", "whole"),
    [
        ("shop", "KESTREL", "KESTREL FOODS LTD"),
        ("shop", "KESTREL FOODS LTD 4 Quay", "KESTREL FOODS LTD"),
        ("shop", "CORNER DELI", "CORNER DELI"),
        ("shop_address", "Quay Street", "4 Quay Street Leeds LS1 4AB"),
        ("street", "Quay Street", "Quay Street"),
    ],
)
def test_a_part_of_a_name_becomes_the_name(name, copied, whole):
    result = Reader({name: copied}).extract(RECEIPT, record(**{name: "string"}))
    assert (result.data[name], " ".join(result.sources[f"/{name}"].text.split())) == (whole, whole)


def test_in_a_long_text_only_the_passages_that_matter_are_shown():
    reader = Reader({"state": "State of Maine", "signed": "2024-05-03"})
    text = f"{FILLER}It is governed by the laws of the State of Maine.\n{FILLER}Done on 3 May 2024.\n{FILLER}"
    assert reader.extract(text, record(state="string", signed="date")).data == {
        "state": "Maine",
        "signed": "2024-05-03",
    }
    assert max(map(len, asked(reader))) < len(text) / 10
    assert len(reader.calls) == 4 + 2 + 2


def test_a_value_that_no_word_points_to_is_still_found():
    reader = Reader({"pet": lambda shown: "Rex" if "Rex" in shown else None})
    assert reader.extract(f"{FILLER * 2}Rex barked.\n{FILLER}", record(pet="string")).data == {"pet": "Rex"}


def test_a_list_of_names_in_prose_has_each_name_once_and_no_alias():
    text = (
        "This agreement is made between Heron Tools, Inc. (the “Seller”) and the person who signs it below.\n"
        f"{FILLER}It was signed in the name of HERON TOOLS, INC. and then by Linnet for the record.\n{FILLER}"
    )
    reader = Reader({"parties": lambda line: re.findall("Heron|HERON|Seller|Wren|Linnet", line.partition("\n")[0])})
    result = reader.extract(text, record(parties=array({"type": "string"})))
    assert result.data == {"parties": ["Heron Tools, Inc.", "Linnet"]}
    assert sum(map(len, asked(reader))) < len(text) / 4


@pytest.mark.parametrize(("field", "others"), [("parties", []), ("companies", ["Osprey Corp."])])
def test_the_parties_are_those_of_the_preamble_and_a_trading_name_is_no_further_one(field, others):
    text = (
        "This agreement is made between Heron Tools, Inc. and the firm of Wren LLC d/b/a Finch Supply.\n"
        f"{FILLER}Nothing that is said here binds the parent of the former, Osprey Corp. of this town.\n{FILLER}"
    )
    reader = Reader({field: lambda line: re.findall("Heron|Wren|Finch|Osprey", line.partition("\n")[0])})
    found = reader.extract(text, record(**{field: array({"type": "string"})})).data[field]
    assert found == ["Heron Tools, Inc.", "Wren LLC", *others]


def test_prose_that_states_no_item_is_not_written_out():
    reader = Reader({"pets": lambda _: ["day"]}, unstated=("pets",))
    assert reader.extract(FILLER, record(pets=array({"type": "string"}))).data == {"pets": []}
    assert all(call.choices for call in reader.calls)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Total sales 42.42\nRounding -0.02\nTotal after rounding 42.40\nTax summary\nTotal   40.02   2.40", 42.4),
        ("Total 7.50\nTotal paid 10.00\nChange 2.50", 7.5),
        ("Total 60.00\nService chg 10% 6.00\nGST 3.96\nGrand total 69.96\nRounding 0.04\nNet total 70.00", 70),
        ("Total qty 2\nTotal sales inclusive of tax 9.90", 9.9),
        ("Total 10.00\nDiscount 2.00\nTotal 8.00\nCash 10.00\nChange 2.00", 8),
        ("Total 12.42\nRounding adjustment 0.02\nRounded total 12.40", 12.4),
    ],
)
def test_a_part_of_another_total_is_not_the_total(text, total):
    assert Clueless({}).extract(text, record(total="number")).data == {"total": total}


def test_foreign_labels_tell_the_net_amount_from_the_tax():
    text = "Datum: 05.03.2024\nFälligkeitsdatum: 19.03.2024\nMwSt 57,00\nNetto 300,00\nGesamt 357,00"
    result = Clueless({}).extract(text, record(due_date=MAYBE_DATE, subtotal="number", tax="number", total="number"))
    assert result.data == {"due_date": "2024-03-19", "subtotal": 300, "tax": 57, "total": 357}


def test_a_label_does_not_reach_into_the_sentence_before():
    result = Clueless({}).extract("We are 6 people. Budget is $150.", record(people="integer"))
    assert problems(result) == [("low_confidence", "/people")]


@pytest.mark.parametrize(("field", "found"), [("effective_date", "2024-05-03"), ("expiry_date", None)])
def test_the_date_by_the_signatures_is_a_contracts_own(field, found):
    class Unsure(Reader):
        def answer(self, call):
            if call.choices == ("Yes", "No") and "Heron" in call.messages[-1].content:
                return Reply(text="No", probabilities=[0.45, 0.55])
            return super().answer(call)

    text = f"Heron agrees.\n{FILLER[:720]}Signed\nDate: 3 May 2024"
    assert Unsure({field: "3 May 2024"}).extract(text, record(**{field: MAYBE_DATE})).data == {field: found}


def test_the_name_over_the_first_address_is_put_to_the_model_as_the_sellers():
    reader = Reader({"seller": "Blue Heron"})
    reader.extract("Blue Heron\n(4471-K)\n4 Quay Street\nLeeds LS1 4AB\nInvoice 17", record(seller="string"))
    assert asked(reader)[-1].endswith('Some candidates: "Blue Heron"')


@pytest.mark.parametrize(("about", "day"), [("Date of issue", "2024-05-06"), ("Date of delivery", "2024-05-03")])
def test_a_date_of_delivery_is_not_the_documents_own(about, day):
    schema = record(date=MAYBE_DATE | {"description": about})
    text = "Rechnung Nr. 17 vom 06.05.2024\nLieferdatum: 03.05.2024"
    assert Reader({"date": "03.05.2024"}).extract(text, schema).data == {"date": day}


def test_a_total_with_tax_is_not_the_one_labelled_as_without():
    schema = record(total={"type": "number", "description": "Total including tax"})
    assert Reader({"total": 80}).extract("Summe ohne USt. 80.00\nBruttosumme 95.20", schema).data == {"total": 95.2}


def test_a_subtotal_that_is_also_the_total_stays_a_candidate():
    schema = record(total={"type": "number", "description": "Total including tax"})
    text = "Lamp incl. VAT 30.00\nBulb incl. VAT 5.00\nSubtotal 35.00\nTotal 35.00"
    assert Reader({"total": 35}).extract(text, schema).data == {"total": 35}


def test_the_sums_overrule_a_model_that_takes_the_subtotal():
    text = "Total sales (excluding GST) 20.00\nTotal GST 1.20\nTotal sales (inclusive of GST) 21.20"
    assert Reader({"total": 20}).extract(text, record(total="number")).data == {"total": 21.2}
