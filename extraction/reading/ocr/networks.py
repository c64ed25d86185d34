"""The PP-OCR networks that RapidOCR's wheel holds, run by ONNX Runtime.

RapidOCR's own code is not used: it tells no word's place, pads every line to a fixed width, and may download models.
"""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extraction.reading.ocr.sighting import OcrError
from extraction.reading.rendering import Pixels

Odds = NDArray[np.float32]

DETECTOR, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
CLASSIFIER = "ch_ppocr_mobile_v2.0_cls_mobile.onnx"
# In pixels: the sides of the detector's picture are multiples of the first. The recogniser's is as high as the second.
TILE, STRIP_HEIGHT = 32, 48
# The width of the classifier's picture, which is as high as the recogniser's.
CLASSIFIED_WIDTH = 192


def is_installed() -> bool:
    return bool(find_spec("onnxruntime") and find_spec("cv2") and all(map(_path, (DETECTOR, RECOGNISER, CLASSIFIER))))


def text_odds(picture: Pixels) -> Odds:
    """For each pixel, how likely it is to lie in the core of a line of print."""
    odds: Odds = _run(DETECTOR, picture)[0]
    return odds


def character_odds(strip: Pixels) -> Odds:
    """For each step from left to right, how likely each entry of `alphabet` is."""
    return _run(RECOGNISER, strip)


def upside_down_odds(strip: Pixels) -> float:
    return float(_run(CLASSIFIER, strip)[1])


@cache
def alphabet() -> list[str]:
    """The first entry is empty and stands for no character. The last is the space."""
    return ["", *_session(RECOGNISER).get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def knows(letter: str) -> bool:
    return letter.isascii() or letter in alphabet()


def _run(name: str, picture: Pixels) -> Odds:
    levels = picture.astype(np.float32) / 127.5 - 1
    try:
        odds: Odds = _session(name).run(None, {"x": np.repeat(levels[None, None], 3, axis=1)})[0][0]
    except Exception as error:  # ONNX Runtime's errors have no other base class.
        if "alloc" in str(error):
            raise MemoryError from error
        raise OcrError(f"OCR did not run properly ({type(error).__name__}). Install slotwise again.") from error
    return odds


@cache
def _session(name: str) -> Any:
    # Its builds report their use to Microsoft, unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Pages are read side by side already, and more threads spin while they wait for a busy core.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Every picture has another size, so that no plan of its memory would be used twice.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(_path(name)), options, providers=["CPUExecutionProvider"])


def _path(name: str) -> Path | None:
    spec = find_spec("rapidocr")
    path = Path(spec.origin).parent / "models" / name if spec and spec.origin else None
    return path if path and path.is_file() else None
