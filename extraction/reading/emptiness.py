"""Telling why a document has no text."""

from extraction.errors import ExtractionError
from extraction.reading.document import Document
from extraction.reading.ocr.reasons import HOW_TO_INSTALL, NOT_INSTALLED


def require_content(document: Document) -> None:
    """Raises `ExtractionError`, with the reason, if no page has any text."""
    if any(page.lines and page.unread != NOT_INSTALLED for page in document.pages):
        return
    require_attachments(document)
    reasons = [page.unread for page in document.pages if page.unread]
    if NOT_INSTALLED in reasons:
        raise ExtractionError("ocr_unavailable", f"This document can only be read by OCR. {HOW_TO_INSTALL}")
    if reasons:
        raise ExtractionError("unreadable_document", f"No page could be read. {reasons[0]}")
    raise ExtractionError("empty_document", "The document is empty.")


def require_attachments(document: Document) -> None:
    """Raises the error of an email's attachment that was not read, if there is one. A locked one goes first."""
    if document.unread:
        name, error = max(document.unread.items(), key=lambda each: "password" in each[1].code)
        raise ExtractionError(error.code, f'The attachment "{name}" could not be read. {error.message}')
