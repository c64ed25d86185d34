"""The service as a process, over stand-in replicas."""

import asyncio
import shutil
import signal
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest

from tests.harness import RouterProcess, echo_request, eventually, free_port, gone, stand_in_model, wait_until

A, B = {"name": "a", "slots": 2}, {"name": "b", "slots": 2}


async def echo(session, orders, **options):
    async with session.post("/v1/extract", json=echo_request(orders), **options) as response:
        return (await response.json())["data"]["echo"] if response.ok else response.status


@asynccontextmanager
async def steady_load(router):
    """Requests without pause while the block runs. Every one must be answered."""
    answers, running = [], True

    async def client(session):
        while running:
            answers.append(await echo(session, "sleep=0.05 echo=ok"))

    async with router.session() as session:
        clients = asyncio.gather(*(client(session) for _ in range(5)))
        await eventually(lambda: answers)
        try:
            yield
        finally:
            running = False
            await clients
    assert set(answers) == {"ok"}


async def reload(router, outcome="reloaded"):
    before = len(router.logged(outcome))
    router.process.send_signal(signal.SIGHUP)
    return (await eventually(lambda: router.logged(outcome)[before:]))[0]


def pids(router):
    return {replica["name"]: replica["pid"] for replica in router.status()["replicas"]}


async def test_sigterm_answers_running_and_queued_requests_first(tmp_path):
    with RouterProcess(tmp_path, [A]) as router:
        async with router.session() as session:
            requests = asyncio.gather(*(echo(session, f"sleep=1 echo={n}") for n in range(3)))
            await eventually(lambda: router.status()["slots"]["busy"] == 2)
            router.process.terminate()
            assert await requests == ["0", "1", "2"]
        assert router.process.wait(30) == 0


def test_no_child_outlives_sigkill_and_the_next_start_erases_its_uploads(tmp_path, tmp_path_factory):
    temporary = tmp_path_factory.mktemp("t")
    with RouterProcess(tmp_path, [A, B], environment={"TMPDIR": str(temporary)}) as router:
        children = wait_until(lambda: len(router.children()) == 3 and router.children())
        children[0].suspend()
        router.process.kill()
        wait_until(lambda: all(gone(child.pid) for child in children))
    (left,) = temporary.iterdir()
    assert left.stat().st_mode & 0o777 == 0o700
    with router:
        assert not left.exists()


async def test_a_reload_replaces_only_what_changed_and_fails_no_request(tmp_path):
    with RouterProcess(tmp_path, [A, B]) as router:
        before = pids(router)
        async with steady_load(router):
            router.configure([A, B | {"slots": 3}])
            await reload(router)
            assert pids(router)["a"] == before["a"] and gone(before["b"])
            assert router.status()["slots"]["total"] == 5
            router.configure([{"name": "c", "model": stand_in_model(tmp_path, "newer")}], queue={"max_waiting": 7})
            await reload(router)
        status = router.status()
        assert ([replica["model"] for replica in status["replicas"]], status["queue"]["max_waiting"]) == (["newer"], 7)


async def test_a_bad_reload_leaves_the_old_settings_running(tmp_path):
    with RouterProcess(tmp_path, [A]) as router:
        before = pids(router)
        async with steady_load(router):
            for replica, complaint in [(A | {"slot": 1}, "slots"), (A | {"model": "gone.gguf"}, "gone.gguf")]:
                router.configure([replica])
                assert complaint in (await reload(router, "reload refused"))["reason"]
            assert pids(router) == before
            router.configure([{"name": "broken"}])
            assert "out of stand-in memory" in (await reload(router, "reload refused"))["reason"]
        assert (router.status()["status"], list(pids(router))) == ("ok", ["a"])


async def test_a_key_is_revoked_at_once_and_a_refused_reload_does_not_drop_the_keys(tmp_path):
    (keys := tmp_path / "keys.txt").write_text("books old\n")
    server = {"api_keys_file": "keys.txt"}
    with RouterProcess(tmp_path, [A], key="old", server=server) as router:
        async with router.session() as session:
            router.configure([A | {"model": "gone.gguf"}])
            await reload(router, "reload refused")
            assert await echo(session, "echo=x", headers={"Authorization": ""}) == 401
            held = asyncio.create_task(echo(session, "sleep=600"))
            await eventually(lambda: router.status()["slots"]["busy"])
            router.configure([A | {"slots": 3}], server)
            router.process.send_signal(signal.SIGHUP)
            await eventually(lambda: router.status()["replicas"][0]["state"] == "draining")
            keys.write_text("books new\n")
            router.process.send_signal(signal.SIGHUP)
            while (await session.get("/status")).status != 401:
                await asyncio.sleep(0.01)
            held.cancel()
            assert await echo(session, "echo=x", headers={"Authorization": "Bearer new"}) == "x"


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
async def test_tls(tmp_path):
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "k.pem", "-out", "c.pem", *subject]
    await asyncio.to_thread(subprocess.run, make, cwd=tmp_path, check=True, capture_output=True)
    router = RouterProcess(tmp_path, [A], server={"tls_cert": "c.pem", "tls_key": "k.pem"})
    router.start()
    try:
        router.wait_listening()
        assert router.url.startswith("https://")
        async with router.session() as session:
            assert await echo(session, "echo=x", ssl=ssl.create_default_context(cafile=tmp_path / "c.pem")) == "x"
    finally:
        router.__exit__()


def test_systemd_hears_ready_only_once_a_replica_is_and_then_the_watchdog(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{tmp_path.name}")
        systemd.settimeout(60)

        def hear(wanted):
            heard = []
            while wanted not in heard:
                heard += systemd.recv(4096).decode().split("\n")
            return heard

        environment = {"NOTIFY_SOCKET": f"@{tmp_path.name}", "WATCHDOG_USEC": "900000"}
        router = RouterProcess(tmp_path, [A], environment=environment)
        router.start()
        try:
            assert "EXTEND_TIMEOUT_USEC=30000000" in hear("READY=1")
            router.wait_listening()
            assert router.status()["status"] == "ok"
            hear("WATCHDOG=1")
            assert not any("NOTIFY_SOCKET" in child.environ() for child in router.children())
            router.process.terminate()
            hear("STOPPING=1")
        finally:
            router.__exit__()


@pytest.mark.skipif(not shutil.which("systemd-socket-activate"), reason="systemd is not installed")
async def test_a_request_that_comes_before_the_service_runs_is_answered(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    router = RouterProcess(tmp_path, [A], wrapper=["systemd-socket-activate", "--listen", address])
    router.start()
    try:
        await eventually(lambda: "Listening on" in router.log_text)
        router.url = f"http://{address}"
        async with router.session() as session:
            assert await echo(session, "echo=early") == "early"
    finally:
        router.__exit__()
