"""GGUF files with the shapes and tensor types of real models. Their weights are holes, so they take no disk."""

import math
import os
from dataclasses import dataclass, field

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind


@dataclass(frozen=True)
class Blueprint:
    layers: int
    embedding: int
    feed_forward: int
    heads: int
    cached_heads: int | list[int]
    vocabulary: int
    context: int
    kind: Kind
    # A quantisation keeps some tensors finer than the rest.
    finer: dict[str, Kind] = field(default_factory=dict)
    architecture: str = "llama"
    head: int | None = None
    tied: bool = False

    def tensors(self):
        head = self.head or self.embedding // self.heads
        yield "token_embd", (self.vocabulary, self.embedding)
        yield "output_norm", (self.embedding,)
        if not self.tied:
            yield "output", (self.vocabulary, self.embedding)
        for layer, cached in enumerate(np.broadcast_to(self.cached_heads, self.layers).tolist()):
            shapes = {
                "attn_norm": (self.embedding,),
                "attn_q": (self.heads * head, self.embedding),
                "attn_k": (cached * head, self.embedding),
                "attn_v": (cached * head, self.embedding),
                "attn_output": (self.embedding, self.heads * head),
                "ffn_norm": (self.embedding,),
                "ffn_gate": (self.feed_forward, self.embedding),
                "ffn_up": (self.feed_forward, self.embedding),
                "ffn_down": (self.embedding, self.feed_forward),
            }
            if self.architecture == "qwen3":
                shapes |= {"attn_q_norm": (head,), "attn_k_norm": (head,)}
            yield from ((f"blk.{layer}.{name}", shape) for name, shape in shapes.items())

    def write(self, path, *, tensors_per_file=0, tokens=()):
        """Returns the path of the first file."""
        writer = gguf.GGUFWriter(path, self.architecture, split_max_tensors=tensors_per_file)
        writer.add_block_count(self.layers)
        writer.add_embedding_length(self.embedding)
        writer.add_feed_forward_length(self.feed_forward)
        writer.add_head_count(self.heads)
        writer.add_head_count_kv(self.cached_heads)
        writer.add_context_length(self.context)
        writer.add_vocab_size(self.vocabulary)
        writer.add_layer_norm_rms_eps(1e-5)
        writer.add_tokenizer_model("none")
        writer.add_token_list(tokens)
        if self.head:
            writer.add_key_length(self.head)
            writer.add_value_length(self.head)
        for name, shape in self.tensors():
            kind = Kind.F32 if len(shape) == 1 else self.finer.get(name.split(".")[-1], self.kind)
            size = math.prod(gguf.quant_shape_to_byte_shape(shape, kind))
            writer.add_tensor_info(f"{name}.weight", shape, np.dtype(np.float32), size, raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        writer.close()
        files = writer.format_shard_names(path)
        for file, tensors in zip(files, writer.tensors, strict=True):
            sizes = [file.stat().st_size, *(tensor.nbytes for tensor in tensors.values())]
            os.truncate(file, sum(writer.ggml_pad(size, writer.data_alignment) for size in sizes))
        return files[0]


LLAMA3_8B_Q6_K = Blueprint(32, 4096, 14336, 32, 8, 128256, 8192, Kind.Q6_K)
_FINER_IN_Q2_K = dict.fromkeys(["attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"], Kind.Q3_K)
LLAMA2_13B_Q2_K = Blueprint(40, 5120, 13824, 40, 40, 32000, 4096, Kind.Q2_K, _FINER_IN_Q2_K | {"output": Kind.Q6_K})
LLAMA2_13B_Q6_K = Blueprint(40, 5120, 13824, 40, 40, 32000, 4096, Kind.Q6_K)
LLAMA3_70B_Q4_K = Blueprint(80, 8192, 28672, 64, 8, 128256, 8192, Kind.Q4_K)
QWEN3_4B_Q4_K = Blueprint(
    36, 2560, 9728, 32, 8, 151936, 262144, Kind.Q4_K, {"token_embd": Kind.Q6_K}, "qwen3", head=128, tied=True
)
