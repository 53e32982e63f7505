#include "core/scene/hidden_cells.h"

#include <algorithm>

namespace lab {

const HiddenCells::Entry* HiddenCells::entryOf(const MatrixId& id) const
{
    if (const auto found = matrices.find(id); found != matrices.end())
        return &found->second;
    return id.stage == Stage::Rescaled ? entryOf(id.behind()) : nullptr;
}

bool HiddenCells::hides(const Cell& cell) const
{
    const Entry* entry = entryOf(cell.matrix);
    return entry && std::ranges::none_of(entry->revealed, [&](const Block& block) {
               return block.rows.contains(cell.row) && block.cols.contains(cell.col);
           });
}

bool HiddenCells::locks(const MatrixId& id) const
{
    const Entry* entry = entryOf(id);
    return entry && entry->locked;
}

void HiddenCells::hide(const MatrixId& id)
{
    matrices[id].revealed.clear();
}

void HiddenCells::reveal(const MatrixId& id, Block cells, int rows, int cols)
{
    const auto found = matrices.find(matrices.contains(id) ? id : id.behind());
    if (found == matrices.end())
        return;
    found->second.revealed.push_back(cells);
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            if (hides(Cell{found->first, row, col}))
                return;
        }
    }
    matrices.erase(found);
}

} // namespace lab
