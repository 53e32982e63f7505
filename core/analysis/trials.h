// Tries many edits on a scene, each alone, and reads one number off each result.
#pragma once

#include "core/engine/trace.h"

namespace lab {

/// Edits to try together, and the cell of the results that they fill.
struct Trial {
    QList<Edit> edits;
    int row = 0;
    int col = 0;
};

/// A table in which nothing has been measured yet: all NaN.
Table unmeasuredTable(Index rows, Index cols);

/// A few trials at a time go through the pass side by side, from the first layer and row that any of them changes. So
/// neighbours should begin at the same place. `onBatch` is called after each few.
void runTrials(const Trace& trace, std::span<const Trial> trials, const std::function<double(const Trace&)>& read,
               Table& results, const Job& job, const std::function<void()>& onBatch);

} // namespace lab
