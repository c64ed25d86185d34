"""An email's own text and its attachments, freed of their transfer encodings."""

import base64
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email import errors, message_from_bytes, policy
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from functools import partial
from itertools import count
from typing import Any, NamedTuple, cast

from extraction.errors import ExtractionError
from extraction.reading.text import decode

MAX_PARTS = 500
# The parser's time and memory follow the lines. Those of an attachment are long, and are allowed for beside these.
MAX_LINES, _ENCODED_LINE = 1_500_000, 60
# All of an email's headers, as far as they tell its type, and one that describes a part's content.
MAX_HEADER_BYTES, _MAX_FIELD_BYTES = 2**17, 4096
DAMAGED = "The email is damaged or incomplete. Save it again."
ENCRYPTED = "The email is encrypted or sealed with S/MIME or PGP. Open it in a mail program and save what it holds."

_SHOWN_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?\s*((?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)++)")
_MAILBOX_LINE = re.compile(rb"^From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d", re.MULTILINE)
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
# What mail programs mean by these names.
_WIDER = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "ks_c_5601-1987": "cp949"}
_BROKEN = (
    errors.NoBoundaryInMultipartDefect,
    errors.StartBoundaryNotFoundDefect,
    errors.CloseBoundaryNotFoundDefect,
    errors.InvalidBase64LengthDefect,
)


class Attachment(NamedTuple):
    # No two in one email are alike.
    name: str
    part: EmailMessage

    @property
    def content(self) -> bytes:
        return _payload(self.part)

    def replace_content(self, content: bytes) -> None:
        del self.part["Content-Transfer-Encoding"]
        self.part["Content-Transfer-Encoding"] = "base64"
        self.part.set_payload(base64.encodebytes(content).decode())

    @property
    def is_embedded(self) -> bool:
        """Whether it is a part of the message's look, as a logo may be."""
        is_referred_to = "Content-ID" in self.part or "Content-Location" in self.part
        is_look = self.part.get_content_maintype() in ("image", "font") or self.part.get_content_type() == "text/css"
        return is_look and is_referred_to and not self.part.is_attachment()


@dataclass
class Mail:
    message: EmailMessage
    # Headers and bodies, those of forwarded messages included.
    texts: list[str] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, (text.strip("\r\n") for text in self.texts)))


def is_email(head: bytes) -> bool:
    """Whether it begins with headers that only a mail program writes. A memo with From, To and Subject is a text."""
    if not (headers := _HEADERS.match(head)):
        return False
    names = set(re.findall(rb"^([\w-]+):", headers[1].lower(), re.MULTILINE))
    technical = names & {b"mime-version", b"content-type", b"content-transfer-encoding", b"message-id", b"return-path"}
    return len(technical) + bool(names & {b"from", b"subject"}) > 1


def open_mail(content: bytes) -> Mail:
    if content.startswith(b"From ") and _MAILBOX_LINE.search(content, 1):
        raise ExtractionError("unsupported_file_type", "This is a mailbox. Save each of its emails as a file.")
    try:
        parse = partial(_parse, _counted())
        _add_message(mail := Mail(parse(content)), mail.message, parse)
    except (RecursionError, IndexError, UnicodeError, errors.MessageError) as error:
        raise ExtractionError("unreadable_document", DAMAGED) from error
    return mail


def _parse(make: Callable[..., EmailMessage], content: bytes) -> EmailMessage:
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES + len(content) / _ENCODED_LINE:
        raise ExtractionError("document_too_large", f"The email has over {MAX_LINES:,} lines.")
    rules = policy.default.clone(header_factory=_Headers(), refold_source="none")
    return message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), make, policy=rules)


class _Headers(HeaderRegistry):
    """Addresses and dates stay as they are written, so that a malformed one does no harm."""

    def __init__(self) -> None:
        super().__init__()
        # The library would parse a header again each time that it is looked at.
        self._parsed: dict[tuple[str, str], Any] = {}
        for name in _SHOWN_HEADERS:
            self.map_to_type(name, cast(Any, UnstructuredHeader))

    def __call__(self, name: str, value: Any) -> Any:
        limit = _MAX_FIELD_BYTES if name.lower().startswith("content-") else MAX_HEADER_BYTES
        if len(value) > limit:
            raise ExtractionError("document_too_large", f"A header of the email has over {limit:,} bytes.")
        if (name, value) not in self._parsed:
            self._parsed[name, value] = super().__call__(name, value)
        return self._parsed[name, value]


def _counted() -> Callable[..., EmailMessage]:
    """A maker of parts that stops the parser at one too many."""
    made = count()

    def make(policy: Any) -> EmailMessage:
        if next(made) > MAX_PARTS:
            raise ExtractionError("document_too_large", f"The email has over {MAX_PARTS} parts.")
        return EmailMessage(policy)

    return make


def _add_message(mail: Mail, message: EmailMessage, parse: Callable[[bytes], EmailMessage]) -> None:
    mail.texts.append("\n".join(f"{name}: {message[name]}" for name in _SHOWN_HEADERS if message[name]))
    for part in _leaves(message):
        kind = part.get_content_type()
        if kind.startswith("message/") and part.is_multipart():
            for forwarded in cast(list[EmailMessage], part.get_payload()):
                _add_message(mail, forwarded, parse)
        elif _is_body(part):
            mail.texts.append(_body(part))
        elif kind in _SEALED and part is mail.message:
            raise ExtractionError("unreadable_document", ENCRYPTED)
        elif is_email(_payload(part)[:MAX_HEADER_BYTES]) and _is_whole(saved := parse(_payload(part))):
            _add_message(mail, saved, parse)
        elif kind not in _SIGNATURES:
            mail.attachments.append(Attachment(_name(part, mail.attachments), part))


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """The parts that a mail program shows. Of alternatives, that is the last one that is text and not empty."""
    _check_whole(part)
    if part.get_content_maintype() != "multipart" or part.get_content_type() in _SEALED:
        yield part
        return
    children = cast(list[EmailMessage], part.get_payload())
    if part.get_content_subtype() == "alternative":
        versions = [child for child in children if _is_version(child)]
        shown = [each for each in versions if each.is_multipart() or (_is_body(each) and _payload(each).strip())]
        children = shown[-1:] + [child for child in children if child not in versions]
    for child in children:
        yield from _leaves(child)


def _is_version(part: EmailMessage) -> bool:
    """Whether one of several alternatives is the message itself. Some programs put attachments among them."""
    return part.get_content_maintype() in ("text", "multipart") and not part.get_filename()


def _is_body(part: EmailMessage) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename())


def _is_whole(message: EmailMessage) -> bool:
    return not any(isinstance(defect, _BROKEN) for part in message.walk() for defect in part.defects)


def _check_whole(part: EmailMessage) -> None:
    if any(isinstance(defect, _BROKEN) for defect in part.defects):
        raise ExtractionError("unreadable_document", DAMAGED)


def _payload(part: EmailMessage) -> bytes:
    return cast(bytes | None, part.get_payload(decode=True)) or b""


def _body(part: EmailMessage) -> str:
    content: bytes | str = _payload(part)
    _check_whole(part)
    # A charset that is missing, unknown or wrong is left to the detection that any file gets.
    with suppress(LookupError, ValueError):
        charset = part.get_content_charset("utf-8")
        content = _payload(part).decode(_WIDER.get(charset, charset))
    if part.get_content_subtype() == "html":
        from extraction.reading.html import html_text

        return html_text(content)
    text = (content if isinstance(content, str) else decode(content)).replace("\r\n", "\n")
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        raise ExtractionError("unreadable_document", ENCRYPTED)
    if str(part.get_param("format")).lower() != "flowed":
        return text
    # RFC 3676: a line that ends in a space goes on, but for the one above a signature.
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?<!^--) \n(?![\n>])", joint, re.sub(r"(?m)^ ", "", text), flags=re.MULTILINE)


def _name(part: EmailMessage, others: list[Attachment]) -> str:
    given = "".join(filter(str.isprintable, part.get_filename() or part.get_content_type()))[:200]
    taken = {other.name for other in others}
    return next(name for at in count(1) if (name := given if at == 1 else f"{given} ({at})") not in taken)
