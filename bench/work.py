"""The inputs that every contender gets, made up from a seed, and how an answer is scored."""

import datetime
import io
import json
import random
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

PAYEES = ["Corner Bakery", "Northgate Fuel", "City Water Board", "Maple Dental", "Ferry Tickets", "Oak Street Rent"]
PAYERS = ["Salary Larkfield Ltd", "Tax refund", "Transfer from savings"]
FIELDS = ("date", "description", "amount", "direction", "balance")
HEADINGS = ("Date", "Description", "Money out", "Money in", "Balance")


@dataclass(frozen=True)
class Statement:
    opening: str
    rows: list[dict[str, str]]

    @classmethod
    def made_up(cls, seed, rows):
        chance, day = random.Random(seed), datetime.date(2024, 1, 1)
        opening = balance = chance.randrange(300_000, 900_000)
        made = []
        for _ in range(rows):
            day += datetime.timedelta(chance.randrange(1, 4))
            credit, cents = chance.random() < 0.3, chance.randrange(100, 30_000)
            balance += cents if credit else -cents
            name = chance.choice(PAYERS if credit else PAYEES)
            values = (
                day.isoformat(),
                name,
                f"{cents / 100:.2f}",
                "credit" if credit else "debit",
                f"{balance / 100:.2f}",
            )
            made.append(dict(zip(FIELDS, values, strict=True)))
        return cls(f"{opening / 100:.2f}", made)

    def table(self):
        yield HEADINGS
        yield "", "Opening balance", "", "", self.opening
        for row in self.rows:
            amounts = (row["amount"], "") if row["direction"] == "debit" else ("", row["amount"])
            yield row["date"], row["description"], *amounts, row["balance"]
        yield "", "Closing balance", "", "", self.rows[-1]["balance"]

    def text(self):
        return "\n".join(" | ".join(line) for line in self.table())

    def pdf(self):
        canvas = Canvas(file := io.BytesIO())
        canvas.setFont("Helvetica", 9)
        canvas.drawString(50, 800, "Statement period: 1 January 2024 - 31 March 2024")
        for number, (date, description, *figures) in enumerate(self.table()):
            canvas.drawString(50, height := 760 - 15 * number, date)
            canvas.drawString(120, height, description)
            for right, figure in zip((380, 460, 540), figures, strict=True):
                canvas.drawRightString(right, height, figure)
        canvas.save()
        return file.getvalue()

    def share_right(self, rows):
        right = sum(want[name] == got.get(name) for want, got in zip(self.rows, rows, strict=False) for name in FIELDS)
        return right / len(self.rows) / len(FIELDS)

    def score(self, answer):
        """Of a chat answer, which may be cut off."""
        try:
            return self.share_right(json.loads(answer)["transactions"])
        except ValueError:
            return 0

    def chat(self):
        """A chat request. The schema fixes the number of rows and bounds each text, so every contender writes about
        as much, and a weak model cannot loop."""
        text = {"type": "string", "maxLength": 30}
        properties = dict.fromkeys(FIELDS, text) | {"direction": {"enum": ["debit", "credit"]}}
        rows = {"type": "array", "items": _object(properties), "minItems": len(self.rows), "maxItems": len(self.rows)}
        example = Statement.made_up(0, 3)
        messages = [
            {
                "role": "system",
                "content": f"List the bank statement's transactions as JSON, with: {', '.join(FIELDS)}.",
            },
            {"role": "user", "content": example.text()},
            {"role": "assistant", "content": json.dumps({"transactions": example.rows})},
            {"role": "user", "content": self.text()},
        ]
        return messages, _object({"transactions": rows})


def _object(properties):
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
