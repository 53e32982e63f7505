// Finds a matrix that is written with brackets, as NumPy, PyTorch, JSON, MATLAB, Mathematica and others print one.
#pragma once

#include "core/tables/table_cells.h"

#include <optional>

namespace lab {

/// The brackets decide the rows, whatever stands around them. Nothing if the text has no list of numbers. Throws an
/// Error if it has several matrices, or brackets that don't pair up.
std::optional<TextTable> cutPrintedArray(QStringView text);

} // namespace lab
