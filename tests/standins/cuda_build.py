"""A `llama_cpp` package that looks like a CUDA build to whatever asks. It loads no model."""

_PACKAGE = """
def llama_backend_init(): pass
def llama_supports_gpu_offload(): return True
def llama_print_system_info(): return b"CUDA : ARCHS = {architectures} | USE_GRAPHS = 1 | CPU : AVX2 = 1 | "
"""


def cuda_build(folder, architectures="860"):
    """Returns the environment in which Python finds it."""
    package = folder / "site/llama_cpp"
    (package / "lib").mkdir(parents=True)
    (package / "lib/libggml-cuda.so").touch()
    (package / "__init__.py").write_text(_PACKAGE.format(architectures=architectures))
    return {"PYTHONPATH": str(package.parent)}
