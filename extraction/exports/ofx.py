"""OFX 2.2, for accounting programs."""

import datetime
import hashlib
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element, indent, tostring

from extraction.errors import ExtractionError
from extraction.exports.ledger import CheckedStatement, printable
from extraction.result import Account, Statement, Transaction

_HEADER = (
    '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n'
    '<?OFX OFXHEADER="200" VERSION="220" SECURITY="NONE" OLDFILEUID="NONE" NEWFILEUID="NONE"?>\n'
)
# OFX requires these even where the statement prints none.
_NO_CURRENCY = "XXX"
_NO_DATE = datetime.date(1970, 1, 1)
_MEMO_CHARACTERS = 255


def statement_ofx(statement: CheckedStatement) -> bytes:
    data = statement.data
    sign_on = _node("SONRS", _success(), _day("DTSERVER", datetime.date.today()), _leaf("LANGUAGE", "ENG"))
    root = _node("OFX", _node("SIGNONMSGSRSV1", sign_on))
    seen: Counter[str] = Counter()
    for kind, messages, prefix in (("bank", "BANKMSGSRSV1", ""), ("card", "CREDITCARDMSGSRSV1", "CC")):
        responses = [
            _node(f"{prefix}STMTTRNRS", _leaf("TRNUID", str(n)), _success(), _account(data, n, prefix, seen))
            for n, account in enumerate(data.accounts)
            if account.kind == kind
        ]
        if responses:
            root.append(_node(messages, *responses))
    indent(root)
    return (_HEADER + tostring(root, encoding="unicode") + "\n").encode()


def _account(statement: Statement, index: int, prefix: str, seen: Counter[str]) -> Element:
    account = statement.accounts[index]
    days = [row.date for row in account.transactions if row.date] or [_NO_DATE]
    start, end = statement.period_start or min(days), statement.period_end or max(days)
    number = "".join((account.number or "").split())
    number = number or f"UNKNOWN{_digest(statement.bank, account.holder, account.currency, index)[:12]}"
    identity = _leaf("ACCTID", number[-22:])
    return _node(
        f"{prefix}STMTRS",
        _leaf("CURDEF", account.currency or _NO_CURRENCY),
        _node("CCACCTFROM", identity)
        if account.kind == "card"
        else _node("BANKACCTFROM", _leaf("BANKID", "0"), identity, _leaf("ACCTTYPE", "CHECKING")),
        _node("BANKTRANLIST", _day("DTSTART", start), _day("DTEND", end), *_transactions(account, number, start, seen)),
        _closing_balance(account, end),
    )


def _transactions(account: Account, number: str, start: datetime.date, seen: Counter[str]) -> Iterator[Element]:
    for position, row in enumerate(account.transactions, 1):
        if row.date is None or row.direction is None:
            missing = "date" if row.date is None else "direction"
            raise ExtractionError("export_refused", f"OFX needs every row's {missing}, and row {position} has none.")
        amount = -Decimal(row.amount) if row.direction == "debit" else Decimal(row.amount)
        # Importers skip an id that they have seen, so this recipe must never change. It leaves out the wording,
        # which a later release or a rescan may read differently, and counts rows that are otherwise alike.
        # A row dated before the period was posted late, and is not its twin on the statement before.
        key = f"{number}|{row.date}|{amount.normalize():f}" + (f"|{start}" if row.date < start else "")
        seen[key] += 1
        texts = (("NAME", row.counterparty or row.description, 32), ("MEMO", _memo(row), _MEMO_CHARACTERS))
        yield _node(
            "STMTTRN",
            _leaf("TRNTYPE", row.direction.upper()),
            _day("DTPOSTED", row.date),
            _leaf("TRNAMT", f"{amount:f}"),
            _leaf("FITID", _digest(key, seen[key])[:32]),
            *(_leaf(tag, text[:size]) for tag, text, size in (("REFNUM", row.reference, 32), *texts) if text),
        )


def _memo(row: Transaction) -> str:
    """The description, a remark that is not part of it, and the category. OFX has no place for the last two."""
    description = row.description or ""
    words = description if (row.remark or "") in description else f"{description} {row.remark}"
    category = f" [{row.category}]" if row.category else ""
    return (words[: _MEMO_CHARACTERS - len(category)] + category).strip()


def _closing_balance(account: Account, end: datetime.date) -> Element:
    """In OFX what a card owes is negative. With none printed, zero as of 1970 displaces no balance in an importer."""
    if account.closing_balance is None:
        return _node("LEDGERBAL", _leaf("BALAMT", "0"), _day("DTASOF", _NO_DATE))
    balance = Decimal(account.closing_balance)
    return _node(
        "LEDGERBAL", _leaf("BALAMT", f"{-balance if account.kind == 'card' else balance:f}"), _day("DTASOF", end)
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256("|".join(map(str, parts)).encode()).hexdigest()


def _success() -> Element:
    return _node("STATUS", _leaf("CODE", "0"), _leaf("SEVERITY", "INFO"))


def _day(tag: str, day: datetime.date) -> Element:
    # At noon GMT, it is the same day nearly everywhere.
    return _leaf(tag, f"{day:%Y%m%d}120000")


def _leaf(tag: str, text: str) -> Element:
    element = Element(tag)
    element.text = printable(text)
    return element


def _node(tag: str, *children: Element) -> Element:
    element = Element(tag)
    element.extend(children)
    return element
