"""Every weight by which one hypothesis is preferred to another, with its reason.

The printed figures decide first. Penalties choose only among hypotheses that agree with as many of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Penalty:
    weight: float
    # What is unusual about a hypothesis that bears it, as `explain` prints it.
    reason: str


# How many times a hypothesis bears each penalty.
Penalties = Mapping[Penalty, float]

# Which lines are transactions. The usual choice leaves out only what looks like no row.
TAKES_UNDATED = Penalty(0.5, "takes undated lines for rows, though other rows print their dates")
TAKES_FEES = Penalty(0.5, "takes a column of fees on top of the amounts, though no running balance shows that")
DROPS_REPEATS = Penalty(0.6, "leaves out a table that repeats other rows")
DROPS_BARE_TABLE = Penalty(1, "leaves out a table of only dates and amounts")
DROPS_OTHER_CURRENCY = Penalty(0.5, "leaves out amounts in another currency that stand under a row's")
DROPS_VOID = Penalty(1, "leaves out rows whose status says that no money moved")
TAKES_EVERY_LINE = Penalty(1, "takes every line with an amount for a row")
TAKES_DOUBTFUL = Penalty(1, "takes lines that look like totals, or stand above the headings")
DROPS_TOTALS = Penalty(3, "leaves out undated lines that equal the sum of the rows above")
DROPS_UNDATED = Penalty(3, "leaves out every undated line")
DROPS_OTHER_TABLE = Penalty(4, "leaves out a table with other columns")

# Which way the rows run, and what a plain balance means.
AGAINST_DATES = Penalty(1, "adds the rows up against the order of their dates")
OTHER_KIND_OF_BALANCE = Penalty(2, "takes a card's balance for money held, or an account's for money owed")
MOSTLY_REPAYMENTS = Penalty(1.5, "has most rows of a card repay it")
ONLY_INCOME = Penalty(2.1, "has nearly every row be money in, where no title names the kind of account")

# Where the directions come from. Those that are printed cost nothing.
BUSIER_COLUMN_IN = Penalty(0.3, "takes the busier of two unknown columns for money in")
BY_SECTION = Penalty(0.35, "gives each section one direction")
BY_BALANCE = Penalty(0.4, "works directions out from the balances")
BY_WORDING = Penalty(0.45, "takes every row for money out unless its narration says otherwise")
UNTITLED_SECTION = Penalty(1, "gives a direction to a section whose title names none")
AGAINST_TITLE = Penalty(2, "gives a section the opposite direction to its title")
ONLY_PURCHASES = Penalty(-1, "but has every row of a card be a purchase, as is usual")
UNSIGNED_BY_BALANCE = Penalty(1, "lets the balances direct the unsigned amounts among signed ones")
SIGNS_TURNED = Penalty(1.2, "reads a minus the other way round")
AGAINST_HEADING = Penalty(1.5, "lets the balances overrule the heading of the only column in use")

# What follows from the directions.
GUESSED_ROWS = Penalty(1.5, "guesses the direction of single rows")
AGAINST_WORDING = Penalty(3, "goes against the narrations")
IDLE_ROWS = Penalty(6, "has rows with no direction, and so no part in sums that hold")

# The search ends at a hypothesis that fits every figure and costs no more than this.
GOOD_ENOUGH = 0.5


def cost(penalties: Penalties) -> float:
    return round(sum(penalty.weight * times for penalty, times in penalties.items()), 9)
