#include "ui/matrix/veil_actions.h"

#include "core/base/text.h"

namespace lab {

void hideMatrix(Document& document, const MatrixId& id)
{
    document.changeView([&](View& view) { view.veil.hide(id); });
}

void reveal(Document& document, const Cell& cell, Reveal extent)
{
    const Veil::Cover* cover = document.view().veil.coverOf(cell.matrix);
    if (!cover || !document.plan().has(cell))
        return;
    if (cover->locked) {
        document.refuse(tr("This number would give the answer away. It appears once the question is answered."));
        return;
    }
    const Entry entry = document.plan().catalog.at(cell.matrix);
    const Veil::Opening cells{extent == Reveal::Whole ? Range() : Range::only(cell.row),
                              extent == Reveal::Cell ? Range::only(cell.col) : Range()};
    document.changeView([&](View& view) { view.veil.reveal(cell.matrix, cells, entry.rows.size, entry.cols.size); });
}

std::optional<Cell> nextHidden(const Document& document, const MatrixId& id, int fromRow)
{
    if (!document.view().veil.hides(id) || !document.plan().catalog.has(id))
        return std::nullopt;
    const Entry entry = document.plan().catalog.at(id);
    for (int row = 0; row < entry.rows.size; ++row) {
        for (int col = 0; col < entry.cols.size; ++col) {
            if (const Cell cell{id, (fromRow + row) % entry.rows.size, col}; document.view().veil.hides(cell))
                return cell;
        }
    }
    return std::nullopt;
}

} // namespace lab
