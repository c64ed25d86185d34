import subprocess

import pytest
from hypothesis import settings

from router.models.references import STARTER, fetch_model
from tests.harness import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def starter():
    return fetch_model(STARTER)


@pytest.fixture(scope="session")
def nvml_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nvml")
    source = ROOT / "tests/standins/nvml.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", folder / "libnvidia-ml.so.1", source], check=True)
    return folder


@pytest.fixture
def nvml(nvml_library, tmp_path):
    """An environment in which pynvml finds the stand-in driver. Files in `tmp_path` steer it."""
    return {"LD_LIBRARY_PATH": str(nvml_library), "STANDIN_NVML": str(tmp_path)}
