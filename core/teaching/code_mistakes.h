// The mistakes that code makes before the arithmetic begins, each as the scene that it would really compute.
#pragma once

#include "core/engine/trace.h"

namespace lab {

struct CodeMistake {
    QList<Edit> edits; ///< on top of the scene's own
    QString advice;
};

/// Transposed weights and an inverted mask, in the layer of this matrix.
std::vector<CodeMistake> codeMistakesFor(const Trace& trace, const MatrixId& id);

} // namespace lab
