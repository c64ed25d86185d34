"""Correcting a result, and having a file read again with hints, as a person does it."""

import asyncio
import csv
import io
import json
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.extraction.statements.typed import read
from tests.router.page.books import accessibility_faults
from tests.router.page.test_extract import ROWS, STATEMENT, download, printed, typed, upload, value

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def _opened(page, router):
    await page.goto(router.url)


def button(page, name):
    return page.locator(".result").get_by_role("button", name=name, exact=True)


async def state_is(page, text):
    await expect(page.locator(".edit-bar .lamp")).to_have_text(text)


async def enter(page, **fields):
    for label, text in fields.items():
        await page.locator(".editor").get_by_label(label).fill(text)
    await page.keyboard.press("Enter")


async def open_file(page, name):
    await page.locator("#documents").get_by_title(name, exact=True).click()
    await expect(page.locator(".result h2")).to_have_text(name)


async def test_a_corrected_amount_is_marked_reconciled_stored_and_undone_by_keyboard(page):
    await upload(page, {"off.txt": typed(120, wrong_row=110).encode()})
    await state_is(page, "Out by 6.00")
    await button(page, "Row 111").press("Enter")
    await page.keyboard.press("Enter")
    await enter(page, Amount="three")
    await expect(page.locator(".editor :invalid").last).to_be_focused()
    await enter(page, Amount="3")
    await state_is(page, "Out by 2.00")
    amount = value(page, f"{ROWS}/110/amount")
    await expect(amount).to_be_focused()
    await page.keyboard.press("Enter")
    await enter(page, Amount="1,00")
    await state_is(page, "Reconciled")
    await expect(page.locator(".value.edited")).to_have_text(["1.00"])
    await expect(amount).to_have_attribute("title", "Corrected; read as 7.00.")
    rows = list(csv.DictReader(io.StringIO((await download(page, "CSV"))[1].decode("utf-8-sig"))))
    assert (rows[110]["amount"], rows[110]["verification"]) == ("1.00", "reconciled")

    await page.reload()
    await state_is(page, "Reconciled")
    await value(page, f"{ROWS}/0/amount").focus()
    for left in ("Out by 2.00", "Out by 6.00"):
        await page.keyboard.press("Control+z")
        await state_is(page, left)


async def test_rows_keep_their_sources_as_others_are_flipped_removed_and_added(page):
    await upload(page, {"march.txt": typed(4).encode()})
    await value(page, f"{ROWS}/1/amount").click()
    await page.keyboard.press("f")
    await state_is(page, "Out by 2.00")
    await expect(page.locator("td.credit .edited")).to_be_focused()
    await page.keyboard.press("Delete")
    await state_is(page, "Out by 1.00")
    await value(page, f"{ROWS}/1/balance").click()
    await expect(page.locator("mark")).to_have_text("8,997.00")

    await button(page, "Add row").click()
    await page.get_by_label("Direction").select_option(label="Debit (money out)")
    await enter(page, Description="<b>Tea", Amount="1")
    await state_is(page, "Reconciled")
    await expect(page.locator("tr.added")).to_have_attribute("data-position", "1")
    await expect(page.locator("tr.added")).to_contain_text("<b>Tea")
    await expect(page.locator("mark")).to_have_count(0)
    await page.keyboard.press("f")
    await button(page, "Corrections (4)").click()
    await page.get_by_label(re.compile("^Undo: Added")).click()
    await expect(button(page, "Corrections (2)")).to_be_visible()
    await page.emulate_media(color_scheme="dark")
    assert await accessibility_faults(page) == []
    await button(page, "Undo all").click()
    await state_is(page, "Verified")


async def test_a_left_out_line_becomes_a_row_in_its_place(page):
    lines = typed(6).split("\r\n")
    lines[6] = lines[6].replace("    1.00", "    1 00").replace("8,997.00", "")
    await upload(page, {"march.pdf": printed("\n".join(lines))})
    await state_is(page, "Out by 1.00")
    await button(page, "Show the lines").click()
    await expect(page.locator(".caption q")).to_contain_text("1 00")
    await page.get_by_label("Take as a row").click()
    await expect(page.locator(".editor").get_by_label("Date")).to_have_value("2024-03-14")
    await expect(page.locator(".editor").get_by_label("Amount")).to_have_value("1.00")
    assert await accessibility_faults(page) == []
    await page.keyboard.press("Enter")
    await state_is(page, "Reconciled")
    await expect(page.locator("tr.added")).to_have_attribute("data-position", "2")
    await expect(page.locator("img + mark")).to_be_visible()
    await expect(page.get_by_label("Lines left out")).to_contain_text("Taken")


async def test_a_total_that_matches_no_rows_is_corrected_or_set_aside(page):
    await upload(page, {"march.txt": f"Total debits   8.00\r\n{typed()}".encode()})
    await button(page, "It is misread").click()
    await expect(page.locator("mark")).to_have_text("8.00")
    await enter(page, **{"As the page prints it": "3.00"})
    await state_is(page, "Reconciled")
    await expect(page.locator(".verdict")).to_contain_text("totals")
    await button(page, "Undo").click()
    await button(page, "I have checked it").click()
    await state_is(page, "Reconciled")
    await expect(page.locator(".verdict")).not_to_contain_text("totals")


async def test_a_correction_that_was_not_checked_is_never_verified_and_a_late_answer_is_dropped(page):
    await upload(page, {"march.txt": typed().encode()})
    await page.route("**/v1/verify", lambda route: route.abort())
    await value(page, "/bank").dblclick()
    await enter(page, Bank="Fernhill")
    await state_is(page, "Not checked")
    assert json.loads((await download(page, "JSON"))[1])["verification"]["status"] == "unverified"
    await page.unroute("**/v1/verify")
    await page.reload()
    await state_is(page, "Reconciled")

    held = asyncio.Queue()
    await page.route("**/v1/verify", held.put)
    await value(page, f"{ROWS}/0/amount").press("f")
    first = await held.get()
    await page.keyboard.press("Control+z")
    await first.continue_()
    second = await held.get()
    await state_is(page, "Checking…")
    await second.continue_()
    await state_is(page, "Reconciled")


def month(number, bank="Fernhill Bank"):
    """Nothing in it settles the order of day and month, or names a currency."""
    text = typed().replace("Period: 01/03/2024 - 31/03/2024", "").replace("14/03/", f"0{number}/11/")
    return text.replace("Fernhill Bank", bank).encode()


async def test_hints_go_to_the_files_of_a_layout_now_and_later_and_to_no_other(page):
    await upload(page, {"a.txt": month(1), "b.txt": month(2), "other.txt": month(3, "Oakmere Bank")})
    lamps = page.locator("#documents li")
    await expect(lamps.filter(has_text="Unverified")).to_have_count(3)
    await open_file(page, "a.txt")
    await button(page, "Choose the order").click()
    await page.locator(".hints").get_by_label("Date order").select_option(label="Month, day, year")
    await page.get_by_label("Currency", exact=True).fill("cad")
    await page.get_by_label("Details").select_option(label="Reference")
    await page.get_by_label("Also for the 1 other file of this layout").check()
    await page.get_by_label("Keep for later files").check()
    assert await accessibility_faults(page) == []
    await page.locator(".hints .primary").click()
    await state_is(page, "Verified")
    await page.reload()
    await upload(page, {"c.txt": month(4)})
    for name, day, whose in [("b.txt", "2024-02-11", "of a.txt"), ("c.txt", "2024-04-11", "that you kept")]:
        await open_file(page, name)
        await expect(page.locator(".result")).to_contain_text(f"Read with the settings {whose}")
        await expect(value(page, f"{ROWS}/0/date")).to_have_text(day)
        await expect(value(page, "/accounts/0/currency")).to_have_text("CAD")
        await expect(value(page, f"{ROWS}/0/reference")).to_have_text("Card payment")

    await button(page, "How it is read").click()
    await button(page, "Read without these settings").click()
    await state_is(page, "Unverified")
    await open_file(page, "other.txt")
    await state_is(page, "Unverified")
    await button(page, "I have checked it").click()
    await state_is(page, "Reconciled")


async def test_a_file_in_which_no_statement_is_found_is_read_once_its_columns_are_named(page):
    async def add(name, pay):
        await page.get_by_label("Strategy").select_option("layout")
        await upload(page, {name: f"Pryd;Beth;Faint\n14/03/2024;Siop;-4\n15/03/2024;Cyflog;{pay}\n".encode()})

    await page.locator("summary", has_text="Options").click()
    await add("first.csv", 50)
    await expect(page.locator(".pane")).to_contain_text("Cyflog")
    for heading, role in {"Pryd": "Date", "Beth": "Description", "Faint": "Amount, in or out"}.items():
        await page.get_by_placeholder("Heading").last.fill(heading)
        await page.get_by_label("Its role").last.select_option(label=role)
    await button(page, "Read again").click()
    await expect(page.locator("td.credit .value")).to_have_text(["50"])

    await button(page, "How it is read").click()
    await page.get_by_label("Keep for later files").check()
    await page.locator(".hints .primary").click()
    await add("second.csv", 60)
    await button(page, "Use the kept layout: pryd, beth, faint").click()
    await expect(page.locator("td.credit .value")).to_have_text(["60"])


async def test_a_statement_that_breaks_off_offers_its_closing_balance_to_be_typed(page):
    await upload(page, {"cut.txt": typed(4).replace("Closing balance", "Carried forward").encode()})
    await button(page, "Type the closing balance").click()
    await expect(page.locator(".editor").get_by_label("Closing balance")).to_have_value("8996.00")


async def test_a_year_and_an_opening_balance_are_given(page):
    lines = typed().replace("14/03/2024", "14 Mar    ").splitlines()
    await upload(page, {"a.txt": "\n".join(line for line in lines if not re.search("Period|Opening", line)).encode()})
    await button(page, "Give the year").click()
    await page.keyboard.type("2021")
    await page.locator(".hints").get_by_label("Opening balance").fill("9,000")
    await page.keyboard.press("Enter")
    await expect(value(page, f"{ROWS}/0/date")).to_have_text("2021-03-14")
    await button(page, "I have checked it").first.click()
    await state_is(page, "Reconciled")


async def test_corrections_outlast_a_new_reading_of_the_same_amounts_and_are_named_if_not(page):
    await upload(page, {"a.txt": month(1).replace(b"    1.00", b"    7.00", 1)})
    await value(page, f"{ROWS}/0/amount").press("Enter")
    await enter(page, Amount="1")
    await state_is(page, "Unverified")
    await button(page, "Choose the order").click()
    await page.locator(".hints").get_by_label("Date order").select_option(label="Day, month, year")
    await page.locator(".hints .primary").click()
    await state_is(page, "Reconciled")
    await expect(page.locator(".value.edited")).to_have_text(["1.00"])

    async def with_a_row_more(route):
        await route.fulfill(json=read(typed(4)).model_dump(mode="json") | {"timings": {"total_ms": 1}})

    await page.route("**/v1/extract", with_a_row_more)
    await page.get_by_title("With the current options").click()
    await state_is(page, "Verified")
    await expect(page.get_by_role("alert").filter(has_text="dropped")).to_contain_text("amount 7.00 → 1.00")


async def test_for_a_schema_doubts_come_first_and_a_typed_value_keeps_its_type(page):
    schema = {"properties": {"id": {"$ref": "#/$defs/id"}}, "$defs": {"id": {"anyOf": [{"type": "integer"}]}}}
    missing = {"code": "missing_value", "message": "Not found.", "path": "/id"}
    result = {
        "data": {"name": "Box", "sure": "Yes", "price": 4.2, "id": None},
        "verification": {"status": "mismatch", "checks": [], "problems": [missing]},
        "sources": {"/name": {"start": 0, "end": 3, "text": "Box"}, "/price": {"start": 4, "end": 7, "text": "4.2"}},
        "confidence": {"/name": 0.4, "/sure": 0.9, "/price": 0.1},
        "timings": {"total_ms": 1},
        "pages": 1,
    }
    await page.route("**/v1/extract", lambda route: route.fulfill(json=result))
    await page.get_by_text("Options").first.click()
    await page.get_by_label("JSON Schema").fill(json.dumps(schema))
    await upload(page, {"order.txt": b"Box 4.2"})
    await expect(page.locator(".doubt > span")).to_have_text(["Id: none", "Price: 4.2", "Name: Box"])
    assert await accessibility_faults(page) == []
    for label, text in [("Id", str(2**64 + 1)), ("Price", "42")]:
        await button(page, "Correct").first.click()
        await enter(page, **{label: text})
    await button(page, "It is right").click()
    await page.reload()
    await expect(page.locator(".value.edited")).to_have_text(["42", str(2**64 + 1)])
    await expect(page.get_by_label("Problems")).to_have_count(0)
    saved = json.loads((await download(page, "JSON"))[1])
    assert saved["data"] == result["data"] | {"price": 42, "id": 2**64 + 1}
    assert (saved["verification"]["status"], list(saved["sources"])) == ("unverified", ["/name"])


async def test_a_file_is_sent_once_for_its_pages_and_a_huge_sheet_is_marked_in_place(page):
    canvas, lines = Canvas(file := io.BytesIO()), typed(9).splitlines()
    for first, zoom in [(0, 1), (6, 1), (10, 6)]:
        canvas.setPageSize((600 * zoom, 800 * zoom))
        canvas.setFont("Courier", 9)
        for at, line in enumerate(lines[first : first + (4 if first else 6)]):
            canvas.drawString(40, 800 * zoom - 40 - 14 * at, line)
        canvas.showPage()
    canvas.save()
    await page.evaluate("""() => {
        const send = fetch;
        window.uploads = [];
        window.fetch = (path, options) => {
            if (path === "v1/preview") uploads.push(options.body.has("file"));
            return send(path, options);
        };
    }""")
    await upload(page, {"poster.pdf": file.getvalue()})
    for row, number in [(0, 1), (3, 2), (6, 3)]:
        await value(page, f"{ROWS}/{row}/balance").click()
        await expect(page.locator(f"img[alt='Page {number}'] + mark")).to_be_visible()
    assert await page.evaluate("uploads") == [True, False, False]
    mark, sheet = await page.locator("mark").bounding_box(), await page.get_by_alt_text("Page 3").bounding_box()
    # The balance ends after 86 letters of 5.4 points.
    assert (mark["x"] + mark["width"] - sheet["x"]) * 3600 / sheet["width"] == pytest.approx(40 + 86 * 5.4, abs=4)
    async with page.expect_response(lambda response: response.request.method == "DELETE") as released:
        await page.get_by_label("Remove poster.pdf").click()
    assert (await released.value).status == 204


async def test_pages_come_after_the_password_and_the_kept_file_are_lost(page, router):
    await upload(page, {"locked.pdf": printed(typed(9), lines_a_page=8, encrypt="sesame")})
    await page.get_by_label("Password of this file").fill("sesame")
    await page.keyboard.press("Enter")
    await expect(page.get_by_alt_text("Page 1")).to_be_visible()
    await page.reload()
    await page.get_by_label("Password, to show the pages").fill("sesame")
    async with page.expect_response(lambda response: "x-preview-id" in response.headers) as first:
        await page.keyboard.press("Enter")
    await page.request.delete(f"{router.url}/v1/preview/{(await first.value).headers['x-preview-id']}")
    await value(page, f"{ROWS}/8/amount").click()
    await expect(page.locator("img[alt='Page 2'] + mark")).to_be_visible()


async def test_a_spreadsheets_value_is_marked_in_its_cell_and_a_missing_balance_is_typed(page):
    rows = [
        "Date,Details,Amount,Balance",
        *(f"2024-03-14,Shop {at},-1.25,{500 - 1.25 * at:.2f}" for at in range(1, 121)),
    ]
    await upload(page, {"export.csv": "\n".join(rows).encode()})
    await value(page, f"{ROWS}/0/balance").press("End")
    await expect(page.locator(".caption")).to_have_text("Printed as 350.00 in D121")
    await expect(page.locator("table.sheet mark")).to_be_in_viewport()
    assert await accessibility_faults(page) == []
    for name, text in [("opening", "500"), ("closing", "350")]:
        await button(page, f"Type the {name} balance").click()
        await enter(page, **{f"{name} balance": text})
    await state_is(page, "Reconciled")


async def test_on_a_phone_a_row_is_corrected_with_the_page_in_sight(page):
    await page.set_viewport_size({"width": 360, "height": 700})
    await upload(page, {"march.pdf": STATEMENT})
    await value(page, f"{ROWS}/7/amount").click()
    await button(page, "Edit").click()
    for part in (button(page, "Save"), page.locator(".editor").get_by_label("Date"), page.locator("mark")):
        await expect(part).to_be_in_viewport(ratio=1)
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await button(page, "Cancel").click()
    await expect(value(page, f"{ROWS}/7/amount")).to_be_focused()


async def test_amounts_and_lines_are_understood_as_they_are_typed_and_printed(page):
    amounts = {
        "1,234.5": "1234.50",
        "1.234,50": "1234.50",
        "1 234,5": "1234.50",
        "12,34,567": "1234567.00",
        "1,250": "1250.00",
        "1.250.000": "1250000.00",
        "0,125": "0.125",
        "−£.5": "-0.50",
        "-0": "0.00",
        "1,2,3": None,
        "1.2.3": None,
        "1e3": None,
        "": None,
    }
    parse = "async (texts) => { const { parseMoney } = await import('./static/typed-money.js'); return texts.map((text) => parseMoney(text, 2)); }"  # noqa: E501
    assert await page.evaluate(parse, list(amounts)) == list(amounts.values())

    guess = """async ([text, differences]) => {
        const { guessRow } = await import("./static/line-guess.js");
        const account = { kind: "bank", transactions: [{ amount: "1.00", balance: "1.00" }] };
        return Object.values(guessRow(text, account, { near: "2025-01-02", dateOrder: "dmy", differences }));
    }"""
    for text, differences, expected in [
        ("30 Dec Shop 12 4.50 1,200.00", ["-4.50"], ["2024-12-30", "Shop 12", "4.50", "debit", "1200.00"]),
        ("03.01.25 Lohn 1.200,00", ["1200.00"], ["2025-01-03", "Lohn", "1200.00", "credit", None]),
        ("2 Jan Books 107 70", [], ["2025-01-02", "Books", "107.70", None, None]),
        ("Fee 2.00", [], [None, "Fee", "2.00", None, None]),
    ]:
        assert await page.evaluate(guess, [text, differences]) == expected
