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

/// Makes one head's Q, K or V from its product: adds any bias and, under rotary positions, turns Q and K.
void keepProjection(Stage stage, const MatrixRef& product, const Steps& step);
/// The same for each head's columns of a product that holds them side by side.
void splitAmongHeads(Stage stage, const Matrix& product, const Steps& step);

/// Attends with every head of a layer, and returns their outputs side by side.
Matrix forEachHead(Attend attend, const Steps& step);
/// Attends with the head of `step` again, in the same blocks and so with the very same numbers, and keeps them all.
Record recordHead(Attend attend, const Steps& step);

} // namespace lab
