"""Runs a Llama in llama.cpp, on its own BF16 weights, for peers.py."""

import ctypes
from collections.abc import Callable
from pathlib import Path

import gguf
import llama_cpp
import numpy as np
import torch
import transformers

VERSION = llama_cpp.__version__
QUIET = llama_cpp.llama_log_callback(lambda *_: None)


def write_gguf(model: transformers.PreTrainedModel, path: Path) -> None:
    config = model.config
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_vocab_size(config.vocab_size)
    writer.add_tokenizer_model("none")

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, parameter in model.named_parameters():
        weights = parameter.detach()
        if "q_proj" in name or "k_proj" in name:  # it turns neighbouring coordinates together
            weights = weights.unflatten(0, (-1, 2, config.head_dim // 2)).transpose(1, 2).flatten(0, 2)
        own = names.get_name(name, try_suffixes=(".weight",))
        if weights.dim() == 1:
            writer.add_tensor(own, weights.numpy())
        else:
            bits = weights.to(torch.bfloat16).contiguous().view(torch.uint8).numpy()
            writer.add_tensor(own, bits, raw_dtype=gguf.GGMLQuantizationType.BF16)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def make(model: transformers.PreTrainedModel, path: Path, threads: int) -> Callable[[np.ndarray], np.ndarray]:
    """The first call with some tokens fills the cache. Later calls work out only the last of them again."""
    write_gguf(model, path)
    llama_cpp.llama_log_set(QUIET, None)
    llama_cpp.llama_backend_init()
    settings = llama_cpp.llama_context_default_params()
    settings.n_threads = settings.n_threads_batch = threads
    loaded = llama_cpp.llama_model_load_from_file(bytes(path), llama_cpp.llama_model_default_params())
    context = llama_cpp.llama_init_from_model(loaded, settings)
    cached: list[int] = []

    def run(ids: np.ndarray) -> np.ndarray:
        tokens = ids.ravel().tolist()
        kept = len(tokens) - 1 if tokens == cached else 0
        cached[:] = tokens
        llama_cpp.llama_memory_seq_rm(llama_cpp.llama_get_memory(context), 0, kept, -1)
        fresh = (ctypes.c_int32 * (len(tokens) - kept))(*tokens[kept:])
        if llama_cpp.llama_decode(context, llama_cpp.llama_batch_get_one(fresh, len(fresh))) != 0:
            raise RuntimeError("llama.cpp failed")
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(context, -1), (model.config.vocab_size,))

    return run
