"""Marks on a page that leave one of its figures in doubt."""

import pytest

from extraction.reading.doubts import COVERED_DATE, CUT_FIGURE, DRAWN_MINUS, TURNED_ROWS
from tests.extraction.reading.drawing import ROWS, layers, operators, pdf_bytes, table

pytestmark = pytest.mark.usefixtures("without_ocr")


@pytest.fixture
def doubt(read):
    return lambda *drawings: read(pdf_bytes(layers(*drawings))).pages[0].unread


def turned(degrees, *lines):
    def draw(canvas):
        canvas.translate(100, 10)
        canvas.rotate(degrees)
        canvas.setFontSize(6)
        for index, line in enumerate(lines):
            canvas.drawString(0, 10 * index, line)

    return draw


@pytest.mark.parametrize("degrees", [8, 90])
def test_rows_that_run_in_another_direction_are_reported(doubt, degrees):
    assert doubt(table, turned(degrees, "19/03/2024 Hotel -50.00", "20/03/2024 Refund 50.00")) == TURNED_ROWS


def test_a_stamp_with_a_date_and_an_amount_is_no_table_however_often_it_is_repeated(doubt):
    assert doubt(table, turned(30, *["PAID 19/03/2024 50.00"] * 3)) is None


@pytest.mark.parametrize("mark", ["237 136.3 3.3 0.8 re f", "0.7 w 281 136.7 m 284.5 136.7 l S"])
def test_a_minus_that_is_drawn_beside_an_amount_is_reported(doubt, mark):
    assert doubt(table, operators(mark)) == DRAWN_MINUS


@pytest.mark.parametrize(
    "mark", ["237 133.5 3.3 0.8 re f", " ".join(f"{x} 136.3 3 0.8 re f" for x in range(177, 238, 5))], ids=range(2)
)
def test_a_leader_is_no_minus(doubt, mark):
    assert doubt(table, operators(mark)) is None


@pytest.mark.parametrize(("font", "blot"), [("Helvetica", "XXXXX"), ("ZapfDingbats", "■■■■")])
def test_an_amount_that_is_typed_over_is_reported(doubt, font, blot):
    assert doubt(table, lambda canvas: (canvas.setFont(font, 10), canvas.drawString(250, 118, blot))) == CUT_FIGURE


@pytest.mark.parametrize(("date", "reason"), [("18/03/2024", COVERED_DATE), ("15/03/2024", None)])
def test_a_covered_date_is_reported_unless_it_repeats_the_one_above(doubt, date, reason):
    rows = [*ROWS[:2], f"{date} Water rates -86.09"]
    assert doubt(lambda canvas: table(canvas, rows), operators("1 g 18 115 56 12 re f")) == reason
