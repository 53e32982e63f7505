"""Prints where "bank" stands between two sentences in each layer of MiniLM, for real_sentence_test."""
import torch
from transformers import AutoModel, AutoTokenizer

NAME = "sentence-transformers/all-MiniLM-L12-v2"
model = AutoModel.from_pretrained(NAME, attn_implementation="eager").eval()
tokenizer = AutoTokenizer.from_pretrained(NAME)


def bank_in(text: str, unread: str | None = None) -> torch.Tensor:
    ids = tokenizer(text, return_tensors="pt").input_ids
    tokens = tokenizer.convert_ids_to_tokens(ids[0])
    mask = torch.zeros(1, 1, len(tokens), len(tokens))
    if unread:
        mask[..., tokens.index(unread)] = -torch.inf
    with torch.no_grad():
        layers = model(ids, attention_mask=mask, output_hidden_states=True).hidden_states[1:]
    return torch.stack([layer[0, tokens.index("bank")] for layer in layers])


a = bank_in("they fished from the muddy bank of the stream")
b = bank_in("she paid the cheque into her bank this morning")
for x in (bank_in("he walked to the bank of the river"), bank_in("he walked to the bank of the river", "river"),
          bank_in("he walked to the bank for a loan")):
    print(", ".join(f"{position:.4f}" for position in ((x - a) * (b - a)).sum(1) / (b - a).square().sum(1)))
