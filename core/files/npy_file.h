// Reads NumPy's .npy files.
#pragma once

#include "core/base/matrix.h"

#include <QByteArrayView>

namespace lab {

bool isNpy(QByteArrayView bytes);

/// Floats, whole numbers or booleans, in either byte order and layout. A vector is one row, and leading sides of 1,
/// such as a batch of one, are dropped. Throws an Error for anything else; pickled objects are never read.
Table parseNpy(QByteArrayView bytes);

} // namespace lab
