// The cells that show "?" in place of their number, until a teacher reveals them or a learner has answered.
#pragma once

#include "core/scene/edit.h"

#include <map>
#include <vector>

namespace lab {

struct Veil {
    struct Opening {
        Range rows;
        Range cols;
        bool operator==(const Opening&) const = default;
    };
    struct Cover {
        std::vector<Opening> revealed;
        bool locked = false; ///< it would give away an open question: no click reveals it, and no file holds it
        bool operator==(const Cover&) const = default;
    };
    std::map<MatrixId, Cover> covers;

    /// The rescaled scores are shown as the scores, so they are hidden with them.
    const Cover* coverOf(const MatrixId& id) const;
    /// Whether any of its cells is hidden.
    bool hides(const MatrixId& id) const { return coverOf(id) != nullptr; }
    bool hides(const Cell& cell) const;
    bool isLocked() const;

    void hide(const MatrixId& id);
    /// Reveals cells of a matrix of that size. With its last cell the cover goes.
    void reveal(const MatrixId& id, Opening cells, int rows, int cols);
    void unlock();

    bool operator==(const Veil&) const = default;
};

} // namespace lab
