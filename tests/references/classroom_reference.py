"""Works out classroom scenes with NumPy, from docs/formats.md and docs/reference.md alone.

Run: python classroom_reference.py > ../fixtures/classroom.json
The fixture pins the scene format's numbers, so it may gain cases but its numbers must never change.
"""

import json
from pathlib import Path

import numpy as np

BITS = 2**64 - 1
TRAINED = json.loads((Path(__file__).parents[2] / "resources/classroom/weights.json").read_text())


def stream(seed, name):
    state = 0xCBF29CE484222325
    for byte in name.encode():
        state = (state ^ byte) * 0x100000001B3 & BITS

    def draw():
        nonlocal state
        state = z = (state + 0x9E3779B97F4A7C15) & BITS
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & BITS
        z = (z ^ z >> 27) * 0x94D049BB133111EB & BITS
        return z ^ z >> 31

    state = draw() ^ (seed & BITS)
    return draw


def uniform(seed, name, rows, cols, reach):
    draw = stream(seed, name)
    return np.array([reach * (2 * (draw() >> 11) / 2**53 - 1) for _ in range(rows * cols)]).reshape(rows, cols)


def norm(x):
    return (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)


def rotate(x, first):
    half = x.shape[1] // 2
    angles = np.outer(first + np.arange(len(x)), 10000 ** (-np.arange(half) / half))
    turned = (x[:, :half] + 1j * x[:, half:]) * np.exp(1j * angles)
    return np.hstack([turned.real, turned.imag])


def work(text, embedding_size=3, head_size=6, heads=1, position="sinusoidal", weights=None, seed=0, block=False,
         key_heads=None, first_position=0):
    trained = weights != "random" and (embedding_size, head_size, heads) == (3, 6, 1)

    def learned(name, rows, cols):
        return uniform(seed, name, rows, cols, 0.5 * np.sqrt(3 / rows))

    def embed(word):
        if trained and word in TRAINED["vocabulary"]:
            return TRAINED["embedding_table"][TRAINED["vocabulary"].index(word)]
        return uniform(seed, "word " + word, 1, embedding_size, 0.5)[0]

    x = np.array([embed(word) for word in text.lower().split()])
    if position == "sinusoidal":
        p, i = np.indices(x.shape)
        x = x + np.sin((first_position + p) / 10000 ** (i // 2 * 2 / embedding_size) + i % 2 * np.pi / 2)
    found, outputs = {"input": x}, []
    for head in range(heads):
        prefix = f"layer.0.head.{head}."
        owner = head - head % (heads // (key_heads or heads))
        wq = learned(prefix + "wq", embedding_size, head_size)
        wk, wv = (learned(f"layer.0.head.{owner}.{name}", embedding_size, head_size) for name in ("wk", "wv"))
        q, k = (x @ TRAINED["wq"], x @ TRAINED["wk"]) if trained else (x @ wq, x @ wk)
        q, k = (rotate(q, first_position), rotate(k, first_position)) if position == "rotary" else (q, k)
        powers = np.exp(q @ k.T / np.sqrt(head_size))
        found[prefix + "shares"] = powers / powers.sum(1, keepdims=True)
        outputs.append(found[prefix + "shares"] @ x @ wv)
    result = np.hstack(outputs) @ learned("layer.0.wo", heads * head_size, embedding_size)
    if block:
        result = norm(x + result)
        wide = np.maximum(result @ learned("layer.0.w_up", embedding_size, 4 * embedding_size), 0)
        result = norm(result + wide @ learned("layer.0.w_down", 4 * embedding_size, embedding_size))
    return found | {"layer.0.concat": np.hstack(outputs), "layer.0.result": result}


CASES = [
    ("Watch the man code", {}),
    ("an old Zebra sleeps", {"weights": "random", "seed": -3}),
    ("Watch the man code", {"embedding_size": 8, "head_size": 4, "heads": 2, "seed": 7}),
    ("the cat sat", {"embedding_size": 5, "head_size": 4, "heads": 3, "position": "rotary", "block": True}),
    ("the cat sat", {"embedding_size": 4, "head_size": 2, "heads": 4, "key_heads": 2, "first_position": 5}),
    ("the cat sat", {"head_size": 4, "heads": 3, "key_heads": 1, "position": "rotary", "first_position": 40}),
]

if __name__ == "__main__":
    lines = [
        json.dumps({
            "scene": {"format": 1, "text": text, "settings": settings},
            "matrices": {name: m.round(8).tolist() for name, m in work(text, **settings).items()},
        })
        for text, settings in CASES
    ]
    print("[\n" + ",\n".join(lines) + "\n]")
