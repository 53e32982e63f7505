// The forward pass around attention: from tokens to vectors, through a layer, and on to a prediction.
#pragma once

#include "core/engine/steps.h"

namespace lab {

/// Tokens to the first layer's input.
void embed(const Steps& step);

/// One layer. `memory` is what a layer of the second text reads from the first.
void runLayer(const Matrix& x, const Matrix* memory, const Steps& step);

/// A layer of the first text in two halves: its heads, which give the concat, and all that works on each row alone.
void runHeads(const Matrix& x, const Steps& step);
Matrix runRest(const Matrix& x, const Matrix& concat, const Steps& step);

/// Only as much of a layer as the head of `step` needs.
void runHead(const Matrix& x, const Matrix* memory, const Steps& step);

/// The single head of given numbers, from wherever they start.
void runGiven(const Steps& step);

/// The last layer's result after the final norm, where the model has one.
Matrix finish(const Matrix& x, const Steps& step);

/// Logits from finished rows: rows × vocabulary.
Matrix predict(const Matrix& x, const Steps& step);

} // namespace lab
