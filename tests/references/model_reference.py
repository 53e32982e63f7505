"""Makes the reference numbers for pretrained models with Hugging Face transformers (eager attention, float32).

    python model_reference.py tiny    builds the tiny random checkpoints in ../fixtures/models, and their references
    python model_reference.py real    makes the references of the real checkpoints in ../fixtures/real_models

Names after either word choose some of the models.

Needs torch, transformers, tokenizers and safetensors. Each model gets cases.json (scenes and token ids) and
expected.safetensors (every layer's shares, and logits). A scene's edits are made here through hooks.
"""

import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import torch
import transformers as tf
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLAIN_SOFTMAX = torch.nn.functional.softmax


def attention_modules(model):
    """Maps "layer.0" and the like to (attention module, query projection, output projection)."""
    found = {}
    for name, module in model.named_modules():
        if "vision_tower" in name:
            continue
        if match := re.search(r"\bh\.(\d+)\.attn$", name):
            found[f"layer.{match[1]}"] = (module, module.c_attn, module.c_proj)
        elif match := re.search(r"\blayer\.(\d+)\.attention$", name):
            parts = (module.self, module.self.query, module.output.dense) if hasattr(module, "self") else None
            found[f"layer.{match[1]}"] = parts or (module, module.q_lin, module.out_lin)
        elif match := re.search(r"\blayers\.(\d+)\.self_attn$", name):
            found[f"layer.{match[1]}"] = (module, module.q_proj, module.o_proj)
        elif match := re.search(r"\blayers\.(\d+)\.attention$", name):
            found[f"layer.{match[1]}"] = (module, module.query_key_value, module.dense)
        elif match := re.search(r"\blayers\.(\d+)\.attn$", name):
            found[f"layer.{match[1]}"] = (module, module.Wqkv, module.Wo)
        elif match := re.search(r"(en|de)coder\.block\.(\d+)\.layer\.\d\.(Self|EncDec)Attention$", name):
            stack = "layer" if match[1] == "en" else "decoder" if match[3] == "Self" else "cross"
            found[f"{stack}.{match[2]}"] = (module, module.q, module.o)
    return found


def run(model, inputs, edits):
    """Returns each layer's shares and the logits, with the edits applied."""
    heads = model.config.get_text_config().num_attention_heads
    shares, active, hooks, saved = {}, [], [], []
    modules = attention_modules(model)

    def edits_of(layer, stage):
        for edit in edits:
            stack, index, _, head, name = edit["at"].split(".")
            if name == stage and layer.startswith(stack + ".") and index in ("*", layer.split(".")[1]):
                yield from ((h, edit) for h in (range(heads) if head == "*" else [int(head)]))

    def softmax(scores, *args, **kwargs):
        scores = scores.clone()
        for head, edit in edits_of(active[-1], "scale"):
            scores[0, head] *= edit["set"]
        for head, edit in edits_of(active[-1], "mask"):
            if edit["set"] == 0:
                scores[0, head, edit["row"], edit["col"]] = -torch.inf
        result = PLAIN_SOFTMAX(scores, *args, **kwargs)
        result = result.masked_fill(scores.amax(-1, keepdim=True) < -1e30, 0)  # a row with nothing allowed
        shares[active[-1]] = result[0].flatten(0, 1)
        return result

    for layer, (attention, query, output) in modules.items():

        def enter(_, args, kwargs, layer=layer):
            active.append(layer)
            for head, edit in edits_of(layer, "mask"):
                if edit["set"] == 1 and kwargs["attention_mask"] is not None:
                    kwargs["attention_mask"] = kwargs["attention_mask"].expand(1, heads, -1, -1).clone()
                    kwargs["attention_mask"][0, head, edit["row"], edit["col"]] = 0
            return args, kwargs

        def switch_off(_, args, layer=layer):
            concat = args[0].clone().unflatten(-1, (heads, -1))
            for head, _ in edits_of(layer, "output"):
                concat[..., head, :] = 0
            return (concat.flatten(-2),)

        hooks += [attention.register_forward_pre_hook(enter, with_kwargs=True), output.register_forward_pre_hook(switch_off)]
        for head, edit in edits_of(layer, "q_normed"):

            def set_cell(_, __, result, head=head, edit=edit):
                by_token = type(model).__name__.startswith("Qwen")
                result[(0, edit["row"], head, edit["col"]) if by_token else (0, head, edit["row"], edit["col"])] = edit["set"]

            hooks.append(attention.q_norm.register_forward_hook(set_cell))
        for head, edit in edits_of(layer, "wq"):
            saved.append((query.weight, query.weight.clone()))
            linear = isinstance(query, torch.nn.Linear)
            size = query.weight.shape[0] // heads  # GPT-NeoX has each head's q, k and v together
            if hasattr(attention, "Wqkv"):
                size //= 3
            (query.weight.T if linear else query.weight)[edit["row"], head * size + edit["col"]] = edit["set"]

    torch.nn.functional.softmax = softmax
    try:
        result = model(**inputs)
    finally:
        torch.nn.functional.softmax = PLAIN_SOFTMAX
        for hook in hooks:
            hook.remove()
        for weight, original in reversed(saved):
            weight.copy_(original)
    assert shares.keys() == modules.keys()
    return shares, getattr(result, "logits", None)


def scenes_for(config, tiny, mask):
    kind = config.model_type
    edits = [
        {"at": "layer.1.head.2.mask", "row": 3, "col": 1, "set": 0},
        {"at": "layer.0.head.*.scale", "set": 1.5},
        {"at": "layer.1.head.1.output", "set": 0},
        {"at": "layer.0.head.2.wq", "row": 5, "col": 1, "set": 0.75},
    ]
    if kind == "t5":
        scene = {"text": "translate English to German: The house is old.", "second_text": "Das Haus"}
        edits += [{"at": "cross.1.head.0.mask", "row": 1, "col": 2, "set": 0}, {"at": "decoder.*.head.1.output", "set": 0}]
    elif kind in ("bert", "distilbert"):
        scene = {"text": "Paris is the [MASK] of France."}
    elif kind in ("roberta", "xlm-roberta", "modernbert"):
        scene = {"text": f"Paris is the {mask} of France."}
    else:
        scene = {"text": "The keys to the cabinet are on the"}
        edits += [{"at": "layer.1.head.0.mask", "row": 0, "col": 2, "set": 1}]
    if kind == "qwen3" or kind.startswith("gemma3"):
        edits += [{"at": "layer.1.head.3.q_normed", "row": 4, "col": 1, "set": 2.5}]
    if kind == "mistral" or "sliding_attention" in (getattr(config.get_text_config(), "layer_types", None) or ()):
        edits += [{"at": "layer.*.head.0.mask", "row": 7, "col": 0, "set": 1}]  # past the window
    scenes = [scene, scene | {"edits": edits}]
    if kind in ("bert", "roberta", "xlm-roberta", "modernbert"):
        scenes.append({"text": f"The {mask} sat.", "second_text": f"It was {mask}."})
    if kind in ("roberta", "xlm-roberta"):
        scenes.append({"text": "a<pad>b"})
    if kind == "modernbert" and not tiny:  # longer than its window
        scenes.append({"text": "The cat sat on the mat. " * 10 + f"It {mask}."})
    return scenes + ([{"text": "a " * 70}] if tiny and kind == "t5" else [])


def write_references(model, tokenizer, folder, tiny):
    tokenizer.no_padding()
    tokenizer.no_truncation()
    config = model.config
    classifies = type(model).__name__.endswith("ForSequenceClassification")
    stride = 1 if tiny or classifies else 23  # every logit of a real vocabulary would be megabytes
    mask = "<mask>" if "roberta" in config.model_type else "[MASK]"
    cases, expected = [], {}
    for index, scene in enumerate(scenes_for(config, tiny, mask)):
        second = scene.get("second_text")
        encoding = tokenizer.encode(scene["text"], None if config.model_type == "t5" else second)
        inputs = {"input_ids": torch.tensor([encoding.ids])}
        case = {"scene": {"format": 1} | scene, "ids": encoding.ids, "second_ids": [], "stride": stride}
        if config.model_type == "bert":
            inputs["token_type_ids"] = torch.tensor([encoding.type_ids])
        if config.model_type == "t5":
            case["second_ids"] = [0] + tokenizer.encode(second or "", add_special_tokens=False).ids
            inputs["decoder_input_ids"] = torch.tensor([case["second_ids"]])
        shares, logits = run(model.eval(), inputs, scene.get("edits", []))
        long = len(encoding.ids) > 60
        expected |= {f"{index}/{layer}": numbers.clone() for layer, numbers in shares.items() if not long or layer == "layer.1"}
        if classifies:
            logits = logits.unsqueeze(0)
            shown = tf.pipelines.TextClassificationPipeline.postprocess(
                SimpleNamespace(model=model), {"logits": logits[0]}, top_k=None, _legacy=False
            )
            case["labels"] = {label["label"]: label["score"] for label in shown}
        if logits is not None:
            masks = [at for at, id in enumerate(encoding.ids) if id == tokenizer.token_to_id(mask)]
            rows = masks if masks and not classifies else [-1]
            expected[f"{index}/logits"] = logits[0, rows, ::stride].contiguous()
            case["top"] = logits[0, rows].argmax(-1).tolist()
        cases.append(case)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cases.json").write_text("[\n" + ",\n".join(json.dumps(case) for case in cases) + "\n]\n")
    save_file(expected, folder / "expected.safetensors")


def tiny_models():
    """Name, tokenizer, class, config, and how it is stored. The sizes are odd on purpose."""
    gpt2 = {"n_embd": 15, "n_head": 3, "n_layer": 2, "n_positions": 41}
    bert = {"hidden_size": 15, "num_attention_heads": 3, "num_hidden_layers": 2, "intermediate_size": 19, "max_position_embeddings": 41}
    llama = {"hidden_size": 12, "head_dim": 6, "num_attention_heads": 4, "num_hidden_layers": 2, "intermediate_size": 19, "max_position_embeddings": 41}
    t5 = {"d_model": 11, "d_kv": 5, "num_heads": 3, "d_ff": 19, "num_layers": 2, "decoder_start_token_id": 0}
    llama3 = {"rope_type": "llama3", "rope_theta": 50.0, "factor": 4.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0, "original_max_position_embeddings": 32}
    windowed = llama | {"num_hidden_layers": 3, "num_key_value_heads": 2, "sliding_window": 4}
    qwen = windowed | {"use_sliding_window": True, "max_window_layers": 1}
    gemma = windowed | {"query_pre_attn_scalar": 11, "layer_types": ["sliding_attention", "full_attention", "sliding_attention"]}
    gemma_rope = {"full_attention": {"rope_type": "linear", "factor": 2.0, "rope_theta": 300.0}, "sliding_attention": {"rope_type": "default", "rope_theta": 20.0}}
    gemma_older = {"rope_parameters": None, "layer_types": None, "sliding_window_pattern": 3, "rope_theta": 70.0, "rope_local_base_freq": 9.0, "rope_scaling": {"rope_type": "linear", "factor": 3.0}}
    vision = {"hidden_size": 4, "intermediate_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "image_size": 4, "patch_size": 2}
    neox = bert | {"hidden_size": 30}
    roberta = bert | {"type_vocab_size": 1, "pad_token_id": 1}
    modern = bert | {"hidden_size": 18, "num_hidden_layers": 3, "local_attention": 5, "global_attn_every_n_layers": 2, "pad_token_id": 0, "cls_token_id": 2, "sep_token_id": 3}
    modern_older = {"rope_parameters": None, "layer_types": None, "global_attn_every_n_layers": 3, "global_rope_theta": 90.0, "local_rope_theta": 7.0}
    moods = {"id2label": {0: "sad", 1: "calm", 2: "<b>glad</b>"}}
    return [
        ("roberta", "roberta", tf.RobertaForMaskedLM, roberta | {"hidden_act": "relu"}, {}),
        ("roberta-classifier", "roberta", tf.RobertaForSequenceClassification, roberta | moods | {"problem_type": "multi_label_classification"}, {}),
        ("xlm-roberta", "xlm-roberta", tf.XLMRobertaForMaskedLM, roberta | {"tie_word_embeddings": False, "layer_norm_eps": 0.01}, {"dtype": torch.float16}),
        ("distilbert-classifier", "bert", tf.DistilBertForSequenceClassification, {"dim": 15, "n_heads": 3, "n_layers": 2, "hidden_dim": 19, "max_position_embeddings": 41, "num_labels": 1}, {}),
        ("modernbert", "bert", tf.ModernBertForMaskedLM, modern, {"config": modern_older}),
        ("modernbert-classifier", "bert", tf.ModernBertForSequenceClassification, modern | moods | {"classifier_pooling": "mean", "classifier_activation": "silu", "norm_bias": True, "attention_bias": True, "mlp_bias": True, "classifier_bias": True}, {"dtype": torch.bfloat16}),
        ("neox", "gpt2", tf.GPTNeoXForCausalLM, neox | {"rope_parameters": {"rope_type": "default", "rope_theta": 40.0, "partial_rotary_factor": 0.45}}, {"dtype": torch.float16}),
        ("neox-in-turn", "gpt2", tf.GPTNeoXForCausalLM, neox | {"use_parallel_residual": False, "attention_bias": False, "tie_word_embeddings": True}, {"config": {"rope_parameters": None, "rotary_pct": 0.6, "rotary_emb_base": 25}}),
        ("qwen2", "llama", tf.Qwen2ForCausalLM, qwen, {}),
        ("qwen3", "llama", tf.Qwen3ForCausalLM, qwen | {"tie_word_embeddings": True, "max_window_layers": 2}, {"dtype": torch.bfloat16}),
        ("qwen3-score", "llama", tf.Qwen3ForSequenceClassification, qwen | {"attention_bias": True, "num_labels": 1, "problem_type": "regression", "pad_token_id": 1}, {}),
        ("mistral", "llama", tf.MistralForCausalLM, windowed, {}),
        ("mistral-both-ways", "llama", tf.MistralForCausalLM, windowed | {"sliding_window": 2}, {"config": {"is_causal": False}}),
        ("gemma3", "llama", tf.Gemma3ForCausalLM, gemma | {"rope_parameters": gemma_rope, "final_logit_softcapping": 1.5, "attn_logit_softcapping": 0.5}, {"dtype": torch.bfloat16}),
        ("gemma3-both-ways", "llama", tf.Gemma3ForCausalLM, gemma | {"attention_bias": True}, {"config": gemma_older | {"use_bidirectional_attention": True}}),
        ("gemma3-with-vision", "llama", tf.Gemma3ForConditionalGeneration, {"text_config": gemma | {"final_logit_softcapping": 1.5}, "vision_config": vision, "mm_tokens_per_image": 1}, {}),
        ("gpt2", "gpt2", tf.GPT2LMHeadModel, gpt2 | {"n_layer": 3}, {}),
        ("gpt2-untied-f16", "gpt2", tf.GPT2LMHeadModel, gpt2 | {"tie_word_embeddings": False, "n_inner": 7, "activation_function": "quick_gelu", "scale_attn_by_inverse_layer_idx": True}, {"dtype": torch.float16}),
        ("gpt2-unscaled", "gpt2", tf.GPT2LMHeadModel, gpt2 | {"scale_attn_weights": False, "activation_function": "relu"}, {"rename": {"transformer.": ""}}),
        ("bert", "bert", tf.BertForMaskedLM, bert, {"rename": {"LayerNorm.weight": "LayerNorm.gamma", "LayerNorm.bias": "LayerNorm.beta"}}),
        ("bert-classifier", "bert", tf.BertForSequenceClassification, bert | {"hidden_act": "silu", "layer_norm_eps": 0.01}, {}),
        ("distilbert", "bert", tf.DistilBertForMaskedLM, {"dim": 15, "n_heads": 3, "n_layers": 2, "hidden_dim": 19, "max_position_embeddings": 41}, {}),
        ("llama", "llama", tf.LlamaForCausalLM, llama | {"num_key_value_heads": 2, "tie_word_embeddings": True}, {"dtype": torch.bfloat16}),
        ("llama-sharded", "llama", tf.LlamaForCausalLM, llama | {"attention_bias": True, "mlp_bias": True, "rope_parameters": llama3}, {"shard": "25KB"}),
        ("llama-linear", "llama", tf.LlamaModel, llama | {"num_key_value_heads": 1, "rope_parameters": {"rope_type": "linear", "rope_theta": 100.0, "factor": 3.0}}, {}),
        ("t5", "t5", tf.T5ForConditionalGeneration, t5, {}),
        ("t5-gated", "t5", tf.T5ForConditionalGeneration, t5 | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False, "num_decoder_layers": 3, "relative_attention_num_buckets": 12, "relative_attention_max_distance": 20}, {}),
        ("gpt2-aliases", "gpt2", tf.GPT2LMHeadModel, gpt2, {"config": {"is_causal": False, "n_head": 5, "num_attention_heads": 3, "n_embd": 30, "hidden_size": 15, "n_layer": 1, "num_hidden_layers": 2, "n_positions": 9, "max_position_embeddings": 41}}),
        ("distilbert-aliases", "bert", tf.DistilBertForMaskedLM, {"dim": 15, "n_heads": 5, "n_layers": 2, "hidden_dim": 19, "max_position_embeddings": 41}, {"config": {"num_attention_heads": 3}}),
        ("llama-both-ways", "llama", tf.LlamaForCausalLM, llama | {"rope_parameters": llama3}, {"config": {"is_causal": False, "original_max_position_embeddings": 12}}),
        ("t5-aliases", "t5", tf.T5ForConditionalGeneration, t5 | {"feed_forward_proj": "gated-gelu"}, {"config": {"feed_forward_proj": "relu", "dense_act_fn": "silu", "num_heads": 5, "num_attention_heads": 3, "d_kv": 3, "head_dim": 5}}),
    ]


def make_tiny():
    for name, tokenizer, kind, settings, storage in tiny_models():
        if sys.argv[2:] and name not in sys.argv[2:]:
            continue
        torch.manual_seed(1)
        folder = FIXTURES / "models" / name
        tokenizer_file = FIXTURES / "tokenizers" / tokenizer / "tokenizer.json"
        vocabulary = Tokenizer.from_file(str(tokenizer_file)).get_vocab_size() + 3
        ids = {"vocab_size": vocabulary, "bos_token_id": 1, "eos_token_id": 1}
        nested = {"text_config": settings["text_config"] | ids} if "text_config" in settings else ids
        model = kind(kind.config_class(**settings | nested))
        for label, parameter in model.named_parameters():
            is_gain = parameter.dim() == 1 and label.endswith("weight")
            parameter.normal_(1 if is_gain else 0, 0.3)
        model.to(storage.get("dtype", torch.float32)).save_pretrained(folder, max_shard_size=storage.get("shard", "1GB"))
        (folder / "generation_config.json").unlink(missing_ok=True)
        if "config" in storage:  # keys that transformers reads, but never writes
            config = json.loads((folder / "config.json").read_text()) | storage["config"]
            config = {key: value for key, value in config.items() if key not in storage["config"] or value is not None}
            (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n")
        loaded = kind.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager")
        write_references(loaded, Tokenizer.from_file(str(tokenizer_file)), folder, tiny=True)
        for old, new in storage.get("rename", {}).items():  # as older checkpoints name them
            tensors = load_file(folder / "model.safetensors")
            save_file({key.replace(old, new): value.clone() for key, value in tensors.items()}, folder / "model.safetensors")


def make_real():
    for name, kind in {
        "distilbert/distilgpt2": tf.AutoModelForCausalLM,
        "openai-community/gpt2": tf.AutoModelForCausalLM,
        "google-bert/bert-base-uncased": tf.AutoModelForMaskedLM,
        "distilbert/distilbert-base-uncased": tf.AutoModelForMaskedLM,
        "google-t5/t5-small": tf.AutoModelForSeq2SeqLM,
        "google/flan-t5-small": tf.AutoModelForSeq2SeqLM,
        "HuggingFaceTB/SmolLM2-135M-Instruct": tf.AutoModelForCausalLM,
        "sentence-transformers/all-MiniLM-L12-v2": tf.AutoModel,
        "EleutherAI/pythia-70m": tf.AutoModelForCausalLM,
        "FacebookAI/roberta-base": tf.AutoModelForMaskedLM,
        "FacebookAI/xlm-roberta-base": tf.AutoModelForMaskedLM,
        "answerdotai/ModernBERT-base": tf.AutoModelForMaskedLM,
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english": tf.AutoModelForSequenceClassification,
    }.items():
        if sys.argv[2:] and name not in sys.argv[2:]:
            continue
        model = kind.from_pretrained(name, dtype=torch.float32, attn_implementation="eager")
        if "sst-2" in name:  # it has no tokenizer.json
            tokenizer = tf.AutoTokenizer.from_pretrained(name).backend_tokenizer
        else:
            tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
        write_references(model, tokenizer, FIXTURES / "real_models" / name.split("/")[1], tiny=False)


if __name__ == "__main__":
    with torch.no_grad():
        {"tiny": make_tiny, "real": make_real}[sys.argv[1]]()
