// The matrices of the forward pass that follow from the tokens and their places alone.
#pragma once

#include "core/engine/steps.h"

namespace lab {

/// One row of a learned table for each token.
Matrix lookUp(Stage stage, Stage table, const Steps& step);
/// Learned, or waves, or 0 where the model adds none: tokens × width.
Matrix positions(Index tokens, const Steps& step);
/// A learned number for each distance between two tokens: readers × sources.
Matrix positionBias(Span readers, int sources, const Steps& step);
/// The model's own mask: under a causal one, a token reads only itself and those before it, and in a
/// sliding layer only those near it.
Matrix ownMask(Span readers, int sources, const Steps& step);

} // namespace lab
