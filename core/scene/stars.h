// Names with a "*", where no model is at hand to expand them.
#pragma once

#include "core/scene/names.h"

#include <algorithm>

namespace lab {

/// The first matrix that a name stands for: each "*" becomes 0.
inline MatrixId firstOf(const MatrixId& name)
{
    return {name.stage, {name.place.stack, std::max(name.place.layer, 0), std::max(name.place.head, 0)}};
}

} // namespace lab
