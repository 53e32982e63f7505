// The forward pass, and the pieces of it that are also run alone. transformer.cpp explains each.
#pragma once

#include "core/engine/heads.h"

namespace lab {

class Pass;

/// From the tokens to the logits.
void forward(Pass& pass);

/// Records the Q, K and V of a layer's heads. Without `memory`, the tokens read each other.
void project(const Matrix& x, const Matrix* memory, const Steps& step);
/// Each records one head's matrix, and its later forms.
void finishQueries(Matrix q, const Steps& step);
void finishKeys(Matrix k, const Steps& step);
void finishValues(Matrix v, const Steps& step);

/// For float and double. Row 0 of `x` is the text's `firstRow`, and the text begins at `firstPosition`.
template <class Number>
MatrixOf<Number> rotated(const MatrixOf<Number>& x, const std::vector<float>& frequencies, int firstPosition = 0,
                         int firstRow = 0);

/// One head's attention, for some of its readers. Returns their rows of the output.
Matrix attend(const Head& head, const Steps& step);
/// An excluded cell is exactly 0, and so is a row with nothing allowed.
Matrix softmax(Matrix scores, const Matrix& mask);

/// The last layer's result after the final norm, where the model has one.
Matrix finalNorm(Matrix x, const Steps& step);
/// Logits from finished rows: rows × vocabulary.
Matrix predict(const Matrix& x, const Steps& step);

} // namespace lab
