// Given numbers: one head that starts from scores or shares, from Q, K and V, or from X and the weights.
#pragma once

#include "core/base/text.h"
#include "core/engine/model.h"

namespace lab {

struct Given {
    ModelPtr model;
    Tokens sources;    ///< the columns' labels
    Tokens readers;    ///< the rows' labels
    Supplied supplied; ///< the scene's matrices, with shares turned into scores and a mask
    QStringList notices;
};

/// Throws an Error if the scene's matrices are no starting point, or are past a limit.
Given readGiven(const Scene& scene);

/// Throws an Error, which begins with `name`, if a table is too long or too wide for given numbers.
void checkGivenSide(const Table& numbers, const QString& name = tr("The table"));

/// Softmax undoes a logarithm, so these scores give the shares back. A share of 0 has none, and is excluded.
struct ScoresOfShares {
    Table scores;
    Table mask;
    QStringList notices; ///< if a row doesn't total 1
};
/// Throws an Error if a number can't be a share.
ScoresOfShares scoresOfShares(const Table& shares);

/// A, B, … Z, AA, AB, …
QString positionLetter(int index);

} // namespace lab
