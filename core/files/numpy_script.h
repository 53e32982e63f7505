// A short Python script that works out one head with NumPy.
#pragma once

#include "core/engine/trace.h"

namespace lab {

/// It starts from the head's input and weights where those are small, and else from q, k and v, and it ends with
/// `shares` and `output`. Throws an Error while anything is hidden, since running it would tell those numbers.
QString numpyScript(const Trace& trace, const HeadId& head, const Veil& veil = {});

} // namespace lab
