"""What the browser keeps, for whom, and until when."""

import os

import pytest
from playwright.async_api import expect

from tests.harness import RouterProcess, free_port
from tests.router.page.books import accessibility_faults, add, correct, ledger_rows, month, settled
from tests.router.page.test_extract import printed

pytestmark = pytest.mark.asyncio(loop_scope="session")

EVERYTHING_STORED = """async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const stored = {};
    for (const { name } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name));
        const shelves = [...database.objectStoreNames].map((shelf) => database.transaction(shelf).objectStore(shelf));
        stored[name] = (await Promise.all(shelves.map((shelf) => done(shelf.getAll())))).flat();
        database.close();
    }
    return JSON.stringify(stored);
}"""


async def written(page):
    await page.evaluate("async () => void await (await import('./static/store.js')).get('')")


async def test_work_survives_a_reload_until_one_action_deletes_it(page, router):
    await page.goto(router.url)
    await add(page, {"jan.txt": month(1, misprint=True), "feb.pdf": printed(month(2).decode(), encrypt="sesame")})
    await page.get_by_label("Password of this file").fill("sesame")
    await page.keyboard.press("Enter")
    await settled(page, "1 mismatch · 1 verified")
    await correct(page, "jan.txt", amount="4.00")
    await page.route("**/v1/extract", lambda route: None)
    await add(page, {"mar.txt": month(3)})
    await expect(page.locator("#tally")).to_contain_text("1 reading")
    await page.get_by_role("button", name="Download ledger").click()
    await expect(page.get_by_text("Some statements are still being read.")).to_be_visible()
    await written(page)
    await page.goto("about:blank")
    await page.unroute_all(behavior="ignoreErrors")

    await page.goto(router.url)
    await settled(page, "1 reconciled · 2 verified")
    assert [row["amount"] for row in await ledger_rows(page)] == ["4.00", "6.00"] * 3
    stored = await page.evaluate(EVERYTHING_STORED)
    assert "Corner Bakery" in stored and "sesame" not in stored

    await page.get_by_role("button", name="Delete everything").click()
    assert await accessibility_faults(page) == []
    await page.get_by_role("button", name="Delete", exact=True).click()
    await expect(page.locator("#welcome")).to_be_visible()
    assert await page.evaluate(EVERYTHING_STORED) == '{"slotwise.anonymous":[]}'


async def test_a_batch_outlasts_the_service_and_is_shown_only_for_its_own_key(page, tmp_path):
    async def enter(key):
        await page.get_by_label("API key").fill(key)
        await page.keyboard.press("Enter")

    def service(keys):
        (tmp_path / "keys.txt").write_text(keys)
        return RouterProcess(tmp_path, [{"name": "a", "slots": 1}], key="second-secret", server=server)

    server = {"api_keys_file": "keys.txt", "port": free_port()}
    with service("books first-secret\naudit second-secret") as router:
        await page.goto(router.url.replace("127.0.0.1", "office.test"))
        assert not await page.evaluate("isSecureContext")
        await enter("second-secret")
        await add(page, {"theirs.txt": month(1), "theirs too.txt": month(2)})
        await settled(page, "2 verified")
        await written(page)
        await page.get_by_role("button", name="Forget key").click()
        await enter("first-secret")
        await expect(page.locator("#welcome")).to_be_visible()
        await add(page, {"mine.txt": month(1)})
        await expect(page.locator("#documents .name")).to_have_text(["mine.txt"])
        await written(page)
    # The key that the page holds is withdrawn, and its name goes to another.
    with service("books third-secret\naudit second-secret"):
        await expect(page.get_by_text("That key was not accepted.")).to_be_visible()
        assert "mine.txt" not in await page.content()
        await enter("third-secret")
        await expect(page.locator("#welcome")).to_be_visible()
        await page.get_by_role("button", name="Forget key").click()
        await enter("second-secret")
        await expect(page.locator("#documents .name")).to_have_text(["theirs.txt", "theirs too.txt"])
        assert "secret" not in await page.evaluate(EVERYTHING_STORED)


async def test_a_file_that_was_cut_off_is_sent_again(page, router):
    await page.goto(router.url)
    await page.route("**/v1/extract", lambda route: route.abort(), times=1)
    await add(page, {"jan.txt": month(1)})
    await expect(page.locator("#tally")).to_have_text("1 verified")


async def test_a_full_disk_is_said_and_what_it_missed_is_stored_once_there_is_room(page, router):
    # The same service under another name, for which the browser has not yet looked up the room that it has.
    origin = router.url.replace("127.0.0.1", "localhost")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 500_000})
    await page.goto(origin)
    await add(page, {"jan.txt": month(1), "large.pdf": os.urandom(1_000_000)})
    await settled(page, "1 failed · 1 verified")
    await expect(page.locator("#not-kept")).to_contain_text("no room left")
    assert len(await ledger_rows(page)) == 2
    await page.get_by_label("Remove large.pdf").click()
    await expect(page.locator("#not-kept")).to_be_hidden()
    await written(page)
    await page.reload()
    await settled(page, "1 verified")


async def test_two_tabs_show_one_batch(browser, router):
    async with await browser.new_context() as context:
        first, second = await context.new_page(), await context.new_page()
        for tab in (first, second):
            await tab.goto(router.url)
            await expect(tab.locator("#welcome")).to_be_visible()
        await add(first, {"jan.txt": month(1, misprint=True), "feb.txt": month(2)})
        await settled(second, "1 mismatch · 1 verified")
        await correct(second, "jan.txt", amount="4.00")
        await settled(first, "1 reconciled · 1 verified")
        await first.get_by_role("button", name="Delete everything").click()
        await first.get_by_role("button", name="Delete", exact=True).click()
        await expect(second.locator("#welcome")).to_be_visible()
