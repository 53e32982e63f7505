// Cuts a layer's work into heads and blocks of rows, and spreads them over the threads.
#pragma once

#include "core/engine/steps.h"

namespace lab {

/// What a head works from, for some of its readers. Given scores have no queries and keys, and perhaps no values.
struct Head {
    Span readers;
    int sources = 0;
    std::optional<MatrixRef> queries;     ///< readers × head size
    std::optional<Packed> keysTransposed; ///< head size × sources
    std::optional<Packed> values;         ///< sources × value size
};

using Attend = Matrix (*)(const Head&, const Steps&);

/// Calls `work` for each head that has a matrix of this stage to itself, with its place among those in `all`.
void forEachHead(Stage stage, const Matrix& all, const Steps& step,
                 const std::function<void(const MatrixRef& all, Index head, const Steps& step)>& work);

/// Attends with every head of a layer, and returns their outputs side by side.
Matrix attendWithEachHead(Attend attend, const Steps& step);
/// Attends with the head of `step` again, in the same blocks and so with the very same numbers, and keeps them all.
Record recordHead(Attend attend, const Steps& step);

} // namespace lab
