// Runs the forward pass one part at a time, from the numbers that a trace holds of the parts before.
#pragma once

#include "core/engine/trace.h"

namespace lab {

/// One part (see `PartOrder`) of several traces at once, which are variants of one scene.
std::vector<Record> runPart(std::span<const Trace> traces, int part, const Trace::Reuse& reuse, Steps::Keep keep,
                            const Job& job);

/// Only as much of a layer as the head of `step` needs: its input, Q, K and V.
void prepareOneHead(const Matrix& x, const Matrix* memory, const Steps& step);

} // namespace lab
