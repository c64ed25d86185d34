import random
import re

import pytest

from extraction.schemas.find import chunks, lists
from replica.protocol import CallError
from tests.extraction.schemas.reader import Reader, array, begin, matching, problems, quoted, record

CONTEXT = 1024
NAMES = ["Ann Lee", "Bo Chen", "Cy Okafor", "Di Novák", "Ed Ruiz"]
PARCELS = record(parcels=array(record(code="string", owner="string", weight="number")))
FILLER = "Nothing of note happened on the day that these lines were written down.\n" * 150
# How a parcel is printed, and how it is read back.
LAYOUTS = {
    "log": (
        "2024-03-01T10:00:00Z INFO scanned code={code} owner=[{owner}] weight={weight}kg at the northern depot\n",
        r".*code=(?P<code>\S+) owner=\[(?P<owner>.+)\] weight=(?P<weight>[\d.]+)",
    ),
    "csv": ("{code},{owner},{weight}\n", r"(?P<code>P\d+),(?P<owner>.+),(?P<weight>.+)"),
    "blocks": (
        "Parcel {code}\nOwner: {owner}\nWeight: {weight}\n",
        r"Parcel (?P<code>.+)\nOwner: (?P<owner>.+)\nWeight: (?P<weight>.+)",
    ),
}


@pytest.fixture(autouse=True)
def without_patterns(monkeypatch):
    monkeypatch.setattr(lists, "read_by_patterns", lambda *_: None)


def parcels(count):
    """Few names and weights, so that most values are printed many times, and some whole records twice in a row."""
    chance = random.Random(1)
    made = [
        {"code": f"P{n}", "owner": chance.choice(NAMES), "weight": chance.randint(1, 9) + 0.5} for n in range(count)
    ]
    return [made[n - 1] if n % 7 == 6 else parcel for n, parcel in enumerate(made)]


def printed(layout, records):
    return "".join(LAYOUTS[layout][0].format(**each) for each in records)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_three_hundred_records_come_back_once_each_in_order(layout):
    records = parcels(300)
    text = printed(layout, records)
    reader = Reader({"parcels": matching(LAYOUTS[layout][1])}, longest_prompt=3 * CONTEXT)
    result = reader.extract(text, PARCELS, CONTEXT)
    assert (result.data, problems(result)) == ({"parcels": records}, [])
    starts = [result.sources[f"/parcels/{n}/{key}"].start for n in range(300) for key in records[0]]
    assert starts == sorted(set(starts))


def test_prose_of_twenty_slots_on_a_single_line_loses_nothing():
    records = parcels(300)
    aside = "The driver waited by the gate until the rain had stopped, and then went on to the next address. " * 2
    text = "".join("Then {code} for {owner} came in at {weight} kg. ".format(**each) + aside for each in records)
    assert len(text) / 3 > 20 * CONTEXT

    def in_first_line(shown):
        pattern = r"(?P<code>P\d+) for (?P<owner>\D+) came in at (?P<weight>\S+)"
        return [found.groupdict() for found in re.finditer(pattern, shown.partition("\n")[0])]

    assert Reader({"parcels": in_first_line}).extract(text, PARCELS, CONTEXT).data == {"parcels": records}


@pytest.mark.parametrize("limit", [{"longest_prompt": 1000}, {"longest_reply": 160}])
@pytest.mark.parametrize("grounded", [True, False])
def test_a_chunk_that_does_not_fit_is_split_again(limit, grounded):
    records = parcels(120)
    read = matching(LAYOUTS["blocks"][1])
    reader = Reader({"parcels": lambda text: [p | {"weight": float(p["weight"])} for p in read(text)]}, **limit)
    assert reader.extract(printed("blocks", records), PARCELS, CONTEXT, grounded=grounded).data == {"parcels": records}


@pytest.mark.parametrize(
    ("limit", "code"), [({"longest_prompt": 10}, "prompt_too_long"), ({"longest_reply": 1}, "unfinished_output")]
)
def test_what_never_fits_is_an_error_after_a_bounded_number_of_calls(limit, code):
    reader = Reader({}, **limit)
    with pytest.raises(CallError) as error:
        reader.extract(printed("csv", parcels(40)), PARCELS)
    assert error.value.failure.code == code
    assert len(reader.calls) <= 3 * 40


def test_a_single_value_that_never_ends_is_not_split_for_ever():
    reader = Reader({}, longest_reply=1)
    with pytest.raises(CallError):
        reader.extract(FILLER[:700], record(summary={"type": "string", "x-grounded": False}))
    assert [call.max_tokens < 1000 for call in reader.calls] == [True]


def test_a_pattern_too_loose_to_list_is_checked_afterwards():
    schema = record(word={"type": "string", "pattern": "^[a-z]"})
    result = Reader({"word": "Nothing"}).extract(FILLER[:3000], schema)
    assert (result.data, problems(result)) == ({"word": "Nothing"}, [("schema_violation", "/word")])


def test_the_end_of_a_record_is_not_taken_for_another():
    whole = matching(LAYOUTS["blocks"][1])
    tail = matching(r"(?P<code>P!)?Owner: (?P<owner>.+)\nWeight: (?P<weight>.+)")
    records = parcels(60)
    reader = Reader({"parcels": lambda text: whole(text) or tail(text)})
    assert reader.extract(printed("blocks", records), PARCELS, CONTEXT).data == {"parcels": records}


def test_an_inner_list_may_span_many_chunks():
    vans = [
        {"van": "North", "parcels": parcels(100)},
        {"van": "East", "parcels": []},
        {"van": "South", "parcels": parcels(3)},
    ]
    text = "".join(f"Van {van['van']}\n" + printed("csv", van["parcels"]) for van in vans)
    schema = record(vans=array(record(van="string", parcels=PARCELS["properties"]["parcels"])))
    reader = Reader({"vans": matching(r"Van (?P<van>.+)"), "vans.parcels": matching(LAYOUTS["csv"][1])})
    assert reader.extract(text, schema, CONTEXT).data == {"vans": vans}


def test_a_line_that_looks_like_the_others_and_gave_no_item_is_reported():
    read = matching(LAYOUTS["csv"][1])
    text = printed("csv", parcels(6))
    result = Reader({"parcels": lambda text: [] if text.startswith("P3,") else read(text)}).extract(text, PARCELS)
    assert problems(result) == [("skipped_lines", "/parcels")]
    assert "P3," in result.verification.problems[0].message
    assert (
        problems(Reader({"parcels": lambda text: text.startswith("P3,") and read(text)}).extract(text, PARCELS)) == []
    )


def test_an_empty_list_is_reported_if_a_line_names_its_fields():
    rows = printed("csv", parcels(3))
    assert problems(Reader({}).extract("By code, owner and weight\n" + rows, PARCELS)) == [
        ("skipped_lines", "/parcels")
    ]
    assert problems(Reader({}).extract("The owner of 3 vans", PARCELS)) == []


def test_every_chunk_sees_the_heading_of_its_table():
    reader, freely = Reader({}), PARCELS | {"x-grounded": False}
    reader.extract("Report\nfor May\n\ncode,owner,weight\n" + printed("csv", parcels(150)), freely, 2048)
    assert len(reader.calls) > 2
    assert all("code,owner,weight" in call.messages[-1].content for call in reader.calls)
    assert quoted(reader.calls[1])[0].startswith("code: P0 | owner: ")


def test_chunks_are_cut_between_pages():
    reader = Reader({})
    reader.extract("\f".join(["Top\n" + "Some more words here\n" * 24] * 6), array({"type": "string"}), 1400)
    assert [quoted(call)[0] for call in reader.calls] == ["Top => "] * 6


@pytest.mark.parametrize(
    ("early", "late", "value", "found"),
    [
        ("Page 7", "Total 20", 20, []),
        ("Total 20", "Total 20", 20, []),
        ("Total 10", "Total 20", 10, [("conflicting_values", "/total")]),
    ],
)
def test_a_single_value_is_the_best_supported_and_a_real_conflict_is_reported(early, late, value, found):
    reader = Reader({"total": value})
    result = reader.extract(f"{early}\n{FILLER}{late}", record(total="integer"), CONTEXT)
    assert (result.data, problems(result)) == ({"total": value}, found)


def test_free_text_from_one_chunk_of_several_says_so():
    reader = Reader({"summary": lambda shown: "The end" if "Finis" in shown else "Little"})
    result = reader.extract(FILLER + "Finis", record(summary={"type": "string", "x-grounded": False}), CONTEXT)
    assert (result.data, problems(result)) == ({"summary": "Little"}, [("partial_value", "/summary")])


def test_a_passage_that_is_cut_by_a_chunk_boundary_says_so():
    text = "".join(f"and clause {n} goes on\n" for n in range(400))

    def passage(shown):
        start, lines = shown.find("and clause 5 "), shown.removesuffix("\n[...]")
        return " ".join(lines[start:].split()) if start >= 0 else None

    assert problems(Reader({"terms": passage}).extract(text, record(terms="string"), CONTEXT)) == [
        ("partial_value", "/terms")
    ]


@pytest.mark.parametrize("run", ["QUJD", "字"])
def test_a_word_longer_than_a_slot_does_not_fail_the_request(run):
    reader = Reader({"total": lambda shown: 5 if "Total 5" in shown else None}, longest_prompt=4 * CONTEXT)
    assert reader.extract(run * 6000 + " Total 5", record(total="integer"), CONTEXT).data == {"total": 5}


def test_a_long_document_takes_several_rounds_even_if_some_have_no_call(monkeypatch):
    monkeypatch.setattr(chunks, "_ROUND_CHARACTERS", 1000)
    text, schema = "Nothing of note\n" * 600 + "Total 5", array({"type": "integer"})
    assert begin(text, schema, CONTEXT).calls == []
    assert Reader({"result": lambda line: [5] * line.startswith("Total")}).extract(text, schema, CONTEXT).data == [5]
