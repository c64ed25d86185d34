"""The client against the real router. Most tests run once with each of the two clients."""

import asyncio
import datetime
import inspect
import io
import pickle
import zipfile
from decimal import Decimal
from functools import partial
from typing import get_args

import pytest
from pydantic import BaseModel, ConfigDict, Field

import slotwise_client
from extraction import result as served
from extraction.exports.options import ExportOptions, Format
from router.http.extract import ExtractFields
from router.http.jobs import JobView
from router.service.extractor import Effort
from slotwise_client import AsyncClient, Client, Result, SlotwiseError, Transaction, _options
from tests.client.either import opened
from tests.harness import ECHO_SCHEMA, EXAMPLES, RouterProcess, eventually

STATEMENT = EXAMPLES / "statement.pdf"
KEY = "a-key-of-the-client-tests"


class Echo(BaseModel):
    echo: str


@pytest.fixture(scope="module")
def router(tmp_path_factory):
    """With one slot and no queue, so that the client meets 429."""
    folder = tmp_path_factory.mktemp("client")
    (folder / "keys").write_text(f"tests {KEY}\n")
    tables = {"server": {"api_keys_file": "keys"}, "queue": {"max_waiting": 0}}
    with RouterProcess(folder, [{"name": "a", "slots": 1}], key=KEY, **tables) as router:
        yield router


@pytest.fixture(params=[Client, AsyncClient])
async def client(request, router):
    async with opened(request.param, router.url, api_key=KEY) as client:
        yield client


async def refusal(call):
    with pytest.raises(SlotwiseError) as raised:
        await call
    return raised.value


async def test_a_statement_is_typed_and_can_be_edited_checked_and_exported(client):
    result = await client.extract(STATEMENT)
    rows = result.data.accounts[0].transactions
    assert (result.verification.status, rows[0].date, rows[0].amount) == (
        "verified",
        datetime.date(2025, 3, 3),
        Decimal("925.00"),
    )
    source = result.sources["/accounts/0/transactions/0/amount"]
    assert (source.text, source.page, source.start) == ("925.00", 1, None)

    rows[0].amount = Decimal("900").normalize()
    wrong = await client.verify(result)
    assert (wrong.verification.status, wrong.verification.problems[0].difference) == ("mismatch", -25)
    assert (await refusal(client.export(wrong, "bank-csv"))).code == "export_refused"
    assert b"2025-03-03,Standing order Quayside Lettings,-900\r\n" in await client.export(
        wrong, "bank-csv", force=True, date_format="yyyy-mm-dd"
    )

    wrong.data.accounts[0].transactions[0] = Transaction(date="2025-03-03", amount="925", direction="debit")
    assert (await client.verify(wrong)).verification.status == "reconciled"


async def test_a_spreadsheets_sources_name_their_cells_and_survive_a_check(client):
    content = b"Date;Details;Amount;Balance\n14/03/2024;Rent;-10,00;90,00\n15/03/2024;Pay;25,00;115,00\n"
    result = await client.extract(content)
    source = result.sources["/accounts/0/transactions/1/amount"]
    assert (source.row, source.column, source.text, source.page) == (3, 3, "25,00", None)
    assert (await client.verify(result)).sources == result.sources


async def test_hints_are_taken_from_a_result_and_may_hold_decimals(client):
    first = await client.extract(STATEMENT.read_bytes(), hints=None)
    assert (await client.extract(str(STATEMENT), hints=first.hints)).data == first.data
    text = b"Date        Details   Debit   Credit\n14/03/2024  Rent      10.00\n15/03/2024  Pay                25.00\n"
    result = await client.extract(
        text, strategy="layout", hints={"opening_balance": Decimal("5.50"), "currency": "chf"}
    )
    assert (result.data.accounts[0].opening_balance, result.data.accounts[0].currency) == (Decimal("5.50"), "CHF")


async def test_a_json_schema_gives_plain_values_and_a_model_that_refuses_them_keeps_the_result(client):
    class Picky(Echo):
        def model_post_init(self, _):
            raise ValueError("not that")

    assert (await client.extract(b"echo=hi", ECHO_SCHEMA, grounded=False)).data == {"echo": "hi"}
    error = await refusal(client.extract(b"echo=secret", Picky, grounded=False))
    assert (error.code, error.result.data) == ("invalid_data", {"echo": "secret"})
    assert "not that" in str(error) and "secret" not in str(error)


async def test_a_job_from_start_to_end(client):
    key = f"once-{type(client).__name__}"
    job = await client.submit(STATEMENT, idempotency_key=key)
    assert (job.filename, (await client.submit(STATEMENT, idempotency_key=key)).id) == ("statement.pdf", job.id)
    assert (await client.wait(job)).data.accounts[0].closing_balance == Decimal("4186.28")
    assert await client.job(job.id) in await client.jobs("done")
    assert b",verified," in await client.export(job, "csv")
    await client.delete(job)
    assert (await refusal(client.job(job))).code == "unknown_job"
    echo = await client.submit(b"echo=hi", Echo, grounded=False)
    assert pickle.loads(pickle.dumps(await client.wait(echo.id, Echo))).data == Echo(echo="hi")
    assert "does not fit Statement" in (await refusal(client.wait(echo))).message


async def test_waiting_ends_with_a_failure_a_timeout_or_a_cancellation(client):
    assert (await refusal(client.wait(await client.submit(b"A letter.")))).code == "not_a_statement"
    slow = await client.submit(b"echo=hi sleep=100", Echo, grounded=False)
    assert (await refusal(client.wait(slow, timeout=0.05))).code == "timeout"
    await client.delete(slow)
    assert (await refusal(client.wait(slow))).code == "job_cancelled"


async def test_statements_are_combined_and_exported_as_one_ledger(client):
    result = await client.extract(STATEMENT)
    results = {"march": result, "again": pickle.loads(pickle.dumps(result)), "lost": SlotwiseError("timeout", "Late.")}
    ledger = await client.combine(results)
    assert (len(ledger.rows), ledger.rows[0].amount, ledger.rows[0].source in results) == (10, Decimal(925), True)
    assert [each.code for each in ledger.accounts[0].findings] == ["duplicate"] and "lost" in " ".join(ledger.warnings)
    assert await client.export(results, "bank-csv", account=ledger.accounts[0].id) == await client.export(
        result, "bank-csv"
    )


async def test_a_zip_gives_a_result_or_an_error_for_each_file(client):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.write(STATEMENT, "2025/march.pdf")
        archive.writestr("broken.pdf", "%PDF-1.4")
    results, key = await client.extract_zip(content.getvalue()), type(client).__name__
    assert (results["2025/march.pdf"].data.bank, results["broken.pdf"].code) == (
        "Alderwick Bank",
        "unreadable_document",
    )
    jobs = {job.filename: job for job in await client.submit_zip(content.getvalue(), idempotency_key=key)}
    assert jobs.keys() == results.keys()
    assert (await client.wait(jobs["2025/march.pdf"])).data == results["2025/march.pdf"].data
    for call in (client.extract, partial(client.submit, idempotency_key=key)):
        assert (await refusal(call(content.getvalue()))).code == "unexpected_zip"
    assert list(await client.extract_zip(STATEMENT)) == ["statement.pdf"]


async def test_an_error_has_the_services_code_status_and_request_id(client, router):
    error = pickle.loads(pickle.dumps(await refusal(client.extract(b"%PDF-1.4"))))
    assert (error.code, error.status) == ("unreadable_document", 422)
    await eventually(lambda: error.request_id in router.log_text)
    assert "`password`" in (await refusal(client.extract(STATEMENT, pasword="x"))).message


def test_the_url_and_the_key_come_from_the_environment(router, monkeypatch):
    monkeypatch.setenv("SLOTWISE_URL", router.url + "/")
    monkeypatch.setenv("SLOTWISE_API_KEY", KEY + "\n")
    with Client() as client, Client(api_key="") as stranger:
        assert client.jobs("running") == []
        with pytest.raises(SlotwiseError, match="unauthorized"):
            stranger.jobs()


async def test_a_full_queue_is_waited_out(router):
    """The document is too large for the socket's buffers, so it is refused while it is being sent."""
    large = STATEMENT.read_bytes() + b"\n" * 8_000_000
    async with (
        AsyncClient(router.url, api_key=KEY) as patient,
        opened(Client, router.url, api_key=KEY, retry_s=0) as hasty,
    ):
        holders = []
        while True:
            holders.append(asyncio.create_task(patient.extract(b"echo=hi sleep=100", Echo, grounded=False)))
            try:
                await hasty.extract(b"")
            except SlotwiseError as error:
                if error.code == "queue_full":
                    break
        assert (await refusal(hasty.extract(large))).status == 429
        waiting = asyncio.create_task(patient.extract(large))
        assert not (await asyncio.wait([waiting], timeout=0.3))[0]
        for holder in holders:
            holder.cancel()
        assert (await waiting).verification.status == "verified"


def test_the_client_names_every_field_that_the_service_has():
    def names(*models):
        return {field.alias or name for model in models for name, field in model.model_fields.items()}

    for name in ("Statement", "Account", "Transaction"):
        assert names(getattr(slotwise_client, name)) >= names(getattr(served, name))
    assert names(slotwise_client.Source) >= names(*get_args(served.Source))
    assert names(Result) >= names(served.Extraction, Effort)
    assert names(slotwise_client.Job) >= names(JobView)
    assert {"schema", *_options.Options.__annotations__} == names(ExtractFields) - names(ExportOptions)
    assert {"format", *_options.ExportOptions.__annotations__} == names(ExportOptions)
    assert {"json", *get_args(_options.Format)} == set(get_args(Format))


def test_both_clients_have_the_same_methods():
    def methods(kind):
        found = vars(kind).items()
        return {name: inspect.signature(each) for name, each in found if name[0] != "_" and "close" not in name}

    assert methods(Client) == methods(AsyncClient) != {}


def test_a_pydantic_model_comes_back_with_its_sources_and_confidence(router):
    class Bill(BaseModel):
        model_config = ConfigDict(strict=True)

        issued: datetime.date = Field(alias="invoiceDate")
        total: Decimal

    with Client(router.url, api_key=KEY) as client:
        result = client.extract(b"Invoice date: 14 April 2025\nTotal: 1,176.00\n", schema=Bill)
    assert result.data == Bill(invoiceDate=datetime.date(2025, 4, 14), total=Decimal("1176.00"))
    assert result.sources["/total"].text == "1,176.00" and 0 < result.confidence["/invoiceDate"] <= 1
