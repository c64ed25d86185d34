"""Emails: their text, their attachments, and the statements among those."""

import io
import math
import pickle
import zipfile
from email.message import EmailMessage

import pytest
from PIL import Image

from extraction.errors import ExtractionError
from extraction.exports.ledger import CheckedStatement
from extraction.ledger.pipeline import combine
from extraction.options import Options
from extraction.pipeline import begin, extract
from extraction.reading.files import file_type, read_document, render_page, unlock_file
from extraction.reading.previews import preview
from tests.extraction.reading.drawing import ROWS, encoded, pdf_bytes, picture, saved, table, texts
from tests.generator import generate
from tests.harness import EXAMPLES

LIMITS = {"max_pages": 1000, "context": 4096}
STATEMENT, INVOICE = ((EXAMPLES / name).read_bytes() for name in ("statement.pdf", "invoice.pdf"))
HEADERS = b"From: bank@example.com\nMIME-Version: 1.0\n"


def message(attachments=(), body="Your balance on 31 March 2025 is 9,999.00.", **options):
    email = EmailMessage()
    email["From"], email["Subject"] = "Jörg <bank@example.com>", "März"
    email.set_content(body, **options)
    for name, content in attachments:
        email.add_attachment(content, "application", "octet-stream", filename=name)
    return email


@pytest.fixture
def read(tmp_path):
    return lambda email: read_document(saved(tmp_path, bytes(email)), thorough=False)


@pytest.fixture
def statement(tmp_path):
    return lambda email, **options: extract(
        saved(tmp_path, bytes(email)), Options(strategy="layout", **options), **LIMITS
    )


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-15"])
def test_transfer_encodings_are_no_text(read, transfer, charset):
    body = "Müller & Söhne " * 9 + "1250.00 €"
    email = message(body=body, cte=transfer, charset=charset)
    expected = f"From: Jörg <bank@example.com>\nSubject: März\n\n{body}"
    assert read(email).text == read(bytes(email).replace(b"\n", b"\r\n")).text == expected


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("charset=iso-8859-1", b"Total 5 \x80"),
        ("charset=us-ascii", "Total 5 €".encode()),
        ("charset=unknown-8bit", "Total 5 €".encode()),
        ("format=flowed", "Total \n5 €".encode()),
        ("format=flowed; delsp=yes", "To \ntal 5 €".encode()),
    ],
)
def test_a_body_is_read_as_mail_programs_show_it(read, kind, body):
    assert texts(read(HEADERS + f"Content-Type: text/plain; {kind}\n\n".encode() + body))[1:] == ["Total 5 €"]


def test_of_two_versions_the_html_is_read_without_its_logo(read):
    email = message(body="See the HTML.")
    email.add_alternative("<p>Total 5&nbsp;&euro;<img src='cid:logo'>", subtype="html")
    email.get_payload(1).add_related(
        encoded(Image.new("L", (600, 90))), "image", "png", cid="<logo>", disposition="inline"
    )
    document = read(email)
    assert (texts(document)[2:], len(document.pages), document.unread) == (["Total 5 €"], 1, {})


def test_a_memo_with_the_headers_of_an_email_is_a_text(tmp_path):
    assert file_type(saved(tmp_path, b"From: Ann\nTo: Bo\nDate: today\nSubject: Tea\n\nA=20B")) == "text"


def test_a_source_names_its_attachment_and_the_place_in_it_that_a_preview_shows(tmp_path):
    pdf = pdf_bytes(table, table)
    path = saved(tmp_path, bytes(message([("a", b"<p>Tea &amp; cake"), ("a", pdf), ("b.bin", bytes(99))])))
    document = read_document(path, thorough=False)
    own, html, _, last = (document.source(page.lines[-1]) for page in document.pages)
    assert (own.attachment, html.attachment, last.attachment, last.page, last.text) == (None, "a", "a (2)", 2, ROWS[-1])
    for source in (own, html):
        assert preview(path, 1, None, source.attachment).body.decode()[source.start : source.end] == source.text
    assert preview(path, 2, None, "a (2)").body == render_page(saved(tmp_path, pdf), 2)
    assert {name: error.code for name, error in document.unread.items()} == {"b.bin": "unsupported_file_type"}


def test_an_attached_statement_is_read_as_it_is_alone_and_the_rest_is_named(statement):
    alone = statement(STATEMENT)
    result = statement(message([("bill.pdf", INVOICE), ("März.pdf", STATEMENT), ("cut.pdf", STATEMENT[:600])]))
    assert (result.data, result.verification.status) == (alone.data, "verified")
    assert result.sources == {
        at: each.model_copy(update={"attachment": "März.pdf"}) for at, each in alone.sources.items()
    }
    assert [(problem.code, problem.message.split(".pdf")[0]) for problem in result.verification.problems] == [
        ("attachment_unread", 'The attachment "cut'),
        ("attachment_unread", 'The attachment "bill'),
    ]
    assert "attachment" not in alone.model_dump_json()


def test_the_true_reason_for_leaving_an_attachment_out_reaches_a_ledger(statement):
    export = b"Date,Description,Amount\n2025-04-13,Tea,-4.00\n2025-04-14,Wages,100.00\n"
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("april.csv", export)
    result = statement(message([("march.pdf", STATEMENT), ("more.zip", packed.getvalue()), ("card.csv", export)]))
    checked = CheckedStatement(data=result.data, verification=result.verification)
    zipped, card = combine({"mail.eml": checked}, {}).warnings()
    assert zipped.startswith('mail.eml: The attachment "more.zip" was left out. A ZIP is not opened')
    assert card.startswith('mail.eml: The attachment "card.csv" was left out. It has no balance')


def test_a_statement_that_is_attached_twice_counts_once_and_another_is_added(statement):
    result = statement(message([("a.pdf", STATEMENT), ("b.pdf", STATEMENT), ("c.pdf", generate(1).pdf)]))
    assert {source.attachment for source in result.sources.values()} == {"a.pdf", "c.pdf"}
    assert result.verification.problems[-1].message.endswith('"b.pdf" was left out. It has the same rows as "a.pdf".')


def test_an_export_without_a_heading_is_no_further_page_of_the_statement_before_it(statement):
    export = b"Date,Description,Amount,Balance\n2025-04-02,Tea,-4.00,4182.28\n2025-04-03,Wages,100.00,4282.28\n"
    result = statement(message([("march.pdf", STATEMENT), ("april.csv", export)]))
    assert sum(len(account.transactions) for account in result.data.accounts) == 12
    assert not {"closing_mismatch", "date_outside_period"} & {each.code for each in result.verification.problems}
    assert {(each.attachment, each.row) for each in result.sources.values() if each.text == "Wages"} == {
        ("april.csv", 3)
    }


@pytest.mark.parametrize("as_file", [False, True])
def test_a_forwarded_statement_is_found(statement, as_file):
    inner = message([("may.pdf", STATEMENT)])
    outer = message([("mail.eml", bytes(inner))] if as_file else [])
    if not as_file:
        outer.add_attachment(inner)
    assert statement(outer).verification.status == "verified"


def test_a_damaged_email_that_is_attached_costs_only_itself(read):
    document = read(message([("mail.eml", bytes(message([("may.pdf", STATEMENT)]))[:-900])]))
    assert "email is damaged" in document.unread["mail.eml"].message


def test_a_statement_in_the_body_is_read(statement):
    rows = [("Date", "Description", "Out", "In", "Balance"), ("01 Mar 2025", "Opening balance", "", "", "100.00")]
    rows += [("02 Mar 2025", "Tea", "4.00", "", "96.00"), ("03 Mar 2025", "Wages", "", "1,000.00", "1,096.00")]
    rows += [("31 Mar 2025", "Closing balance", "", "", "1,096.00")]
    body = "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows)
    result = statement(message(body=body, subtype="html"))
    directions = [row.direction for row in result.data.accounts[0].transactions]
    assert (result.verification.status, directions) == ("verified", ["debit", "credit"])


def test_a_locked_attachment_takes_the_password_and_can_be_stored_without_it(statement, tmp_path):
    email = message([("may.pdf", generate(1, password="sesame").pdf)], "Opening balance  1.00\nClosing balance  2.00")
    for password, code in [(None, "password_required"), ("barley", "wrong_password")]:
        with pytest.raises(ExtractionError, match=r"may\.pdf") as raised:
            statement(email, password=password)
        assert raised.value.code == code
    opened = statement(email, password="sesame")
    assert opened.verification.status == "verified"
    assert statement(unlock_file(saved(tmp_path, bytes(email)), "sesame")) == opened


def test_the_scanned_pages_of_attachments_are_left_for_the_readers_to_share(tmp_path):
    email = message([("may.pdf", STATEMENT), ("blank.tif", encoded(picture(lambda _: None), "TIFF"))])
    left = begin(
        saved(tmp_path, bytes(email)), Options(strategy="layout", password="sesame"), seconds=math.inf, **LIMITS
    )
    assert (len(left.first.pages), left.first.page_count, "sesame" in repr(left.reader)) == (1, 2, False)
    reader, resume = pickle.loads(pickle.dumps((left.reader, left.resume)))
    [problem] = resume([*left.first.pages, *reader.read(range(2, 3)).pages]).verification.problems
    assert problem.message == 'The attachment "blank.tif" was left out. The document is empty.'


MIXED = HEADERS + b"Content-Type: multipart/mixed; boundary=b\n\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes(message([("may.pdf", STATEMENT)]))[:-900], "email is damaged"),
        (MIXED + b"No parts", "email is damaged"),
        (HEADERS + b"Content-Transfer-Encoding: base64\n\nVmVuZ", "email is damaged"),
        (HEADERS + b"Content-Type: application/pkcs7-mime\n\nMIAG", "encrypted"),
        (MIXED.replace(b"mixed", b"encrypted") + b"--b\n\nVersion: 1\n--b--\n", "encrypted"),
        (HEADERS + b"\n-----BEGIN PGP MESSAGE-----\n", "encrypted"),
        (b"MIME-Version: 1.0\nContent-Type: text/plain\n\n", "empty"),
        (MIXED + b"--b\n\n.\n" * 600 + b"--b--\n", "over 500 parts"),
        (HEADERS + b"\n" * 1_600_000, "lines"),
        (HEADERS + b"Content-Type: text/plain" + b"; a=b" * 1000 + b"\n\nHello", "header of the email"),
        ((b"From ann@example.com Mon Mar  3 09:00:00 2025\n" + HEADERS + b"\nHello\n\n") * 2, "mailbox"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_email_that_cannot_be_read_says_why(read, content, cause):
    with pytest.raises(ExtractionError, match=cause):
        read(content)
