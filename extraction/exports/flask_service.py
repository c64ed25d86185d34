"""The JSON that clients of the single-model Flask service expect."""

import json

from extraction.exports.ledger import CheckedStatement, Entry
from extraction.options import FlaskRemark


def flask_json(result: bytes, remark: FlaskRemark) -> bytes:
    entries = CheckedStatement.model_validate_json(result).entries()
    return json.dumps({"Data": [_record(entry, remark) for entry in entries]}, ensure_ascii=False).encode()


def _record(entry: Entry, remark: FlaskRemark) -> dict[str, object]:
    row = entry.transaction
    return {
        "Transaction Amount": _number(row.amount),
        "Current Balance": _number(row.balance),
        "Narration": row.description,
        "Transaction Type": row.direction and row.direction.title(),
        "Cheque Ref No.": row.reference,
        "transactionAccountName": entry.account.holder,
        "Remark": row.remark if remark == "payer" else entry.problem,
        "Value Date": row.value_date and row.value_date.isoformat(),
        "Closing Balance": _number(entry.account.closing_balance),
        "Transaction Date": row.date and row.date.isoformat(),
        "Suggested": None,
        "Select": None,
        "To": row.counterparty,
    }


def _number(money: str | None) -> float | None:
    """These clients want JSON numbers. A float gives back the printed digits, up to 15 of them."""
    return None if money is None else float(money)
