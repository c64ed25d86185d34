"""An email as a document: its own text, and then the pages of each attachment."""

import math
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from extraction.errors import ExtractionError
from extraction.reading.document import Document, Page
from extraction.reading.emptiness import require_content
from extraction.reading.mail import Attachment, open_mail
from extraction.reading.page_runs import PageReader, PageRun, processor_time, take_run
from extraction.reading.parts import join_parts
from extraction.reading.picture_files import picture_format, pixel_size
from extraction.reading.text import read_converted

# In pixels. A picture within the message that is narrower or lower is a logo or a banner.
MIN_EMBEDDED_SIDE = 400

# Reads a file, or gives its reader if that may be slow. It must be picklable.
Opener = Callable[[Path], Document | PageReader]


@dataclass(frozen=True)
class AttachmentReader:
    """The `PageReader` of an email's PDFs and pictures, one after the other. Each keeps its own page numbers."""

    path: Path
    opener: Opener
    # The attachment's name and its page number, for each page.
    places: tuple[tuple[str, int], ...]

    def read(self, numbers: range | None = None, *, seconds: float = math.inf, scans: bool = True) -> PageRun:
        places = self.places if numbers is None else [self.places[number - 1] for number in numbers]
        return take_run(self._pages(places, scans), len(self.places), processor_time(), seconds)

    def _pages(self, places: Sequence[tuple[str, int]], scans: bool) -> Iterator[Page | None]:
        for attachment in open_mail(self.path.read_bytes()).attachments if places else ():
            if numbers := [number for name, number in places if name == attachment.name]:
                with as_file(attachment) as path:
                    reader = self.opener(path)
                    assert not isinstance(reader, Document)
                    yield from (_page(reader, number, scans) for number in numbers)


@dataclass(frozen=True)
class Email:
    """An email of which all is read but the pages of its `AttachmentReader`."""

    # By the attachment's name, or None for the email's own text: the document, or how many pages are left to read.
    parts: dict[str | None, Document | int]
    unread: dict[str, ExtractionError]

    def with_pages(self, pages: Sequence[Page]) -> Document:
        left, documents, unread = iter(pages), {}, dict(self.unread)
        for name, part in self.parts.items():
            document = part if isinstance(part, Document) else Document(tuple(islice(left, part)))
            try:
                require_content(document)
                documents[name] = document
            except ExtractionError as error:
                if name is not None:
                    unread[name] = error
        return replace(join_parts(documents), unread=unread)


def open_email(path: Path, opener: Opener, max_pages: int) -> tuple[AttachmentReader, Email]:
    mail = open_mail(path.read_bytes())
    body = read_converted(mail.text, max_pages)
    email, places, pages = Email({None: body}, {}), [], len(body.pages)
    for attachment in mail.attachments:
        try:
            if (part := _open_attachment(attachment, opener)) is None:
                continue
        except ExtractionError as error:
            email.unread[attachment.name] = error
            continue
        email.parts[attachment.name] = part
        if (pages := pages + (part if isinstance(part, int) else len(part.pages))) > max_pages:
            raise ExtractionError("too_many_pages", f"The email and its attachments have over {max_pages} pages.")
        if isinstance(part, int):
            places += [(attachment.name, number + 1) for number in range(part)]
    return AttachmentReader(path, opener, tuple(places)), email


def with_attachments_changed(path: Path, change: Callable[[Path], bytes | None]) -> bytes:
    """The email, with each attachment replaced by what `change` makes of it, unless that is None."""
    mail = open_mail(path.read_bytes())
    for attachment in mail.attachments:
        with as_file(attachment) as file:
            if (content := change(file)) is not None:
                attachment.replace_content(content)
    return mail.message.as_bytes()


@contextmanager
def as_file(attachment: Attachment) -> Iterator[Path]:
    """A file without a name, so that none is left behind if the process is killed."""
    with tempfile.TemporaryFile() as file:
        file.write(attachment.content)
        file.flush()
        yield Path(f"/proc/self/fd/{file.fileno()}")


def _open_attachment(attachment: Attachment, opener: Opener) -> Document | int | None:
    """The attachment's document, or its number of pages if it has a reader. None if it is only decoration."""
    with as_file(attachment) as path:
        if attachment.is_embedded and not _is_large_picture(attachment, path):
            return None
        opened = opener(path)
        return opened if isinstance(opened, Document) else opened.read(range(0)).page_count


def _is_large_picture(attachment: Attachment, path: Path) -> bool:
    return bool(picture_format(attachment.content)) and min(pixel_size(path)) >= MIN_EMBEDDED_SIDE


def _page(reader: PageReader, number: int, scans: bool) -> Page | None:
    try:
        return next(iter(reader.read(range(number, number + 1), scans=scans).pages), None)
    except ExtractionError as error:
        return Page(number, 0, 0, (), unread=error.message)
