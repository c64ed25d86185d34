"""Monthly statements, and what a person does with a batch of them."""

import calendar
import csv
import io

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect


def month(number, *, account="11112222", year=2024, day=14, misprint=False, period=True):
    """A statement whose two rows take 10.00 from the balance at which the month before closed."""

    def line(date, text, amount, balance):
        return f"{date:<14}{text:<30}{amount:>8}{balance:>14}"

    opening, date = 900 - 10 * number, f"{day:02}/{number:02}/{year}"
    last = calendar.monthrange(year, number)[1]
    lines = [
        "Fernhill Bank",
        f"Account number: {account}",
        f"Period: 01/{number:02}/{year} - {last}/{number:02}/{year}" if period else "",
        line("Date", "Details", "Debit", "Balance"),
        line("", "Opening balance", "", f"{opening}.00"),
        line(date, "Corner Bakery", "7.00" if misprint else "4.00", f"{opening - 4}.00"),
        line(date, "City Parking", "6.00", f"{opening - 10}.00"),
        line("", "Closing balance", "", f"{opening - 10}.00"),
    ]
    return "\n".join(lines).encode()


async def add(page, files):
    payloads = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    await page.get_by_label("Choose files").set_input_files(payloads)


async def settled(page, tally):
    """Waits until the files have these states, and the ledger on the screen is theirs."""
    await expect(page.locator("#tally")).to_have_text(tally)
    await expect(page.locator(".accounts")).to_have_attribute("aria-busy", "false")


async def ledger_file(page, button="Download ledger"):
    async with page.expect_download() as started:
        await page.get_by_role("button", name=button).press("Enter")
    file = await started.value
    return file.suggested_filename, (await file.path()).read_bytes()


async def ledger_rows(page):
    await page.get_by_label("Format").select_option("csv")
    return list(csv.DictReader(io.StringIO((await ledger_file(page))[1].decode("utf-8-sig"))))


async def correct(page, name, **values):
    """Changes a file's first row, as the review does."""
    script = """async ([name, values]) => {
        const { all, save } = await import("./static/documents.js");
        const { correctionsOf } = await import("./static/corrections.js");
        const doc = all().find((doc) => doc.name === name);
        const corrections = correctionsOf(doc);
        const pairs = Object.entries(values).map(([field, value]) => [`/accounts/0/transactions/0/${field}`, value]);
        corrections.add({ kind: "set", values: Object.fromEntries(pairs), says: "A correction" });
        await new Promise((resolve) => corrections.addEventListener("change", resolve));
        await save(doc, {});
    }"""
    await page.evaluate(script, [name, values])


async def accessibility_faults(page):
    found = (await Axe().run(page)).response["violations"]
    return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]
