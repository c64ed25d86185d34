"""Fills in the currency and the account's number from hints, where the statement does not say otherwise."""

import re
from collections.abc import Iterator

from extraction.hints import Hints
from extraction.result import Account
from extraction.statements.hints import Hint
from extraction.statements.months import Month, by_account
from extraction.statements.proposals.reading import Reading
from extraction.values.currencies import currency_code, may_be_written_with


def hinted_details(reading: Reading, accounts: list[Account], hints: Hints) -> Iterator[tuple[Hint, list[int] | None]]:
    """Each hint for a detail, with the positions of the accounts that take it. None if the statement contradicts it."""
    months = [joined[0] for joined in by_account(reading.verdict.months)]
    if code := hints.currency:
        fitting = [at for at, month in enumerate(months) if _may_be_in(code, month)]
        changed = [at for at in fitting if accounts[at].currency != code]
        yield Hint("currency", code), changed if fitting else None
    if number := hints.number:
        unnamed = [at for at, account in enumerate(accounts) if not account.number]
        if any(_plain(account.number or "") == _plain(number) for account in accounts):
            yield Hint("number", number), []
        elif len(accounts) == 1 and (_prints(months[0], number) or _masks(accounts[0].number or "", number)):
            yield Hint("number", number), [0]
        else:
            yield Hint("number", number), unnamed if len(unnamed) == 1 else None


def _may_be_in(code: str, month: Month) -> bool:
    """Whether the amounts allow that currency and, if they do not show any, whether the rest of the page does."""
    printed = {row.number.currency for row in month.books.hypothesis.flows if row.number.currency}
    if named := {currency_code(each) for each in printed} - {None}:
        return code in named
    if "$" in printed and not may_be_written_with("$", code):
        return False
    named_alone = len(month.statement.accounts) == 1 and any(
        code in re.findall(r"\w+", line.text) for line in month.statement.geometry.prose
    )
    return not month.currency or month.currency.value == code or named_alone


def _prints(month: Month, value: str) -> bool:
    return any(_plain(value) in _plain(line.text) for line in month.statement.geometry.prose)


def _masks(printed: str, number: str) -> bool:
    """Whether `printed` is `number` with all but its last digits left out."""
    last = re.search(r"[0-9]+$", _plain(printed))
    return bool(last and _plain(number).endswith(last[0]))


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text).upper()
