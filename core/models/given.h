// Given numbers: heads that start from scores or shares, from Q, K and V, or from X and the weights.
#pragma once

#include "core/base/text.h"
#include "core/engine/model.h"

namespace lab {

/// The names of the scene's matrices say how many layers and heads there are. Throws an Error if they are no starting
/// point, or are past a limit.
ModelPtr makeGiven(const Scene& scene);

/// The labels of the columns, which are read, and of the rows, which read.
std::pair<Tokens, Tokens> labelsOfGiven(const Scene& scene);

/// Throws an Error, which begins with `name`, if a table is too long or too wide for given numbers.
void checkGivenSide(const Table& numbers, const QString& name = tr("The table"));

/// A, B, … Z, AA, AB, …
QString positionLetter(int index);

} // namespace lab
