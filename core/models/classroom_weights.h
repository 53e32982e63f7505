// The classroom model's numbers: the bundled trained ones and the random start. Both are part of the scene format.
#pragma once

#include "core/base/matrix.h"
#include "core/scene/names.h"

#include <QStringList>

namespace lab {

struct ClassroomWeights {
    QStringList vocabulary;
    Table embeddings; ///< vocabulary × 3
    Table wq;         ///< 3 × 6
    Table wk;

    /// Stored in the program's resources, and never retrained by a build.
    static const ClassroomWeights& bundled();
};

/// One row a word, each a function of the seed and that word alone.
Matrix randomEmbeddings(int seed, const QStringList& words, int width);

/// Small random weights, a function of the seed and the matrix's name. Gains start at 1 and shifts at 0.
Matrix randomWeights(int seed, const MatrixId& id, int rows, int cols);

} // namespace lab
