// The cells that show "?" in place of their number, until a teacher reveals them or a student has answered.
#pragma once

#include "core/scene/edit.h"

#include <map>
#include <vector>

namespace lab {

struct HiddenCells {
    struct Block {
        Range rows;
        Range cols;

        bool operator==(const Block&) const = default;
    };
    struct Entry {
        std::vector<Block> revealed;
        bool locked = false; ///< it would give away an open question, so no click reveals it

        bool operator==(const Entry&) const = default;
    };

    std::map<MatrixId, Entry> matrices;
    bool quantities = false; ///< what the Cache and Blocks pages work out, while a question asks for it

    bool isEmpty() const { return matrices.empty() && !quantities; }
    /// Whether any of its cells is hidden. The rescaled scores are shown as the scores, so they are hidden with them.
    bool hides(const MatrixId& id) const { return entryOf(id) != nullptr; }
    bool hides(const Cell& cell) const;
    bool locks(const MatrixId& id) const;

    void hide(const MatrixId& id);
    /// Reveals cells of a matrix of that size. With its last cell the matrix is no longer listed.
    void reveal(const MatrixId& id, Block cells, int rows, int cols);

    bool operator==(const HiddenCells&) const = default;

private:
    const Entry* entryOf(const MatrixId& id) const;
};

} // namespace lab
