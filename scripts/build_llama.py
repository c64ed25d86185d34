"""Install llama-cpp-python into the running Python: built for CUDA if a GPU and the toolkit are both there.

The wheel is cached by everything that shapes it. pip's own cache knows nothing of build flags, and would hand a
CPU build to a host that asked for CUDA.
"""

import argparse
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def output_of(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    except (OSError, subprocess.SubprocessError):
        return ""


def cpu_features() -> str:
    """The build uses every instruction that this CPU has, so it may not run on another."""
    info = Path("/proc/cpuinfo")
    found = re.search(r"^(flags|Features)\s*:.*", info.read_text(), re.MULTILINE) if info.exists() else None
    return found[0] if found else platform.processor()


def choose_build(backend: str) -> tuple[str, list[str], str]:
    """The build's name, its CMake flags, and what else it depends on."""
    flags = ["-DLLAVA_BUILD=OFF", *os.environ.get("CMAKE_ARGS", "").split()]
    nvcc = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
    has_gpu = "GPU" in output_of("nvidia-smi", "-L")
    if backend == "cpu":
        return "CPU", flags, ""
    if backend == "auto" and not (has_gpu and nvcc):
        return "CPU (there is a GPU, but no CUDA toolkit)" if has_gpu else "CPU (no GPU found)", flags, ""
    if not nvcc:
        sys.exit("A CUDA build needs the CUDA toolkit, and nvcc is not on the PATH.")
    toolkit = output_of(nvcc, "--version")
    cards = output_of("nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader")
    major = re.search(r"release (\d+)", toolkit)
    if major and int(major[1]) >= 13 and any(float(card) < 7.5 for card in re.findall(r"\d+\.\d+", cards)):
        sys.exit("CUDA 13 cannot build for Maxwell, Pascal or Volta. Put CUDA 12 on the PATH, or use BACKEND=cpu.")
    return "CUDA", [*flags, "-DGGML_CUDA=ON", f"-DCMAKE_CUDA_COMPILER={nvcc}"], toolkit + cards


def compile_wheel(requirement: str, flags: list[str], folder: Path) -> None:
    environment = {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count()), **os.environ, "CMAKE_ARGS": " ".join(flags)}
    with tempfile.TemporaryDirectory() as built:
        command = [*PIP, "wheel", "--no-deps", "--no-cache-dir", "--no-binary=llama-cpp-python", "-w", built]
        subprocess.run([*command, requirement], env=environment, check=True)
        shutil.copytree(built, folder, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument("--rebuild", action="store_true", help="compile even if this build is in the cache")
    arguments = parser.parse_args()
    dependencies = tomllib.loads(PYPROJECT.read_text())["project"]["dependencies"]
    requirement = next(name for name in dependencies if name.startswith("llama-cpp-python"))
    name, flags, toolchain = choose_build(arguments.backend)
    key = hashlib.sha256(repr([requirement, flags, toolchain, cpu_features(), platform.libc_ver()]).encode())
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "slotwise/wheels", key.hexdigest()[:16])
    if arguments.rebuild or not any(folder.glob("*.whl")):
        print(f"Compiling llama.cpp for {name}. This takes some minutes, once.", flush=True)
        compile_wheel(requirement, flags, folder)
    subprocess.run([*PIP, "install", "-q", "--no-deps", "--force-reinstall", *folder.glob("*.whl")], check=True)
    print(f"llama.cpp build: {name}. To compile it again: {sys.executable} {sys.argv[0]} --rebuild")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError:
        sys.exit("llama.cpp could not be built or installed; pip's output above says why. It needs a C++ compiler.")
