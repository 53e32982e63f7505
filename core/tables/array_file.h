// Reads an array of numbers from NumPy's .npy or from safetensors.
#pragma once

#include "core/tables/table_file.h"

namespace lab {

/// Floats, whole numbers or booleans, of the shape [n, m], [heads, n, m], [layers, heads, n, m] or [layers, 1, heads,
/// n, m]; a vector is one row. Both throw an Error for anything else, and pickled objects are never read.
TableStack parseNpy(QByteArrayView bytes);
TableStack parseSafetensors(const QByteArray& bytes);

} // namespace lab
