"""Writes one matrix as NumPy saves and prints it, for table_test, and the seed of the safetensors fuzzer.

Run it from the project's root.
"""

import json
import struct
from pathlib import Path

import numpy as np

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

header = json.dumps({
    "a": {"dtype": "F32", "shape": [2, 3], "data_offsets": [0, 24]},
    "b": {"dtype": "F16", "shape": [6], "data_offsets": [24, 36]},
}).encode()
data = numbers.astype("<f4").tobytes() + numbers.astype("<f2").tobytes()
Path("tests/fuzz/tiny.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + data)
