"""Makes ../fixtures/why.json: what `attention-lab why` should say of each tiny checkpoint, by hooks in transformers.

Needs what model_reference.py needs, and its checkpoints. Every patch is a whole run of its own. The attribution is
gradient times value, with each part's output cut off from what made it and the norms' divisors held.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from model_reference import FIXTURES, attention_modules, run, scenes_for, tiny_models
from tokenizers import Tokenizer
from torch import Tensor, nn

Json = dict[str, Any]


@contextmanager
def hooked(before: dict[nn.Module, Callable], after: dict[nn.Module, Callable]) -> Iterator[None]:
    """`before` changes a module's first argument, and `after` is given that and its result."""
    handles = [m.register_forward_pre_hook(lambda _, args, f=f: (f(args[0]), *args[1:])) for m, f in before.items()]
    handles += [m.register_forward_hook(lambda _, args, out, f=f: f(args[0], out)) for m, f in after.items()]
    yield
    for handle in handles:
        handle.remove()


def named(model: nn.Module, pattern: str) -> dict[str, nn.Module]:
    return {name: m for name, m in model.named_modules() if re.search(pattern, name) and "vision" not in name}


class Question:
    def __init__(self, model: nn.Module, tokenizer: Tokenizer, scene: Json) -> None:
        self.model, self.tokenizer, self.scene = model, tokenizer, scene
        self.heads = model.config.get_text_config().num_attention_heads
        self.outputs = {layer: parts[2] for layer, parts in attention_modules(model).items()}
        self.blocks = list(named(model, r"^(?!.*block.*layer).*(\bh|layers?|encoder\.block)\.\d+$").values())
        self.edits = scene.get("edits", [])
        self.choices = self.logits(scene["text"], []).argsort(descending=True)[:2].tolist()

    def ids(self, text: str) -> list[int]:
        ids = self.tokenizer.encode(text).ids
        return [self.model.config.get_text_config().bos_token_id, *ids] if self.scene.get("start_token") else ids

    def logits(self, text: str, edits: list[Json]) -> Tensor:
        ids = self.ids(text)
        inputs = {"input_ids": torch.tensor([ids])}
        if second := self.scene.get("second_text"):
            inputs["decoder_input_ids"] = torch.tensor([[0, *self.tokenizer.encode(second, add_special_tokens=False).ids]])
        logits = run(self.model, inputs, edits)[1][0]
        masks = [at for at, id in enumerate(ids) if self.tokenizer.id_to_token(id) in ("[MASK]", "<mask>")]
        self.row = masks[0] if masks else -1
        return logits if logits.dim() == 1 else logits[self.row]

    def contrast(self, logits: Tensor) -> Tensor:
        return logits[self.choices[0]] - logits[self.choices[1:]].sum()

    def difference(self, key: str, more_edits: tuple[Json, ...] = ()) -> float:
        return self.contrast(self.logits(self.scene[key], [*self.edits, *more_edits])).item()

    def words(self) -> list[float]:
        def without(col: int) -> float:
            cut = {"row": slice(None), "col": col, "set": 0}
            return self.difference("text", tuple(cut | {"at": f"{stack}.*.head.*.mask"} for stack in ("layer", "cross")))

        return [without(col) - self.difference("text") for col in range(len(self.ids(self.scene["text"])))]

    def patching(self) -> Json:
        seen: dict[nn.Module, Tensor] = {}
        modules = [*self.outputs.values(), *self.blocks]
        with hooked({}, {m: lambda given, _, m=m: seen.update({m: given.clone()}) for m in modules}):
            own = self.difference("text")
        compared = self.difference("compared_text")

        def restored(module: nn.Module, where: tuple) -> float:
            def patch(given: Tensor) -> Tensor:
                given = given.clone()
                given[where] = seen[module][where]
                return given

            with hooked({module: patch}, {}):
                return (self.difference("compared_text") - compared) / (own - compared)

        grids: Json = {}
        for layer, module in self.outputs.items():
            size = seen[module].shape[-1] // self.heads
            row = [restored(module, (..., slice(head * size, (head + 1) * size))) for head in range(self.heads)]
            grids.setdefault(layer.split(".")[0].replace("layer", "heads"), []).append(row)
        grids["tokens"] = [[restored(m, (0, at)) for at in range(seen[m].shape[1])] for m in self.blocks]
        return grids

    def attribution(self) -> Json:
        leaves: dict[nn.Module, Tensor] = {}

        def leaf(module: nn.Module, value: Tensor) -> Tensor:
            leaves[module] = value.detach().requires_grad_()
            return leaves[module]

        def held_norm(module: nn.Module, x: Tensor, y: Tensor) -> Tensor:
            x = x - x.mean(-1, keepdim=True) if isinstance(module, nn.LayerNorm) else x
            epsilon = getattr(module, "eps", None) or module.variance_epsilon
            gain = module.weight + ("Gemma" in type(module).__name__)
            linear = gain * x / (x.square().mean(-1, keepdim=True) + epsilon).sqrt().detach()
            return y.detach() + linear - linear.detach()

        steps = list(named(self.model, r"(\.mlp|decoder.*DenseReluDense)$").values())
        after = {m: lambda _, y, m=m: leaf(m, y) for m in steps}
        after |= {m: lambda x, y, m=m: held_norm(m, x, y) for m in self.model.modules() if "Norm" in type(m).__name__}
        after |= {m: lambda x, y: x * (y / x).detach() for m in named(self.model, r"^head\.act$").values()}
        uncapped: list[Tensor] = []
        after |= {m: lambda _, y: uncapped.append(y) for m in named(self.model, r"^lm_head$").values()}
        # `run` switches heads off after the hooks that are there already, so a head's value is taken after it.
        given: dict[nn.Module, Tensor] = {}
        after |= {m: lambda x, _, m=m: given.update({m: x}) for m in self.outputs.values()}
        with hooked({m: lambda x, m=m: leaf(m, x) for m in self.outputs.values()}, after), torch.enable_grad():
            logits = self.logits(self.scene["text"], self.edits)
            if uncapped:
                logits = uncapped[0][0, -1] * (logits / uncapped[0][0, -1]).detach()
            difference = self.contrast(logits)
            difference.backward()

        heads: dict[str, list[float]] = {}
        for layer, module in self.outputs.items():
            if (gradient := leaves[module].grad) is not None:  # an encoder's heads add nothing straight
                added = (gradient * given[module]).unflatten(-1, (self.heads, -1)).sum((0, 1, 3))
                heads.setdefault(layer.split(".")[1], []).extend(added.tolist())
        feed_forward = [(leaves[m].grad * leaves[m]).sum().item() for m in steps]
        rest = difference.item() - sum(map(sum, heads.values())) - sum(feed_forward)
        return {"heads": list(heads.values()), "feed_forward": feed_forward, "rest": rest}

    def answer(self) -> Json:
        found = {"choices": self.choices, "difference": self.difference("text")}
        found |= {"compared_difference": self.difference("compared_text"), "words": self.words(), "patching": self.patching()}
        norms_after = self.model.config.model_type in ("bert", "distilbert", "roberta", "xlm-roberta")
        return found if norms_after else found | {"attribution": self.attribution()}


def with_compared_text(model: nn.Module, tokenizer: Tokenizer, scene: Json) -> Json:
    """Of some words in the place of one, that which keeps the length and changes the difference most."""
    old = re.search("cabinet|house|France", scene["text"])[0]
    words = "cabinets house France kitchen window garden mother Spain England river doctor table water money pocket".split()
    scenes = [scene | {"compared_text": scene["text"].replace(old, word)} for word in words]
    length = len(tokenizer.encode(scene["text"]).ids)
    questions = [Question(model, tokenizer, s) for s in scenes if len(tokenizer.encode(s["compared_text"]).ids) == length]
    return max(questions, key=lambda q: abs(q.difference("text") - q.difference("compared_text"))).scene


def main() -> None:
    lines = []
    for name, words, kind, _, _ in tiny_models():
        if not re.search("LM|Classification|Generation", kind.__name__):
            continue
        model = kind.from_pretrained(FIXTURES / "models" / name, dtype=torch.float32, attn_implementation="eager")
        model.eval().requires_grad_(False)
        tokenizer = Tokenizer.from_file(str(FIXTURES / "tokenizers" / words / "tokenizer.json"))
        tokenizer.no_padding()
        scenes = scenes_for(model.config, True, "<mask>" if "roberta" in name else "[MASK]")[:2]
        for scene in scenes + ([scenes[0] | {"start_token": True}] if name == "gpt2" else []):
            scene = with_compared_text(model, tokenizer, scene)
            case = {"model": name, "scene": {"format": 1} | scene} | Question(model, tokenizer, scene).answer()
            lines.append(json.dumps(json.loads(json.dumps(case), parse_float=lambda text: round(float(text), 5))))
    (FIXTURES / "why.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    with torch.no_grad():
        main()
