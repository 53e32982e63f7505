// A short Python script that works out one head with NumPy.
#pragma once

#include "core/engine/trace.h"

namespace lab {

/// It starts from the head's input and weights where those are small, and else from q, k and v, and it ends with
/// `shares` and `output`.
QString numpyScript(const Trace& trace, const HeadId& head);

} // namespace lab
