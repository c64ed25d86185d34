import asyncio
import io

import pytest
import xlsxwriter
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from router.errors import RequestError
from router.service import kept_files
from router.system.keys import load_keys
from tests.harness import EXAMPLES
from tests.router.http.exchanges import form, refusal

STATEMENT = (EXAMPLES / "statement.pdf").read_bytes()


async def test_a_preview_has_two_pixels_a_point_or_says_why_there_is_none(start_http):
    _, client = await start_http(wait=False)
    response = await client.post("/v1/preview", data=form(STATEMENT, page="1"))
    assert (response.content_type, Image.open(io.BytesIO(await response.read())).size) == ("image/png", (1191, 1684))
    for data, expected in [
        (form(STATEMENT, page="2"), (400, "bad_request")),
        (form(STATEMENT, page="0"), (400, "bad_request")),
        (form(STATEMENT, page="first"), (400, "bad_request")),
        (form(STATEMENT, zoom="3"), (400, "bad_request")),
        (form(None, page="1"), (400, "bad_request")),
        (form(b"{\\rtf1 Text}"), (415, "unsupported_file_type")),
        (form(STATEMENT, attachment="a.pdf"), (400, "bad_request")),
        (form(STATEMENT, cells="true"), (415, "unsupported_file_type")),
        (form(STATEMENT, kept="1"), (400, "bad_request")),
        (form(None, kept="../lock"), (404, "not_found")),
        (form(STATEMENT[:600]), (422, "unreadable_document")),
    ]:
        assert await refusal(await client.post("/v1/preview", data=data)) == expected


async def test_a_kept_file_shows_its_pages_and_their_sizes_only_to_its_key(start_http, tmp_path):
    (tmp_path / "keys.txt").write_text("books secret\nsales other")
    service, client = await start_http(wait=False, server={"api_keys_file": "keys.txt"})
    service.keys = load_keys(service.settings.server)
    own, other = ({"Authorization": f"Bearer {key}"} for key in ("secret", "other"))
    canvas = Canvas(file := io.BytesIO())
    for size in [(200, 100), (14400, 100)]:
        canvas.setPageSize(size)
        canvas.showPage()
    canvas.save()

    plain = await client.post("/v1/preview", data=form(file.getvalue()), headers=own)
    assert "X-Preview-Id" not in plain.headers and not list(service.scratch.glob("kept-*"))
    first = await client.post("/v1/preview", data=form(file.getvalue(), keep="true"), headers=own)
    name = first.headers["X-Preview-Id"]
    assert await refusal(await client.post("/v1/preview", data=form(None, kept=name), headers=other)) == (
        404,
        "not_found",
    )
    await client.delete(f"/v1/preview/{name}", headers=other)

    second = await client.post("/v1/preview", data=form(None, kept=name, page="2"), headers=own)
    assert (second.headers["X-Page-Size"], second.headers["X-Page-Count"]) == ("14400.00 100.00", "2")
    assert Image.open(io.BytesIO(await second.read())).width < 2 * 14400
    assert (await client.delete(f"/v1/preview/{name}", headers=own)).status == 204
    assert await refusal(await client.post("/v1/preview", data=form(None, kept=name), headers=own)) == (
        404,
        "not_found",
    )
    assert not list(service.scratch.glob("kept-*"))


async def test_cells_are_where_their_sources_say(start_http):
    _, client = await start_http(wait=False)
    rows = [
        ["Date", "Details", "Amount", "Balance"],
        [],
        ["2024-03-14", "Tea", -2.25, 7.75],
        ["2024-03-15", "Pay", 1.25, 9],
    ]
    with xlsxwriter.Workbook(book := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet("March")
        for at, row in enumerate(rows):
            sheet.write_row(at, 1, row)
    csv = "\n".join(",".join(map(str, row)) for row in rows)
    html = "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows) + "</table>"
    for content in (book.getvalue(), csv.encode(), html.encode()):
        result = await (await client.post("/v1/extract", data=form(content, strategy="layout"))).json()
        [sheet] = (await (await client.post("/v1/preview", data=form(content, cells="true"))).json())["sheets"]
        source = result["sources"]["/accounts/0/transactions/0/amount"]
        assert (sheet["name"], sheet["rows"][str(source["row"])][str(source["column"])]) == (source["sheet"], "-2.25")


async def test_kept_files_are_bounded_fairly_and_expire(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_files, "MAX_FILES", 3)
    monkeypatch.setattr(kept_files, "MAX_BYTES", 30)
    files = kept_files.KeptFiles(tmp_path)

    def keep(owner, size):
        (upload := tmp_path / "upload").unlink(missing_ok=True)
        upload.write_bytes(bytes(size))
        return files.keep(upload, owner)

    def on_disk():
        return {path.name.removeprefix("kept-") for path in tmp_path.glob("kept-*")}

    quiet, used, _ = keep("quiet", 5), keep("busy", 5), keep("busy", 5)
    files.lend(used, "busy", tmp_path / "lent")
    newest = keep("busy", 5)
    assert on_disk() == {quiet, used, newest}
    assert keep("busy", 31) is None
    large = keep("busy", 25)
    assert on_disk() == {quiet, large}
    assert (tmp_path / "lent").read_bytes() == bytes(5)

    monkeypatch.setattr(kept_files, "IDLE_S", 0)
    files.lend(large, "busy", tmp_path / "last")
    async with asyncio.timeout(5):
        while large in on_disk():
            await asyncio.sleep(0)
    with pytest.raises(RequestError, match="no longer"):
        files.lend(large, "busy", tmp_path / "late")
