"""The kinds of question that the model is asked about a layout. Those of one kind share all but their last message."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from replica.protocol import Call, Message

# The least probability that a model gives to the right answers of the controls.
_PASS_MARK = 0.7


@dataclass(frozen=True, slots=True)
class Topic:
    task: str
    # Questions, each with its answer.
    examples: Sequence[tuple[str, str]]
    # Questions, each with its right answer and then wrong ones. A model that fails them is not believed on this topic.
    controls: Sequence[tuple[str, ...]] = ()
    # Whether each control must reach the pass mark, and not only their mean.
    is_strict: bool = False

    def control_calls(self, instructions: str | None) -> list[Call]:
        return [self.call(text, choices, instructions) for text, *choices in self.controls]

    def is_passed(self, probabilities: Iterator[Sequence[float]]) -> bool:
        """Whether the model is believed. The replies to `control_calls` are taken off `probabilities`."""
        rights = [next(probabilities)[0] for _ in self.controls]
        return (min(rights) if self.is_strict else fmean(rights)) > _PASS_MARK

    def call(self, question: str, choices: Sequence[str], instructions: str | None) -> Call:
        return Call(messages=self.messages(question, instructions), choices=tuple(choices))

    def messages(self, question: str, instructions: str | None) -> tuple[Message, ...]:
        system = Message(role="system", content="\n".join(filter(None, (self.task, instructions))))
        shown = (
            message
            for asked, answer in self.examples
            for message in (Message(role="user", content=asked), Message(role="assistant", content=answer))
        )
        return system, *shown, Message(role="user", content=question)


COLUMN = Topic(
    "You are shown the heading of a column of money in a bank statement, in any language. "
    "Say what the column holds: withdrawals, deposits, amounts (of both), balance, fees or other.",
    (("Heading: Paid in", "deposits"), ("Heading: Saldo", "balance"), ("Heading: Exchange rate", "other")),
    (
        ("Heading: Debit", "withdrawals", "deposits"),
        ("Heading: Credit", "deposits", "withdrawals"),
        ("Heading: Money out", "withdrawals", "deposits"),
        ("Heading: Running balance", "balance", "amounts"),
    ),
)
DATE = Topic(
    "You are shown the heading of a column of dates in a bank statement, in any language. "
    "Say which date it holds: transaction, posting or value.",
    (("Heading: Valuta", "value"),),
    (("Heading: Date of purchase", "transaction", "posting"), ("Heading: Posted", "posting", "transaction")),
)
LABEL = Topic(
    "You are shown the label of an amount in a bank statement, in any language. "
    "Say which kind of amount it is: opening, closing, forward, total, transaction or other.",
    (
        ("Label: Previous balance\nKind?", "opening"),
        ("Label: Total fees\nKind?", "total"),
        ("Label: Corner Bakery\nKind?", "transaction"),
        ("Label: Balance at end of period\nKind?", "closing"),
        ("Label: Credit limit\nKind?", "other"),
        ("Label: Balance carried forward\nKind?", "forward"),
        ("Label: Nouveau solde\nKind?", "closing"),
    ),
    (
        ("Label: Starting balance\nKind?", "opening", "closing"),
        ("Label: Final balance\nKind?", "closing", "opening"),
        ("Label: Coffee shop\nKind?", "transaction", "total"),
        ("Label: Subtotal\nKind?", "total", "transaction"),
    ),
)
SECTION = Topic(
    "You are shown the title of a table in a bank statement, in any language. "
    "Say what the table lists: withdrawals, deposits, both, balances or other.",
    (
        ("Title: Cheques", "withdrawals"),
        ("Title: Interest rates", "other"),
        ("Title: Gutschriften", "deposits"),
        ("Title: Purchases and fees", "withdrawals"),
    ),
    (
        ("Title: Card purchases", "withdrawals", "deposits"),
        ("Title: Money received", "deposits", "withdrawals"),
        ("Title: Debits", "withdrawals", "deposits"),
        ("Title: Credits", "deposits", "withdrawals"),
    ),
)
DIRECTION = Topic(
    "You are shown the narration of a transaction in a bank statement, in any language. "
    "Say whether it is the account holder's income or expense.",
    (
        ("Narration: Salary", "income"),
        ("Narration: Corner Bakery", "expense"),
        ("Narration: Transfer from A Lee", "income"),
        ("Narration: Direct debit", "expense"),
    ),
    (
        ("Narration: Cash withdrawal", "expense", "income"),
        ("Narration: Cash deposit", "income", "expense"),
        ("Narration: Monthly rent", "expense", "income"),
        ("Narration: Wages", "income", "expense"),
    ),
)
KIND = Topic(
    "You are shown the titles of a statement, in any language. "
    "Say whether it is of a bank account, or of a credit card or loan: bank or card.",
    (("Titles: Visa statement; Minimum payment", "card"), ("Titles: Current account; Opening balance", "bank")),
    (("Titles: Mastercard bill; Credit limit", "card", "bank"), ("Titles: Savings; Interest earned", "bank", "card")),
)
