"""The kinds of question that the model is asked about a layout. Those of one kind share all but their last message."""

from collections.abc import Sequence
from dataclasses import dataclass

from replica.protocol import Call, Message


@dataclass(frozen=True, slots=True)
class Topic:
    task: str
    # Questions, each with its answer.
    examples: Sequence[tuple[str, str]]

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
)
DATE = Topic(
    "You are shown the heading of a column of dates in a bank statement, in any language. "
    "Say which date it holds: transaction, posting or value.",
    (("Heading: Valuta", "value"),),
)
LABEL = Topic(
    "You are shown the words beside an amount in a bank statement, in any language. Say what the amount is: "
    "opening (balance), closing (balance), carried (to or from another page), total, transaction or other.",
    (
        ("Words: Previous balance", "opening"),
        ("Words: Corner Bakery", "transaction"),
        ("Words: Credit limit", "other"),
        ("Words: Nouveau solde", "closing"),
    ),
)
SECTION = Topic(
    "You are shown the title of a table in a bank statement, in any language. "
    "Say what the table lists: withdrawals, deposits, both, balances or other.",
    (("Title: Cheques paid", "withdrawals"), ("Title: Interest rates", "other"), ("Title: Gutschriften", "deposits")),
)
DIRECTION = Topic(
    "You are shown words from a bank or card statement, in any language. "
    "Say whether the account holder spent or received the money.",
    (("Words: Salary", "received"), ("Words: Corner Bakery", "spent"), ("Words: Paid in", "received")),
)
KIND = Topic(
    "You are shown the titles of a statement, in any language. "
    "Say whether it is of a bank account, or of a credit card or loan: bank or card.",
    (("Titles: Visa statement; Minimum payment", "card"), ("Titles: Current account; Opening balance", "bank")),
)

# Questions with known answers. A model that gets one wrong is not believed where no sum can check it.
CONTROLS = (
    (DIRECTION, "Words: Cash withdrawal", ("spent", "received")),
    (DIRECTION, "Words: Tax refund", ("received", "spent")),
    (DIRECTION, "Words: Monthly rent", ("spent", "received")),
    (DIRECTION, "Words: Deposits", ("received", "spent")),
)
