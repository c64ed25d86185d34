"""Which parts of an email are its statements, and the notes on the attachments that were not read."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal

from extraction.errors import ExtractionError
from extraction.reading.document import Document
from extraction.reading.emptiness import require_attachments
from extraction.reading.parts import join_parts, split_parts
from extraction.result import Account, Extraction, Problem

_NO_STATEMENT = ExtractionError("not_a_statement", "No statement was found in it.")
_NO_BALANCE = ExtractionError(
    "not_a_statement", "It has no balance, unlike another attachment, so it was taken for a bill. Send it by itself."
)


def statements_in(document: Document, read: Callable[[Document], Extraction | None]) -> Document:
    """An email without its covering text, leaflets and bills. Any other document is returned as it is.

    `read` gives a part's result, or None if it is no statement. Where no attachment is one, one that could not
    be read is the likely cause, and its error is raised.
    """
    parts = split_parts(document)
    if not parts or (list(parts) == [None] and not document.unread):
        return document
    results = {name: result for name, part in parts.items() if (result := read(part))}
    # A covering text may give the balances of the statement that is attached.
    if None in results and not _rows(results[None]):
        del results[None]
    best = max(map(_has_balance, results.values()), default=False)
    attached = {name: each for name, each in results.items() if name is not None and _has_balance(each) == best}
    if not attached and (not results or any("password" in error.code for error in document.unread.values())):
        require_attachments(document)
    if not results:
        return document
    # Beside one scan of a statement, the others may be its further pages, which are no statement alone.
    scans = {name for name, part in parts.items() if any(page.origin == "ocr" for page in part.pages)}
    wanted = {*attached, *(() if scans.isdisjoint(attached) else scans)}
    unwanted = (name for name in parts if name is not None and name not in wanted)
    left_out = {name: _NO_BALANCE if name in results else _NO_STATEMENT for name in unwanted} | _copies(attached)
    taken = {name: part for name, part in parts.items() if name not in left_out and (name is not None or not attached)}
    return replace(join_parts(taken), unread={**document.unread, **left_out})


def with_notes(unread: Mapping[str, ExtractionError], result: Extraction) -> Extraction:
    """The result, with a problem that names each of the `unread` attachments."""
    result.verification.problems += [
        Problem(code="attachment_unread", message=f'The attachment "{name}" was left out. {error.message}')
        for name, error in unread.items()
    ]
    return result


def _copies(results: Mapping[str, Extraction]) -> dict[str, ExtractionError]:
    """Those that are another in a second format: they have its rows, and no account that it does not name."""
    kept: dict[str, Extraction] = {}
    copies = {}
    for name, result in sorted(results.items(), key=lambda each: each[1].verification.status != "verified"):
        rows, numbers = _rows(result), _numbers(result)
        same = (key for key, other in kept.items() if rows and rows == _rows(other) and numbers <= _numbers(other))
        if original := next(same, None):
            copies[name] = ExtractionError("not_a_statement", f'It has the same rows as "{original}".')
        else:
            kept[name] = result
    return copies


def _numbers(result: Extraction) -> set[str]:
    return {account.number for account in result.data.accounts if account.number}


def _rows(result: Extraction) -> Counter[object]:
    accounts: list[Account] = result.data.accounts
    return Counter((row.date, Decimal(row.amount), row.direction) for each in accounts for row in each.transactions)


def _has_balance(result: Extraction) -> bool:
    """Whether any balance is printed. A bill has dated amounts too, but none."""
    accounts: list[Account] = result.data.accounts
    return any(
        account.opening_balance or account.closing_balance or any(row.balance for row in account.transactions)
        for account in accounts
    )
