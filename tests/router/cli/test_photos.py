"""Photos that are the pages of one statement, over HTTP and on the command line."""

import io
import json

import aiohttp
import pytest
from typer.testing import CliRunner

from extraction.result import Problem, Verification
from router.cli import app
from router.cli.documents import InputFile
from router.cli.photos import are_pages
from tests.extraction.reading.drawing import encoded, pdf_bytes, picture
from tests.harness import RouterProcess
from tests.router.http.exchanges import refusal
from tests.router.http.test_jobs import reaches


def page(number, *rows):
    def draw(canvas):
        canvas.drawString(20, 180, f"Period 01/03/2024 to 31/03/2024    Page {number} of 2")
        for at, (date, description, amount) in enumerate([("Date", "Description", "Amount"), *rows]):
            canvas.drawString(20, 150 - 16 * at, date)
            canvas.drawString(100, 150 - 16 * at, description)
            canvas.drawRightString(280, 150 - 16 * at, amount)

    return picture(draw)


FIRST = encoded(page(1, ("", "Opening balance", "100.00"), ("14/03/2024", "Bakery", "-12.40")), "JPEG")
SECOND = encoded(page(2, ("15/03/2024", "Salary", "310.75"), ("", "Closing balance", "398.35")))


def files(*contents):
    form = aiohttp.FormData({"strategy": "layout"})
    for content in contents:
        form.add_field("file", io.BytesIO(content), filename="IMG")
    return form


async def test_a_job_takes_photos_as_pages_and_knows_them_again(start_http):
    _, client = await start_http(jobs_on=True)
    sent = [client.post("/v1/jobs", data=files(FIRST, b"", SECOND), headers={"Idempotency-Key": "a"}) for _ in "12"]
    job, again = [await (await each).json() for each in sent]
    result = (await reaches(client, job, "done"))["result"]
    assert (again["id"], result["pages"], result["verification"]["status"]) == (job["id"], 2, "verified")
    assert result["sources"]["/accounts/0/transactions/1/amount"]["page"] == 2


async def test_several_files_must_be_sound_photos_within_the_limit(start_http):
    service, client = await start_http(limits={"max_upload_mb": 2.5 * len(FIRST) / 2**20})
    for contents, expected in [
        ((FIRST, pdf_bytes(lambda _: None)), (400, "bad_request")),
        ((FIRST, SECOND[:500]), (422, "unreadable_document")),
        ((FIRST, FIRST, FIRST), (413, "upload_too_large")),
    ]:
        assert await refusal(await client.post("/v1/extract", data=files(*contents))) == expected
    assert [path.name for path in service.scratch.iterdir() if path.is_file()] == ["lock"]


def test_the_command_reads_photos_as_pages_unless_told_otherwise(tmp_path):
    paths = [tmp_path / "1.jpg", tmp_path / "2.png"]
    for path, content in zip(paths, (FIRST, SECOND), strict=True):
        path.write_bytes(content)
    with RouterProcess(tmp_path, [{"name": "a"}]) as router:

        def run(*flags):
            arguments = ["extract", "--url", router.url, "--strategy", "layout", *map(str, paths), *flags]
            return CliRunner().invoke(app, arguments).stdout

        result = json.loads(run())
        assert (result["file"], result["pages"], result["verification"]["status"]) == ("1.jpg", 2, "verified")
        assert sorted(json.loads(line)["file"] for line in run("--separate").splitlines()) == ["1.jpg", "2.png"]
        assert len(run("--format", "csv").splitlines()) == 3


def verdict(*codes):
    problems = [Problem(code=code, message="") for code in codes]
    return Verification(status="unverified" if codes else "verified", problems=problems)


@pytest.mark.parametrize(
    ("alone", "together", "expected"),
    [
        pytest.param(verdict(), verdict(), False, id="a month on each"),
        pytest.param(verdict("not_anchored"), verdict(), True, id="proven together"),
        pytest.param(None, verdict(), True, id="a cover letter first"),
        pytest.param(verdict("page_missing"), verdict("reading_doubtful"), True, id="whole but misread"),
        pytest.param(verdict("not_anchored"), verdict("not_anchored"), False, id="nothing gained"),
        pytest.param(verdict("reading_doubtful"), verdict("reading_doubtful"), False, id="two misread months"),
        pytest.param(verdict("page_missing"), None, False, id="refused together"),
    ],
)
async def test_photos_are_pages_only_if_the_first_needs_the_others(tmp_path, alone, together, expected):
    async def check(document):
        return together if document.more_pages else alone

    assert await are_pages([InputFile(tmp_path, name) for name in "ab"], check) is expected
