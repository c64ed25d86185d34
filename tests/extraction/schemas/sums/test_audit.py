import json

import pytest

from extraction.errors import ExtractionError
from extraction.reading.text import read_text
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.schema.shapes import shape_of
from extraction.schemas.sums.audit import audit, tree_of
from extraction.schemas.text.candidates import Value
from extraction.schemas.text.numbers_and_dates import conventions_of
from extraction.schemas.text.printout import print_out
from replica.protocol import Message, Reply
from tests.extraction.schemas.judge import Judge
from tests.extraction.schemas.reader import array, begin, problems, record

LINES = array(record(description="string", amount="number"))
ITEMS = "Lamp  60.00\nDesk  40.00\n"


def audited(foot, **values):
    """The audit of a bill with `ITEMS` and this foot, and its tree. A value is a number as printed, then its rivals."""
    printout = print_out(read_text((ITEMS + foot).encode(), 1))

    def value(printed, *rivals, confidence=0.6):
        start = printout.text.rindex(printed)
        others = tuple(value(rival, confidence=0.1) for rival in rivals)
        return Value(float(printed), ((start, start + len(printed)),), confidence=confidence, rivals=others)

    tree = {name: value(*printed.split()) for name, printed in values.items()}
    tree["lines"] = [{"amount": value(printed)} for printed in ("60.00", "40.00")]
    shape = shape_of(record(lines=LINES, **dict.fromkeys(values, "number"))).shape
    inputs = CallInputs(printout, conventions_of(printout, None), (), (), Message(role="system", content=""), 4096)
    return audit(inputs, shape, tree, []), tree


@pytest.mark.parametrize(
    "foot",
    [
        "Total  100.00",
        "Subtotal  100.00\nVAT 20%  20.00\nTotal  120.00",
        "Discount  10.00\nShipping  5.00\nSales tax  7.60\nTotal  102.60",
        "Jumlah  100.00\nOngkos kirim  6.90\nTagihan  106.90",
        "Base  Rate  Due\n100.00  19  19.00\nTotal  119.00",
        "Rounding  0.05\nTotal  99.95",
    ],
)
def test_a_sound_bill_holds_whatever_lies_between_lines_and_total(foot):
    found, tree = audited(foot, total=foot.split()[-1])
    between = "" if foot.startswith("Total") else " + adjustments"
    assert (found.held, found.problems) == ([f"sum(lines.amount){between} = total"], [])
    assert tree["total"].confidence > 0.6


def test_a_lost_line_is_reported_with_the_figures():
    found, tree = audited("Rug  30.00\nSubtotal  130.00\nVAT 20%  26.00\nTotal  156.00", total="156.00")
    [problem] = found.problems
    assert (problem.code, found.held, found.breaks_schema) == ("sum_mismatch", [], False)
    assert "100.00 and the right 156.00" in problem.message
    assert tree["total"].confidence < 0.3


@pytest.mark.parametrize("total", ["150.00 120.00", "100.00 120.00", "120.00 100.00"])
def test_the_sums_choose_the_total_among_rivals(total):
    found, tree = audited("Subtotal  100.00\nVAT  20.00\nTotal  120.00\nCash  150.00", total=total)
    assert (tree["total"].data, found.problems) == (120, [])
    assert tree["total"].confidence > 0.8


def test_net_tax_and_total_are_chosen_together():
    foot = "Net  100.00\nVAT 19.5%  19.50\nTotal  119.50\nPoints  77.00"
    found, tree = audited(foot, subtotal="119.50 100.00", tax="77.00 19.50", total="119.50")
    assert [tree[name].data for name in ("subtotal", "tax", "total")] == [100, 19.5, 119.5]
    assert found.held == ["sum(lines.amount) = subtotal", "subtotal + tax = total"]


def test_a_total_of_something_else_is_not_checked():
    found, _ = audited("Weight  17.00", total_weight="17.00")
    assert (found.held, found.problems) == ([], [])


@pytest.mark.parametrize(
    ("row", "holds"), [("3,3.33,,10.00", True), ("2,50.00,10%,90.00", True), ("2,50.00,,70.00", False)]
)
def test_a_line_may_be_rounded_or_discounted(row, holds):
    schema = array(record(item="string", quantity="number", price="number", amount="number"))
    result = Judge({}).extract(f"item,quantity,price,off,amount\nLamp,{row}\n", schema)
    doubts = [("low_confidence", f"/0/{name}") for name in ("quantity", "price", "amount")]
    assert problems(result) == ([] if holds else [*doubts, ("sum_mismatch", "/0")])
    assert ("quantity * price = amount" in result.verification.checks) is holds


def stating(*equations):
    fields = {"in": "number", "paid out": "number", "note": "string", "sizes": array({"type": "number"})}
    return record(rows=array(record(n="number", each="number")), **fields) | {"x-check": list(equations)}


DATA = {"in": 10.5, "paid out": None, "sizes": [4, 6.5], "rows": [{"n": 3, "each": 3.33}, {"n": 1, "each": 0.5}]}


@pytest.mark.parametrize(
    ("equation", "codes"),
    [
        ("sum(rows.n * rows.each) = in", []),
        ("sum(sizes) - `paid out` = -(1 - 22 / 2) * -1 + 20.5", []),
        ("sum(rows.n) + 2 * 3 = in", ["sum_mismatch"]),
        ("`paid out` = in", ["sum_unchecked"]),
        ("in / (sum(rows.n) - 4) = 1", ["sum_unchecked"]),
    ],
)
def test_a_stated_equation_is_checked(equation, codes):
    found = audit(None, shape_of(stating(equation)).shape, tree_of(DATA), [])
    assert [problem.code for problem in found.problems] == codes
    assert (found.held, found.breaks_schema) == ([] if codes else [equation], codes == ["sum_mismatch"])


def test_a_stated_equation_that_fails_is_a_mismatch_without_grounding_too():
    schema = record(a="number", b="number") | {"x-check": ["a = b"]}
    result = begin("1 and 2", schema, grounded=False).resume([Reply(text=json.dumps({"a": 1, "b": 2}))])
    assert (result.verification.status, problems(result)) == ("mismatch", [("sum_mismatch", "")])


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        (stating("sum(rows.eahc) = in"), "Did you mean `each`?"),
        (stating("note = in"), "not a number"),
        (stating("rows.n = in"), "Write `sum(rows.n)`"),
        (stating("sum(in) = 1"), "exactly one list"),
        (stating("in + = 2"), "has `=` where a field"),
        (stating("in + 1"), "ends where `=`"),
        (stating("in = 1 = 1"), "an operator or its end"),
        (stating("1 = 1"), "names no field"),
        (stating("(" * 400), "over 300 characters"),
        (stating() | {"x-check": "in = 1"}, "a list of equations"),
        (array({"type": "number"}) | {"x-check": ["a = 1"]}, "must be on an object"),
    ],
)
def test_a_wrong_equation_is_refused_with_its_fault(schema, words):
    with pytest.raises(ExtractionError) as refused:
        begin("Text", schema)
    assert refused.value.code == "bad_schema"
    assert words in str(refused.value)
