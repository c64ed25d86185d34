"""Draws one invoice. Its seed chooses the language, the columns and each feature of the layout."""

import tomllib
from decimal import Decimal
from pathlib import Path
from random import Random

from bench.layouts.canvas import Canvas, Pen

LANGUAGES = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
# The columns of each kind of supplier. One that ends in `?` is left out of half its invoices.
KINDS = {
    "erp": "position code? description quantity unit? price discount? rate? amount",
    "shop": "description code? quantity price rate? amount",
    "trade": "quantity unit? description price amount rate?",
    "hotel": "date description quantity? amount",
    "telecom": "description rate? amount",
    "cloud": "description amount",
}
WIDTHS = {"position": 30, "code": 68, "date": 58, "unit": 36, "quantity": 52, "discount": 46, "rate": 36}
LEFT, WIDTH, FOOT, CENT = 40, 520, 760, Decimal("0.01")


class Invoice:
    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        self.kind, self.language = list(KINDS)[seed % len(KINDS)], random.choice(list(LANGUAGES))
        self.all = LANGUAGES[self.language]
        self.words = {key: random.choice(each) if isinstance(each, list) else each for key, each in self.all.items()}
        self.columns = [name.strip("?") for name in KINDS[self.kind].split() if name[-1] != "?" or self.has(0.5)]
        self.pen = Pen(random.choice(["sans", "serif", "vera"]), random.choice([7, 7.5, 8]))
        self.pitch, self.padding = self.pen.size * random.uniform(1.15, 1.4), random.choice([0, 0, 3, 6, 10])
        # Which line of a description the figures are level with; or they have a line of their own.
        self.level = random.choice(["top"] * 5 + ["middle", "bottom", "below" if self.kind == "erp" else "top"])
        self.padding = self.padding or (0 if self.level in ("top", "below") else 4)
        self.align, self.heading_align = random.choice(["rr", "rr", "rr", "rc", "ll", "cc"])
        self.has_symbols, self.has_sections, self.has_notes = self.has(0.4), self.has(0.3), self.has(0.25)
        self.is_headed, self.repeats_headings = self.kind != "cloud", self.has(0.7)
        self.canvas, self.y, self.lines, self.net = Canvas("a4"), 50.0, [], Decimal(0)
        widths = {name: WIDTHS.get(name, 62) for name in self.columns if name != "description"}
        self.widths = {name: widths.get(name, WIDTH - sum(widths.values())) for name in self.columns}
        self.lefts = {name: LEFT + sum(list(self.widths.values())[:at]) for at, name in enumerate(self.columns)}

    def has(self, chance: float) -> bool:
        return self.random.random() < chance

    def money(self, amount: Decimal) -> str:
        text = f"{amount:,.2f}"
        text = text if self.words["mark"] == "." else text.translate(str.maketrans(".,", ",."))
        return self.words["money"].format(text) if self.has_symbols else text

    def put(self, name: str, text: str, down: float = 0, align: str = "") -> None:
        align = "l" if name in ("description", "code", "date", "unit", "position") else align or self.align
        self.canvas.text(self.lefts[name], self.y + down * self.pitch, self.widths[name] - 6, text, self.pen, align)

    def line(self, left: str, right: str = "") -> None:
        self.canvas.text(LEFT, self.y, 300, left, self.pen)
        self.canvas.text(400, self.y, 160, right, self.pen)
        self.y += self.pitch

    def headings(self) -> None:
        texts = {name: self.words[name] for name in self.columns if name != "unit" and self.is_headed}
        wrapped = {name: self.pen.wrap(text, self.widths[name] - 6) for name, text in texts.items()}
        for name, lines in wrapped.items():
            for down, text in enumerate(lines):
                self.put(name, text, down, self.heading_align)
        self.y += max(map(len, wrapped.values()), default=0) * self.pitch + 5

    def summary(self, label: str, amount: Decimal) -> None:
        self.canvas.text(LEFT, self.y, self.lefts["amount"] - LEFT - 10, self.words[label], self.pen, "r")
        self.put("amount", self.money(amount))
        self.y += self.pitch + 2

    def turn(self) -> None:
        if carries := self.has(0.5):
            self.summary("carried", self.net)
        self.y = 800
        self.line("Tel. 020 7946 0321", f"{len(self.canvas.pages)} / 9")
        self.canvas.turn()
        self.y = 50
        self.line("Larkfield Trading", "R-20417   14.04.2025")
        self.y += 30
        if self.repeats_headings:
            self.headings()
        if carries:
            self.summary("carried", self.net)

    def item(self) -> Decimal:
        random, name = self.random, self.random.choice(self.all["goods"])
        quantity = random.choice([1, 1, 1, 2, 3, 12]) if "quantity" in self.columns else 1
        price, off = Decimal(random.randrange(90, 40000)) / 100, random.choice([0, 10]) * ("discount" in self.columns)
        amount = (quantity * price * (100 - off) / 100).quantize(CENT)
        code = f"{random.choice(['KT-', '40'])}{random.randrange(1000, 9999)}"
        cells = {
            "position": str(len(self.lines) + 1), "code": code, "amount": self.money(amount),
            "date": f"{random.randint(13, 28)}.03.2025", "quantity": str(quantity), "unit": self.words["unit"],
            "price": self.money(price), "discount": f"{off}%" if off else "", "rate": "20%",
        }  # fmt: skip
        texts = self.pen.wrap(name, min(self.widths["description"] - 10, 190))
        last = len(texts) - 1
        down = {"top": 0, "middle": last / 2, "bottom": last, "below": last + 1}[self.level]
        for at, text in enumerate(texts):
            self.put("description", text, at)
        for column in cells.keys() & self.columns:
            self.put(column, cells[column], 0 if self.level == "below" and column in ("position", "code") else down)
        self.y += (max(last, down) + 1) * self.pitch
        if self.has_notes and self.has(0.5):
            self.put("description", f"{self.words['note']}: X{random.randrange(10**6)}")
            self.y += self.pitch
        if self.kind == "cloud" and self.has_symbols and self.language == "en":
            for label, part in (("Charges", amount), ("VAT", Decimal(0))):
                self.canvas.text(LEFT + 12, self.y, 100, label, self.pen)
                self.put("amount", self.money(part))
                self.y += self.pitch
        self.y += self.padding
        printed = {"quantity": quantity, "price": float(price), "code": cells["code"]}
        known = {key: value if key in self.columns else None for key, value in printed.items()}
        self.lines.append({"description": name, "amount": float(amount), **known})
        self.net += amount
        return amount

    def draw(self, path: Path) -> list[dict]:
        """Writes the invoice to `path`, and returns its lines."""
        for left, right in (("Larkfield Trading", "R-20417"), ("4 Mill Road", "14.04.2025"), ("Eastmere", "K 5521")):
            self.line(left, right)
        self.y += 60
        self.headings()
        count = self.random.choice([1, 2, 3, 4, 6, 9, 70])
        for title in self.all["sections"][: 2 if self.has_sections else 1]:
            if self.has_sections:
                self.y += 6
                self.line(title)
                self.y += self.padding
            before = self.net
            for _ in range(count):
                if self.y > FOOT - 40:
                    self.turn()
                self.item()
            if self.has_sections and self.has_symbols:
                self.summary("net", self.net - before)
        self.foot()
        self.canvas.save(path)
        return self.lines

    def foot(self) -> None:
        if self.y > FOOT - 30:
            self.canvas.turn()
            self.y = 50
        self.y += 6
        self.summary("net", self.net)
        if shipping := Decimal("6.90") * self.has(0.3):
            self.summary("shipping", shipping)
        tax = ((self.net + shipping) / 5).quantize(CENT)
        self.summary("tax", tax)
        self.summary("total", self.net + shipping + tax)
        if self.has(0.3):
            self.summary("paid", -(self.net + shipping + tax))
        self.line("IBAN GB33 BUKB 2020 1555 5555 55", "www.larkfield.example")
