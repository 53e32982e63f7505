// The forward pass, in the order of the paper: attention, the heads, the block, and the two ends of the model.
#pragma once

#include "core/engine/heads.h"

namespace lab {

/// One head's attention, for some of its readers. Returns their rows of the output.
Matrix attend(const Head& head, const Steps& step);

/// What a layer's heads read.
Matrix attentionInput(const Matrix& x, const Steps& step);
/// The outputs of a layer's heads, side by side. Without `memory`, the tokens read each other.
Matrix multiHead(const Matrix& x, const Matrix* memory, const Steps& step);

/// The two halves of a block, which work on each row alone.
Matrix addAttention(const Matrix& x, const Matrix& concat, const Steps& step);
Matrix addFeedForward(const Matrix& x, const Steps& step);
/// One layer. `memory` is what a layer of the second text reads from the first.
Matrix block(const Matrix& x, const Matrix* memory, const Steps& step);

/// Tokens to the first layer's input.
Matrix embed(const Steps& step);
/// The last layer's result after the final norm, where the model has one.
Matrix finalNorm(const Matrix& x, const Steps& step);
/// Logits from finished rows: rows × vocabulary.
Matrix predict(const Matrix& x, const Steps& step);

} // namespace lab
