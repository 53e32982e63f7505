"""Runs a model in its peers for pass_benchmark.cpp, which starts this and talks to it line by line.

    in:  PEER ID ID …        out:  MILLISECONDS TOP_ID TOP_LOGIT

"torch" and "onnx" return every head's shares and one row of logits. "torch-bare" returns only the logits, which lets
it use fused attention. "llama.cpp" is timed on the last token alone, with the others in its cache. "patching" returns
what each patch changes, in place of logits.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import llama_cpp_peer
import numpy as np
import onnxruntime
import patching_peer
import torch
import transformers

Peer = Callable[[np.ndarray], np.ndarray]


class Pass(torch.nn.Module):
    def __init__(self, folder: str, with_shares: bool) -> None:
        super().__init__()
        self.with_shares = with_shares
        self.model = transformers.AutoModelForCausalLM.from_pretrained(
            folder, dtype=torch.float32, attn_implementation="eager" if with_shares else "sdpa"
        ).eval()

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        result = self.model(ids, output_attentions=self.with_shares, use_cache=False, logits_to_keep=1)
        return (result.logits, *(result.attentions or ()))


def torch_peer(model: Pass) -> Peer:
    def run(ids: np.ndarray) -> np.ndarray:
        with torch.inference_mode():
            return model(torch.from_numpy(ids))[0].numpy()

    return run


def onnx_peer(model: Pass, path: Path, threads: int) -> Peer:
    if not path.exists():
        length = torch.export.Dim("tokens", min=2, max=1024)
        example = (torch.arange(8).unsqueeze(0),)
        torch.onnx.export(model.eval(), example, path, input_names=["ids"], dynamic_shapes=({1: length},), verbose=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return lambda ids: session.run(None, {"ids": ids})[0]


def main() -> None:
    folder, threads = sys.argv[1], int(sys.argv[2])
    torch.set_num_threads(threads)
    transformers.logging.disable_progress_bar()
    model = Pass(folder, with_shares=True)
    family = model.model.config.model_type
    bare = Pass(folder, with_shares=False)
    peers = {
        "patching": lambda ids: patching_peer.patched_differences(bare.model, ids),
        "torch": torch_peer(model),
        "torch-bare": torch_peer(bare),
        "onnx": onnx_peer(model, Path(sys.prefix) / f"{family}.onnx", threads),
    }
    versions = f"ONNX Runtime {onnxruntime.__version__}, PyTorch {torch.__version__}"
    if family == "llama":
        peers["llama.cpp"] = llama_cpp_peer.make(model.model, Path(sys.prefix) / "llama.gguf", threads)
        versions += f", llama-cpp-python {llama_cpp_peer.VERSION}"
    print(f"ready: {versions}", flush=True)
    for line in sys.stdin:
        name, *words = line.split()
        ids = np.array([[int(word) for word in words]], dtype=np.int64)
        start = time.perf_counter()
        logits = peers[name](ids).ravel()
        print((time.perf_counter() - start) * 1000, logits.argmax(), logits.max(), flush=True)


if __name__ == "__main__":
    main()
