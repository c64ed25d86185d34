"""Figures that a narrow cell has broken over two lines."""

import pytest

from extraction.reading.document import Word
from extraction.statements.cells.broken_figures import with_unbroken_figures


def word(text, right, top):
    return Word(text=text, page=1, left=right - 5 * len(text), right=right, top=top, bottom=top + 10)


def mended(head, tail, *, right=200, top=11):
    lines = [[word("Grocer", 80, 0), word(head, 200, 0)], [word(tail, right, top)]]
    return [[each.text for each in line] for line in with_unbroken_figures(lines)]


@pytest.mark.parametrize(("head", "tail"), [("12,84,310.", "25"), ("1,250.0", "0"), ("04-01-202", "4")])
def test_the_end_of_a_figure_moves_up_to_its_beginning(head, tail):
    assert mended(head, tail) == [["Grocer", head + tail]]


@pytest.mark.parametrize(("head", "place"), [("310.00", {}), ("310.", {"top": 30}), ("310.", {"right": 260})])
def test_a_number_under_a_whole_figure_or_far_from_a_broken_one_stays(head, place):
    assert mended(head, "25", **place) == [["Grocer", head], ["25"]]
