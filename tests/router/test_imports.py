import subprocess
import sys


def test_the_router_loads_neither_llama_cpp_nor_ray():
    program = "import sys, router.cli, router.daemon; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "aiohttp" in loaded and not {"llama_cpp", "llguidance", "ray"} & set(loaded)
