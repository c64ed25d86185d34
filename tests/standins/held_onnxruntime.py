"""Stands in for ONNX Runtime: it leaves a file beside itself while it waits for one named `go`, and then fails."""

import os
import time
from pathlib import Path


def __getattr__(name):
    if name != "SessionOptions":
        raise AttributeError(name)
    folder = Path(__file__).parent
    (waiting := folder / f"{os.getpid()}.pid").touch()
    while not (folder / "go").exists():
        time.sleep(0.05)
    waiting.unlink()
    raise RuntimeError("let go")
