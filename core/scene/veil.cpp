#include "core/scene/veil.h"

#include <algorithm>

namespace lab {

const Veil::Cover* Veil::coverOf(const MatrixId& id) const
{
    if (const auto found = covers.find(id); found != covers.end())
        return &found->second;
    return id.stage == Stage::Rescaled ? coverOf(id.behind()) : nullptr;
}

bool Veil::hides(const Cell& cell) const
{
    const Cover* cover = coverOf(cell.matrix);
    return cover && std::ranges::none_of(cover->revealed, [&](const Opening& open) {
               return open.rows.contains(cell.row) && open.cols.contains(cell.col);
           });
}

bool Veil::isLocked() const
{
    return std::ranges::any_of(covers, [](const auto& entry) { return entry.second.locked; });
}

void Veil::hide(const MatrixId& id)
{
    covers[id].revealed.clear();
}

void Veil::reveal(const MatrixId& id, Opening cells, int rows, int cols)
{
    const auto found = covers.find(covers.contains(id) ? id : id.behind());
    if (found == covers.end() || found->second.locked)
        return;
    found->second.revealed.push_back(cells);
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            if (hides(Cell{found->first, row, col}))
                return;
        }
    }
    covers.erase(found);
}

void Veil::unlock()
{
    std::erase_if(covers, [](const auto& entry) { return entry.second.locked; });
}

} // namespace lab
