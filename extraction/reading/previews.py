"""What a result's sources point into: the picture of a page, or a text."""

from pathlib import Path

from extraction.reading.attachments import as_file
from extraction.reading.files import converted_text, file_type, read_document, render_page
from extraction.reading.mail import open_mail


def preview(path: Path, number: int, password: str | None, attachment: str | None) -> bytes | str:
    """A PNG of the page, or the whole text of a file that has no pictures of pages.

    Raises `IndexError` if there is no such page or attachment.
    """
    kind = file_type(path)
    if attachment is not None:
        for each in open_mail(path.read_bytes()).attachments if kind == "email" else ():
            if each.name == attachment:
                with as_file(each) as file:
                    return preview(file, number, password, None)
        raise IndexError("The file has no attachment of that name.")
    if kind in ("pdf", "picture"):
        return render_page(path, number, password)
    if kind in ("html", "word", "email"):
        return converted_text(path, kind)
    return read_document(path).text or ""
