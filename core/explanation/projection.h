// Puts a head's values and outputs on a flat plot.
#pragma once

#include "core/base/matrix.h"

namespace lab {

/// A linear map, so that a mixture of values stays the same mixture of their points.
struct Projection {
    Table axes;      ///< coordinates × 2
    double kept = 1; ///< how much of the values' variance the plot shows

    /// Up to two coordinates are shown as they are; more, along the two directions in which the values differ most.
    static Projection of(const Table& values);
    Table operator()(const Table& rows) const { return rows * axes; }
};

} // namespace lab
