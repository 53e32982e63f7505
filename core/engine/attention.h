// Attention: the one routine that given numbers, the classroom model and checkpoints all run through.
#pragma once

#include "core/engine/steps.h"

namespace lab {

/// The rows that one task attends for.
constexpr int attentionBlockRows = 64;

/// What a head works from. With given scores there are no queries and keys, and values are optional.
struct Head {
    const Matrix* queries = nullptr; ///< readers × head size
    std::optional<Weights> keys;     ///< Kᵀ: head size × sources
    std::optional<Weights> values;   ///< sources × value size
    int readers = 0;
    int sources = 0;
};

/// The head of `step`, whose queries, keys and values have been kept.
Head headOf(const Steps& step);

/// Attention for some of a head's readers. Returns their rows of the output.
Matrix attend(const Head& head, Span rows, const Steps& step);

/// Makes the queries, keys and values of all of a layer's heads: x reads from `memory`.
void project(const Matrix& x, const Matrix& memory, const Steps& step);

/// The same for the head of `step` alone.
void projectHead(const Matrix& x, const Matrix& memory, const Steps& step);

/// Runs all of a layer's heads, and returns their outputs side by side.
Matrix attendWithAllHeads(const Steps& step);

} // namespace lab
