"""From a pile of files to one ledger."""

import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.router.page.books import accessibility_faults, add, correct, ledger_file, ledger_rows, month, settled
from tests.router.page.test_extract import printed
from tests.zips import zipped

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def _opened(page, router):
    await page.goto(router.url)


def item(page, text):
    return page.locator(".attention li").filter(has_text=text)


async def test_a_pile_becomes_one_ledger_by_the_steps_that_the_page_offers(page):
    members = {"jan.txt": month(1), "feb.pdf": printed(month(2).decode(), encrypt="sesame"), ".DS_Store": b""}
    pile = {"may.txt": month(5, misprint=True), "q1.zip": zipped(members), "mar.txt": month(3), "copy.txt": month(3)}
    await add(page, pile | {"menu.txt": b"Soup of the day", "other.txt": month(1, account="77778888")})
    await settled(page, "1 mismatch · 1 failed · 1 locked · 4 verified")
    await expect(page.locator(".attention .lamp")).to_have_text(["Mismatch", "Locked", "Failed", "Gap", "Gap"])
    await expect(page.locator("#passed-over")).to_contain_text("q1/.DS_Store")
    await expect(page.locator(".caveats a")).to_have_text(["may.txt", "menu.txt", "q1/feb.pdf"])
    months = ["January 2024", "Nothing covers February 2024", "March 2024", "same statement", "March 2024"]
    months += ["Nothing covers April 2024", "Break", "May 2024"]
    await expect(page.get_by_role("table", name="11112222").locator("tbody tr")).to_contain_text(months)

    assert await accessibility_faults(page) == []
    await page.emulate_media(color_scheme="dark")
    await page.set_viewport_size({"width": 360, "height": 700})
    assert await accessibility_faults(page) == []
    widths = "[document.documentElement, document.querySelector('.batch')].map((each) => each.scrollWidth)"
    assert await page.evaluate(widths) == [360, 360]

    await page.get_by_label("Format").select_option("journal")
    await page.get_by_role("button", name="Download ledger").click()
    assert b"; may.txt is not proved" in (await ledger_file(page, "Download it anyway"))[1]

    # What is typed outlasts a change elsewhere in the batch.
    await page.get_by_label("Password of this file").fill("sesame")
    await item(page, "menu.txt").get_by_role("button", name="Remove").press("Enter")
    await expect(page.locator("#attention-title")).to_be_focused()
    await page.get_by_label("Password of this file").press("Enter")
    await correct(page, "may.txt", amount="4.00")
    async with page.expect_file_chooser() as chooser:
        await item(page, "April 2024").get_by_role("button", name="Add files").click()
    await (await chooser.value).set_files({"name": "mar.txt", "mimeType": "", "buffer": month(4)})
    await settled(page, "1 reconciled · 6 verified")
    await expect(page.get_by_text("Every statement adds up")).to_be_visible()
    await expect(page.get_by_text("Every file in it is proved")).to_be_visible()

    rows = [row for row in await ledger_rows(page) if row["account"] == "11112222"]
    assert [(row["date"], row["amount"]) for row in rows] == [
        (f"2024-{number:02}-14", amount) for number in range(1, 6) for amount in ("4.00", "6.00")
    ]
    assert rows[6]["source"] == "mar (2).txt"
    await page.get_by_label("Format").select_option("bank-csv")
    await page.get_by_role("button", name="Download ledger").click()
    await expect(page.get_by_text("A bank CSV holds one account.")).to_be_visible()
    await page.get_by_role("combobox", name="Account").select_option(label="Fernhill Bank · 77778888")
    name, content = await ledger_file(page)
    assert (name, content.splitlines()[1]) == ("ledger-77778888-bank.csv", b"14/01/2024,Corner Bakery,-4.00")

    await page.get_by_title("q1/feb.pdf").click()
    await expect(page.get_by_alt_text("Page 1")).to_be_visible()


async def test_a_choice_for_one_file_stays_with_that_file(page):
    def ambiguous(account):
        return month(3, day=4, period=False, account=account)

    await add(page, {"a.txt": ambiguous("11112222"), "b.txt": ambiguous("33334444")})
    await item(page, "a.txt").get_by_role("button", name="Month first").click()
    await settled(page, "1 unverified · 1 verified")
    await page.locator(".tray summary").first.click()
    await page.locator("#options").get_by_label("Date order").select_option("dmy")
    await add(page, {"c.txt": ambiguous("55556666")})
    await settled(page, "1 unverified · 2 verified")
    await add(page, {"d.txt": ambiguous("77778888")})
    await settled(page, "2 unverified · 2 verified")

    await item(page, "b.txt").get_by_label("Also in the other files").check()
    await item(page, "b.txt").get_by_role("button", name="Day first").click()
    await settled(page, "4 verified")
    dates = {row["source"]: row["date"] for row in await ledger_rows(page)}
    assert dates == {"a.txt": "2024-04-03"} | dict.fromkeys(["b.txt", "c.txt", "d.txt"], "2024-03-04")


async def test_categories_reach_the_ledger_and_spare_corrections(page):
    async def categorised(route):
        result = await (await route.fetch()).json()
        for row in result["data"]["accounts"][0]["transactions"]:
            row["category"] = "Meals, out" if "Bakery" in row["description"] else None
        await route.fulfill(json=result)

    await add(page, {"jan.txt": month(1), "feb.txt": month(2, misprint=True)})
    await settled(page, "1 mismatch · 1 verified")
    await correct(page, "feb.txt", amount="4.00")
    await page.route("**/v1/extract", categorised)
    await page.get_by_role("form", name="Categories").get_by_role("textbox").fill("Meals, out\nRent\nrent\n")
    await page.get_by_role("button", name="Apply to the batch").click()
    await expect(page.get_by_text("Given to 2 of 4 rows.")).to_be_visible()
    rows = await ledger_rows(page)
    assert [(row["amount"], row["category"]) for row in rows] == [("4.00", "Meals, out"), ("6.00", "")] * 2

    await page.get_by_role("button", name="Start a new batch").click()
    await page.get_by_role("button", name="Remove the files").click()
    await expect(page.locator("#welcome")).to_be_visible()
    await page.unroute_all()
    await add(page, {"mar.txt": month(3), "apr.txt": month(4)})
    await expect(page.get_by_text("model is too small to choose categories")).to_be_visible()


async def test_a_download_without_balances_is_checked_by_those_of_its_neighbours(page):
    def february(amount):
        return f"Date,Description,Amount\n2024-02-03,Corner Bakery,-4.00\n2024-02-27,City Parking,-{amount}\n".encode()

    for amount, outcome in [("5.00", "1 mismatch"), ("6.00", "1 reconciled")]:
        await add(page, {"jan.txt": month(1), "feb.csv": february(amount), "mar.txt": month(3)})
        await item(page, "feb.csv").get_by_role("button", name="Use their balances").click()
        await settled(page, f"{outcome} · 2 verified")
        await page.get_by_role("button", name="Start a new batch").click()
        await page.get_by_role("button", name="Remove the files").click()
        await expect(page.locator("#welcome")).to_be_visible()


async def test_photos_are_joined_in_the_order_of_their_names_and_can_be_parted(page):
    sent = []

    async def refuse(route):
        sent.append(re.findall(r"page \d+", route.request.post_data))
        error = {"code": "not_a_statement", "message": "No rows."}
        await route.fulfill(json={"error": error}, headers={"X-Status": "422"})

    await page.route("**/v1/extract", refuse)
    await add(page, {"IMG_10.jpg": b"page 10", "IMG_9.jpg": b"page 9"})
    await page.get_by_role("button", name="Read as one statement").click()
    await page.get_by_role("button", name="Read the photos apart").click()
    await settled(page, "2 failed")
    assert sent[2] == ["page 9", "page 10"]
    await expect(page.locator("#documents .name")).to_have_text(["IMG_9.jpg", "IMG_10.jpg"])


async def test_a_dropped_folder_is_walked_and_its_strays_go_at_once(page, tmp_path):
    (folder := tmp_path / "2024" / "bank").mkdir(parents=True)
    (folder / "jan.txt").write_bytes(month(1))
    for name in ["a.txt", "b.txt", "c.txt", *(f".{at}" for at in range(120))]:
        (folder.parent / name).write_text("Soup of the day")
    await expect(page.locator("#welcome")).to_be_visible()
    devtools = await page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        await devtools.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 400, "data": dragged})
    await settled(page, "3 failed · 1 verified")
    await expect(page.locator("#passed-over")).to_contain_text("Passed over 120")
    await page.get_by_role("button", name="Remove the 3 failed files").click()
    await settled(page, "1 verified")
    await expect(page.locator(".accounts .file")).to_have_text(["2024/bank/jan.txt"])


async def test_a_folder_of_200_files_is_one_ledger_and_one_stop_for_the_keyboard(page, tmp_path):
    (folder := tmp_path / "books" / "all").mkdir(parents=True)
    (folder / "Thumbs.db").write_bytes(b"x")
    for at in range(200):
        (folder / f"{at}.txt").write_bytes(month(at % 10 + 1, account=str(10_000_000 + at // 10)))
    await page.get_by_label("Choose a folder").set_input_files(folder.parent)
    await expect(page.locator("#tally")).to_have_text("200 verified", timeout=120_000)
    await expect(page.locator(".batch header")).to_contain_text("200 files · 20 accounts · 400 rows")
    await expect(page.locator("#passed-over")).to_contain_text("books/all/Thumbs.db")
    await page.locator("#batch-link").focus()
    for key in ["Tab", "End", "ArrowUp", "Enter"]:
        await page.keyboard.press(key)
    await expect(page.locator(".result h2")).to_have_text("books/all/198.txt")
    await expect(page.locator("#documents [tabindex='0']")).to_have_count(2)
    await page.go_back()
    assert len(await ledger_rows(page)) == 400
