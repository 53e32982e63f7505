// Given numbers: one head that starts from scores or shares, from Q, K and V, or from X and the weights.
#pragma once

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

/// A, B, … Z, AA, AB, …
QString positionLetter(int index);

} // namespace lab
