"""Records what transformers' apply_chat_template makes of a system turn and a user's turn.

Run: python chat_reference.py
It writes ../fixtures/chat.json. The templates are written here, one for each format that the program knows, and go
with the small tokenizers of tokenizer_reference.py.
"""

import json
from pathlib import Path

from transformers import PreTrainedTokenizerFast

FIXTURES = Path(__file__).parents[1] / "fixtures"
TURNS = [
    ("You are a helpful assistant.", "What is the capital of France?"),
    (" Be brief.\n", "  two\nlines 😀 "),
    ("", ""),
    ("a", "<s>typed</s>"),
]


def each_turn(turn: str, answer: str, start: str = "") -> str:
    return start + "{% for m in messages %}{{ " + turn + " }}{% endfor %}{{ " + answer + " }}"


def one_turn(before: str, after: str, text: str = "messages[1].content") -> str:
    return "{{ bos_token + '" + before + r"' + messages[0].content + '\n\n' + " + text + " + '" + after + "' }}"


def with_system_prompt(gap: str) -> str:
    return (
        "{{ bos_token + '[SYSTEM_PROMPT]" + gap + "' + messages[0].content + '[/SYSTEM_PROMPT]' }}"
        "{{ '[INST]" + gap + "' + messages[1].content + '[/INST]' }}"
    )


def templates() -> dict[str, str]:
    chatml = r"'<|im_start|>' + m.role + '\n' + m.content + '<|im_end|>\n'"
    header = r"'<|start_header_id|>' + m.role + '<|end_header_id|>\n\n' + "
    date = r"('Cutting Knowledge Date: December 2023\nToday Date: 26 Jul 2024\n\n' if loop.first else '') + "
    llama_end = "m.content | trim + '<|eot_id|>'"
    llama_answer = r"'<|start_header_id|>assistant<|end_header_id|>\n\n'"
    return {
        "ChatML": each_turn(chatml, r"'<|im_start|>assistant\n'"),
        "ChatML with a first token": each_turn(chatml, r"'<|im_start|>assistant\n'", "{{ bos_token }}"),
        "ChatML that thinks": each_turn(chatml, r"'<|im_start|>assistant\n<think>\n'"),
        "Llama 3": each_turn(header + llama_end, llama_answer, "{{ bos_token }}"),
        "Llama 3.1": each_turn(header + date + llama_end, llama_answer, "{{ bos_token }}"),
        "Gemma": one_turn(r"<start_of_turn>user\n", r"<end_of_turn>\n<start_of_turn>model\n", "messages[1].content | trim"),
        "Mistral 1": one_turn(" [INST] ", " [/INST]"),
        "Mistral 3": one_turn("[INST] ", "[/INST]"),
        "Mistral Nemo": one_turn("[INST]", "[/INST]"),
        "Mistral Large": with_system_prompt(" "),
        "Mistral Small": with_system_prompt(""),
    }


def main() -> None:
    rows = []
    for name, template in templates().items():
        base = "llama-byte-fallback" if name.startswith(("Gemma", "Mistral")) else "llama"
        file = FIXTURES / "tokenizers" / base / "tokenizer.json"
        tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(file), bos_token="<s>", chat_template=template)
        cases = []
        for system, text in TURNS:
            messages = [{"role": "system", "content": system}, {"role": "user", "content": text}]
            ids = tokenizer.apply_chat_template(messages, add_generation_prompt=True, return_dict=False)
            cases.append({"system": system, "text": text, "ids": ids})
        rows.append({"name": name, "base": base, "template": template, "cases": cases})
    (FIXTURES / "chat.json").write_text("[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]\n")


if __name__ == "__main__":
    main()
