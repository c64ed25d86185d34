"""Reading documents and checking their results, as a person does it."""

import csv
import io
import json

import pytest
import pytest_asyncio
from PIL import Image
from playwright.async_api import expect
from reportlab.pdfgen.canvas import Canvas

from extraction.result import NOTES
from tests.extraction.statements.typed import read
from tests.extraction.test_emails import message
from tests.harness import ECHO_SCHEMA, EXAMPLES

pytestmark = pytest.mark.asyncio(loop_scope="session")

STATEMENT = (EXAMPLES / "statement.pdf").read_bytes()
ROWS = "/accounts/0/transactions"
A4_WIDTH = 595.3


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def _opened(page, router):
    await page.goto(router.url)


def typed(rows=3, *, description="Card payment", wrong_row=None):
    """A statement in which each row takes 1.00, and that of `wrong_row` says 7.00."""

    def line(date, text, amount, balance):
        return f"{date:<14}{text:<50}{amount:>8}{balance:>14}"

    lines = ["Fernhill Bank", "Period: 01/03/2024 - 31/03/2024", line("Date", "Details", "Debit", "Balance")]
    lines.append(line("", "Opening balance", "", "9,000.00"))
    for row in range(rows):
        lines.append(line("14/03/2024", description, "7.00" if row == wrong_row else "1.00", f"{8999 - row:,}.00"))
    return "\r\n".join([*lines, line("", "Closing balance", "", f"{9000 - rows:,}.00")])


def printed(text, *, lines_a_page=50, **options):
    file = io.BytesIO()
    canvas, lines = Canvas(file, **options), text.splitlines()
    for first in range(0, len(lines), lines_a_page):
        canvas.setFont("Courier", 9)
        for index, line in enumerate(lines[first : first + lines_a_page]):
            canvas.drawString(40, 800 - 14 * index, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


async def upload(page, files):
    payloads = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    await page.get_by_label("Choose files").set_input_files(payloads)


def value(page, pointer):
    return page.locator(f'[data-pointer="{pointer}"]')


async def download(page, button):
    async with page.expect_download() as started:
        await page.get_by_role("button", name=button, exact=True).click()
    file = await started.value
    return file.suggested_filename, (await file.path()).read_bytes()


async def test_an_amount_is_marked_where_it_is_printed_and_the_csv_downloads(page):
    await upload(page, {"march.pdf": STATEMENT})
    await expect(page.locator(".verdict strong")).to_have_text("Verified")
    await expect(page.get_by_role("img", name="Balance over time, between 1,310.27 and 4,186.28")).to_be_visible()
    await page.get_by_role("button", name="112.30").click()

    mark = await page.locator("mark").bounding_box()
    sheet = await page.get_by_alt_text("Page 1").bounding_box()
    points = A4_WIDTH / sheet["width"]
    right, bottom = mark["x"] + mark["width"] - sheet["x"], mark["y"] + mark["height"] - sheet["y"]
    # `examples/draw.py` ends this amount at 392, on the baseline 498; it is 29 points wide.
    assert [right * points, bottom * points, mark["width"] * points] == pytest.approx([392, 499, 29], abs=3)
    # The picture must be there too, and not only its frame.
    assert Image.open(io.BytesIO(await page.screenshot(clip=mark))).convert("L").getextrema()[0] < 160

    name, content = await download(page, "CSV")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert (name, len(rows), rows[7]["amount"]) == ("march.csv", 10, "112.30")
    assert json.loads((await download(page, "JSON"))[1])["data"]["bank"] == "Alderwick Bank"
    name, content = await download(page, "Journal")
    assert name == "march.journal" and b"* Closing balance" in content
    await page.get_by_role("button", name="Bank CSV").click()
    await page.get_by_role("alert").get_by_label("Dates").select_option("yyyy/mm/dd")
    name, content = await download(page, "Download")
    assert name == "march-bank.csv" and content.startswith(b"Date,Description,Amount\r\n2025/03/03,")


async def test_the_keyboard_crosses_pages_of_rows_and_of_the_document(page):
    await upload(page, {"long.pdf": printed(typed(120))})
    await page.get_by_label("Next page of rows").focus()
    for key in ["Tab", "ArrowRight", "ArrowRight", "ArrowDown"]:
        await page.keyboard.press(key)
    await expect(value(page, f"{ROWS}/1/amount")).to_be_focused()
    for key in ["End", "ArrowRight"]:
        await page.keyboard.press(key)
    await expect(page.locator(".caption q")).to_have_text("8,880.00")
    await expect(page.locator("img[alt='Page 3'] + mark")).to_be_in_viewport()
    await page.get_by_label("Previous page", exact=True).press("Enter")
    await expect(page.get_by_alt_text("Page 2")).to_be_visible()
    await page.get_by_label("Find rows").fill("8,950")
    await expect(page.locator("tbody tr")).to_have_count(1)


async def test_a_note_is_shown_apart_from_the_problems(page):
    async def with_notes(route):
        result = read(typed()).model_dump(mode="json") | {"timings": {"total_ms": 1}, "model": None}
        result["verification"]["problems"] = [{"code": code, "message": code, "path": ""} for code in sorted(NOTES)]
        await route.fulfill(json=result)

    await page.route("**/v1/extract*", with_notes)
    await upload(page, {"march.txt": typed().encode()})
    await expect(page.get_by_role("note")).to_have_text(sorted(NOTES))
    await expect(page.get_by_label("Problems")).to_have_count(0)


async def test_a_problem_leads_to_its_row_and_ofx_takes_a_second_word(page):
    await upload(page, {"off.txt": typed(1200, wrong_row=1100).encode()})
    await expect(page.locator(".verdict strong")).to_have_text("Mismatch")
    await page.get_by_role("button", name="Row 1101").click()
    await expect(page.locator("tr.faulty + tr.reason")).to_contain_text("The printed balance is 7899.00")
    await expect(page.locator("mark")).to_have_text("7.00")
    await expect(page.locator("mark")).to_be_in_viewport()
    await page.get_by_role("button", name="OFX").click()
    assert b"<OFX>" in (await download(page, "Download it anyway"))[1]


async def test_markup_stays_text_and_spans_count_code_points_in_any_encoding(page):
    markup = "<img src=x onerror=alert(1)> Café"
    encodings = {"utf-8": "🥐", "utf-16": "🥐", "utf-16-be": "🥐", "utf-32": "🥐", "cp1252": "€"}
    texts = {code: typed(description=f"{markup} {sign}") for code, sign in encodings.items()}
    await upload(page, {f"<b>{code}.txt": text.encode(code) for code, text in texts.items()})
    for code, sign in encodings.items():
        await page.get_by_title(f"<b>{code}.txt").click()
        await expect(page.locator(".result h2")).to_have_text(f"<b>{code}.txt")
        await value(page, f"{ROWS}/2/description").click()
        await expect(page.locator("mark")).to_have_text(f"{markup} {sign}")
    await expect(page.locator("#extract :is(img, b)")).to_have_count(0)


async def test_a_value_in_an_email_is_marked_in_its_attachment(page):
    for name, content, shown in [("a.pdf", printed(typed()), "img"), ("b.html", f"<pre>{typed()}".encode(), "pre")]:
        await upload(page, {f"{name}.eml": bytes(message([(name, content)]))})
        await page.get_by_title(f"{name}.eml").click()
        await expect(page.locator(".result h2")).to_have_text(f"{name}.eml")
        await value(page, f"{ROWS}/2/description").click()
        await expect(page.locator(".viewer .caption")).to_have_text(f"Printed as Card payment in {name}")
        await expect(page.locator(f".viewer .pane :is({shown}, mark)")).to_have_count(2)


async def test_each_file_has_its_own_fate_and_a_locked_one_asks_for_its_password(page):
    await upload(page, {"locked.pdf": printed(typed(), encrypt="sesame"), "empty.txt": b"", "good.pdf": STATEMENT})
    await expect(page.locator("#documents .lamp")).to_have_text(["Locked", "Failed", "Verified"])
    await page.get_by_title("locked.pdf").click()
    for password, outcome in [("barley", "That password does not open it."), ("sesame", "Fernhill Bank")]:
        await page.get_by_label("Password of this file").fill(password)
        await page.keyboard.press("Enter")
        await expect(page.get_by_text(outcome)).to_be_visible()
    await expect(page.get_by_alt_text("Page 1")).to_be_visible()
    await page.get_by_label("Remove locked.pdf").click()
    await expect(page.get_by_role("alert").filter(has_text="empty_document")).to_be_visible()


async def test_a_schema_dropped_with_a_document_shapes_its_result(page):
    files = {"note.txt": "Parcel echo=x hello\necho=hello", "echo.schema.json": json.dumps(ECHO_SCHEMA)}
    drop = """(files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    await page.evaluate(drop, files)
    await value(page, "/echo").click()
    await expect(page.locator("mark")).to_have_text("hello")
    await expect(page.locator(".downloads button")).to_have_text(["JSON"])


async def test_nested_results_are_selectable_and_keep_every_digit(page):
    result = {
        "data": {"a/b": {"id": 2**64 + 1, "tags": ["x", None]}, "items": [{"name": "Box", "price": 4.2}]},
        "verification": {"status": "unverified", "checks": [], "problems": []},
        "sources": {"/a~1b/id": {"start": 0, "end": 2, "text": "Id"}},
        "timings": {"total_ms": 1},
        "pages": 1,
    }
    await page.route("**/v1/extract", lambda route: route.fulfill(json=result))
    await page.get_by_text("Options").first.click()
    await page.get_by_label("JSON Schema").fill("{}")
    await upload(page, {"order.txt": b"Id"})
    await page.get_by_role("button", name=str(2**64 + 1)).click()
    await expect(page.locator("mark")).to_have_text("Id")
    await page.get_by_role("table", name="Items").get_by_text("4.2").click()
    await expect(page.locator("mark")).to_have_count(0)


async def test_on_a_phone_nothing_scrolls_sideways_and_the_mark_is_in_sight(page):
    await page.set_viewport_size({"width": 320, "height": 700})
    await upload(page, {f"{'long' * 40}.pdf": printed(typed(30, description="W" * 45, wrong_row=2))})
    await value(page, f"{ROWS}/20/balance").click()
    await expect(page.locator("mark")).to_be_in_viewport()
    for view in ("Extract", "Pool"):
        await page.get_by_role("link", name=view).click()
        await expect(page.locator(f"#{view.lower()}")).to_be_visible()
        assert await page.evaluate("document.documentElement.scrollWidth") == 320
