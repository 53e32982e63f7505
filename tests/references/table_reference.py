"""Writes one matrix as libraries save and print it, for table_test, and the seed of the safetensors fuzzer.

Run it from the project's root. It needs numpy, torch, pandas, polars, sympy, tabulate and jinja2.
"""

import json
import struct
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import sympy
import torch

folder = Path("tests/fixtures/tables")
numbers = np.array([[1.5, -2, 0.25], [0, 30, -0.125]])

np.save(folder / "f8.npy", numbers)
np.save(folder / "f4-batch.npy", numbers.astype("<f4")[None, None])
np.save(folder / "f2-by-columns.npy", np.asfortranarray(numbers.astype("<f2")))
np.save(folder / "f8-big-endian.npy", numbers.astype(">f8"))
with open(folder / "f4-version-2.npy", "wb") as file:
    np.lib.format.write_array(file, numbers.astype("<f4"), version=(2, 0))
np.save(folder / "other-i8-vector.npy", np.array([3, -5, 2], "<i8"))
np.save(folder / "other-mask.npy", np.tri(2, dtype=bool))
np.savetxt(folder / "savetxt.txt", numbers, header="Q of head 0")
(folder / "str.txt").write_text(str(numbers) + "\n")
(folder / "repr.txt").write_text(repr(numbers.astype("f4")) + "\n")
(folder / "other-wrapped.txt").write_text(str(np.arange(60).reshape(2, 30) / 8) + "\n")

frame = pd.DataFrame(numbers)
named = pd.DataFrame(numbers, ["the", "cat"], ["a", "b", "c"])
summed = named.assign(Total=named.sum(axis=1))
summed.loc["Mean"] = summed.mean()
symbols = sympy.Matrix(numbers)
tensor = torch.tensor(numbers, requires_grad=True)
printed = {
    "torch with a label": f"weights {tensor * 1}",
    "torch with its shape": f"{tensor.shape} {tensor.half()[None]}",
    "torch parameter": str(torch.nn.Parameter(tensor)),
    "torch rows": str(list(tensor.detach())),
    "numpy in a notebook": f"Out[7]: {numbers!r}",
    "numpy scalars": str([list(row) for row in numbers]),
    "numpy rows": str(list(numbers)),
    "numpy matrix": repr(np.matrix(numbers)),
    "json": json.dumps({"scores": numbers.tolist()}, indent=2),
    "pandas": str(frame),
    "pandas csv": frame.to_csv(),
    "pandas csv without index": frame.to_csv(index=False),
    "pandas csv with totals": summed.to_csv(),
    "pandas with totals": str(summed),
    "pandas markdown": frame.to_markdown(),
    "pandas grid": named.to_markdown(tablefmt="grid"),
    "pandas latex": named.to_latex(),
    "polars": str(pl.DataFrame(numbers, orient="row")),
    "sympy": repr(symbols),
    "sympy latex": sympy.latex(symbols),
    "sympy fractions": sympy.latex(sympy.nsimplify(symbols)),
    "sympy pretty": sympy.pretty(symbols, use_unicode=True),
    "sympy for mathematica": sympy.mathematica_code(symbols),
    "sympy for octave": sympy.octave_code(symbols),
    "sympy for julia": sympy.julia_code(symbols),
}
(folder / "printed.json").write_text(json.dumps(printed, indent=0, ensure_ascii=False) + "\n")

header = json.dumps({
    "a": {"dtype": "F32", "shape": [2, 3], "data_offsets": [0, 24]},
    "b": {"dtype": "F16", "shape": [6], "data_offsets": [24, 36]},
}).encode()
data = numbers.astype("<f4").tobytes() + numbers.astype("<f2").tobytes()
Path("tests/fuzz/tiny.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + data)
