import os
import subprocess

import pytest

from tests.harness import ROOT, SLOTWISE, to_toml
from tests.standins.cuda_build import cuda_build
from tests.standins.models import LLAMA3_8B_Q6_K


@pytest.fixture
def doctor(tmp_path):
    def run(replicas, environment):
        config = tmp_path / "slotwise.toml"
        config.write_text(to_toml({"server": {"port": 0, "state_dir": "state"}, "replicas": replicas}))
        command = [*SLOTWISE, "doctor", "--config", config]
        done = subprocess.run(command, env=os.environ | environment, cwd=ROOT, capture_output=True, text=True)
        assert not done.stderr
        return done.returncode, done.stdout

    return run


def test_a_sound_cpu_host_passes_and_nothing_is_fetched_or_made(doctor, tmp_path):
    code, report = doctor([{"name": "a", "model": "starter"}], {"CACHE_DIRECTORY": str(tmp_path / "cache")})
    assert (code, "starter is not on this host yet" in report) == (0, True)
    assert [path.name for path in tmp_path.iterdir()] == ["slotwise.toml"]


def test_every_fault_is_reported_at_once_with_a_remedy(doctor, tmp_path, nvml):
    model = str(LLAMA3_8B_Q6_K.write(tmp_path / "a.gguf"))
    replicas = [{"name": "a", "model": model, "gpus": [0], "slots": 4}, {"name": "b", "model": "b.gguf", "gpus": [7]}]
    code, report = doctor(replicas, nvml | cuda_build(tmp_path, "890"))
    lines = report.splitlines()
    failures = [number for number, line in enumerate(lines) if line.startswith("fail")]
    assert code == 1
    assert {lines[number].split()[1] for number in failures} >= {"pinning", "build", "model", "memory"}
    assert all(lines[number + 1].strip().startswith("->") for number in failures)
    assert "version 550.54, for CUDA up to 12.4" in report
    assert "replicas need about 8460 MiB of the 7892 MiB that gpu0 has" in report


def test_a_driver_upgraded_without_a_reboot_is_named(doctor, tmp_path, nvml):
    (tmp_path / "mismatch").touch()
    code, report = doctor([], nvml | cuda_build(tmp_path))
    assert (code, "version mismatch" in report, "Reboot" in report) == (1, True, True)
