import asyncio

import pytest

from router.doctor.access import check_devices, check_folder, check_port, check_secrets
from router.settings import ServerSettings, Settings


async def test_the_running_service_is_told_from_another_program_on_its_port(start_http, stack):
    _, client = await start_http(wait=False)
    own = (await client.get("/health")).url.port
    other = await stack.enter_async_context(await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0))
    for port, expected in ((own, ("ok", True)), (other.sockets[0].getsockname()[1], ("fail", False))):
        finding, running = await asyncio.to_thread(check_port, ServerSettings(port=port))
        assert (finding.verdict, running) == expected


def test_a_folder_need_not_exist_but_must_be_possible(tmp_path):
    (tmp_path / "file").touch()
    assert [check_folder(tmp_path / name).verdict for name in ("new/state", "file/state")] == ["ok", "fail"]


def test_a_missing_uvm_device_is_found_except_under_wsl(tmp_path):
    for name in ("nvidia0", "nvidiactl"):
        (tmp_path / name).touch()
    (finding,) = check_devices(tmp_path)
    assert "nvidia-uvm is missing" in finding.text
    (tmp_path / "dxg").touch()
    assert not list(check_devices(tmp_path))


@pytest.mark.parametrize(
    ("document", "verdicts"),
    [
        ({"server": {"host": "0.0.0.0"}}, ["fail"]),
        ({"server": {"api_keys_file": "absent"}}, ["fail"]),
        ({"server": {"api_keys_file": "private"}}, ["ok"]),
        ({"server": {"api_keys_file": "public"}}, ["warn"]),
        ({"server": {"tls_cert": "public", "tls_key": "private"}}, ["ok", "fail"]),
        ({"replicas": [{"name": "a", "model": "a", "url": "http://a", "token_file": "absent"}]}, ["ok", "fail"]),
    ],
)
def test_secrets_must_be_there_valid_and_private(tmp_path, document, verdicts):
    for name, mode in (("private", 0o600), ("public", 0o644)):
        (tmp_path / name).write_text("ann 0123456789abcdef0123456789abcdef\n")
        (tmp_path / name).chmod(mode)
    findings = list(check_secrets(Settings.model_validate(document, context=tmp_path)))
    assert [finding.verdict for finding in findings] == verdicts
    assert "0123456789" not in str(findings)
