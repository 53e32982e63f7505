"""Prints random matrices as NumPy does, with random words around them, as JSON lines for printed_table_test.

Run: python numpy_prints.py SEED COUNT
"""

import io
import json
import random
import sys

import numpy as np

WORDS = [
    *["weights", "attn:", "scores =", "Q", "tensor", "result ->", "The shares are", "done.", "→", "[INFO]", "(masked)"],
    *["Out[3]:", "In [12]: print(a)", ">>> a", "layer 2", "epoch 7, loss 0.25", "shape (3, 4)", "torch.Size([2, 5])"],
    *["dtype=float32", "head_0", "1", "0.5", "# note", "x[0]", "a[1, 2]", "12:30:05", "Total", "1 2 3", "]", "[", "-"],
]


def matrix(rng: random.Random) -> np.ndarray:
    shape = rng.randint(1, 6), rng.choice([1, 2, 3, 3, 4, 5, 12, 30])
    numbers = np.array([[rng.gauss(0, 1) for _ in range(shape[1])] for _ in range(shape[0])])
    kind = rng.choice(["whole", "eighths", "decimals", "tiny", "mask", "excluded"])
    if kind == "whole":
        return (numbers * rng.choice([2, 50])).astype(int)
    if kind == "mask":
        return numbers > 0
    if kind == "excluded":
        return np.where(numbers > 1, -np.inf, numbers.round(2))
    return {"eighths": (numbers * 8).round() / 8, "decimals": (numbers * 100).round(4), "tiny": numbers.round(3) * 1e-6}[kind]


def saved(numbers: np.ndarray, rng: random.Random) -> str:
    file = io.StringIO()
    np.savetxt(file, numbers, delimiter=rng.choice([" ", ",", "\t"]), header=rng.choice(["", *WORDS]))
    return file.getvalue()


def case(rng: random.Random) -> dict:
    def words() -> str:
        return "".join(rng.choice(WORDS) + rng.choice([" ", " ", "\n"]) for _ in range(rng.randint(0, 2)))

    numbers = matrix(rng)
    bracketed = [str, repr, lambda a: str(a.tolist()), lambda a: str([list(row) for row in a]), lambda a: repr(a[None])]
    style = rng.randrange(len(bracketed) + 2)
    if style < len(bracketed):
        text = words() + bracketed[style](numbers) + " " + words()
    elif style == len(bracketed):
        text = words() + "\n".join(str(row) for row in numbers) + " " + words()
    else:
        text = saved(numbers, rng)
    kind = rng.choice(["one"] * 6 + ["words between its rows", "two"])
    lines = text.split("\n")
    if kind == "two" and np.isfinite(numbers).sum() < 2:  # a lone number is as good as a word
        kind = "one"
    elif kind == "two":
        text += "\n" + words() + str(matrix(rng))
    elif kind != "one" and len(lines) > 1:
        lines.insert(rng.randrange(1, len(lines)), rng.choice([word for word in WORDS if any(map(str.isalpha, word))]))
        text = "\n".join(lines)
    return {"text": text, "kind": kind, "numbers": np.maximum(numbers.astype(float), -1e30).tolist()}


if __name__ == "__main__":
    generator = random.Random(int(sys.argv[1]))
    for _ in range(int(sys.argv[2])):
        print(json.dumps(case(generator)))
