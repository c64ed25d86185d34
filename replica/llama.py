"""llama.cpp's low-level API: one model, and one context whose sequences are the slots."""

import ctypes
import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import llama_cpp
import numpy as np
import structlog
from numpy.typing import NDArray

from replica.protocol import BATCH_TOKENS, Launch, most_outputs
from replica.rope import rope_overrides
from replica.vocabulary import Vocabulary

log = structlog.get_logger()

Logits = NDArray[np.float32]
State = ctypes.Array[ctypes.c_uint8]

_KV_TYPES = {"f16": llama_cpp.GGML_TYPE_F16, "q8_0": llama_cpp.GGML_TYPE_Q8_0, "q4_0": llama_cpp.GGML_TYPE_Q4_0}
_LOG_LEVEL_ERROR = 4  # ggml_log_level in ggml.h
_ALL_LAYERS = 999
# A CPU gains nothing from a larger step, and with a large model a full batch takes it long enough to pass for a stall.
_CPU_STEP_TOKENS = 128
_AbortCallback = ctypes.CFUNCTYPE(None, ctypes.c_char_p)  # ggml_abort_callback_t
# llama.cpp keeps only pointers to these, for the whole process.
_callbacks: list[object] = []


class LlamaError(Exception):
    """The model could not be loaded or run."""


@dataclass(frozen=True)
class Feed:
    """Tokens for one slot, the first of them at `position`. Logits come back for the last `outputs` of them."""

    slot: int
    position: int
    tokens: Sequence[int]
    outputs: int


class LoadReport:
    """What llama.cpp's log says of devices, buffers and errors. Its API tells none of this."""

    def __init__(self) -> None:
        self.devices: list[str] = []
        self.memory_mib: defaultdict[str, float] = defaultdict(float)
        self.buffers_mib: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self.errors: deque[str] = deque(maxlen=3)
        # What an error is to say of when it came.
        self.occasion = ""

    def listen(self) -> None:
        """Have llama.cpp send its log and its aborts here."""
        on_log = llama_cpp.llama_log_callback(lambda level, line, _: self.read(level, line.decode(errors="replace")))
        on_abort = _AbortCallback(self.log_abort)
        llama_cpp.llama_log_set(on_log, ctypes.c_void_p())
        llama_cpp.llama_cpp._lib.ggml_set_abort_callback(on_abort)
        _callbacks[:] = on_log, on_abort

    def read(self, level: int, line: str) -> None:
        if device := re.search(r"using device (\S+)", line):
            self.devices.append(device[1])
        elif buffer := re.search(r"(\S+) +(model|KV|RS|compute|output) buffer size = *([\d.]+) MiB", line):
            place, kind, mib = buffer.groups()
            self.memory_mib[kind] += float(mib)
            self.buffers_mib[place][kind] += float(mib)
        elif level == _LOG_LEVEL_ERROR:
            self.errors.append(line.strip())

    def error(self, what: str) -> LlamaError:
        return LlamaError("; ".join([what + self.occasion, *self.errors]))

    def log_abort(self, message: bytes) -> None:
        """Log why the process is about to end. CUDA gives the cause in the lines before, and not in `message`."""
        log.critical(f"{self.error('llama.cpp aborted')}; {message.decode(errors='replace').strip()}")


def trial_batch(launch: Launch, *, on_gpu: bool, drafts: bool) -> list[Feed]:
    """A batch with an output for every slot. On a GPU it has as many tokens and outputs as any step can have.

    CUDA takes memory beyond its buffers by the size of a batch. A CPU does not, and a full batch can take it a minute.
    """
    tokens = min(BATCH_TOKENS, launch.slots * launch.context) if on_gpu else launch.slots
    outputs = min(tokens, most_outputs(launch.slots)) if drafts else launch.slots
    return [
        Feed(slot, 0, [0] * len(range(slot, tokens, launch.slots)), len(range(slot, outputs, launch.slots)))
        for slot in range(launch.slots)
    ]


class Llama:
    """Not thread-safe: one thread decodes and edits the cache."""

    def __init__(self, launch: Launch) -> None:
        self.report = LoadReport()
        self.report.listen()
        llama_cpp.llama_backend_init()
        model = self._load_model(launch)
        self.vocabulary = Vocabulary(model)
        template = llama_cpp.llama_model_chat_template(model, None)
        self.chat_template = template.decode() if template else None
        # A recurrent state cannot give back its last few tokens.
        self.can_rewind = not (llama_cpp.llama_model_is_recurrent(model) or llama_cpp.llama_model_is_hybrid(model))
        # How many of its latest tokens a slot is sure to keep, if not all of them.
        self.window = llama_cpp.llama_model_n_swa(model) if self.can_rewind else 1
        self._context = self._open_context(model, launch)
        memory = llama_cpp.llama_get_memory(self._context)
        if memory is None:
            raise LlamaError(f"{launch.model_path} is not a model that generates text")
        self._memory = memory
        self._batch = llama_cpp.llama_batch_init(BATCH_TOKENS, 0, 1)
        # The most tokens that a step is given.
        self.step_tokens = BATCH_TOKENS if self.report.devices else _CPU_STEP_TOKENS
        self._run_trial(launch)

    def _run_trial(self, launch: Launch) -> None:
        """A card that lacks kernels, or the room that CUDA takes for a full batch, fails here and not on a call."""
        feeds = trial_batch(launch, on_gpu=bool(self.report.devices), drafts=launch.speculation and self.can_rewind)
        tokens, outputs = sum(len(feed.tokens) for feed in feeds), sum(feed.outputs for feed in feeds)
        self.report.errors.clear()
        self.report.occasion = f" in the trial batch of {tokens} tokens and {outputs} outputs"
        self.decode(feeds)
        self.report.occasion = ""
        for feed in feeds:
            self.truncate(feed.slot, 0)

    def _load_model(self, launch: Launch) -> llama_cpp.llama_model_p:
        on_gpu = launch.gpus > 0 and launch.gpu_layers != 0
        if on_gpu and not llama_cpp.llama_supports_gpu_offload():
            raise self.report.error(
                "this replica is meant for a GPU, but llama.cpp sees none: it is a CPU build, or CUDA did not start. "
                "Run `slotwise doctor`, or set gpu_layers = 0 to compute on the CPU"
            )
        params = llama_cpp.llama_model_default_params()
        params.n_gpu_layers = (launch.gpu_layers or _ALL_LAYERS) if on_gpu else 0
        params.kv_overrides = rope_overrides(launch.model_path, launch.context)
        params.split_mode = llama_cpp.LLAMA_SPLIT_MODE_LAYER
        if launch.tensor_split:
            params.tensor_split = (ctypes.c_float * llama_cpp.llama_max_devices())(*launch.tensor_split)
        model: llama_cpp.llama_model_p | None = llama_cpp.llama_model_load_from_file(launch.model_path.encode(), params)
        if model is None:
            raise self.report.error(f"llama.cpp could not load {launch.model_path}")
        if on_gpu and len(self.report.devices) < launch.gpus:
            raise self.report.error(f"llama.cpp sees {len(self.report.devices)} of this replica's {launch.gpus} GPUs")
        return model

    def _open_context(self, model: llama_cpp.llama_model_p, launch: Launch) -> llama_cpp.llama_context_p:
        params = llama_cpp.llama_context_default_params()
        # In one cache for all slots, they share a prefix without copying it. The scheduler holds each slot
        # to its `context`, so the cache cannot run out.
        params.kv_unified = self._unified = launch.kv_unified
        params.n_ctx = launch.slots * launch.context
        params.n_seq_max = launch.slots
        params.n_batch = params.n_ubatch = BATCH_TOKENS
        params.n_outputs_max = most_outputs(launch.slots)
        params.n_threads = params.n_threads_batch = launch.threads
        params.type_k = params.type_v = _KV_TYPES[launch.kv_type]
        context: llama_cpp.llama_context_p | None = llama_cpp.llama_init_from_model(model, params)
        if context is None:
            raise self.report.error(f"no room for {launch.slots} slots of {launch.context} tokens")
        return context

    def decode(self, feeds: Sequence[Feed]) -> list[Logits]:
        """Compute one batch. Each feed gets a row of logits for each output, valid until the next call."""
        batch, index = self._batch, 0
        # Each look at a field of `batch` would build a new object, while the GPU waits.
        tokens, positions, counts, slots, wanted = batch.token, batch.pos, batch.n_seq_id, batch.seq_id, batch.logits
        for feed in feeds:
            first_output = len(feed.tokens) - feed.outputs
            for offset, token in enumerate(feed.tokens):
                tokens[index] = token
                positions[index] = feed.position + offset
                counts[index] = 1
                slots[index][0] = feed.slot
                wanted[index] = offset >= first_output
                index += 1
        batch.n_tokens = index
        if code := llama_cpp.llama_decode(self._context, batch):
            raise self.report.error(f"llama_decode returned {code}")
        llama_cpp.llama_synchronize(self._context)
        bounds = list(accumulate((feed.outputs for feed in feeds), initial=0))
        shape = (bounds[-1], self.vocabulary.size)
        if not bounds[-1]:
            return [np.empty(shape, np.float32)] * len(feeds)
        rows = np.ctypeslib.as_array(llama_cpp.llama_get_logits(self._context), shape)
        return [rows[start:end] for start, end in pairwise(bounds)]

    def truncate(self, slot: int, length: int) -> int:
        """Keep a slot's first `length` tokens. Returns how many are kept: none, if the model cannot rewind."""
        if length and llama_cpp.llama_memory_seq_rm(self._memory, slot, length, -1):
            return length
        llama_cpp.llama_memory_seq_rm(self._memory, slot, -1, -1)
        return 0

    def can_resume(self, slot: int, length: int) -> bool:
        """Whether a slot can go on from its first `length` tokens: a window or a recurrent state may have moved on."""
        oldest = int(llama_cpp.llama_memory_seq_pos_min(self._memory, slot))
        return 0 <= oldest <= (max(0, length - self.window) if self.window else 0)

    def state_size(self, slot: int) -> int:
        """The bytes that `save` would return."""
        return int(llama_cpp.llama_state_seq_get_size(self._context, slot))

    def save(self, slot: int) -> State:
        """A copy of all that the cache holds for a slot."""
        state = (ctypes.c_uint8 * self.state_size(slot))()
        llama_cpp.llama_state_seq_get_data(self._context, state, len(state), slot)
        return state

    def restore(self, slot: int, state: State) -> bool:
        """Make a slot hold what `save` returned for any slot. Returns whether it does; if not, it is empty."""
        self.truncate(slot, 0)
        if llama_cpp.llama_state_seq_set_data(self._context, state, len(state), slot):
            return True
        self.truncate(slot, 0)
        return False

    def share(self, source: int, target: int, length: int) -> None:
        """Make `target` hold the first `length` tokens of `source`, and nothing else."""
        self.truncate(target, 0)
        if self._unified:
            llama_cpp.llama_memory_seq_cp(self._memory, source, target, 0, length)
        else:  # Between separate caches llama.cpp copies only the whole.
            llama_cpp.llama_memory_seq_cp(self._memory, source, target, -1, -1)
            self.truncate(target, length)
