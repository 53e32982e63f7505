"""Both patching grids of GPT-2 in PyTorch, with hooks: each layer's patches are one batch."""

import numpy as np
import torch
import transformers


def patched_differences(model: transformers.GPT2LMHeadModel, request: np.ndarray) -> np.ndarray:
    """`request` has the two tokens, the text's ids and the compared text's. Returns the heads' grid, then the tokens'."""
    token, versus = request[0, :2]
    text, compared = torch.from_numpy(request[0, 2:]).view(2, 1, -1)
    blocks = model.transformer.h
    heads = model.config.n_head
    first = int((text != compared).int().argmax())  # the tokens before it need no patch
    seen: dict[torch.nn.Module, torch.Tensor] = {}

    def differences(ids: torch.Tensor, hooks: dict) -> torch.Tensor:
        handles = [module.register_forward_pre_hook(hook) for module, hook in hooks.items()]
        logits = model(ids, use_cache=False, logits_to_keep=1).logits[:, 0]
        for handle in handles:
            handle.remove()
        return logits[:, token] - logits[:, versus]

    def patch_heads(module: torch.nn.Module, args: tuple) -> tuple:
        outputs, each = args[0].unflatten(-1, (heads, -1)).clone(), torch.arange(heads)
        outputs[each, :, each] = seen[module][0].unflatten(-1, (heads, -1)).transpose(0, 1)
        return (outputs.flatten(-2),)

    def patch_tokens(module: torch.nn.Module, args: tuple) -> tuple:
        rows, each = args[0].clone(), torch.arange(len(args[0]))
        rows[each, first + each] = seen[module][0, first:]
        return (rows, *args[1:])

    with torch.inference_mode():
        modules = [*blocks, *(block.attn.c_proj for block in blocks)]
        differences(text, dict.fromkeys(modules, lambda module, args: seen.update({module: args[0]})))
        before = differences(compared, {})
        grids = [differences(compared.expand(heads, -1), {block.attn.c_proj: patch_heads}) for block in blocks]
        grids += [differences(compared.expand(text.shape[1] - first, -1), {block: patch_tokens}) for block in blocks]
    return (torch.cat(grids) - before).numpy()
