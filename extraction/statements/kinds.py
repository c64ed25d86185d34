"""The names by which the stages tell each other what a column, a figure or a section is."""

from typing import Literal

# What a column holds. A "fee" is taken on top of the amount beside it. "left" and "right" are two columns of amounts
# whose headings are unknown.
Role = Literal[
    "date",
    "transaction_date",
    "value_date",
    "description",
    "reference",
    "counterparty",
    "debit",
    "credit",
    "amount",
    "fee",
    "balance",
    "other",
    "left",
    "right",
]
DATES: frozenset[Role] = frozenset({"date", "transaction_date", "value_date"})
MOVEMENTS: frozenset[Role] = frozenset({"debit", "credit", "amount"})
MONEY: frozenset[Role] = MOVEMENTS | {"balance"}

# What an amount is that is no transaction. The vocabulary's labels say what most of them mean.
FigureKind = Literal[
    "opening",
    "closing",
    "owed",
    "carried",
    "balance",
    "debits",
    "credits",
    "total",
    "aside",
    # In the column of balances, on a line that has neither a transaction nor a known label.
    "unlabelled",
    # In a table of daily balances.
    "daily",
]
BALANCES: frozenset[FigureKind] = frozenset({"opening", "closing", "carried", "balance"})

# What a title says of the rows under it. "payments" are money in on a card, and money out of a bank account.
SectionKind = Literal["debit", "credit", "payments", "daily", "ignored", "plain"]

# What a row's direction rests on.
Evidence = Literal["column", "mark", "sign", "section", "balance", "guess", "hint", "model"]

# What a statement's titles and labels say that it is of. "maybe_debt" is only a word for a debt among them.
AccountKind = Literal["deposit", "card", "loan", "maybe_debt"]
