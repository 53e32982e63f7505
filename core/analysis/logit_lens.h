// The logit lens: what the model would predict if it stopped after a layer.
#pragma once

#include "core/engine/trace.h"

namespace lab {

struct LensPlace {
    int layer = 0;
    int token = 0;
};

/// A row of logits for each of the `places`. A classifier that reads the mean of all tokens does so here too.
Matrix logitLens(const Trace& trace, std::span<const LensPlace> places, const Job& job = {});

} // namespace lab
