"""Runs PyTorch's own attention, and saves it as the guide tells people to, for own_code_test.

Run it from the project's root. It needs torch, transformers and safetensors.
"""

import json
from pathlib import Path

import numpy as np
import torch
import transformers as tf
from safetensors.torch import save_file
from tokenizers import Tokenizer

FOLDER = Path("tests/fixtures/given")


def matrices_of(module: torch.nn.MultiheadAttention, layer: int) -> dict[str, list]:
    matrices = {f"layer.{layer}.wo": module.out_proj.weight.T, f"layer.{layer}.bo": module.out_proj.bias}
    for name, weights, bias in zip("qkv", module.in_proj_weight.chunk(3), module.in_proj_bias.chunk(3)):
        for head, (w, b) in enumerate(zip(weights.chunk(module.num_heads), bias.chunk(module.num_heads))):
            matrices |= {f"layer.{layer}.head.{head}.w{name}": w.T, f"layer.{layer}.head.{head}.b{name}": b}
    return {name: numbers.tolist() for name, numbers in matrices.items()}


def write_modules() -> None:
    """Two modules, one after the other, and the first again as people get it wrong."""
    torch.manual_seed(1)
    x = torch.randn(4, 6)
    blocked = torch.ones(4, 4, dtype=torch.bool).triu(1)
    blocked[3, 0] = True
    modules = [torch.nn.MultiheadAttention(6, 3) for _ in range(2)]
    matrices = {"input": x.tolist(), "layer.*.head.*.mask": (~blocked).tolist()}
    expected, result = {}, x
    for layer, module in enumerate(modules):
        module.in_proj_bias.normal_()
        module.out_proj.bias.normal_()
        matrices |= matrices_of(module, layer)
        result, shares = module(result, result, result, attn_mask=blocked, average_attn_weights=False)
        expected[f"layer.{layer}.projected"] = result.tolist()
        expected |= {f"layer.{layer}.head.{head}.shares": shares[head].tolist() for head in range(3)}

    first = modules[0]
    inverted = first(x, x, x, attn_mask=~blocked, average_attn_weights=False)[1]
    (FOLDER / "inverted-mask.txt").write_text(f"{inverted[0]}\n")
    first.in_proj_weight.copy_(torch.cat([weights.T for weights in first.in_proj_weight.chunk(3)]))
    (FOLDER / "transposed-weights.txt").write_text(f"out {first(x, x, x, attn_mask=blocked)[0]}\n")
    (FOLDER / "modules.attn").write_text(json.dumps({"format": 1, "model": "given", "matrices": matrices}) + "\n")
    (FOLDER / "modules-expected.json").write_text(json.dumps(expected) + "\n")


def write_attention() -> None:
    """Of the tiny GPT-2, which the program can also run itself."""
    model = tf.AutoModel.from_pretrained("tests/fixtures/models/gpt2", attn_implementation="eager")
    encoding = Tokenizer.from_file("tests/fixtures/tokenizers/gpt2/tokenizer.json").encode("The cat sat on the mat")
    layers = model(torch.tensor([encoding.ids]), output_attentions=True).attentions
    np.save(FOLDER / "attention.npy", torch.cat(layers))
    np.save(FOLDER / "attention-batch.npy", torch.stack(layers))
    np.save(FOLDER / "attention-layer-0.npy", layers[0][0])
    save_file({"attention": torch.cat(layers).bfloat16()}, FOLDER / "attention.safetensors")
    (FOLDER / "tokens.txt").write_text("\n".join(encoding.tokens) + "\n")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with torch.no_grad():
        write_modules()
        write_attention()
