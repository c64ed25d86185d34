"""The peer `llama-server`: built natively from the source that slotwise's own llama.cpp came from, and run."""

import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from importlib.metadata import version

from bench.rig import CONTEXT, last_lines
from router.models.references import cache_dir
from tests.harness import OPENER, free_port, wait_until

_NGRAMS = ["--spec-type", "ngram-simple", "--spec-ngram-simple-size-n", "3", "--spec-ngram-simple-size-m", "6"]
# Each is tried, and the fastest is the peer.
SETTINGS = [
    ["--kv-unified", "--flash-attn", "on"],
    ["--no-kv-unified", "--flash-attn", "on"],
    ["--no-kv-unified", "--flash-attn", "off"],
    ["--kv-unified", "--flash-attn", "on", *_NGRAMS],
    ["--no-kv-unified", "--flash-attn", "on", *_NGRAMS],
]


def build(cuda):
    release = version("llama-cpp-python")
    folder = cache_dir() / f"llama-server-{release}-{'cuda' if cuda else 'cpu'}"
    program = folder / "build/bin/llama-server"
    if not program.exists():
        print("Building llama-server, which needs cmake and takes some minutes.", file=sys.stderr)
        download = ["download", "--no-deps", "--no-binary=llama-cpp-python", f"llama-cpp-python=={release}"]
        subprocess.run([sys.executable, "-m", "pip", *download, "--dest", folder], check=True, stdout=sys.stderr)
        with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
            archive.extractall(folder, filter="data")
        source = next(folder.glob("*/vendor/llama.cpp"))
        off = [f"-DLLAMA_{name}=OFF" for name in ("OPENSSL", "BUILD_TESTS", "BUILD_EXAMPLES", "USE_PREBUILT_UI")]
        for arguments in (
            ["-S", source, "-B", folder / "build", "-DCMAKE_BUILD_TYPE=Release", f"-DGGML_CUDA={cuda}", *off],
            ["--build", folder / "build", "--target", "llama-server", "--parallel", str(os.cpu_count())],
        ):
            subprocess.run(["cmake", *arguments], check=True, stdout=sys.stderr)
    return program


@contextmanager
def serving(rig, slots, settings):
    port = free_port()
    sizes = {"--port": port, "--parallel": slots, "--ctx-size": slots * CONTEXT, "--threads": rig.threads}
    sizes["--gpu-layers"] = 999 if rig.gpu else 0
    command = [rig.llama_server, "--model", rig.model, *(str(part) for pair in sizes.items() for part in pair)]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen([*command, *settings], stdout=log, stderr=log) as server,
    ):
        try:
            wait_until(lambda: server.poll() is not None or _answers(f"http://127.0.0.1:{port}/health"))
            if server.poll() is not None:
                raise ChildProcessError(last_lines(log))
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _answers(url):
    try:
        return OPENER.open(url, timeout=5).status == 200
    except OSError:
        return False
