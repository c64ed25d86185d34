"""HTML as a browser shows it."""

import pytest

from extraction.errors import ExtractionError
from extraction.reading import flow, html
from extraction.reading.files import file_type
from extraction.reading.html import html_text
from tests.extraction.reading.drawing import saved, texts


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<p>M&uuml;ller &amp;\n <b>S&#246;h</b>ne</p><p>1&nbsp;250,00&nbsp;&euro;", "Müller & Söhne\n\n1 250,00 €"),
        ("a<br>b<div>c</div><div>d</div>", "a\nb\nc\nd"),
        ("Sil&shy;ben&#8203;trennung &lt;b&gt;", "Silbentrennung <b>"),
        ("<pre>a   1\nbb  2</pre>", "a   1\nbb  2"),
        ("Total 100<sup>1</sup>, 5 m<sup>2</sup>", "Total 100 1, 5 m2"),
        ("<ol start=3><li><p>Term</p><li hidden>Gone<li>Law</ol>", "3. Term\n\n4. Law"),
        ("No.<input value=7><input type=hidden value=8><select><option>A<option selected>B</select>", "No. 7 B"),
        ("<span>2</span><span style='float: right'>50.00</span>", "2 50.00"),
        ("<div style='display:flex'><b>Net</b><b>1</b></div>" * 2, "Net    1\nNet    1"),
        ("<div style='display:grid'><b>2</b><b>50</b></div>", "2\n50"),
        ("<font>x" * 3000, "x" * 3000),
    ],
    ids=lambda value: value[:20],
)
def test_markup_is_no_text(markup, shown):
    assert html_text(markup) == shown


@pytest.mark.parametrize(
    "hidden",
    [
        "<title>9</title><script>let total = 9</script><!-- 9 --><template>9</template>",
        "<!--[if mso]><p>9</p><![endif]--><img src='a.png' alt=9><iframe src='a.html'>9</iframe>",
        "<p hidden>9</p><p style='DISPLAY : None !important'>9</p><p style='visibility:hidden'><b>9</b></p>",
        "<p style='opacity:0'>9</p><p style='max-height:0;overflow:hidden'>9</p><p style='font-size:0px'>9</p>",
        "<style>p::oddity, .a > b, #c {display:none} p {display:block}</style><p class=a><b>9</b></p><p id=c>9</p>",
        "<style>@media screen {.a {display:none!important}}</style><p class=a style='display:block'>9</p>",
    ],
)
def test_what_is_not_shown_stays_out(hidden):
    assert html_text(f"{hidden}<p>1</p>") == "1"


@pytest.mark.parametrize(
    "markup",
    [
        "<div style='font-size:0'><div style='font-size:13px'>1</div></div>",
        "<div style='visibility:hidden'>9<b style='visibility:visible'>1</b></div>",
        "<p style='opacity:0.5;font-size:0.8em;height:0'>1</p>",
        "<style>.a.b {display:block} .a {display:none}</style><p class='a b'>1</p>",
        "<style>@media print {p {display:none}} @media (max-width:480px) {p {display:none}}</style><p>1</p>",
        "<style>p {display:none} @media (min-width:600px) {p {display:block}}</style><p>1</p>",
    ],
)
def test_what_a_later_style_shows_stays_in(markup):
    assert html_text(markup) == "1"


def test_tags_that_are_left_open_in_each_cell_do_not_count_as_nested():
    assert html_text("<table>" + "<tr><td><font><b>1<br>" * 3000).split() == ["1"] * 3000


def test_a_table_keeps_its_cells_within_the_tables_that_frame_it():
    rows = """<thead><tr><th>Item<th>Out<th hidden>Id<th>In</thead>
        <tr><td rowspan=2>Tea<br>green<td>1.00<td>
        <tr><td><td>20.00
        <tr><td colspan=2>Sum<td>19.00"""
    assert html_text(f"<table><tr><td><p>Bill</p><table>{rows}</table></table>").splitlines() == [
        "Bill",
        "",
        "Item     Out     In",
        "Tea      1.00",
        "green",
        "                 20.00",
        "Sum              19.00",
    ]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("", "utf-8"), ("", "utf-8-sig"), ("", "utf-16"), ("windows-1251", "cp1251"), ("windows-1251", "utf-8")],
)
def test_html_is_known_and_decoded_in_any_encoding(read, declared, encoding):
    markup = f"\n<!-- saved -->\n<!DOCTYPE html><meta charset='{declared}'><p>Итого &#8364;"
    assert texts(read(markup.encode(encoding))) == ["Итого €"]


@pytest.mark.parametrize(
    "text", ["<34>Oct 11 su: failed", "<invoice><p>1</p></invoice>", "Use <b>bold</b>", "<paul> hi"]
)
def test_a_text_with_brackets_is_no_html(tmp_path, text):
    assert file_type(saved(tmp_path, text.encode())) == "text"


def test_a_source_gives_the_line_that_holds_it(read):
    document = read(b"<h1>Bill</h1><table><tr><td>Total due<td>12.50&euro;</table>", thorough=False)
    source = document.source(document.pages[0].lines[1][-1:])
    assert (document.text[source.start : source.end], source.context) == ("12.50€", "Total due | 12.50€")


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<html><script>write(1)</script></html>", "empty"),
        ("<p>" * 9001, "9,000 tags"),
        ("<div>" * 6000, "nested"),
        ("<p>" + "<nav><b>" * 3000, "nested"),
        ("<table><tr><td>" * 900, "nested"),
        ("<table><tr>" + "<td colspan=600>1" * 3, "1,000 columns"),
        ("<table><tr><td>" + "wide " * 500 + "<tr><td><td>1" * 500, "too large"),
    ],
    ids=lambda value: value[:16],
)
def test_html_that_cannot_be_read_says_why(read, monkeypatch, markup, cause):
    monkeypatch.setattr(html, "MAX_TAGS", 9000)
    monkeypatch.setattr(flow, "MAX_CHARACTERS", 10**6)
    with pytest.raises(ExtractionError, match=cause):
        read(markup.encode(), thorough=False)
