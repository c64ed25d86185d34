import pytest

from extraction.reading.spans import find_spans
from extraction.reading.text import read_text


def values(text: str) -> list[str]:
    line = read_text(text.encode(), max_pages=1).pages[0].lines[0]
    return [span.text for span in find_spans(line) if span.value]


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Total - 1 234,56 € due 3 avr. 2025", ["- 1 234,56 €", "3 avr. 2025"]),
        ("Store 123  456,78", ["123", "456,78"]),
        ("02 Jan 03 Jan Cafe 4.00 CR", ["02 Jan", "03 Jan", "4.00 CR"]),
        ("1 May 2024 - 31 May 2024", ["1 May 2024", "31 May 2024"]),
        ("Jan  3  Cafe  -  4.00", ["Jan 3", "4.00"]),
        ("17 Feb 10, 2024 Cafe", ["17", "Feb 10, 2024"]),
        ("1,234.565,678.90", ["1,234.56", "5,678.90"]),
        ("-25,75 €1/3", ["-25,75 €", "1/3"]),
        ("March 1, 2024throughMarch 31, 2024", ["March 1, 2024", "March 31, 2024"]),
        ("March 1, 2024untilMarch 31, 2024", ["March 1, 2024", "March 31, 2024"]),
        ("01.03.2024bis31.03.2024", ["01.03.2024", "31.03.2024"]),
        ("01/03/2024-31/03/2024", ["01/03/2024", "31/03/2024"]),
        ("INV-2024-17 ID:4F2", []),
    ],
)
def test_finds_values_whole(line, found):
    assert values(line) == found


def test_parts_of_touching_columns_keep_their_offsets():
    document = read_text(b"Paid 10.0020.50", max_pages=1)
    source = document.source(find_spans(document.pages[0].lines[0])[-1].words)
    assert (source.start, source.text) == (10, "20.50")
