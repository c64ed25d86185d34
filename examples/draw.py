"""Draws the example statement and invoice. Every name and number in them is made up."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

HERE = Path(__file__).parent
WIDTH, HEIGHT = A4
LEFT, RIGHT = 48, WIDTH - 48
INK, GREY, TINT = HexColor("#1d2733"), HexColor("#66727f"), HexColor("#f0f4f6")

OPENING_BALANCE = Decimal("2418.62")
TRANSACTIONS = [
    ("03 Mar 2025", "Standing order Quayside Lettings", "-925.00"),
    ("04 Mar 2025", "Card payment Greenfold Grocers", "-64.18"),
    ("07 Mar 2025", "Direct debit Northlight Energy", "-88.40"),
    ("10 Mar 2025", "Transfer from Tomas Okafor", "120.00"),
    ("12 Mar 2025", "Card payment Pennywhistle Books", "-23.97"),
    ("17 Mar 2025", "Cash withdrawal Market Square", "-60.00"),
    ("19 Mar 2025", "Refund Trailhead Outfitters", "45.50"),
    ("24 Mar 2025", "Card payment Coastline Rail", "-112.30"),
    ("28 Mar 2025", "Salary Halden Instruments Ltd", "2874.15"),
    ("31 Mar 2025", "Interest", "1.86"),
]
ITEMS = [
    ("Letterpress business cards, box of 250", 4, "38.50"),
    ("Product catalogue, 32 pages", 150, "4.20"),
    ("Exhibition banner, 2 m", 2, "86.00"),
    ("Delivery", 1, "24.00"),
]


def write(page: Canvas, x: float, y: float, text: str, *, size=9.5, bold=False, colour=INK, right=False) -> None:
    page.setFont("Helvetica-Bold" if bold else "Helvetica", size)
    page.setFillColor(colour)
    (page.drawRightString if right else page.drawString)(x, HEIGHT - y, text)


def band(page: Canvas, top: float, height: float, colour=TINT, left=LEFT, right=RIGHT) -> None:
    page.setFillColor(colour)
    page.rect(left, HEIGHT - top - height, right - left, height, stroke=0, fill=1)


def letterhead(name: str, sender: str, title: str, colour: str) -> Canvas:
    page = Canvas(str(HERE / name), pagesize=A4, invariant=True)
    page.setTitle(title)
    band(page, 0, 92, HexColor(colour), 0, WIDTH)
    write(page, LEFT, 56, sender, size=22, bold=True, colour=white)
    write(page, RIGHT, 56, title, size=12, colour=white, right=True)
    return page


def details(page: Canvas, address: Sequence[str], facts: dict[str, str]) -> None:
    for index, line in enumerate(address):
        write(page, LEFT, 134 + 15 * index, line, bold=index == 0)
    for index, (label, value) in enumerate(facts.items()):
        write(page, 310, 134 + 15 * index, label, colour=GREY)
        write(page, RIGHT, 134 + 15 * index, value, right=True)


def table(page: Canvas, y: float, edges: Sequence[float], text_columns: int, rows: Sequence[Sequence[str]]) -> float:
    """The first row is the headings. Returns the baseline below the last."""
    for index, row in enumerate(rows):
        if index % 2:
            band(page, y - 15, 23)
        for column, (x, cell) in enumerate(zip(edges, row, strict=True)):
            write(page, x, y, cell, bold=index == 0, right=column >= text_columns)
        y += 23
    return y


def draw_statement() -> None:
    page = letterhead("statement.pdf", "Alderwick Bank", "Current account statement", "#12474f")
    facts = {"Account holder": "Maya Lindqvist", "Account number": "40271958", "Currency": "GBP"}
    facts["Statement period"] = "01 Mar 2025 to 31 Mar 2025"
    details(page, ["Maya Lindqvist", "14 Lantern Row", "Eastmere", "EM4 7QT"], facts)

    balance, rows = OPENING_BALANCE, [("Date", "Description", "Money out", "Money in", "Balance")]
    amounts = [Decimal(amount) for *_, amount in TRANSACTIONS]
    for (date, description, _), amount in zip(TRANSACTIONS, amounts, strict=True):
        balance += amount
        cells = (f"{-amount:,}", "") if amount < 0 else ("", f"{amount:,}")
        rows.append((date, description, *cells, f"{balance:,}"))

    summary = {
        "Opening balance": OPENING_BALANCE,
        "Total money in": sum(amount for amount in amounts if amount > 0),
        "Total money out": -sum(amount for amount in amounts if amount < 0),
        "Closing balance": balance,
    }
    band(page, 210, 60)
    for index, (label, value) in enumerate(summary.items()):
        write(page, LEFT + 14 + 124 * index, 233, label, size=8.5, colour=GREY)
        write(page, LEFT + 14 + 124 * index, 253, f"£{value:,}", size=14, bold=True)
    table(page, 314, (LEFT + 8, 132, 392, 464, RIGHT - 8), 2, rows)
    write(page, LEFT, 800, "Alderwick Bank does not exist. This statement is an example.", size=8, colour=GREY)
    write(page, RIGHT, 800, "Page 1 of 1", size=8, colour=GREY, right=True)
    page.save()


def draw_invoice() -> None:
    page = letterhead("invoice.pdf", "Foxglove Print Ltd", "Invoice", "#5b2a55")
    facts = {"Invoice number": "FP-2025-0417", "Invoice date": "14 April 2025", "Due date": "14 May 2025"}
    facts["Currency"] = "GBP"
    details(page, ["Bill to", "Halden Instruments Ltd", "3 Foundry Lane", "Eastmere EM2 9RD"], facts)

    rows = [(item, str(count), price, f"{count * Decimal(price):,}") for item, count, price in ITEMS]
    y = table(
        page, 240, (LEFT + 8, 370, 454, RIGHT - 8), 1, [("Description", "Quantity", "Unit price", "Amount"), *rows]
    )
    subtotal = sum(count * Decimal(price) for _, count, price in ITEMS)
    tax = round(subtotal / 5, 2)
    for label, value in {"Subtotal": subtotal, "VAT at 20%": tax, "Total due": subtotal + tax}.items():
        y += 20
        write(page, 380, y, label, bold=label == "Total due")
        write(page, RIGHT - 8, y, f"{value:,}", bold=label == "Total due", right=True)
    write(page, LEFT, 800, "Foxglove Print Ltd does not exist. This invoice is an example.", size=8, colour=GREY)
    page.save()


if __name__ == "__main__":
    draw_statement()
    draw_invoice()
