"""Makes small tokenizers, and records what `tokenizers` and `transformers` do with them and with the real ones.

Run: python tokenizer_reference.py
It needs `tokenizers` and `transformers`, and writes ../fixtures/tokenizers. A small tokenizer that exists is kept,
because training doesn't give the same ids twice.
"""

import hashlib
import json
import random
import struct
import tempfile
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import AddedToken, BertWordPieceTokenizer, Regex, Tokenizer, decoders, models, trainers
from tokenizers import normalizers as norm
from tokenizers import pre_tokenizers as pre
from tokenizers import processors as post
from transformers import AutoTokenizer

FIXTURES = Path(__file__).parents[1] / "fixtures/tokenizers"
# The models on one line tokenize alike, and share a file of results.
REAL = [
    ["openai-community/gpt2", "distilbert/distilgpt2"],
    ["google-bert/bert-base-uncased", "distilbert/distilbert-base-uncased"],
    ["google-t5/t5-small"],
    ["google/flan-t5-small"],
    ["HuggingFaceTB/SmolLM2-135M-Instruct"],
    ["EleutherAI/pythia-70m"],
    ["FacebookAI/roberta-base"],
    ["FacebookAI/xlm-roberta-base"],
    ["answerdotai/ModernBERT-base"],
]
PROSE = [
    "The cat sat on the mat, and the dog slept quietly by the door.",
    "The animal didn't cross the street because it was too tired.",
    "She's sure they'll say we've won; I'M not, and you'd agree!",
    "Paris is the capital of France. What is the capital of Germany?",
    "translate English to German: The house is wonderful.",
    "A quick brown fox jumps over the lazy dog 1234567890 times.",
    "Attention is all you need (2017), but it costs $3.50 - or 12%.",
    "Un café très naïf, über die Straße.",
]
PARTS = [
    *["the", "The", "HELLO", "unbelievably", "it's", "'S", "'ll", "don’t", "antidisestablishmentarianism", "glorp"],
    *["café", "cafe\u0301", "Ångström", "İstanbul", "ΟΔΟΣ", "ß", "ǅ", "ﬁ", "ª\u0300", "a\u0301\u0323", "Việt"],
    *["我爱你", "東京", "がぎ", "ｶﾞ", "한국어", "\u1112\u1161\u11ab", "𠀀", "Привет", "مرحبا", "שָׁלוֹם", "हिन्दी", "น้ำ"],
    *["😀", "👩\u200d👩\u200d👧", "👍🏽", "🇫🇷", "❤\ufe0f", "€5", "™", "…", "—", "«a»", "ＡＢ", "𝒜", "▁", "Ġ", "\ufffd"],
    *["7", "2024", "3.14159", "1,000,000", "x²", "½", "Ⅷ", "٣", "a_b", "##ly", "?!", "...", "\\", "%1", "<0x41>"],
    *["if (a[i] != 0) {", "}", "def f(x):\n    return x", "a->b", "<p>", "me@example.org", '"q"', "`x`", "~^|"],
    *["\0", "\x07", "\x0b", "\x1c", "\x7f", "\x85", "\xad", "\u180e", "\u200b", "\u2028", "\ufeff", "\ue000"],
    *["[MASK]", "[mask]", "[SEP]", "[UNK]", "<|endoftext|>", "<|im_start|>", "<|im_", "</s>", "<s>", "<unk>"],
    *["<extra_id_0>", "<extra_id_1>", "<extra_id_10>", "<pad>", "Glorp", "glorping"],
]
GAPS = [" "] * 8 + [""] * 4 + ["  ", "    ", "\n", "\n\n", "\r\n", "\t", " \n ", "\xa0", "\u3000"]
LLAMA3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+"
    r"|\s+(?!\S)|\s+"
)


def make_texts():
    """A list of two is a pair."""
    rng = random.Random(1)

    def mixed():
        return "".join(rng.choice(GAPS) + rng.choice(PARTS) for _ in range(rng.randint(2, 4))) + rng.choice(GAPS)

    texts = ["", " ", "   ", "\n\n", "a   b", "a  12", "a" * 100, "a" * 101, "😀 la\u0301\u0323", *PROSE, *PARTS]
    texts += [mixed() for _ in range(200)]
    return [[text] for text in texts] + [PROSE[:2], ["", "a"], ["a", ""]] + [[mixed(), mixed()] for _ in range(17)]


def charsmap(rules):
    """SentencePiece's table: a double-array trie over UTF-8, then the replacements."""
    root, pool = {}, b""
    for source, target in rules.items():
        node = root
        for byte in source.encode():
            node = node.setdefault(byte, {})
        node[0] = len(pool)
        pool += target.encode() + b"\0"
    units, bases = {0: 0}, {0}

    def place(node, at):
        base = next(b for b in range(1, 1 << 20) if b not in bases and all(b ^ c not in units for c in node))
        bases.add(base)
        units[at] |= (at ^ base) << 10 | (0x100 if 0 in node else 0)
        units.update({base ^ c: c or node[0] | 1 << 31 for c in node})
        for c in filter(None, node):
            place(node[c], base ^ c)

    place(root, 0)
    size = (max(units) | 255) + 1
    return struct.pack(f"<{size + 1}I", 4 * size, *(units.get(at, 0) for at in range(size))) + pool


def trained(model, trainer, **stages):
    tokenizer = Tokenizer(model)
    for stage, step in stages.items():
        setattr(tokenizer, stage, step)
    tokenizer.train_from_iterator(PROSE * 3, trainer)
    return tokenizer


def byte_trainer(specials):
    return trainers.BpeTrainer(vocab_size=384, special_tokens=specials, initial_alphabet=pre.ByteLevel.alphabet())


def gpt2():
    return trained(
        models.BPE(),
        byte_trainer(["<|endoftext|>"]),
        pre_tokenizer=pre.ByteLevel(add_prefix_space=False),
        post_processor=post.ByteLevel(trim_offsets=False),
        decoder=decoders.ByteLevel(),
    )


def llama():
    template = post.TemplateProcessing("<s> $A", "<s> $A <s>:1 $B:1", [("<s>", 0)])
    words = pre.Split(Regex(LLAMA3), "isolated")
    tokenizer = trained(
        models.BPE(ignore_merges=True),
        byte_trainer(["<s>", "</s>", "<|im_start|>"]),
        pre_tokenizer=pre.Sequence([words, pre.ByteLevel(add_prefix_space=False, use_regex=False)]),
        post_processor=post.Sequence([post.ByteLevel(trim_offsets=False), template]),
        decoder=decoders.ByteLevel(),
    )
    data = json.loads(tokenizer.to_str())
    del data["model"]["merges"][-20:]  # so that some words are reached only by ignoring the merges
    return Tokenizer.from_str(json.dumps(data))


def llama_byte_fallback():
    specials = ["<unk>", "<s>", "</s>"] + [f"<0x{byte:02X}>" for byte in range(256)]
    tokenizer = trained(
        models.BPE(unk_token="<unk>", fuse_unk=True, byte_fallback=True),
        trainers.BpeTrainer(vocab_size=384, special_tokens=specials),
        normalizer=norm.Sequence([norm.Prepend("▁"), norm.Replace(" ", "▁")]),
        pre_tokenizer=pre.Metaspace(),
        post_processor=post.TemplateProcessing("<s> $A", "<s> $A <s>:1 $B:1", [("<s>", 1)]),
    )
    data = json.loads(tokenizer.to_str())
    data.update(pre_tokenizer=None, added_tokens=data["added_tokens"][:3])
    data["model"]["merges"] = [" ".join(pair) for pair in data["model"]["merges"]]
    return Tokenizer.from_str(json.dumps(data))


def bert():
    return trained(
        models.WordPiece(unk_token="[UNK]"),
        trainers.WordPieceTrainer(vocab_size=200, special_tokens=["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]),
        normalizer=norm.BertNormalizer(),
        pre_tokenizer=pre.BertPreTokenizer(),
        post_processor=post.BertProcessing(("[SEP]", 3), ("[CLS]", 2)),
        decoder=decoders.WordPiece(),
    )


def t5():
    rules = {"\n": " ", "\t": " ", "\xa0": " ", "ﬁ": "fi", "e\u0301": "é", "ª": "a", "…": "...", "\x7f": "", "Ａ": "A"}
    tokenizer = trained(
        models.Unigram(),
        trainers.UnigramTrainer(vocab_size=200, special_tokens=["<pad>", "</s>", "<unk>"], unk_token="<unk>"),
        normalizer=norm.Precompiled(charsmap(rules)),
        pre_tokenizer=pre.Sequence([pre.WhitespaceSplit(), pre.Metaspace()]),
        post_processor=post.TemplateProcessing("$A </s>", "$A </s> $B </s>", [("</s>", 1)]),
        decoder=decoders.Metaspace(),
    )
    tokenizer.add_special_tokens(["<extra_id_1>", "<extra_id_0>"])
    return tokenizer


def roberta():
    tokenizer = trained(
        models.BPE(),
        byte_trainer(["<s>", "<pad>", "</s>", "<unk>"]),
        pre_tokenizer=pre.ByteLevel(add_prefix_space=False),
        post_processor=post.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False),
    )
    tokenizer.add_special_tokens([AddedToken("<mask>", lstrip=True)])
    return tokenizer


def xlm_roberta():
    tokenizer = trained(
        models.Unigram(),
        trainers.UnigramTrainer(vocab_size=200, special_tokens=["<s>", "<pad>", "</s>", "<unk>"], unk_token="<unk>"),
        normalizer=norm.Precompiled(charsmap({"\n": " ", "ﬁ": "fi"})),
        pre_tokenizer=pre.Sequence([pre.WhitespaceSplit(), pre.Metaspace()]),
        post_processor=post.TemplateProcessing("<s> $A </s>", "<s> $A </s> </s> $B </s>", [("<s>", 0), ("</s>", 2)]),
    )
    tokenizer.add_special_tokens([AddedToken("<mask>", lstrip=True)])
    return tokenizer


def bert_vocab_only():
    """Cased, with one added word."""
    folder = FIXTURES / "bert-vocab-only"
    folder.mkdir(exist_ok=True)
    ids = Tokenizer.from_file(str(FIXTURES / "bert/tokenizer.json")).get_vocab()
    pieces = [*sorted(ids, key=ids.get), "The", "café", "我", "##爱"]
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n")
    added = {len(pieces): {"content": "glorp", "normalized": True, "special": False}}
    config = {"do_lower_case": False, "tokenize_chinese_chars": False, "added_tokens_decoder": added}
    (folder / "tokenizer_config.json").write_text(json.dumps(config) + "\n")
    tokenizer = BertWordPieceTokenizer(str(folder / "vocab.txt"), lowercase=False, handle_chinese_chars=False)
    tokenizer.add_tokens(["glorp"])
    return tokenizer


def variants():
    """Stages that the small tokenizers don't use: a name, the tokenizer to start from, and the stages to replace."""
    for form in [norm.NFC, norm.NFD, norm.NFKC, norm.NFKD, norm.Lowercase, norm.Strip]:
        yield form.__name__, "gpt2", {"normalizer": form()}
    yield "Replace", "t5", {"normalizer": norm.Replace(Regex(r"\s{2,}"), "▁"), "pre_tokenizer": pre.Metaspace()}
    for kind in [pre.Whitespace, pre.Punctuation, pre.Digits]:
        yield kind.__name__, "bert", {"pre_tokenizer": kind()}
    for behavior in ["removed", "isolated", "merged_with_previous", "merged_with_next", "contiguous"]:
        for invert in [False, True]:
            step = pre.Split(Regex(r"[\sa]"), behavior, invert)
            yield f"Split {behavior} {invert}", "bert", {"pre_tokenizer": step}
    for scheme in ["first", "never"]:
        step = pre.Metaspace(prepend_scheme=scheme, split=False)
        yield f"Metaspace {scheme}", "llama-byte-fallback", {"normalizer": None, "pre_tokenizer": step}
    yield "prefix space", "gpt2", {"pre_tokenizer": pre.ByteLevel(), "post_processor": post.ByteLevel()}
    yield "Roberta", "llama", {"post_processor": post.RobertaProcessing(("</s>", 1), ("<s>", 0))}
    flagged = [AddedToken("Glorp", single_word=True), AddedToken("<p>", lstrip=True), AddedToken("<s>", rstrip=True)]
    yield "added tokens", "bert", {"added_tokens": flagged}


def settings():
    """The files beside tokenizer.json: a name, the tokenizer, stages to replace in it, and the files."""
    cased = {"normalizer": norm.BertNormalizer(lowercase=False)}
    flan = {"pre_tokenizer": pre.Metaspace()}
    bert_class = {"tokenizer_class": "BertTokenizer"}
    specials = dict(enumerate({"content": token, "special": True} for token in ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]))
    added = specials | {900: {"content": "<p>", "lstrip": True, "normalized": False}, 500: {"content": "glorp", "single_word": True}}
    config = "tokenizer_config.json"
    yield "T5 splits at spaces", "t5", flan, {config: {"tokenizer_class": "T5Tokenizer", "extra_ids": 2}}
    yield "the generic class keeps the file", "t5", flan, {config: {"tokenizer_class": "PreTrainedTokenizerFast"}}
    yield "BERT lowers by default", "bert", cased, {"config.json": {"model_type": "distilbert"}}
    yield "BERT cased", "bert", {}, {config: bert_class | {"do_lower_case": False, "tokenize_chinese_chars": False}}
    yield "BERT with accents", "bert", {}, {config: bert_class | {"strip_accents": False}}
    yield "the class in config.json", "bert", cased, {"config.json": {"model_type": "bert", "tokenizer_class": "PreTrainedTokenizerFast"}}
    yield "added tokens", "bert", {}, {config: bert_class | {"added_tokens_decoder": added}, "special_tokens_map.json": {"mask_token": "[PAD]"}}
    yield "another mask", "bert", {}, {config: bert_class | {"mask_token": "[UNK]"}, "special_tokens_map.json": {"mask_token": {"content": "[PAD]"}}}
    yield "added_tokens.json", "bert", {}, {config: bert_class, "added_tokens.json": {"glorp": 700}}
    yield "GPT-2 with a space", "gpt2", {}, {config: {"tokenizer_class": "GPT2TokenizerFast", "add_prefix_space": True}}
    yield "GPT-2 without", "gpt2", {"pre_tokenizer": pre.ByteLevel()}, {"config.json": {"model_type": "gpt2"}}
    bare = {"post_processor": post.ByteLevel()}
    yield "RoBERTa", "roberta", bare, {"config.json": {"model_type": "roberta"}}
    yield "RoBERTa with a space", "roberta", {}, {config: {"tokenizer_class": "RobertaTokenizer", "add_prefix_space": True}}
    yield "XLM-R", "xlm-roberta", bare | flan, {"config.json": {"model_type": "xlm-roberta"}}
    yield "Mistral keeps the file", "llama-byte-fallback", {}, {"config.json": {"model_type": "mistral"}, config: {"tokenizer_class": "LlamaTokenizer"}}
    for name, more in [("first", {"add_bos_token": False}), ("legacy", {"legacy": True}), ("never", {"add_prefix_space": False})]:
        yield f"Llama {name}", "llama-byte-fallback", {}, {config: {"tokenizer_class": "LlamaTokenizer"} | more}


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def result(tokenizer, texts):
    """The ids, and a digest of each token's place in UTF-16 units, its type and whether the template added it."""
    found = tokenizer.encode(*texts)
    skipped = [deleted_at_start(tokenizer, text) for text in texts]
    placed = tokenizer.encode(*(text[skip:] for text, skip in zip(texts, skipped)))
    assert placed.ids == found.ids
    places = ""
    rows = zip(placed.offsets, found.type_ids, found.special_tokens_mask, sources(tokenizer, texts, found))
    for offsets, kind, added, source in rows:
        skip = 0 if added else skipped[source]
        begin, end = (len(texts[source][: skip + at].encode("utf-16-le")) // 2 for at in offsets)
        places += f"{begin} {end} {kind} {added};"
    return [" ".join(map(str, found.ids)), digest(places)]


def deleted_at_start(tokenizer, text):
    """When Precompiled deletes the first characters of a text, the library puts every later token that much too far
    left. Such a text's places are therefore taken from the text without them."""
    count = 0
    if "Precompiled" in repr(tokenizer.normalizer):
        while count < len(text) and not tokenizer.normalizer.normalize_str(text[count]):
            count += 1
    return count


def sources(tokenizer, texts, found):
    """Which text of a pair each token is from."""
    left = len(tokenizer.encode(texts[0], add_special_tokens=False).ids)
    for added in found.special_tokens_mask:
        left -= not added
        yield int(left < 0)


def write(name, rows):
    path = FIXTURES / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]\n")


def load(path):
    return whole(Tokenizer.from_file(str(path)))


def whole(tokenizer):
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def main():
    texts = make_texts()
    write("texts.json", texts)

    def results(tokenizer):
        return [result(tokenizer, each) for each in texts]

    for make in [gpt2, llama, llama_byte_fallback, bert, t5, roberta, xlm_roberta]:
        name = make.__name__.replace("_", "-")
        path = FIXTURES / name / "tokenizer.json"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_text(make().to_str() + "\n")
        write(f"expected/{name}.json", results(load(path)))
    write("expected/bert-vocab-only.json", results(bert_vocab_only()))

    rows = []
    for name, base, stages, files in [*((*variant, {}) for variant in variants()), *settings()]:
        tokenizer = load(FIXTURES / base / "tokenizer.json")
        for stage, step in stages.items():
            if stage == "added_tokens":
                tokenizer.add_tokens(step)
            else:
                setattr(tokenizer, stage, step)
        data = json.loads(tokenizer.to_str())
        row = {"name": name, "base": base, "stages": {s: data[s] for s in stages}}
        if files:
            with tempfile.TemporaryDirectory() as folder:
                for file, content in (files | {"tokenizer.json": data}).items():
                    Path(folder, file).write_text(json.dumps(content))
                automatic = AutoTokenizer.from_pretrained(folder)
            tokenizer = whole(automatic.backend_tokenizer)
            row |= {"name": f"settings: {name}", "files": files, "mask": automatic.mask_token_id}
        ids, places = (digest("\n".join(column)) for column in zip(*results(tokenizer)))
        rows.append(row | {"ids": ids, "places": places})
    write("expected/variants.json", rows)

    def real(name):
        if "SmolLM2" in name:  # its class drops the Digits step that the model was trained with
            return load(hf_hub_download(name, "tokenizer.json"))
        return whole(AutoTokenizer.from_pretrained(name).backend_tokenizer)

    for names in REAL:
        first, *others = (results(real(name)) for name in names)
        assert all(other == first for other in others)
        write(f"real/{names[0].split('/')[1]}.json", first)


if __name__ == "__main__":
    main()
